"""A ring of light round each zone and a beam above it, in its owner's colour. A capture creeps round and climbs up."""

from functools import lru_cache
from itertools import compress

import numpy as np

from game.client.expedition.objective import zone_states
from game.client.frame import Scene
from game.core.arrays import circle, units
from game.core.kernels import Array, kernel
from game.core.shapes import join, lathe
from game.core.vec import Vec3, cross, length, tangent, unit, vec
from game.planet.arenas import ARENA_RADIUS
from game.planet.breaking.breaks import plates_under
from game.planet.floors import KERB_WIDTH, wrapped
from game.planet.layout import PropLayout
from game.planet.planet import Planet
from game.sim.rules.zone_state import FULL_PROGRESS
from game.view.effects.immediate_draw import Brush, ImmediateDraw, stroke_rows
from game.view.effects.instance_buffer import InstanceBuffer, disc, line
from game.view.hud.drawing.style import DANGER, Colour, brightened, faded, team_tint
from game.view.render.geoms import Node, shape_node
from game.view.render.palette import TEAM_COLOURS

_SEGMENTS = 72
_LIFT = 0.2
_BEAM_FOOT = 7.0  # below this it fades, so that it hides nobody
_BEAM_HEIGHT = 150.0  # enough to show over the horizon from far round the planet
_GAUGE_HEIGHT = 26.0  # of the claimant's part of the beam, when a capture is complete
_FLASHES = 3.0  # a second, while contested
_SHROUD = (0.07, 0.04, 0.16, 0.62)

_RING = Brush(least_pixels=1.0)
_PICKET = Brush(tail=0.0, softness=0.6, light=0.3)
_BEAM = Brush(tail=0.0, softness=1.0, light=0.25, least_pixels=4.0)
_GAUGE = _BEAM._replace(tail=1.0)


class ZoneEffects:
    def __init__(self) -> None:
        self._planet: Planet | None = None
        self._cache_key: tuple[object, ...] = ()  # `_rows` and `_claims` are rebuilt when this changes
        self._rows = b""
        self._claims: list[tuple[Vec3, float, Colour]] = []

    def draw(self, sketch: ImmediateDraw, scene: Scene, now: float) -> None:
        if scene.planet is not self._planet:
            self._planet, self._cache_key = scene.planet, ()
        flashing = now * _FLASHES % 1.0 < 0.5
        if (key := (scene.zones.tobytes(), flashing, TEAM_COLOURS.tobytes())) != self._cache_key:
            self._cache_key = key
            self._prepare(scene, flashing)
        sketch.prepared(self._rows)
        for claim in self._claims:
            draw_claim(sketch.strokes, sketch.discs, *claim, now)

    def _prepare(self, scene: Scene, flashing: bool) -> None:
        radius, self._rows, self._claims = scene.tuning.match.capture.radius, b"", []
        for site, zone in zip(scene.planet.zones, zone_states(scene), strict=False):
            if zone.dormant:
                continue
            centre, heading = vec(site.position), vec(site.heading)
            progress, owner, claimant = zone.progress / FULL_PROGRESS, team_tint(zone.owner), team_tint(zone.claimant)
            fence = DANGER if zone.contested and flashing else owner
            self._rows += _fence(centre, heading, radius, fence, claimant, round(progress * _SEGMENTS))
            self._rows += _beam(centre, owner)
            if progress:
                self._claims.append((centre, progress, brightened(claimant, 1.4)))


@kernel
def draw_claim(
    strokes: InstanceBuffer, discs: InstanceBuffer, centre: Vec3, progress: float, colour: Colour, now: float
) -> None:
    up = unit(centre)
    foot = centre + up * _BEAM_FOOT
    line(strokes, foot, foot + up * (_GAUGE_HEIGHT * progress), 0.6, colour, _GAUGE, 1.0)
    for ripple in range(3):
        rise = (now * 0.4 + ripple / 3) % 1.0
        disc(discs, centre + up * (3.0 + 7.0 * rise), up, 2.2 - 1.2 * rise, faded(colour, 4 * rise * (1 - rise)), 0.75)


@lru_cache(maxsize=64)
def _beam(centre: Vec3, owner: Colour) -> bytes:
    up, colour = unit(centre), faded(brightened(owner, 1.2), 0.7)
    foot = centre + up * _BEAM_FOOT
    below = *foot, 0.5, *centre, 0.5, *faded(colour, 0.6), *_BEAM
    above = *foot, 0.8, *(centre + up * _BEAM_HEIGHT), 2.4, *colour, *_BEAM
    return np.array([below, above], np.float32).tobytes()


@lru_cache(maxsize=64)
def _posts(centre: Vec3, heading: Vec3, radius: float) -> tuple[Array, Array]:
    """The feet of the pickets, and the way up from each. Zones are level, so they stand in a circle."""
    ahead = tangent(heading, unit(centre))
    cosines, sines = circle(np.arange(_SEGMENTS + 1) / _SEGMENTS)
    ups = units((np.outer(cosines, ahead) + np.outer(sines, cross(ahead, unit(centre)))) * radius + centre)
    return ups * (length(centre) + _LIFT), ups


@lru_cache(maxsize=64)
def _fence(centre: Vec3, heading: Vec3, radius: float, owner: Colour, claimant: Colour, taken: int) -> bytes:
    """The ring and its pickets, of which `taken` are the claimant's."""
    points, ups = _posts(centre, heading, radius)
    claimed = (np.arange(_SEGMENTS) < taken)[:, np.newaxis]
    colours = np.where(claimed, brightened(claimant, 1.5), brightened(owner, 1.2))
    tops = points[:-1] + ups[:-1] * np.where(claimed, 1.5, 0.7)
    ring = stroke_rows(points[:-1], points[1:], 0.04, colours, _RING)
    return ring.tobytes() + stroke_rows(points[:-1], tops, 0.05, colours, _PICKET).tobytes()


class FloorShade:
    """Darkens the floor of each dormant zone."""

    def __init__(self, parent: Node, planet: Planet) -> None:
        self._root = parent.attach_new_node("shrouds")
        self._root.set_color_scale(_SHROUD)
        reaches = np.linspace(ARENA_RADIUS + KERB_WIDTH, 0.0, 7)
        cap = lathe([(reach, 0.04) for reach in reaches], 32).painted(0xFFFFFF, 1.0)
        self._caps = [wrapped(cap, PropLayout(zone.position, zone.heading)) for zone in planet.zones]
        self._plates = plates_under(planet, planet.zones["position"]).tolist()
        self._dormant: list[int] = []

    def cover(self, dormant: list[int], resting: Array) -> None:
        """`dormant` has a flag for each zone, and `resting` for each piece. The shade cannot move with its plate."""
        dormant = [flag and resting.item(plate) for flag, plate in zip(dormant, self._plates, strict=False)]
        if dormant != self._dormant:
            self._dormant = dormant
            self._root.node().remove_all_children()
            if caps := list(compress(self._caps, dormant)):
                shape_node("shroud", join(*caps)).reparent_to(self._root)
