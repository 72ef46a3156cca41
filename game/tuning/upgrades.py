"""Upgrades, and what they add to a character. Each perk is explained in assets/tuning/upgrades.toml."""

from typing import Annotated

import msgspec

from game.tuning.files import Count, NonNegative, Section, Share

TIERS = 3

Label = Annotated[str, msgspec.Meta(min_length=1, max_length=40)]


class Perks(Section, frozen=True):
    """All zero is a character with no upgrades. Those of several upgrades add up."""

    bounces: Count = 0
    pierces: Annotated[int, msgspec.Meta(ge=0, le=4)] = 0
    homing_degrees_per_second: NonNegative = 0.0
    homing_within_degrees: NonNegative = 0.0
    blast_radius: NonNegative = 0.0
    blast_damage: NonNegative = 0.0
    burst_shots: Count = 0
    reload_haste: NonNegative = 0.0
    air_jumps: Count = 0
    dash_speed: NonNegative = 0.0
    glide_drag: NonNegative = 0.0
    cable_reach: NonNegative = 0.0
    magnet_reach: NonNegative = 0.0
    cargo_kept: Share = 0.0
    banking_haste: NonNegative = 0.0
    shield_per_kill: NonNegative = 0.0
    health: NonNegative = 0.0
    damage_share: NonNegative = 0.0


class Tier(Section, frozen=True):
    text: Annotated[str, msgspec.Meta(max_length=100)]
    perks: Perks


class Upgrade(Section, frozen=True):
    name: Label
    tiers: tuple[Tier, Tier, Tier]


class UpgradeTable(Section, frozen=True):
    prices: tuple[Count, Count, Count]
    equipped: Annotated[int, msgspec.Meta(ge=1, le=8)]
    offered: Annotated[int, msgspec.Meta(ge=1, le=3)]
    best_tier_at_zones: Annotated[int, msgspec.Meta(ge=1, le=TIERS)]
    upgrades: Annotated[dict[Label, Upgrade], msgspec.Meta(max_length=64)]  # by the key that saves know them by
