"""Draws the ship wherever it is: at a planet, from the expedition's state, or in flight to the next."""

import math

from game.client.expedition.frame import ExpeditionFrame
from game.client.frame import FlightFrame, Scene, ShipPose
from game.client.travel import deck as layout
from game.client.travel.ending import Moment, Staging, cast_of, darkness_of, moment_of
from game.client.travel.flight import crew_in
from game.client.travel.lobby import LobbyFrame
from game.client.travel.ship import HOVER_HEIGHT, entry_of, outwards_of, ship_altitude, ship_pose
from game.core.scalars import ramp, smoothstep
from game.core.vec import ZERO, Vec3, length, lerp, unit
from game.planet.biome import Biome, biome_or_default
from game.planet.planet import PlanetSpec
from game.sim.rules.teams import Sides
from game.tuning.expedition import DAYLIGHT
from game.view.breaking.timetable import DETONATION
from game.view.hud.drawing.canvas import Canvas
from game.view.hud.drawing.style import NIGHT, faded
from game.view.render.context import RenderContext
from game.view.render.geoms import Node, shape_node
from game.view.travel import models
from game.view.travel.caption import draw_caption
from game.view.travel.crew import Acting
from game.view.travel.deck import Deck
from game.view.travel.ending import draw_story
from game.view.travel.planet_builder import PlanetBuilder
from game.view.travel.rabbit_hole import Opening, RabbitHole

_SUN = unit(Vec3(-0.55, -0.4, 0.75))  # in the ship's axes: over the shoulder of the deck's cameras
_SUN_TURNING = 2.0  # the fraction of the way that is left, in a second
_LIGHTS = "bounce_light", "fill_light", "overhead_light", "full_sun_light", "horizon_light"
_DAWN_SECONDS = 1.0  # in which those change from the one planet's to the next's
_FADE_IN_SECONDS = 0.5
_HALO = 1.9  # the rabbit hole's exit is so many times as wide as the planet in it


class TravelRenderer:
    def __init__(self, context: RenderContext) -> None:
        self._context, self._deck = context, Deck(context)
        self._rabbit_hole = RabbitHole(self._deck.root)
        self._builder: PlanetBuilder | None = None
        self._destination: PlanetSpec | None = None  # of the flight that is being shown
        self._globe: Node | None = None
        self._lights: list[tuple[str, Vec3, Vec3]] = []  # each before and after the flight
        self._biome: tuple[str, Biome] | None = None
        self._now = 0.0
        self.hide()

    @property
    def is_building(self) -> bool:
        return self._builder is not None

    @property
    def is_shown(self) -> bool:
        return not self._deck.root.is_stashed()

    def hide(self) -> None:
        self._deck.hide()
        self._end_flight()

    def show_at_planet(self, scene: Scene, canvas: Canvas, now: float) -> None:
        """Call it once the camera is placed."""
        expedition = scene.expedition
        ship = ship_pose(expedition) if expedition else None
        if not (expedition and ship):
            self.hide()
            return
        self._end_flight()
        burst = expedition.burst
        if burst is not None:
            self._turn_the_sun(ship, now)
            self._deck.draw_plume(ship, ramp(burst, 0.0, 0.03) * (1.0 - ramp(burst, 0.2, 0.45)))
        elif (ship_altitude(expedition) or 0.0) > HOVER_HEIGHT + 1.0:
            self._deck.draw_plume(ship, 1.0)
        moment = moment_of(expedition)
        self._deck.stage(moment, ship)
        if moment:
            self._show_ending(scene, moment, ship, canvas, now)
        else:
            self._show_crew(scene, expedition, ship, canvas, now)
        if darkness := darkness_of(expedition):
            canvas.box(0, 0, canvas.width, canvas.height, faded(NIGHT, darkness))
        self._now = now

    def _show_ending(self, scene: Scene, moment: Moment, ship: ShipPose, canvas: Canvas, now: float) -> None:
        if moment.staging is Staging.MAROONED:
            self._deck.draw_plume(moment.posed(ship), 0.5 * ramp(moment.progress, 0.1, 0.3))
        cast = cast_of(scene, moment, crew_in(scene, left=True))
        self._deck.show(
            moment.posed(ship), cast, _acting_in(scene, moment), scene.tuning, scene.viewpoint.position, now
        )
        if not (scene.expedition and scene.expedition.intermission):  # or its page tells it, unless the player skips
            draw_story(canvas, scene, moment)

    def _show_crew(self, scene: Scene, expedition: ExpeditionFrame, ship: ShipPose, canvas: Canvas, now: float) -> None:
        acting, eye, entry = _acting(scene, expedition), scene.viewpoint.position, entry_of(expedition)
        self._deck.show(ship, crew_in(scene, left=acting.hauled > 0.0), acting, scene.tuning, eye, now)
        if entry and expedition.intermission and (course := expedition.intermission.course):
            axis, tint = _axis(ship, eye, 1.0 - entry), self._biome_of(course.spec).sky.horizon
            self._rabbit_hole.show(ship, axis, tint, Opening(entry), now)
            draw_caption(canvas, course.spec, course.drawn, ramp(entry, 0.3, 0.7))
        elif expedition.intermission and acting.facing:
            self._deck.draw_names(canvas, expedition.intermission.ready)

    def show_flight(self, flight: FlightFrame, canvas: Canvas, now: float, lobby: LobbyFrame | None = None) -> None:
        """With no scene, nothing of the planet that was left may show. It places the camera."""
        context, view, biome = self._context, flight.viewpoint, self._biome_of(flight.destination)
        if flight.destination != self._destination:
            self._end_flight()
            self._destination = flight.destination
            before = [context.inputs.vector(name) for name in _LIGHTS]
            context.show_sky(biome, flight.radius, _is_dark(flight.destination))
            self._lights = [(name, old, context.inputs.vector(name)) for name, old in zip(_LIGHTS, before, strict=True)]
            self._globe = shape_node(
                "globe", models.globe(biome.palette, flight.destination.seed).scaled(flight.radius)
            )
            self._globe.reparent_to(self._deck.root)
        is_built = self._build(flight)
        context.empty(keep_planet=is_built)
        if self._globe:
            (self._globe.hide if is_built else self._globe.show)()
        for name, old, new in self._lights:
            context.inputs.set_vector(name, lerp(old, new, ramp(flight.seconds, 0.0, _DAWN_SECONDS)))
        self._turn_the_sun(flight.ship, now)
        context.place_camera(view.position, view.forward, view.up, view.fov_degrees, now)
        self.show_dive(flight, now, layout.CREW.eye if lobby else None)
        if lobby:
            self._deck.draw_names(canvas, lobby.lobby.ready if lobby.lobby else ())
        if flight.clearing < 1.0:
            shown = smoothstep(flight.seconds, 0.0, 0.5)
            opening = Opening(1.0, _HALO * math.atan(flight.radius / length(view.position)) * shown, flight.clearing)
            self._rabbit_hole.show(
                flight.ship, _axis(flight.ship, view.position, shown), biome.sky.horizon, opening, now
            )
        draw_caption(canvas, flight.destination, flight.drawn, 1.0 - ramp(flight.leapt, 0.3, 0.8))
        if lobby and flight.seconds < _FADE_IN_SECONDS:  # nothing leads into the lobby, so it begins with a cut
            canvas.box(0, 0, canvas.width, canvas.height, faded(NIGHT, 1.0 - flight.seconds / _FADE_IN_SECONDS))

    def show_dive(self, flight: FlightFrame, now: float, facing: Vec3 | None = None) -> None:
        """The ship as the camera leaves it. The crew look over the bow, unless they are `facing` a place."""
        self._rabbit_hole.hide()
        self._deck.stage(None, flight.ship)
        self._deck.show(
            flight.ship, flight.crew, Acting(facing, leapt=flight.leapt), flight.tuning, flight.viewpoint.position, now
        )
        self._now = now

    def _biome_of(self, spec: PlanetSpec) -> Biome:
        """Looking one up reads its folder, which is too slow for every frame."""
        if self._biome is None or self._biome[0] != spec.biome:
            self._biome = spec.biome, biome_or_default(spec.biome)
        return self._biome[1]

    def _build(self, flight: FlightFrame) -> bool:
        """Returns whether the context shows the destination."""
        if flight.planet is None or flight.planet is self._context.planet:
            return flight.planet is not None
        if self._builder is None or self._builder.planet is not flight.planet:
            self._builder = PlanetBuilder(self._context, flight.planet)
        if self._builder.step():
            self._context.show_planet(flight.planet, self._builder.geometry, keep_sky=True)
            self._builder = None
        return self._builder is None

    def _end_flight(self) -> None:
        self._rabbit_hole.hide()
        if self._globe:
            self._globe.remove_node()
        self._builder = self._destination = self._globe = None

    def _turn_the_sun(self, ship: ShipPose, now: float) -> None:
        """On the ground it may have stood anywhere, and in space that could be under the deck."""
        self._context.turn_sun(ship.direction(_SUN), min(max(now - self._now, 0.0) * _SUN_TURNING, 1.0))


def _is_dark(spec: PlanetSpec) -> bool:
    return any(omen.sight < DAYLIGHT for omen in spec.omens)


def _axis(ship: ShipPose, eye: Vec3, on_planet: float) -> Vec3:
    """The rabbit hole's. Between two planets it follows the ship's course, or the change of distance would shift it."""
    return -unit(lerp(outwards_of(ship), unit(eye), on_planet))


def _acting(scene: Scene, expedition: ExpeditionFrame) -> Acting:
    burst = expedition.burst
    if burst is None:
        return Acting(facing=layout.MOORED.eye, hauled=0.0)
    ducking = ramp(burst, DETONATION, DETONATION + 0.03) * (1.0 - ramp(burst, DETONATION + 0.12, DETONATION + 0.2))
    hauled = ramp(burst, DETONATION + 0.1, 1.0)
    if burst < (1.0 if expedition.ending else 0.92) or not expedition.intermission or expedition.intermission.course:
        return Acting(ducking=ducking, hauled=hauled)
    return Acting(facing=layout.CREW.eye, cheering=_winners(scene, expedition), hauled=hauled)


def _acting_in(scene: Scene, moment: Moment) -> Acting:
    winners, eye = moment.ending.winners, moment.shot.eye
    if moment.staging is Staging.FEAST:
        return Acting(facing=eye, cheering=winners, grieving=scene.players.keys() - winners if winners else ())
    if moment.staging is Staging.MAROONED:  # they watch the ship go, and then give up
        return Acting(facing=ZERO, grieving=scene.players if moment.progress > 0.75 else (), is_adrift=True)
    coughing = math.sin(7.0 * moment.seconds) * math.sin(2.3 * moment.seconds) > 2.0 * ramp(moment.progress, 0, 0.3) - 1
    return Acting(facing=eye, grieving=scene.players, engine=float(coughing))


def _winners(scene: Scene, expedition: ExpeditionFrame) -> list[int]:
    results = expedition.results
    if expedition.ending:
        return expedition.ending.winners
    if expedition.mode is Sides.CO_OPERATIVE:
        return expedition.crew
    if results.decided and results.teams:
        return [slot for slot, player in scene.players.items() if player.team == results.teams[0][0]]
    return [row.slot for row in results.rows[:1] if results.decided and row.slot is not None]
