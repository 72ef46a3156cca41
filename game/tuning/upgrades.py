"""Upgrades, and what they add to a character. Each perk is explained in assets/tuning/upgrades.toml."""

from collections import defaultdict
from typing import Annotated, Any, ClassVar

import msgspec
from msgspec.structs import fields

from game.tuning.files import Count, NonNegative, Section, Share
from game.tuning.weapons import Projectile

TIERS = 3
MAX_SLOTS = 8

Label = Annotated[str, msgspec.Meta(min_length=1, max_length=40)]


_COMPONENTS = "bounce", "pierce", "homing", "blast"  # that an upgrade can give
_COUNTS = {"bounces": "bounce_count", "pierces": "pierce_count"}


class Perks(Section, frozen=True):
    """What upgrades do to the character itself. All zero is a character with none."""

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
    fire_haste: NonNegative = 0.0
    reel_haste: NonNegative = 0.0
    health_per_kill: NonNegative = 0.0
    glide_speed: NonNegative = 0.0
    fling_speed: NonNegative = 0.0
    dash_reloads: bool = False
    shield_per_cargo: NonNegative = 0.0
    stomp_radius: NonNegative = 0.0
    stomp_shove: NonNegative = 0.0
    alarm_radius: NonNegative = 0.0
    alarm_shove: NonNegative = 0.0
    alarm_seconds: NonNegative = 0.0


def split_perks(perks: dict[str, float]) -> tuple[dict[str, Any], dict[str, dict[str, Any]]]:
    """The character's perks, and a partial projectile: a key such as `blast_radius` names a value of a component."""
    own, partial = dict(perks), defaultdict[str, dict[str, Any]](dict)
    for key in perks:
        component, _, field = _COUNTS.get(key, key).partition("_")
        if component in _COMPONENTS:
            partial[component][field] = own.pop(key)
    return own, partial


def _any_perk() -> type:
    """A struct with every key that a tier's `perks` may have. It tells a file's reader their names and types."""
    keys = {field.name: field for field in fields(Perks)}
    keys |= {f"{name}_{field.name}": field for name in _COMPONENTS for field in fields(getattr(Projectile(), name))}
    keys |= {short: keys[key] for short, key in _COUNTS.items()}
    return msgspec.defstruct("AnyPerk", [(key, field.type, field.default) for key, field in keys.items()])


class Tier(Section, frozen=True):
    text: Annotated[str, msgspec.Meta(max_length=100)]
    perks: Annotated[dict[str, bool | int | float], msgspec.Meta(max_length=64)]

    PARTIAL_STRUCTS: ClassVar[dict[str, type]] = {"perks": _any_perk()}

    def __post_init__(self) -> None:
        for part, schema in zip(split_perks(self.perks), (Perks, Projectile), strict=True):
            try:
                msgspec.convert(part, schema)
            except msgspec.ValidationError as error:
                raise ValueError(f"in `perks`: {error}") from None


class Upgrade(Section, frozen=True):
    name: Label
    tiers: tuple[Tier, Tier, Tier]


class Pair(Tier, frozen=True):
    """Perks that a player has besides, while both of two upgrades work."""

    name: Label
    of: tuple[Label, Label]

    def partner_of(self, key: str) -> str:
        return self.of[0] if key == self.of[1] else self.of[1]


class UpgradeTable(Section, frozen=True):
    prices: tuple[Count, Count, Count]
    equipped: Annotated[int, msgspec.Meta(ge=1, le=MAX_SLOTS)]
    more_slots: Annotated[int, msgspec.Meta(ge=0, lt=MAX_SLOTS)]
    offered: Annotated[int, msgspec.Meta(ge=1, le=3)]
    best_tier_at_zones: Annotated[int, msgspec.Meta(ge=1, le=TIERS)]
    upgrades: Annotated[dict[Label, Upgrade], msgspec.Meta(max_length=64)]  # by the key that saves know them by
    pairs: Annotated[dict[Label, Pair], msgspec.Meta(max_length=64)]

    def __post_init__(self) -> None:
        for key, pair in self.pairs.items():
            if pair.of[0] == pair.of[1] or not self.upgrades.keys() >= set(pair.of):
                raise ValueError(f"`of` in `pairs.{key}` must name two of these upgrades: {', '.join(self.upgrades)}")

    def slots_on(self, planet_number: int) -> int:
        return min(self.equipped + self.more_slots * (planet_number - 1), MAX_SLOTS)

    def name_of(self, key: str) -> str:
        """A save may hold an upgrade from another catalogue, of which only the key is known."""
        return self.upgrades[key].name if key in self.upgrades else key
