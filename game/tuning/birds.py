"""The billiard birds. The meaning of each value stands beside it in assets/tuning/birds.toml."""

from typing import Annotated

import msgspec

from game.core.kernels import ArrayLayout
from game.tuning.files import Count, NonNegative, Positive, Section, Share

MAX_POPULATION = 512  # a planet has 32 flocks at most
EIGHT_BALL = 8  # the number of the bird in the middle of the rack

_MAX_POPULATIONS = 8

Speed = Annotated[float, msgspec.Meta(gt=0, le=25)]  # any faster, and two balls could pass through each other in a tick


class Population(Section, frozen=True):
    seats: Count
    birds: Annotated[int, msgspec.Meta(ge=0, le=MAX_POPULATION)]


class Cruise(Section, frozen=True):
    spacing: Annotated[float, msgspec.Meta(gt=0, le=3)]
    altitude: Positive
    speed: Speed
    acceleration: Positive
    turn_degrees_per_second: Positive
    waiting_share: Share


class Scatter(Section, frozen=True):
    startle_distance: NonNegative
    flinch_seconds: NonNegative
    speed: Speed
    seconds: Positive
    drag: Annotated[float, msgspec.Meta(ge=0, le=30)]
    wall_bounce: Share
    homing_speed: Speed
    homing_acceleration: Positive


class Cannon(Section, frozen=True):
    speed: Speed
    seconds: Positive
    gravity: NonNegative
    assist_degrees: Annotated[float, msgspec.Meta(ge=0, le=180)]
    assist_reach: NonNegative
    felling_speed: Positive
    swerve_reach: Annotated[float, msgspec.Meta(ge=0, le=20)]
    damage: NonNegative
    shove: NonNegative
    points: Count
    chain_points: Count
    eight_ball_points: Count

    def points_for(self, chain: int) -> int:
        """The points for the bird that makes a chain of kills this long."""
        return self.points + self.chain_points * (chain - 1)

    def bonus_for(self, number: int) -> int:
        """What the ball of this number pays besides."""
        return self.eight_ball_points if number == EIGHT_BALL else 0


class Dive(Section, frozen=True):
    sight: NonNegative
    chase_speed: Speed
    reach: Annotated[float, msgspec.Meta(ge=0, le=30)]
    rest_seconds: NonNegative
    divers: Count
    warning_seconds: NonNegative
    gap_seconds: NonNegative
    speed: Speed
    steering: NonNegative
    damage: NonNegative


class Samples(Section, frozen=True):
    reach: NonNegative
    snapshots_apart: Annotated[int, msgspec.Meta(ge=1, le=8)]
    foresight_ticks: Annotated[int, msgspec.Meta(ge=2, le=16)]


class BirdTuning(Section, frozen=True):
    radius: Annotated[float, msgspec.Meta(gt=0, le=1)]
    health: Positive
    replace_seconds: Annotated[float, msgspec.Meta(ge=2, le=1e6)]  # so that no rewind reaches a bird's previous life
    populations: Annotated[
        list[Population],
        msgspec.Meta(min_length=1, max_length=_MAX_POPULATIONS),
        ArrayLayout(Population, (_MAX_POPULATIONS,)),
    ]
    cruise: Cruise
    scatter: Scatter
    cannon: Cannon
    dive: Dive
    samples: Samples

    def __post_init__(self) -> None:
        if self.cruise.spacing <= 2.0 * self.radius:
            raise ValueError("`cruise.spacing` must be more than twice `radius`")
