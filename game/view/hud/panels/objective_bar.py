"""The top of the screen: the time left, the round's next phase, the zones, what to do now, and each phase's banner."""

import math

from game.client.expedition.frame import ExpeditionFrame
from game.client.expedition.objective import Objective, Tone, ZoneReport, seconds_until
from game.client.frame import Scene
from game.planet.planet import Planet
from game.sim.expedition.planet_names import planet_name
from game.sim.expedition.timeline import RoundPhase
from game.sim.rules.teams import Sides
from game.sim.rules.zone_state import NO_TEAM
from game.view.boss.bar import boss_banner
from game.view.hud.drawing import style, symbols
from game.view.hud.drawing.canvas import CENTRE, Canvas
from game.view.hud.drawing.style import CREAM, DANGER, GOLD, GOOD, NIGHT, WHITE, Colour, faded, team_tint
from game.view.hud.drawing.widgets import HUGE, LARGE, NORMAL, SMALL, bar, clock, pill, team_of
from game.view.hud.panels.crew import draw_fuel
from game.view.hud.panels.danger import draw_danger, draw_wave_warning
from game.view.render.palette import SHIP, VAULT

_COUNTDOWNS = {
    RoundPhase.BANKING: "Checkpoints open in",
    RoundPhase.TREMORS: "Quake in",
    RoundPhase.COLLAPSE: "Collapse in",
    RoundPhase.ESCAPE: "Ship lands, checkpoints close in",
}
_COUNTDOWNS_WITHOUT_CHECKPOINTS = {
    RoundPhase.TREMORS: _COUNTDOWNS[RoundPhase.TREMORS],
    RoundPhase.COLLAPSE: _COUNTDOWNS[RoundPhase.COLLAPSE],
    RoundPhase.ESCAPE: "Ship lands in",
}
_SOON_SECONDS = 15.0
_OBJECTIVE_Y, _PROGRESS_Y = 140.0, 165.0

_BANNER_SECONDS = 4.5
_TITLE_SIZE = 34
_BANNER_Y = 232.0

_Banner = tuple[str, str, Colour]

_BANNERS: dict[RoundPhase, _Banner] = {
    RoundPhase.BANKING: ("Checkpoints are open", "Bank your cargo under a green balloon, and it is yours", VAULT),
    RoundPhase.TREMORS: ("Quake!", "The zones have moved. Chasms open, and meteors fall", style.ORANGE),
    RoundPhase.COLLAPSE: ("The planet is collapsing", "The ground is falling away. Make for the golden beam", DANGER),
    RoundPhase.ESCAPE: ("The ship has landed", "Checkpoints are closed. Board, or lose all that you carry", SHIP),
}
_BANNERS_WITHOUT_CHECKPOINTS = _BANNERS | {
    RoundPhase.BANKING: ("No checkpoints here", "Only the ship will bank what you carry", style.OMEN),
    RoundPhase.ESCAPE: ("The ship has landed", "Board, or lose all that you carry", SHIP),
}
_SHORT_OF_FUEL: _Banner = (
    "The ship is short of fuel",
    "Bring it cargo, or the expedition is lost",
    DANGER,
)
_BARRED: _Banner = "The ship has landed", "It takes nobody aboard until the Eight Ball is potted", DANGER
_QUOTA_MET: _Banner = "The quota is met", "Now at least one of you must board the ship", GOOD
_QUOTA_MET_BUT_BARRED: _Banner = "The quota is met", "The Eight Ball still bars the way home", GOOD
_ABOARD: _Banner = "You made it", "All that you carried is aboard with you", VAULT


def draw_objective_bar(
    canvas: Canvas, scene: Scene, zones: list[ZoneReport], goal: Objective | None, now: float
) -> None:
    """A spectator who follows nobody has no goal."""
    expedition, x = scene.expedition, canvas.width / 2
    if expedition is None:
        canvas.text(x, 36, "Practice range", LARGE, CREAM, CENTRE)
        if goal:
            pill(canvas, x, 72, goal.text, NORMAL)
        return
    _draw_clock(canvas, expedition)
    draw_danger(canvas, expedition)
    if goal:
        draw_wave_warning(canvas, scene, expedition, now)
    if expedition.fuel and expedition.fuel.quota:
        draw_fuel(canvas, x + 156, 47, expedition.fuel, expedition.cargo)
    team = team_of(scene, scene.slot)
    for index, zone in enumerate(zones):
        place = x + (index - (len(zones) - 1) / 2) * 40
        symbols.zone_badge(canvas, place, 97, 16, zone, 1.0, now)
        if zone.owner != NO_TEAM:
            canvas.dot(place + 12, 108, 8, WHITE if zone.owner == team else NIGHT)
            symbols.team_sign(canvas, place + 12, 108, 4.5, zone.owner)
    if goal and scene.hud.respawn_seconds is None:
        _draw_objective(canvas, goal)


def _draw_clock(canvas: Canvas, expedition: ExpeditionFrame) -> None:
    x, phase = canvas.width / 2, expedition.phase
    countdowns = _COUNTDOWNS if expedition.has_checkpoints else _COUNTDOWNS_WITHOUT_CHECKPOINTS
    if coming := next((later for later in countdowns if later > phase), None):
        seconds = seconds_until(expedition, coming)
        caption, is_soon = f"{countdowns[coming]} {clock(seconds)}", seconds < _SOON_SECONDS
    else:
        caption, is_soon = "until the ship leaves", True
    left = clock(seconds_until(expedition, RoundPhase.OVER))
    canvas.text(x, 29, left, HUGE, CREAM if coming else GOLD, CENTRE)
    pill(canvas, x, 63, caption, SMALL, GOLD if is_soon else CREAM)


def _draw_objective(canvas: Canvas, goal: Objective) -> None:
    x = canvas.width / 2
    if goal.tone == Tone.URGENT:
        width = canvas.width_of(goal.text, NORMAL) + 30
        canvas.box(x - width / 2, _OBJECTIVE_Y - 16, width, 32, style.ALARM, corner=16)
        canvas.box(x - width / 2, _OBJECTIVE_Y - 16, width, 32, CREAM, corner=16, outline=1.5)
        canvas.text(x, _OBJECTIVE_Y, goal.text, NORMAL, WHITE, CENTRE)
    else:
        pill(canvas, x, _OBJECTIVE_Y, goal.text, NORMAL, GOOD if goal.tone == Tone.GOOD else CREAM)


def draw_progress(canvas: Canvas, expedition: ExpeditionFrame, zones: list[ZoneReport], number: int | None) -> None:
    """Draw the progress of an extraction, or else of capturing the zone that the player stands in."""
    x, zone = canvas.width / 2, next((zone for zone in zones if zone.number == number), None)
    if expedition.extraction is not None:
        colour = SHIP if expedition.phase >= RoundPhase.ESCAPE else VAULT
        bar(canvas, x - 130, _PROGRESS_Y, 260, 9, expedition.extraction, colour)
        canvas.ring(x, canvas.height / 2, 44, 4, faded(colour, 0.85), expedition.extraction)
    elif zone and zone.progress:
        bar(canvas, x - 130, _PROGRESS_Y, 260, 9, zone.progress, DANGER if zone.contested else team_tint(zone.claimant))


class Banners:
    def __init__(self) -> None:
        self._announced: tuple[Planet, RoundPhase, bool] | None = None
        self._banner, self._raised_at = _ABOARD, -math.inf
        self._was_short = False
        self._boss_news: _Banner | None = None

    def bottom(self, now: float) -> float:
        """How far down the window the banner reaches; 0 while there is none."""
        return _BANNER_Y + 50 if now - self._raised_at < _BANNER_SECONDS else 0.0

    def draw(self, canvas: Canvas, scene: Scene, expedition: ExpeditionFrame, now: float) -> None:
        spectator = scene.spectator  # a spectator's expedition state may be the followed player's
        aboard = spectator.seated and spectator.respawn_seconds is None if spectator else expedition.aboard
        phase, before, fuel = expedition.phase, self._announced, expedition.fuel
        is_short, is_barred = bool(fuel and fuel.shortfall), bool(fuel and fuel.barred)
        if before is None or before[0] is not scene.planet or before[1:] != (phase, aboard):
            self._announced = scene.planet, phase, aboard
            banners = _BANNERS if expedition.has_checkpoints else _BANNERS_WITHOUT_CHECKPOINTS
            self._banner = _ABOARD if aboard else banners.get(phase) or _arrival(scene.planet, expedition)
            if phase == RoundPhase.ESCAPE and (is_short or is_barred) and not aboard:
                self._banner = _BARRED if is_barred else _SHORT_OF_FUEL
            self._raised_at = now
        if self._was_short and not is_short and before and before[0] is scene.planet:
            self._banner, self._raised_at = _QUOTA_MET_BUT_BARRED if is_barred else _QUOTA_MET, now
        self._was_short = is_short
        if (news := boss_banner(scene, expedition)) and not self._boss_news and before and before[0] is scene.planet:
            self._banner, self._raised_at = news, now
        self._boss_news = news
        if not self.bottom(now):
            return
        age = now - self._raised_at
        opacity = min(0.2 + 5.0 * age, 2.0 * (_BANNER_SECONDS - age), 1.0)
        y = _BANNER_Y - 16 * math.exp(-9.0 * age)
        canvas.stamp(_paint_banner, canvas.width / 2, y, *self._banner, opacity=opacity)


def _paint_banner(canvas: Canvas, x: float, y: float, title: str, advice: str, colour: Colour) -> None:
    width = max(canvas.width_of(title, _TITLE_SIZE), canvas.width_of(advice, NORMAL)) + 48
    canvas.box(x - width / 2, y - 30, width, 80, faded(style.PANEL, 0.85), corner=16)
    canvas.box(x - width / 2, y - 30, width, 80, colour, corner=16, outline=1.6)
    canvas.text(x, y - 2, title, _TITLE_SIZE, colour, CENTRE)
    canvas.text(x, y + 30, advice, NORMAL, CREAM, CENTRE)


def _arrival(planet: Planet, expedition: ExpeditionFrame) -> _Banner:
    planets = expedition.rules.expedition.planets
    title = f"{planet_name(planet.spec)}: planet {expedition.planet_number} of {planets}"
    if expedition.mode is Sides.CO_OPERATIVE:
        return title, "Bank enough cargo to fuel the ship, and get out before it bursts", CREAM
    return title, "Gather crystals, take zones, and get out before it bursts", CREAM
