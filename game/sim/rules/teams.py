"""Who is on whose side."""

from collections.abc import Sequence
from enum import Enum


class GameMode(Enum):
    FREE_FOR_ALL = "ffa"
    TEAMS = "teams"
    CO_OPERATIVE = "coop"


def team_for(mode: GameMode, team_count: int, slot: int, taken: Sequence[int]) -> int:
    """The team of a newcomer to `slot`, given the team of each player who is there."""
    if mode == GameMode.FREE_FOR_ALL:
        return slot + 1
    return min(range(1, (team_count if mode == GameMode.TEAMS else 1) + 1), key=taken.count)
