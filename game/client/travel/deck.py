"""The ship's deck as a place: who stands where, and the shots that show them. It knows no planet and no round."""

import math
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from game.client.frame import CrewMember, ShipPose, Viewpoint
from game.core.scalars import mix
from game.core.vec import Vec3, lerp, turned, unit
from game.protocol.messages import Player

DECK_HEIGHT = 2.6
DECK_RADIUS = 10.6
MOST_ON_DECK, MOST_IN_TOW = 24, 12

_AT_THE_BOW = (
    (0.55, 9.5), (-0.55, 9.5), (1.65, 9.3), (-1.65, 9.3), (0.0, 7.9), (1.1, 7.8), (-1.1, 7.8),
    (0.5, 6.2), (-0.5, 6.2), (1.35, 6.1), (-1.35, 6.1),
)  # fmt: skip
"""Three rows, as for a photograph, which all fit beside a menu."""
_ALONG_THE_RAIL = 9.5, math.radians(19.0), math.radians(7.0)  # for the rest: the radius, the first angle and the step


class Shot(NamedTuple):
    """A view in the ship's own axes."""

    eye: Vec3
    target: Vec3
    fov_degrees: float
    aside: float = 0.0  # how far to the right of the middle the target appears, in halves of the window's width

    def towards(self, other: "Shot", t: float) -> "Shot":
        eye, target = lerp(self.eye, other.eye, t), lerp(self.target, other.target, t)
        return Shot(eye, target, mix(self.fov_degrees, other.fov_degrees, t), mix(self.aside, other.aside, t))

    def seen(self, ship: ShipPose) -> Viewpoint:
        gaze = unit(ship.direction(self.target - self.eye))
        turn = math.atan(self.aside * math.tan(math.radians(self.fov_degrees / 2)))
        return Viewpoint(ship.place(self.eye), turned(gaze, ship.up, turn), ship.up, self.fov_degrees, 1.0)


MOORED = Shot(Vec3(15.5, 10.5, 8.0), Vec3(0.0, 8.2, 2.2), 70.0, 0.64)
"""The crew from starboard, and the ground beneath. It leaves room for a menu."""
WIDE = Shot(Vec3(20.0, -25.0, 17.0), Vec3(2.0, 22.0, -1.0), 78.0)
"""The whole ship, and the planet that it leaves."""
RAIL = Shot(Vec3(1.4, 2.2, 5.3), Vec3(0.0, 30.0, 1.2), 84.0)
"""Over the crew's shoulders."""
CREW = Shot(Vec3(0.0, -1.4, 6.6), Vec3(0.0, 8.4, 4.0), 74.0, 0.64)
"""The crew from the deck, with the wreck behind them. It leaves room for a menu."""
CHASE = Shot(Vec3(15.0, -21.0, 12.5), Vec3(0.0, 60.0, -4.0), 74.0)
"""From beside the teapot, in flight."""


def crew_of(
    players: Mapping[int, Player], aboard: Sequence[int], in_tow: Collection[int], own: int
) -> list[CrewMember]:
    """As many as there is room for, and always the player's own character."""
    crew = []
    for slots, most, towed in ((aboard, MOST_ON_DECK, False), (sorted(in_tow), MOST_IN_TOW, True)):
        present = [slot for slot in dict.fromkeys(slots) if slot in players]
        shown = [*present[: most - 1], own] if own in present[most:] else present[:most]
        for number, slot in enumerate(shown):
            station = _lifeboat(number) if towed else _station(number)
            player = players[slot]
            crew.append(CrewMember(slot, player.name, player.team, station, towed, slot == own, player.outfit))
    return crew


def _station(number: int) -> Vec3:
    if number < len(_AT_THE_BOW):
        return Vec3(*_AT_THE_BOW[number], DECK_HEIGHT)
    (radius, first, step), side = _ALONG_THE_RAIL, _from_the_middle(number - len(_AT_THE_BOW))
    angle = math.copysign(first, side) + step * side
    return Vec3(radius * math.sin(angle), radius * math.cos(angle), DECK_HEIGHT)


def _lifeboat(number: int) -> Vec3:
    """Off the bow, and high enough to be seen over the heads of those on deck."""
    row, seat = divmod(number, 4)
    x = _from_the_middle(seat) * 2.0 + (row % 2 - 0.5) * 0.6
    return Vec3(x, DECK_RADIUS + 5.0 + 4.0 * row + seat % 2, DECK_HEIGHT + 1.5 + 1.9 * row)


def _from_the_middle(number: int) -> float:
    """0.5, -0.5, 1.5, -1.5 and so on."""
    return (number // 2 + 0.5) * (-1.0 if number % 2 else 1.0)
