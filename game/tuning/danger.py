"""How dangerous a planet is. The meaning of each value stands beside it in assets/tuning/danger.toml."""

from enum import Enum
from itertools import pairwise
from typing import Annotated

from msgspec import Meta

from game.tuning.files import Section

Factor = Annotated[float, Meta(ge=0.05, le=10)]


class Difficulty(Enum):
    """Of the planets and their creatures. The skill of rival bots is apart from it."""

    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


class Stage(Section, frozen=True):
    """Where a round stands in its expedition. The server sets it for each round; no file holds it."""

    difficulty: Difficulty = Difficulty.NORMAL
    planet_number: Annotated[int, Meta(ge=1, lt=2**16)] = 1
    co_operative: bool = False


class Levels(Section, frozen=True):
    easy: Factor
    normal: Factor
    hard: Factor


class CrewSize(Section, frozen=True):
    players: Annotated[int, Meta(ge=1, le=128)]
    factor: Factor


class DangerRules(Section, frozen=True):
    last_planet: Factor
    crews: Annotated[list[CrewSize], Meta(min_length=1, max_length=16)]
    difficulty: Levels

    def __post_init__(self) -> None:
        if any(smaller.players >= larger.players for smaller, larger in pairwise(self.crews)):
            raise ValueError("each row of `crews` must have more `players` than the one before it")

    def of_planet(self, stage: Stage, planets: int) -> float:
        """The danger to a lone player. It rises evenly from the first planet to the last."""
        progress = min((stage.planet_number - 1) / max(planets - 1, 1), 1.0)
        level: float = getattr(self.difficulty, stage.difficulty.value)
        return level * (1.0 + (self.last_planet - 1.0) * progress)

    def crew_factor(self, players: float) -> float:
        """For a side of so many players, interpolated between the rows of `crews`."""
        for smaller, larger in pairwise(self.crews):
            if players < larger.players:
                fraction = max(players - smaller.players, 0.0) / (larger.players - smaller.players)
                return smaller.factor + (larger.factor - smaller.factor) * fraction
        return self.crews[-1].factor
