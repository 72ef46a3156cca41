"""The rules of an expedition. The meaning of each value stands beside it in assets/tuning/expedition.toml."""

from typing import Annotated

import msgspec

from game.tuning.danger import DangerRules, Levels, Stage
from game.tuning.files import Count, NonNegative, Positive, Section, Share
from game.tuning.npcs.boss import BossRules
from game.tuning.upgrades import UpgradeTable

DAYLIGHT = 1000.0  # a `sight` at which there is no darkness

_RICHEST = 10_000_000
_GREEDIEST = 10_000


class Schedule(Section, frozen=True):
    checkpoints_open: Share
    quake: Share
    collapse: Share
    ship: Share

    def __post_init__(self) -> None:
        if not self.checkpoints_open <= self.quake <= self.collapse < self.ship < 1.0:
            raise ValueError(
                "the stages must come in the order checkpoints_open, quake, collapse, ship, before the end"
            )


class Crystals(Section, frozen=True):
    value: Count
    per_seat: Positive
    rival_share: Share
    cluster: Annotated[int, msgspec.Meta(ge=1, le=12)]
    regrow_seconds: Positive
    reach: Positive
    dropped_seconds: Positive
    rich_factor: Count
    rich_per_seat: NonNegative
    rich_distance: tuple[Positive, Positive]


class Cargo(Section, frozen=True):
    mending: NonNegative
    dropped_share: Share


class Greed(msgspec.Struct, frozen=True, array_like=True):
    cargo: Count
    factor: Positive


class Banking(Section, frozen=True):
    checkpoints: bool
    radius: Positive
    seconds: Positive
    hurt_seconds: NonNegative
    greed: Annotated[list[Greed], msgspec.Meta(max_length=8)]
    marked_from: Count


class ZoneRules(Section, frozen=True):
    rate: Annotated[float, msgspec.Meta(ge=0, le=100)]
    further_share: Share
    most_counted: Annotated[int, msgspec.Meta(ge=0, le=26)]
    crystal_value: Count
    crystal_seconds: Annotated[float, msgspec.Meta(ge=0.5, le=1e6)]
    co_op_seconds: Annotated[float, msgspec.Meta(ge=0.5, le=1e6)]
    crystals: Annotated[int, msgspec.Meta(ge=0, le=12)]
    again_seconds: NonNegative


class BountyRules(Section, frozen=True):
    kill: Count
    leader: Count
    lead: Count
    again_seconds: NonNegative
    newcomer_seconds: NonNegative


class CrownRules(Section, frozen=True):
    appears: bool
    lands: Annotated[float, msgspec.Meta(ge=0, le=1.5)]
    warning_seconds: Annotated[float, msgspec.Meta(ge=1, le=600)]
    boss_warning_seconds: Annotated[float, msgspec.Meta(ge=1, le=600)]
    reach: Positive
    leap_seconds: Annotated[float, msgspec.Meta(ge=0.1, le=60)]
    ground_seconds: Annotated[float, msgspec.Meta(ge=5, le=600)]
    worth: Count
    per_second: Annotated[float, msgspec.Meta(ge=0, le=1000)]
    quota_share: Share


class Ship(Section, frozen=True):
    radius: Positive
    seconds: Positive
    factor: Positive
    bonus: Count
    absence_share: Share


class QuotaRules(Section, frozen=True):
    per_minute: Annotated[float, msgspec.Meta(ge=0, le=1e6)]
    teamwork: Annotated[float, msgspec.Meta(ge=0, le=2)]
    last_planet: Annotated[float, msgspec.Meta(ge=0, le=10)]
    last_boarding_seconds: NonNegative
    difficulty: Levels


class Collapse(Section, frozen=True):
    damage_per_second: NonNegative
    last_ground: Positive
    warning_seconds: Annotated[float, msgspec.Meta(ge=1, le=30)]
    raggedness: Share
    floating_share: Share


class Cover(Section, frozen=True):
    health: Positive
    crumble_seconds: Annotated[float, msgspec.Meta(ge=1, le=30)]  # less would not reach a slow client in time


class LooseSquares(Section, frozen=True):
    warning_seconds: Annotated[float, msgspec.Meta(ge=1, le=30)]
    seconds_apart: Annotated[float, msgspec.Meta(ge=0, le=10)]


class Meteors(Section, frozen=True):
    seconds_apart: Annotated[float, msgspec.Meta(ge=1, le=1e6)]  # they are hurled once a second
    warning_seconds: Positive
    scatter: NonNegative
    radius: Positive
    damage: NonNegative
    crystals: Annotated[int, msgspec.Meta(ge=0, le=12)]


class Quakes(Section, frozen=True):
    seconds_apart: Positive
    toss: NonNegative


class ExpeditionRules(Section, frozen=True):
    planets: Annotated[int, msgspec.Meta(ge=1, le=99)]
    drop_height: NonNegative
    sight: Annotated[float, msgspec.Meta(ge=10, le=DAYLIGHT)]
    burst_seconds: Positive
    ending_seconds: NonNegative
    shop_seconds: Positive
    flight_seconds: NonNegative
    patience_seconds: Positive
    schedule: Schedule
    crystals: Crystals
    cargo: Cargo
    banking: Banking
    zones: ZoneRules
    bounty: BountyRules
    crown: CrownRules
    ship: Ship
    quota: QuotaRules
    collapse: Collapse
    cover: Cover
    loose_squares: LooseSquares
    meteors: Meteors
    quakes: Quakes

    def __post_init__(self) -> None:
        if self.crystals.value * self.crystals.rich_factor > _RICHEST:
            raise ValueError(f"`crystals.value` times `rich_factor` must be {_RICHEST:,} at most, or cargo overflows")
        if max((step.factor for step in self.banking.greed), default=1.0) * max(self.ship.factor, 1.0) > _GREEDIEST:
            raise ValueError(f"`banking.greed` times `ship.factor` must be {_GREEDIEST:,} at most, or scores overflow")


class Rules(Section, frozen=True):
    """Tuning that no kernel reads. The server sends this too."""

    expedition: ExpeditionRules
    catalogue: UpgradeTable
    danger: DangerRules
    boss: BossRules
    stage: Stage = Stage()

    @property
    def is_last_planet(self) -> bool:
        return self.stage.planet_number >= self.expedition.planets

    @property
    def planet_danger(self) -> float:
        """To a lone player. `danger_of` also counts the crew."""
        return self.danger.of_planet(self.stage, self.expedition.planets)
