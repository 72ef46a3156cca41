"""Stages the scene that ends an expedition: where the ship, the crew and the camera are, as a function of the tick.

It follows the last burst, between two cuts. All places are in the axes that the ship has outside the scene.
"""

import math
from enum import Enum, auto
from typing import NamedTuple

from game.client.expedition.frame import ExpeditionFrame
from game.client.frame import CrewMember, Scene, ShipPose
from game.client.travel.deck import DECK_HEIGHT, MOST_IN_TOW, MOST_ON_DECK, Shot, crew_of
from game.core.scalars import ramp, smoothstep
from game.core.vec import Vec3, cross, turned
from game.protocol.expedition import Ending
from game.sim.limits import TICK

CAKE = Vec3(0.0, 5.6, DECK_HEIGHT)
CAKE_HEIGHT = 1.3
SHELL_SECONDS = 0.55
"""From one firework to the next."""

_CUT_SECONDS = 0.6
_ON_THE_CAKE = (((0.0, 0.0),), ((0.55, 0.0), (-0.55, 0.0)), ((0.0, -0.45), (0.75, 0.35), (-0.75, 0.35)))
_RINGS = ((3.0, 8), (4.2, 16))  # round the cake: the radius, and how many stand on it
_RAFT = Vec3(17.0, 2.0, DECK_HEIGHT)  # where the teacups of a marooned crew drift


class Staging(Enum):
    FEAST = auto()  # the winners stand on a cake, under fireworks
    STRANDED = auto()  # the engine dies with the crew aboard
    MAROONED = auto()  # the empty ship sails on without them


_SHOTS = {
    Staging.FEAST: (
        Shot(Vec3(1.6, -0.6, 5.2), Vec3(0.0, 5.6, 4.8), 72.0),
        Shot(Vec3(12.0, -3.5, 7.5), Vec3(-1.0, 6.0, 5.0), 80.0),
    ),
    Staging.STRANDED: (
        Shot(Vec3(3.6, 4.6, 4.4), Vec3(0.0, 9.0, 2.9), 66.0),
        Shot(Vec3(40.0, -28.0, 15.0), Vec3(0.0, 4.0, -2.0), 70.0),
    ),
    Staging.MAROONED: (
        Shot(_RAFT + Vec3(7.0, -4.5, 2.2), _RAFT + Vec3(-3.0, 2.0, 0.6), 72.0),
        Shot(_RAFT + Vec3(3.0, -11.0, 1.8), _RAFT + Vec3(-1.5, 6.0, 0.8), 76.0),
    ),
}


class Moment(NamedTuple):
    """Of the scene."""

    ending: Ending
    staging: Staging
    seconds: float
    progress: float  # from 0 to 1

    @property
    def shot(self) -> Shot:
        close, wide = _SHOTS[self.staging]
        return close.towards(wide, smoothstep(self.progress, 0.05, 1.0))

    @property
    def drift(self) -> Vec3:
        """Of the ship."""
        gone = ramp(self.progress, 0.1, 1.0) ** 2.5 if self.staging is Staging.MAROONED else 0.0
        return Vec3(-60.0, 150.0, 16.0) * gone

    def posed(self, ship: ShipPose) -> ShipPose:
        """A ship without fuel lists, and sinks by the bow."""
        listing = 0.3 * smoothstep(self.progress, 0.15, 1.0) if self.staging is Staging.STRANDED else 0.0
        up, starboard = turned(ship.up, ship.forward, listing), cross(ship.forward, ship.up)
        forward, up = (turned(axis, starboard, -0.6 * listing) for axis in (ship.forward, up))
        return ShipPose(ship.place(self.drift), forward, up)


def moment_of(expedition: ExpeditionFrame) -> Moment | None:
    """None outside the scene. A crew that is ready cuts it short, and a replay stays on its last picture."""
    ending, intermission, length = (
        expedition.ending,
        expedition.intermission,
        expedition.rules.expedition.ending_seconds,
    )
    seconds = _seconds_in(expedition)
    if ending is None or not length or seconds < 0.0 or (intermission and (intermission.course or seconds >= length)):
        return None
    staging = Staging.FEAST if not ending.fate.is_loss else Staging.STRANDED if expedition.crew else Staging.MAROONED
    return Moment(ending, staging, seconds, min(seconds / length, 1.0))


def darkness_of(expedition: ExpeditionFrame) -> float:
    """How far the picture has faded for one of the two cuts."""
    intermission, length = expedition.intermission, expedition.rules.expedition.ending_seconds
    if expedition.ending is None or not length or (intermission and intermission.course):
        return 0.0
    nearest = min(abs(_seconds_in(expedition) - cut) for cut in ((0.0, length) if intermission else (0.0,)))
    return 1.0 - smoothstep(nearest, 0.1, _CUT_SECONDS)


def has_won(scene: Scene, ending: Ending) -> bool:
    """A spectator without a seat cheers for whoever has."""
    is_seated = not (scene.spectator and not scene.spectator.seated)
    return not ending.fate.is_loss and (scene.slot in ending.winners or not is_seated or not ending.winners)


def cast_of(scene: Scene, moment: Moment, crew: list[CrewMember]) -> list[CrewMember]:
    """`crew` is as it stands outside the scene."""
    if moment.staging is Staging.STRANDED:
        return crew
    if moment.staging is Staging.MAROONED:
        cups = (_RAFT + _in_a_spiral(number) - moment.drift for number in range(MOST_IN_TOW))
        return [member._replace(station=station) for member, station in zip(crew, cups, strict=False)]
    own = next((member.slot for member in crew if member.is_own), -1)
    guests = crew_of(scene.players, [*moment.ending.winners, *scene.players], (), own)
    raised = min(sum(guest.slot in moment.ending.winners for guest in guests), len(_ON_THE_CAKE))
    stations = iter([*(CAKE + Vec3(x, y, CAKE_HEIGHT) for x, y in _ON_THE_CAKE[raised - 1][:raised]), *_ROUND_THE_CAKE])
    return [guest._replace(station=next(stations)) for guest in guests]


def _seconds_in(expedition: ExpeditionFrame) -> float:
    return (expedition.tick - expedition.departure) * TICK - expedition.rules.expedition.burst_seconds


def _in_a_spiral(number: int) -> Vec3:
    angle, reach = 2.4 * number, 1.9 * math.sqrt(number)
    return Vec3(reach * math.cos(angle), reach * math.sin(angle), 0.5 * math.sin(1.7 * number))


def _round_the_cake() -> list[Vec3]:
    """From its two sides towards its back, so that nobody stands before it."""
    stations = []
    for radius, count in _RINGS:
        for number in range(count):
            angle = math.radians(88.0) * (1.0 - (number // 2) / (count / 2 - 0.4)) * (-1.0) ** number
            stations.append(CAKE + Vec3(radius * math.sin(angle), radius * math.cos(angle), 0.0))
    assert len(stations) >= MOST_ON_DECK
    return stations


_ROUND_THE_CAKE = _round_the_cake()
