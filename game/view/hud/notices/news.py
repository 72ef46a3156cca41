"""The round's news and warnings, as notices: the arrival, each phase, the omens, the quota, the boss and waves."""

from game.client.expedition.frame import ExpeditionFrame
from game.client.frame import Scene
from game.planet.planet import Planet
from game.sim.expedition.inventory import new_pairs
from game.sim.expedition.planet_names import planet_name
from game.sim.expedition.timeline import RoundPhase
from game.sim.rules.teams import Sides
from game.tuning.modifiers import pay_text
from game.view.boss.bar import boss_banner
from game.view.hud.drawing import style
from game.view.hud.drawing.style import CREAM, DANGER, GOOD, Colour
from game.view.hud.notices.board import Notice, Notices, Rank
from game.view.hud.sight.markers import side_of
from game.view.prizes.notices import crown_news
from game.view.render.palette import SHIP, VAULT

_OMEN_SECONDS = 7.0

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


class News:
    def __init__(self) -> None:
        self._planet: Planet | None = None
        self._phase: tuple[RoundPhase, bool] | None = None
        self._banner = _ABOARD
        self._was_short = False
        self._quota_news: _Banner | None = None
        self._stale_boss_news: _Banner | None = None  # from before the player arrived

    def follow(self, notices: Notices, scene: Scene, expedition: ExpeditionFrame) -> None:
        spectator, fuel = scene.spectator, expedition.fuel  # a spectator's expedition may be the followed player's
        aboard = spectator.seated and spectator.respawn_seconds is None if spectator else expedition.aboard
        is_short, boss_news = bool(fuel and fuel.shortfall), boss_banner(scene, expedition)
        if is_new := scene.planet is not self._planet:
            notices.clear()
            self._planet, self._phase, self._quota_news = scene.planet, None, None
            self._was_short, self._stale_boss_news = False, boss_news
        if self._phase != (expedition.phase, aboard):
            self._phase = expedition.phase, aboard
            self._banner = _ABOARD if aboard else _phase_banner(scene.planet, expedition)
        if self._was_short and not is_short:
            self._quota_news = _QUOTA_MET_BUT_BARRED if fuel and fuel.barred else _QUOTA_MET
        self._was_short = is_short
        notices.announce("phase", _news(self._banner))
        notices.announce("quota", None if is_short else _news(self._quota_news))
        notices.announce("boss", None if boss_news == self._stale_boss_news else _news(boss_news))
        notices.announce("crown", crown_news(scene, expedition))
        notices.announce("pair", _pair_news(expedition))
        if is_new and (omens := scene.planet.spec.omens):
            title = f"Omen{'s' * (len(omens) > 1)}: {pay_text(omens)} for all that you bank"
            lines = "".join(f"{omen.title}: {omen.text}\n" for omen in omens)
            notices.post(Notice(Rank.NEWS, title, lines, style.OMEN), _OMEN_SECONDS)
        if (wave := expedition.waves.get(scene.slot)) and wave.is_arriving(expedition.tick):
            text = f"Wave from {side_of(scene.viewpoint, wave.origin)}"
            notices.hold(Notice(Rank.WARNING, text, colour=DANGER, towards=wave.origin))


def _news(banner: _Banner | None) -> Notice | None:
    return Notice(Rank.NEWS, *banner) if banner else None


def _pair_news(expedition: ExpeditionFrame) -> Notice | None:
    """Of the pairs that the player has made since the build was last saved."""
    inventory, catalogue = expedition.inventory_update.inventory, expedition.rules.catalogue
    made = new_pairs(inventory.savings.equipped[: inventory.slots], inventory.working, catalogue)
    if not made:
        return None
    lines = "".join(f"{pair.name}: {pair.text}\n" for pair in made)
    return Notice(Rank.NEWS, "Your upgrades have paired", lines, style.PAIR)


def _phase_banner(planet: Planet, expedition: ExpeditionFrame) -> _Banner:
    phase, fuel = expedition.phase, expedition.fuel
    if phase == RoundPhase.ESCAPE and fuel and (fuel.shortfall or fuel.barred):
        return _BARRED if fuel.barred else _SHORT_OF_FUEL
    banners = _BANNERS if expedition.has_checkpoints else _BANNERS_WITHOUT_CHECKPOINTS
    return banners.get(phase) or _arrival(planet, expedition)


def _arrival(planet: Planet, expedition: ExpeditionFrame) -> _Banner:
    planets = expedition.rules.expedition.planets
    title = f"{planet_name(planet.spec)}: planet {expedition.planet_number} of {planets}"
    if expedition.mode is Sides.CO_OPERATIVE:
        return title, "Bank enough cargo to fuel the ship, and get out before it bursts", CREAM
    return title, "Gather crystals, take zones, and get out before it bursts", CREAM
