"""The map: the whole planet in one disc, with the player in the middle and facing up it.

A straight line from the middle is the shortest way there. The far side of the planet is the rim.
"""

import math
from collections.abc import Callable
from functools import partial
from typing import cast

from game.client.expedition import objective
from game.client.expedition.frame import ExpeditionFrame
from game.client.expedition.objective import ZoneReport, ship_site, standing_checkpoints, surface_distance
from game.client.expedition.prizes import crown_place, place_of
from game.client.frame import Scene
from game.core.kernels import Array
from game.core.vec import Vec3, cross, dot, tangent, unit
from game.planet.baked import biome_of
from game.sim.boss.sample import Stance
from game.sim.expedition.timeline import RoundPhase
from game.sim.net_state import Archetype, MoveMode
from game.sim.prizes.state import CrownPhase
from game.view.boss.bar import draw_lane_on_map, eight_sign
from game.view.breaking.crust_map import CrustMap
from game.view.croquet.balls import own_balls
from game.view.croquet.hud import ball_sign
from game.view.effects.batch import Batch, square
from game.view.hud.drawing import symbols
from game.view.hud.drawing.canvas import Canvas
from game.view.hud.drawing.style import CREAM, DANGER, MUTED, NIGHT, PANEL, WHITE, colour_of, faded
from game.view.hud.drawing.widgets import MARGIN, SMALL, clock, name_of, team_of
from game.view.hud.layout import (
    COLUMN_RIGHT,
    COLUMN_TOP,
)
from game.view.hud.panels.danger import wave_sign
from game.view.hud.panels.map_icons import MapIcons
from game.view.hud.panels.pocket_signs import PocketSigns, pocket_sign
from game.view.pings.signs import draw_on_map
from game.view.prizes.signs import crown_sign, wanted_sign
from game.view.render.geoms import Node
from game.view.render.palette import CROWN, RICH_CARGO, SHIP, VAULT, WANTED
from game.view.render.shaders import VectorInput, load_shader

Zones = list[ZoneReport]
SMALL_RADIUS = 72.0
BOTTOM = MARGIN + 2 * SMALL_RADIUS  # of the small map

_NO_COLLAPSE = 4.0  # a safe angle of more than half a turn
_MOST_PLAYERS = 12  # on the small map: the marked and the downed, and then the nearest
_GOING, _GONE = (1.0, 0.85, 0.3, 1.0), (0.62, 0.07, 0.12, 1.0)  # as globe.frag has them


class MapProjection:
    """A Lambert azimuthal equal-area projection of the planet onto a disc."""

    def __init__(self, scene: Scene, x: float, y: float, radius: float) -> None:
        self.x, self.y, self.radius = x, y, radius
        view, self.here = scene.viewpoint, objective.whereabouts(scene)
        self.up = unit(self.here)
        self.ahead = tangent(cross(self.up, cross(view.forward, view.up)), self.up)  # also when looking straight down
        self.right = cross(self.ahead, self.up)

    def bearing(self, place: Vec3) -> float:
        return math.atan2(dot(place, self.right), dot(place, self.ahead))

    def point(self, place: Vec3) -> tuple[float, float]:
        across, along = dot(place, self.right), dot(place, self.ahead)
        aside = math.hypot(across, along)
        reach = self.radius * math.sin(math.atan2(aside, dot(place, self.up)) / 2)
        return (self.x + reach * across / aside, self.y - reach * along / aside) if aside else (self.x, self.y - reach)


class Minimap:
    def __init__(self, screen: Node) -> None:
        self._disc = Batch(screen, square(), load_shader("globe.vert", "globe.frag"), 1).blend(-1)
        self._ship_site, self._land = (VectorInput(self._disc.node, name) for name in ("haven", "land_colour"))
        self._crust, self._row = CrustMap(self._disc.node), list[float]()
        self._pockets = PocketSigns()

    def draw_small(self, canvas: Canvas, scene: Scene, expedition: ExpeditionFrame, zones: Zones, now: float) -> None:
        """The icons can be cached, but the disc needs a call of `show` in each frame."""
        disc = MapProjection(scene, canvas.width - MARGIN - SMALL_RADIUS, MARGIN + SMALL_RADIUS - 4, SMALL_RADIUS)
        self._draw(canvas, disc, scene, expedition, zones, now)

    def draw_large(self, canvas: Canvas, scene: Scene, expedition: ExpeditionFrame, zones: Zones, now: float) -> None:
        radius = min((canvas.height - 150) / 2, canvas.width / 2 - COLUMN_RIGHT - 24)
        disc = MapProjection(scene, canvas.width / 2, (canvas.height - 90) / 2, radius)
        self._draw(canvas, disc, scene, expedition, zones, now)
        left = canvas.width - MARGIN - 2 * SMALL_RADIUS
        canvas.stamp(_draw_legend, left, COLUMN_TOP)
        _draw_exits(canvas, disc, expedition, left, COLUMN_TOP + 186)
        self.show()

    def show(self) -> None:
        self._disc.add(*self._row)

    def flush(self) -> None:
        """Call once a frame, whether or not a map was drawn."""
        self._disc.flush()

    def _draw(
        self, canvas: Canvas, disc: MapProjection, scene: Scene, expedition: ExpeditionFrame, zones: Zones, now: float
    ) -> None:
        size = 16.0 if disc.radius > SMALL_RADIUS else 9.0  # of the icons
        self._crust.follow(scene)
        self._ship_site.set(unit(ship_site(expedition)))
        self._land.set(colour_of(biome_of(scene.planet).palette.ground[0])[:3])
        collapsing = expedition.phase >= RoundPhase.COLLAPSE
        safe = expedition.timeline.safe_angle(expedition.tick) if collapsing else _NO_COLLAPSE
        across, down = 2 / canvas.width, 2 / canvas.height
        place = disc.x * across - 1, 1 - disc.y * down, disc.radius * across, disc.radius * down
        self._row = [*place, *disc.right, safe, *disc.ahead, 0.0, *disc.up, 0.0]
        canvas.ring(disc.x, disc.y, disc.radius + 1, 2, faded(CREAM, 0.55))

        if scene.boss and scene.boss.stance <= Stance.LOOSE:
            draw_lane_on_map(canvas, disc.point, scene.boss, size)

        icons = MapIcons(canvas, (disc.x, disc.y), disc.radius)

        def add(place: Vec3, radius: float, sign: Callable[..., object], *args: object, is_minor: bool = False) -> None:
            icons.add(disc.point(place), radius, lambda x, y: sign(canvas, x, y, *args), is_minor)

        add(disc.here, size * 0.8, _paint_own, size)
        add(ship_site(expedition), size * 1.15, _stamped, symbols.ship_sign, size)
        if scene.boss and scene.boss.stance <= Stance.LOOSE:
            add(scene.boss.centre, size, _stamped, eight_sign, size * 0.85)
        prized = _add_prizes(canvas, icons, disc, scene, expedition, size)
        for zone in zones:
            add(zone.position, size, symbols.zone_badge, size, zone, 1.0, now)
        is_open = expedition.timeline.checkpoints_open(expedition.tick)
        for checkpoint in standing_checkpoints(expedition):
            add(checkpoint, size, _stamped, symbols.checkpoint_sign, size * 0.75, is_open)
        if (wave := expedition.waves.get(scene.slot)) and wave.is_arriving(expedition.tick):
            add(wave.origin, size, _stamped, wave_sign, size * 0.75)
        for ping in scene.pings.shown:
            add(ping.place, size, draw_on_map, size, ping, now)
        _add_players(canvas, icons, disc, scene, prized, size, now)
        for ball in own_balls(scene):  # it is too quick to make room for
            canvas.stamp(ball_sign, *disc.point(ball.position), size * 0.4)
        for mouth, number in self._pockets.open_pockets(scene):
            add(mouth, size * 0.55, _stamped, pocket_sign, size * 0.55, number, is_minor=True)
        icons.draw()


def _stamped(canvas: Canvas, x: float, y: float, sign: Callable[..., object], *args: object) -> None:
    canvas.stamp(sign, x, y, *args)


def _paint_own(canvas: Canvas, x: float, y: float, size: float) -> None:
    canvas.arrow(x, y - 0.8, size * 1.3 + 6, 0.0, NIGHT)
    canvas.arrow(x, y, size * 1.3, 0.0, WHITE)


def _add_prizes(
    canvas: Canvas, icons: MapIcons, disc: MapProjection, scene: Scene, expedition: ExpeditionFrame, size: float
) -> set[int | None]:
    """The crown and the wanted leader. Returns the slots that need no other icon."""
    crown, shown = expedition.crown, set[int | None]({scene.slot})
    prizes = (
        (crown.wearer, None if crown.phase == CrownPhase.GUARDED else crown_place(scene), crown_sign, CROWN),
        (expedition.wanted, place_of(scene, expedition.wanted), wanted_sign, WANTED),
    )
    for slot, place, sign, ink in prizes:
        if place and slot not in shown:
            shown.add(slot)
            spot = icons.add(disc.point(place), size * 1.15, partial(_paint_prize, canvas, sign, size * 1.15))
            if spot and slot is not None and disc.radius > SMALL_RADIUS:
                icons.name_last(name_of(scene, slot), ink)
    return shown


def _paint_prize(canvas: Canvas, sign: Callable[..., object], radius: float, x: float, y: float) -> None:
    canvas.stamp(sign, x, y, radius)


def _add_players(
    canvas: Canvas, icons: MapIcons, disc: MapProjection, scene: Scene, shown: set[int | None], size: float, now: float
) -> None:
    """Team mates, and whoever is marked by their cargo. A spectator sees everyone."""
    posed, net_states, is_marked = scene.characters, scene.characters["net_state"], objective.marked(scene)
    alive = (net_states["archetype"] == Archetype.PLAYER.value) & (net_states["mode"] != MoveMode.DEAD.value)
    sees_all = scene.spectator is not None and not scene.spectator.seated
    wanted = alive if sees_all else is_marked | (alive & (net_states["team"] == team_of(scene, scene.slot)))
    wanted = wanted & (posed["slot"] != scene.slot)
    fields = posed["slot"], net_states["team"], is_marked, posed["root"], net_states["downed"]
    columns = [column[wanted].tolist() for column in fields]
    players = [*zip(*columns, strict=True), *cast(Array, scene.pins).tolist()]
    players = [player for player in players if player[0] not in shown]
    players.sort(key=lambda player: (not player[2], not player[4], math.dist(player[3], disc.here)))
    is_large = disc.radius > SMALL_RADIUS
    for slot, team, marked, place, downed in players if is_large else players[:_MOST_PLAYERS]:
        paint = partial(_paint_player, canvas, size, team, marked, bool(downed), now)
        is_minor = not (marked or downed)
        if icons.add(disc.point(Vec3(*place)), size * (0.7 if is_minor else 1.1), paint, is_minor) and is_large:
            icons.name_last(name_of(scene, slot), RICH_CARGO if marked else CREAM)


def _paint_player(
    canvas: Canvas, size: float, team: int, marked: bool, downed: bool, now: float, x: float, y: float
) -> None:
    canvas.dot(x, y, size * 0.7, NIGHT)
    symbols.team_sign(canvas, x, y, size * 0.42, team)
    if downed:
        canvas.stamp(symbols.downed_sign, x, y, size * 0.8)
        canvas.ring(x, y, size * 0.85, 2, DANGER)
    if marked:
        canvas.ring(x, y, size * (0.95 + 0.15 * math.sin(now * 5.0)), 2, RICH_CARGO)


def _draw_exits(canvas: Canvas, disc: MapProjection, expedition: ExpeditionFrame, left: float, top: float) -> None:
    """The nearest checkpoint and the ship, each with its direction and distance."""
    phase = expedition.phase
    canvas.box(left, top, 2 * SMALL_RADIUS, 50, faded(PANEL, 0.85), corner=10)
    nearest = min(standing_checkpoints(expedition), key=lambda place: math.dist(place, disc.here), default=None)
    is_open = nearest is not None and expedition.timeline.checkpoints_open(expedition.tick)
    canvas.stamp(symbols.checkpoint_sign, left + 19, top + 14, 8, is_open)
    canvas.stamp(symbols.ship_sign, left + 19, top + 36, 9)
    rows = [(ship_site(expedition), top + 36, SHIP)]
    if nearest and is_open:
        rows.append((nearest, top + 14, VAULT))
    else:
        opening = f"opens in {clock(objective.seconds_until(expedition, RoundPhase.BANKING))}"
        state = opening if phase == RoundPhase.LANDING else "closed"
        canvas.text(left + 37, top + 14, state if expedition.has_checkpoints else "none here", SMALL, MUTED)
    for place, y, colour in rows:
        distance = surface_distance(disc.here, place, expedition.timeline.radius)
        canvas.text(left + 37, y, f"{distance:.0f} m", SMALL, colour)
        x, bearing = left + 2 * SMALL_RADIUS - 18, disc.bearing(place)
        across, down = math.sin(bearing), -math.cos(bearing)
        canvas.line(x - 6 * across, y - 6 * down, x, y, 3, colour)
        canvas.arrow(x + 4 * across, y + 4 * down, 11, bearing, colour)


def _draw_legend(canvas: Canvas, x: float, y: float) -> None:
    canvas.box(x, y, 2 * SMALL_RADIUS, 180, faded(PANEL, 0.85), corner=10)
    canvas.stamp(symbols.checkpoint_sign, x + 20, y + 18, 9, True)
    canvas.stamp(symbols.ship_sign, x + 20, y + 42, 10)
    canvas.ring(x + 20, y + 66, 9, 2, RICH_CARGO)
    canvas.stamp(crown_sign, x + 20, y + 90, 10)
    canvas.stamp(wanted_sign, x + 20, y + 114, 10)
    canvas.dot(x + 20, y + 138, 9, _GOING)
    canvas.dot(x + 20, y + 162, 9, _GONE)
    meanings = "Checkpoint", "Ship's site", "Heavy load", "The crown", "Wanted", "About to fall", "Fallen"
    for row, meaning in enumerate(meanings):
        canvas.text(x + 40, y + 18 + 24 * row, meaning, SMALL)
