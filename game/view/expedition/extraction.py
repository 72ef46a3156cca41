"""Draws the extraction points: checkpoints under their balloons, and the ship's boarding circle and beam."""

import math
from functools import lru_cache

import numpy as np
from panda3d.core import TransparencyAttrib

from game.client.expedition.frame import ExpeditionFrame
from game.client.expedition.objective import open_checkpoints, whereabouts
from game.client.frame import Scene
from game.client.travel.ship import ORBIT_HEIGHT, ship_altitude
from game.core.arrays import units
from game.core.kernels import Array
from game.core.shapes import Shape, loft
from game.core.vec import Vec3, length, turned, unit, vec
from game.planet.breaking.breaks import plates_under
from game.planet.bvh import INTACT, at_tick
from game.planet.planet import Planet, Site
from game.sim.expedition.timeline import RoundPhase
from game.view.breaking.gaps import Outlook
from game.view.breaking.timetable import Timetable
from game.view.effects.immediate_draw import Brush, ImmediateDraw, stroke_rows
from game.view.expedition import models
from game.view.hud.drawing.style import MUTED, Colour, brightened, faded
from game.view.render.geoms import Node, shape_node, stand
from game.view.render.palette import SHIP, VAULT
from game.view.world.static_geometry import StaticGeometry

_SEGMENTS = 36
_ROSETTE = (1.0, 0.8, 0.55, 0.3)  # its rings, as fractions of the radius
_KEY_HEIGHT = 3.4
_ADRIFT_SECONDS = 30.0
_TALLEST = 26.0  # a balloon, with room for its width
_BEADS = np.arange(14)  # a checkpoint's beam is a string of them, where a zone's is unbroken
_BEAD_SPACING = 9.0
_BEAD_STEPS = 100  # in which one rises to the place of the next
_UNLIT = (0.5, 0.45, 0.6, 0.0)

_RING = Brush(least_pixels=1.2)
_BEAD = Brush(softness=0.7, light=0.3, least_pixels=4.0)
_RAY = Brush(tail=0.15, softness=1.0, light=0.5)
_BEAM = Brush(tail=0.0, softness=1.0, light=0.3, least_pixels=6.0)


class _Circle:
    """Where one stands to bank or to board: a ring, with a rosette on the ground inside it."""

    def __init__(self, parent: Node, planet: Planet, site: Site, radius: float) -> None:
        self.middle, self.heading = vec(site.position), vec(site.heading)
        self.up, self._top = unit(self.middle), length(self.middle) + _TALLEST
        whole = at_tick(planet.collision, INTACT)  # a replay may seek back to before its plate went
        rings = np.array([models.draped_ring(whole, self.middle, radius * t, _SEGMENTS) for t in _ROSETTE])
        self.rim: Array = rings[0]
        rosette = loft(rings[:, :-1])
        colours = rosette.colours.copy()
        colours[:, 3] = np.where((np.arange(len(rosette)) // 6 + rosette.tags) % 2, 150, 45)
        self._floor = shape_node("rosette", Shape(rosette.corners, colours, rosette.tags))
        self._floor.reparent_to(parent)
        self._look: tuple[Colour, bool] | None = None
        self._ring, self._is_hidden = b"", False
        self._judged_from: Outlook | None = None
        self._plate = plates_under(planet, np.array([self.middle]))[0]

    def seconds_gone(self, timetable: Timetable) -> float:
        """Since its plate went: below zero until then."""
        return float(timetable.seconds - timetable.goes[self._plate])

    def is_out_of_sight(self, geometry: StaticGeometry) -> bool:
        """Whether the circle has gone, or it and all above it are over the horizon. Also hides or shows its floor."""
        if (outlook := geometry.outlook) is self._judged_from:
            return self._is_hidden
        self._judged_from, has_gone = outlook, self.seconds_gone(geometry.breaking.timetable) >= 0.0
        self._is_hidden = has_gone or not outlook.may_see(np.array([self.up]), self._top)[0]
        (self._floor.hide if self._is_hidden else self._floor.show)()
        return self._is_hidden

    def draw(self, sketch: ImmediateDraw, colour: Colour, is_open: bool, extraction: float) -> None:
        if (colour, is_open) != self._look:
            self._look, ink = (colour, is_open), brightened(colour, 1.3) if is_open else colour
            self._floor.set_color_scale(*faded(colour, 0.9 if is_open else 0.35))
            self._ring = stroke_rows(self.rim[:-1], self.rim[1:], 0.07, ink, _RING).tobytes()
        sketch.prepared(self._ring)
        if extraction and (done := self.rim[: round(extraction * _SEGMENTS)].tolist()):
            feet = np.array(done)
            sketch.lines(feet, feet + units(feet) * 2.2, 0.16, brightened(colour, 1.6), _RAY)


class ExtractionRenderer:
    def __init__(self, opaque: Node, glow: Node, planet: Planet, expedition: ExpeditionFrame) -> None:
        rules, sites = expedition.rules.expedition, expedition.extraction_points
        self._floors = glow.attach_new_node("rosettes")
        self._floors.set_two_sided(True)
        self._checkpoints = [_Circle(self._floors, planet, site, rules.banking.radius) for site in sites.checkpoints]
        balloon = shape_node("balloon", models.balloon())
        self._balloons = [balloon.copy_to(opaque) for _ in self._checkpoints]
        self._site = _Circle(self._floors, planet, sites.ship, rules.ship.radius)
        self._phase, self._open = expedition.phase, list[Vec3]()  # these four are as of the last full frame
        self._in_sight: list[tuple[_Circle, Colour, bool]] = []  # and whether each is open
        self._floating: list[tuple[_Circle, Node]] = []

    def draw(
        self, sketch: ImmediateDraw, scene: Scene, expedition: ExpeditionFrame, geometry: StaticGeometry, now: float
    ) -> None:
        if expedition.burst is not None:
            self._floors.hide()
            return
        if not scene.is_light:
            self._choose(expedition, geometry)
        progress = {self._nearest(whereabouts(scene)): expedition.extraction} if expedition.extraction else {}
        for middle in self._open:
            sketch.prepared(_beads(middle, int(now * 0.6 % 1.0 * _BEAD_STEPS)))
        for circle, colour, is_open in self._in_sight:
            circle.draw(sketch, colour, is_open, progress.get(circle, 0.0))
        for circle, balloon in self._floating:
            adrift = max(circle.seconds_gone(geometry.breaking.timetable), 0.0)
            lift = _KEY_HEIGHT + 0.25 * math.sin(now * 1.3) + 1.2 * adrift * adrift
            stand(balloon, circle.middle + circle.up * lift, turned(circle.heading, circle.up, now * 0.7), circle.up)
        if self._phase >= RoundPhase.COLLAPSE:
            self._draw_beam(sketch, ship_altitude(expedition) if self._phase == RoundPhase.ESCAPE else None, now)

    def _choose(self, expedition: ExpeditionFrame, geometry: StaticGeometry) -> None:
        """Find what is open and what is in sight. A balloon whose ground has gone drifts away."""
        self._floors.show()
        self._phase, self._open, self._in_sight, self._floating = expedition.phase, open_checkpoints(expedition), [], []
        for circle, balloon in zip(self._checkpoints, self._balloons, strict=True):
            is_open = circle.middle in self._open
            if not circle.is_out_of_sight(geometry):
                self._in_sight.append((circle, VAULT if is_open else MUTED, is_open))
            elif not 0.0 < circle.seconds_gone(geometry.breaking.timetable) < _ADRIFT_SECONDS:
                balloon.hide()
                continue
            balloon.show()
            balloon.set_color_scale((1.0, 1.0, 1.0, 1.0) if is_open else _UNLIT)
            self._floating.append((circle, balloon))
        if not self._site.is_out_of_sight(geometry):
            self._in_sight.append((self._site, SHIP, self._phase == RoundPhase.ESCAPE))

    def _nearest(self, place: Vec3) -> _Circle:
        return min([*self._checkpoints, self._site], key=lambda circle: math.dist(circle.middle, place))

    def _draw_beam(self, sketch: ImmediateDraw, altitude: float | None, now: float) -> None:
        """A pillar that shows the site from afar, and under the ship a cone of light."""
        site = self._site
        foot = site.middle + site.up * (24.0 if altitude else 6.0)
        sketch.line(foot, site.middle + site.up * ORBIT_HEIGHT, 1.8, brightened(SHIP, 1.3), _BEAM, taper=4.0)
        if altitude is None:
            return
        feet = site.rim[:-1]
        hatch = (feet - site.middle) * 0.36 + (site.middle + site.up * altitude)
        sketch.prepared(stroke_rows(hatch, feet, 0.22, faded(SHIP, 0.5), _RAY))
        radius = math.dist(feet[0], site.middle)
        for ripple in range(4):
            rise = (now * 0.35 + ripple / 4) % 1.0
            colour = faded(brightened(SHIP, 1.3), 2.4 * rise * (1.0 - rise))
            sketch.disc(site.middle + site.up * (altitude * rise), site.up, radius * (1.0 - 0.64 * rise), colour, 0.85)


def attach_outliving_planet(glow: Node, node: Node) -> None:
    """Attach to `glow` an opaque node that must stay visible when the planet bursts, and `context.scene` is hidden."""
    node.reparent_to(glow)
    node.set_depth_write(True)
    node.set_transparency(TransparencyAttrib.M_none)


@lru_cache(maxsize=2048)
def _beads(foot: Vec3, step: int) -> bytes:
    heights, up = 20.0 + (_BEADS + step / _BEAD_STEPS) * _BEAD_SPACING, np.array(unit(foot))
    places = np.outer(heights, up) + foot
    return stroke_rows(places, places + up * 2.5, 0.5 + heights * 0.012, brightened(VAULT, 1.3), _BEAD).tobytes()
