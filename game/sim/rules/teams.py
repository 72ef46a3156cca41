"""Who is on whose side."""

from collections.abc import Sequence
from enum import Enum


class Sides(Enum):
    FREE_FOR_ALL = "ffa"
    TEAMS = "teams"
    CO_OPERATIVE = "coop"


def team_for(mode: Sides, team_count: int, slot: int, taken: Sequence[int]) -> int:
    """The team of a newcomer to `slot`, given the team of each player who is there."""
    if mode == Sides.FREE_FOR_ALL:
        return slot + 1
    return min(range(1, (team_count if mode == Sides.TEAMS else 1) + 1), key=taken.count)
