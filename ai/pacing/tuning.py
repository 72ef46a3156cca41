"""The pacer's numbers. The meaning of each stands beside it in assets/tuning/pacing.toml."""

from itertools import pairwise
from typing import Annotated

from msgspec import Meta

from ai.population.garrison import GarrisonSize
from ai.population.strength import CrewStrength, Factor
from game.tuning.files import NonNegative, Positive, Section, Share

Exponent = Annotated[float, Meta(ge=0, le=3)]
Points = Annotated[float, Meta(ge=0, le=1000)]


class Timing(Section, frozen=True):
    first_seconds: NonNegative
    build_up_seconds: Positive
    peak_seconds: Positive
    rest_seconds: tuple[NonNegative, NonNegative]
    rivals_until: Share
    mercy_share: Share

    def __post_init__(self) -> None:
        if self.rest_seconds[0] > self.rest_seconds[1]:
            raise ValueError("`rest_seconds` must give the shortest rest first")


class Budget(Section, frozen=True):
    points: Points
    party_exponent: Exponent
    party_distance: NonNegative
    among_rivals: Points
    beside_boss: Points
    limits: Annotated[list[GarrisonSize], Meta(min_length=1)]


class Elites(Section, frozen=True):
    cost: Positive
    from_danger: NonNegative
    share: Share
    most_share: Share

    def chance(self, danger: float) -> float:
        return min(max(danger - self.from_danger, 0.0) * self.share, self.most_share)


class Flocks(Section, frozen=True):
    cost: Points
    chance: Share
    reach: NonNegative


class Arrival(Section, frozen=True):
    distance: tuple[Positive, Positive]
    sprint_beyond: NonNegative
    lost_distance: Positive

    def __post_init__(self) -> None:
        if not self.distance[0] < self.distance[1] < self.lost_distance:
            raise ValueError("`distance` must give the nearest first, and `lost_distance` must be more than both")


class Pacing(Section, frozen=True):
    damage_exponent: Exponent
    damage_among_rivals: Factor
    crews: Annotated[list[CrewStrength], Meta(min_length=1)]
    timing: Timing
    budget: Budget
    elites: Elites
    flocks: Flocks
    arrival: Arrival

    def __post_init__(self) -> None:
        if any(smaller.players >= larger.players for smaller, larger in pairwise(self.crews)):
            raise ValueError("`crews` must be in order of size, the smallest first")
