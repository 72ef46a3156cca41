"""Health, zones and the round. The meaning of each value stands beside it in assets/tuning/match.toml."""

from typing import Annotated

from msgspec import Meta

from game.tuning.files import Count, NonNegative, Positive, Section


class Health(Section, frozen=True):
    health: Positive
    shield: NonNegative
    shield_delay: NonNegative
    shield_per_second: NonNegative
    respawn_seconds: Positive
    protection_seconds: NonNegative
    safe_distance: NonNegative


class Downed(Section, frozen=True):
    seconds: Annotated[float, Meta(ge=0, le=250)]  # the net state has eight bits for them
    health: Positive
    crawl_speed: NonNegative
    giving_up: Annotated[int, Meta(ge=1, le=1000)]
    revive_reach: Positive
    revive_seconds: Positive
    revived_share: Annotated[float, Meta(gt=0, le=1)]
    protection_seconds: NonNegative


class Pinned(Section, frozen=True):
    mate_reach: Annotated[float, Meta(ge=0, le=35)]  # earshot: a client is sent every team mate who is so near
    rescue_reach: NonNegative
    patience_seconds: NonNegative
    struggle_seconds: Positive
    grace_seconds: NonNegative


class ShoveCredit(Section, frozen=True):
    credit_seconds: NonNegative
    safe_seconds: NonNegative


class Capture(Section, frozen=True):
    radius: Positive
    height: Positive
    seconds_alone: Positive
    seconds_for_two: Positive
    seconds_for_more: Positive
    drain_share: NonNegative


class Scoring(Section, frozen=True):
    capture: Count
    holding: Count
    holding_seconds: Positive
    holding_distance: Positive

    def __post_init__(self) -> None:
        if self.holding and self.holding_seconds < 0.1:
            raise ValueError("zones pay ten times a second at most, so `holding_seconds` must be 0.1 or more")


class Drop(Section, frozen=True):
    drag: Positive
    speed: NonNegative
    steering: NonNegative


class PingRules(Section, frozen=True):
    seconds: Annotated[float, Meta(ge=1, le=600)]
    enemy_seconds: Annotated[float, Meta(ge=1, le=600)]
    burst: Annotated[int, Meta(ge=1, le=20)]
    refill_seconds: Annotated[float, Meta(ge=0.1, le=600)]


class MatchTuning(Section, frozen=True):
    round_seconds: Positive
    drop: Drop
    health: Health
    downed: Downed
    pinned: Pinned
    shove: ShoveCredit
    capture: Capture
    scoring: Scoring
    pings: PingRules
