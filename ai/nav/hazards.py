"""Places that bots keep out of: spheres, caps of the planet at any height, and the lanes of returning balls."""

import math
from collections.abc import Hashable
from typing import Annotated

from game.core.kernels import ArrayLayout, Table, Vector, inline, kernel, new_row
from game.core.scalars import clamp
from game.core.vec import ZERO, Vec3, dot, length, store, tangent, unit, vec

MAX_DECLARED = 32
MAX_HAZARDS = 64  # the rest are shells in flight
NO_TEAM = 0

_MARGIN = 2.0  # a bot that leaves a hazard goes so far beyond its rim
_HALF_LANE = 1.2


class Hazard:
    centre: Vector  # a cap's lies on the ground
    radius: float  # a cap's is measured over the ground
    is_cap: bool
    spares: int  # the team that it cannot hurt
    across: Vector  # a lane's: the normal of its plane. Its `radius` is then half its length


class HazardTable:
    declared: int
    count: int
    rows: Annotated[Table[Hazard], ArrayLayout(Hazard, (MAX_HAZARDS,))]


class Hazards:
    """The hazards that the rules declare, known to all bots. Declaring a key again moves its hazard."""

    def __init__(self) -> None:
        self.table = new_row(HazardTable)
        self._declared: dict[Hashable, tuple[Vec3, float, bool, int]] = {}

    def sphere(self, key: Hashable, centre: Vec3, radius: float) -> None:
        self._declare(key, centre, radius, False)

    def cap(self, key: Hashable, centre: Vec3, radius: float) -> None:
        """All that is within `radius` metres over the ground of `centre`, a point on the ground."""
        self._declare(key, centre, radius, True)

    def lift(self, key: Hashable) -> None:
        self._declared.pop(key, None)
        self._write()

    def spare(self, place: Vec3, team: int) -> bool:
        return not self._declared or way_out(self.table, place, team) == place

    def _declare(self, key: Hashable, centre: Vec3, radius: float, is_cap: bool) -> None:
        if key not in self._declared and len(self._declared) == MAX_DECLARED:
            raise ValueError(f"No more than {MAX_DECLARED} hazards can be declared at once")
        self._declared[key] = (centre, radius, is_cap, NO_TEAM)
        self._write()

    def _write(self) -> None:
        self.table.declared = self.table.count = len(self._declared)
        for index, row in enumerate(self._declared.values()):
            self.table.rows[index] = (*row, ZERO)


@inline
def add_shell(hazards: HazardTable, centre: Vec3, radius: float, team: int, across: Vec3) -> None:
    if hazards.count < MAX_HAZARDS:
        row = hazards.rows[hazards.count]
        store(row.centre, centre)
        store(row.across, across)
        row.radius, row.is_cap, row.spares = radius, False, team
        hazards.count += 1


@kernel
def way_out(hazards: HazardTable, place: Vec3, team: int) -> Vec3:
    """A point just beyond the rim of the hazard that `place` lies deepest in; `place` itself if it is safe."""
    deepest, way = 0.0, place
    for index in range(hazards.count):
        hazard = hazards.rows[index]
        centre = vec(hazard.centre)
        distance, across = length(place - centre), vec(hazard.across)
        if across != ZERO:
            aside = dot(place, across)
            if distance < hazard.radius and _HALF_LANE - abs(aside) > deepest and hazard.spares != team:
                deepest = _HALF_LANE - abs(aside)
                way = place + across * (math.copysign(_HALF_LANE + _MARGIN, aside) - aside)
            continue
        if hazard.is_cap:
            distance = math.acos(clamp(dot(unit(place), unit(centre)), -1.0, 1.0)) * length(centre)
        if hazard.radius - distance > deepest and hazard.spares != team:
            deepest, axis = hazard.radius - distance, unit(centre)
            angle = min((hazard.radius + _MARGIN) / length(centre), math.pi)
            way = (axis * math.cos(angle) + tangent(place, axis) * math.sin(angle)) * length(place)
    return way


@inline
def is_safe(hazards: HazardTable, place: Vec3, team: int) -> bool:
    return hazards.count == 0 or length(way_out(hazards, place, team) - place) == 0.0
