"""The flight to the next planet, which covers its loading, and the dive from the ship into the drop.

It is laid out in the next planet's coordinates. The ship keeps its axes and only its distance from the centre jumps,
while the rabbit hole hides everything else, so nothing on deck is seen to change.
"""

import math

from game.client.frame import CrewMember, FlightFrame, Scene, ShipPose
from game.client.travel import deck
from game.client.travel.deck_camera import swoop, towards_the_chase
from game.client.travel.ship import ENTRY, landed_pose, outwards_of
from game.core.scalars import mix, ramp, smoothstep
from game.core.vec import Vec3
from game.planet.biome import biome_or_default
from game.planet.planet import Planet, PlanetSpec
from game.planet.sizes import size_for
from game.sim.limits import TICK
from game.tuning.expedition import ExpeditionRules
from game.tuning.tuning import Tuning

# Fractions of the flight.
_HOLD = 0.5  # it only creeps up to this until the planet is loaded
_OUT_OF_THE_HOLE = 0.3, 0.72
_ARRIVED = 0.8
_LEAP = 0.74

_FURTHEST, _NEAREST_RADII = 1500.0, 2.7
_HURRY = 3.0  # the round has begun without this client
_LONGEST_FRAME = 0.1  # a hitch does not make the ship jump
_DIVE_SECONDS = 1.3
_OVERBOARD = deck.Shot(Vec3(4.5, 6.5, 7.5), Vec3(0.0, 80.0, -6.0), 86.0)
_SWING_SECONDS = 1.4  # in which the camera leaves the crew, after the lobby


def crew_in(scene: Scene, left: bool) -> list[CrewMember]:
    """Once the ship has `left`, those who missed it are fished out, and towed in teacups."""
    assert scene.expedition
    aboard = scene.expedition.crew
    own = -1 if scene.spectator and not scene.spectator.seated else scene.slot
    return deck.crew_of(scene.players, aboard, scene.players.keys() - aboard if left else (), own)


class Flight:
    def __init__(
        self, destination: PlanetSpec, ship: ShipPose, tuning: Tuning, rules: ExpeditionRules, drawn: bool = False
    ) -> None:
        self.crew: list[CrewMember] = []
        self._ship, self._tuning, self._drawn = ship, tuning, drawn
        self._dive_seconds = min(_DIVE_SECONDS, rules.flight_seconds)
        self._duration = max((1.0 - ENTRY) * rules.flight_seconds, TICK)
        self._launched_at = -math.inf  # in its own seconds, if it began in the lobby
        self._progress = self._seconds = 0.0
        self._leapt = 0.0  # seconds since the crew did
        self._dived = 0.0  # seconds since the first scene of the new round
        self._frame: FlightFrame | None = None
        self._destination, self._biome = destination, biome_or_default(destination.biome)

    @staticmethod
    def leaving(last: Scene, destination: PlanetSpec) -> "Flight":
        """`last` is the last scene at the planet that the ship leaves."""
        expedition = last.expedition
        assert expedition
        course = expedition.intermission.course if expedition.intermission else None
        drawn = bool(course and course.drawn)
        flight = Flight(destination, landed_pose(expedition), last.tuning, expedition.rules.expedition, drawn)
        # If the host has cut the round short, nobody has missed the ship.
        crew = crew_in(last, left=True)
        own = next((member.slot for member in crew if member.is_own), -1)
        flight.crew = crew if expedition.burst is not None else deck.crew_of(last.players, list(last.players), (), own)
        return flight

    @property
    def has_arrived(self) -> bool:
        return self._progress >= 1.0

    def head_for(self, destination: PlanetSpec) -> None:
        if destination != self._destination:  # looking a biome up reads its folder
            self._destination, self._biome = destination, biome_or_default(destination.biome)

    def cruise(self, elapsed: float) -> FlightFrame:
        """For the lobby: the ship falls through the rabbit hole, and comes no nearer until `fly` is called."""
        self._launched_at = self._seconds = self._seconds + min(elapsed, _LONGEST_FRAME)
        return self._picture(None)

    def fly(self, planet: Planet | None, is_loaded: bool, is_late: bool, elapsed: float) -> FlightFrame:
        """`planet` is None until it is generated, and `is_loaded` once it can also be drawn."""
        elapsed = min(elapsed, _LONGEST_FRAME)
        step, self._seconds = elapsed / self._duration, self._seconds + elapsed
        if is_loaded:
            self._progress = min(self._progress + step * (_HURRY if is_late else 1.0), 1.0)
        elif self._progress < _HOLD:
            self._progress += (_HOLD - self._progress) * min(step / _HOLD, 0.5)
        if self._progress >= _LEAP:
            self._leapt += elapsed
        return self._picture(planet)

    def _picture(self, planet: Planet | None) -> FlightFrame:
        spec, progress = self._destination, self._progress
        radius = planet.radius if planet else size_for(spec.seats).radius * self._biome.size
        # The planet's apparent size grows by the same factor in each moment, and then the ship brakes.
        nearness = 1.0 - (1.0 - ramp(progress, 0.0, _ARRIVED)) ** 1.5
        distance = math.exp(mix(math.log(_FURTHEST), math.log(_NEAREST_RADII * radius), nearness**1.4))
        ship = self._ship._replace(position=outwards_of(self._ship) * distance)
        following = smoothstep(progress, _LEAP - 0.1, 1.0)
        away = smoothstep(min(self._seconds - self._launched_at, _SWING_SECONDS), 0.0, _SWING_SECONDS)
        shot = towards_the_chase(deck.CREW, away).towards(_OVERBOARD, following)
        self._frame = FlightFrame(
            destination=spec,
            drawn=self._drawn,
            radius=radius,
            planet=planet,
            tuning=self._tuning,
            ship=ship,
            viewpoint=shot.seen(ship),
            crew=self.crew,
            seconds=self._seconds,
            clearing=smoothstep(progress, *_OUT_OF_THE_HOLE),
            leapt=self._leapt,
        )
        return self._frame

    def dive(self, scene: Scene, elapsed: float) -> FlightFrame | None:
        """The view on its way from the ship to the new round's own. None once it is there."""
        self._dived += elapsed
        if self._frame is None or self._dived >= self._dive_seconds:
            return None
        view = swoop(self._frame.viewpoint, scene.viewpoint, smoothstep(self._dived, 0.0, self._dive_seconds))
        return self._frame._replace(tuning=scene.tuning, viewpoint=view, clearing=1.0, leapt=self._leapt + self._dived)
