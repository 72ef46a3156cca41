"""The Eight Ball. The meaning of each value stands beside it in assets/tuning/boss.toml."""

from typing import Annotated, Literal

from msgspec import Meta

from game.tuning.danger import Levels
from game.tuning.files import Count, NonNegative, Positive, Section, Share

Seconds = Annotated[float, Meta(ge=0.1, le=600)]
Notice = Annotated[float, Meta(ge=1, le=30)]  # less would not reach a slow client in time
Speed = Annotated[float, Meta(ge=1, le=60)]
Distance = Annotated[float, Meta(ge=1, le=200)]
Move = Literal["charge", "lap", "leap"]

_BALLS = 7


class Scaling(Section, frozen=True):
    players: Annotated[float, Meta(ge=0, le=2)]
    most_players: Annotated[int, Meta(ge=1)]
    full_seconds: Seconds
    hurry_seconds: NonNegative
    blades: Positive
    health: Levels
    damage: Levels


class Stalk(Section, frozen=True):
    speed: Speed
    seconds: Seconds
    distance: Distance
    arena: Distance
    patience_seconds: Seconds


class Charge(Section, frozen=True):
    locked_seconds: Seconds
    overshoot: NonNegative
    longest: Distance
    damage: NonNegative
    shove: NonNegative
    turn_degrees: NonNegative


class Lap(Section, frozen=True):
    warning_seconds: Notice
    seconds: Annotated[float, Meta(ge=6, le=120)]


class Leap(Section, frozen=True):
    seconds: Notice
    height: Distance
    radius: Annotated[float, Meta(ge=1, le=30)]
    damage: NonNegative
    plates: Count


class Stun(Section, frozen=True):
    damage: Positive
    seconds: Seconds
    bird_share: Share
    shell_share: Share


class Pot(Section, frozen=True):
    distance: Distance
    push: Positive
    drag: Annotated[float, Meta(ge=0, le=30)]
    most_speed: Speed
    assist_degrees: Annotated[float, Meta(ge=0, le=180)]
    seconds: Seconds
    revived_share: Annotated[float, Meta(ge=0.01, le=1)]


class Prize(Section, frozen=True):
    ball: Count
    pot: Count
    crystals: Annotated[int, Meta(ge=0, le=48)]


class Phase(Section, frozen=True):
    title: Annotated[str, Meta(max_length=32)]
    balls: Annotated[int, Meta(ge=1, le=_BALLS)]
    opens_with_lap: bool
    moves: Annotated[list[Move], Meta(min_length=1, max_length=16)]
    aim_seconds: Notice
    speed: Speed
    swerve_degrees: NonNegative
    orbit_degrees: Annotated[float, Meta(ge=0, le=360)]


class BossRules(Section, frozen=True):
    appears: bool
    radius: Annotated[float, Meta(ge=1.5, le=5)]
    hatches: Annotated[float, Meta(ge=0, le=0.8)]
    notice_seconds: NonNegative
    hatch_seconds: Seconds
    nest_distance: Distance
    clearing: Distance
    flocks: Count
    ball_health: Positive
    scaling: Scaling
    stalk: Stalk
    charge: Charge
    lap: Lap
    leap: Leap
    stun: Stun
    pot: Pot
    prize: Prize
    phases: Annotated[list[Phase], Meta(min_length=1, max_length=_BALLS)]

    def __post_init__(self) -> None:
        if sum(phase.balls for phase in self.phases) != _BALLS:
            raise ValueError(f"the `balls` of the `phases` must add up to {_BALLS}")

    def balls_of(self, phase: int) -> range:
        """The numbers of the weak points that come out in a phase."""
        first = 1 + sum(earlier.balls for earlier in self.phases[:phase])
        return range(first, first + self.phases[phase].balls)
