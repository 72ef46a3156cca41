"""What a player has won: crystals in the bank, and upgrades that are saved or still at risk."""

from typing import Annotated, Any

import msgspec

from game.core.hashing import combine
from game.tuning.upgrades import TIERS, Label, UpgradeTable

Tiers = Annotated[dict[Label, Annotated[int, msgspec.Meta(ge=1, le=TIERS)]], msgspec.Meta(max_length=256)]
Keys = Annotated[list[Label], msgspec.Meta(max_length=8)]


class Savings(msgspec.Struct, frozen=True):
    """What outlives the planet and the server."""

    crystals: Annotated[int, msgspec.Meta(ge=0)] = 0
    tiers: Tiers = {}  # by the upgrade's key; those that this catalogue lacks are kept, and do nothing
    equipped: Keys = []


class Inventory(msgspec.Struct, frozen=True):
    """Never changed in place: each rule returns a new one, which is easy to notice and safe to hand to a thread."""

    savings: Savings = Savings()
    tiers: Tiers = {}  # owned now, saved or not
    equipped: Keys = []
    offer: Keys = []  # to pick one from
    offers_waiting: Annotated[int, msgspec.Meta(ge=0)] = 0  # after that one

    @classmethod
    def of(cls, savings: Savings) -> "Inventory":
        """The inventory of a player who has just arrived, or who has lost everything unsaved."""
        return cls(savings, savings.tiers, savings.equipped)

    @property
    def unsaved(self) -> list[str]:
        return [key for key, tier in self.tiers.items() if tier > self.savings.tiers.get(key, 0)]

    def banked(self, crystals: int) -> "Inventory":
        """Save the tiers and what is equipped, and add `crystals` to the savings. A purchase adds a negative number."""
        return _changed(self, savings=Savings(self.savings.crystals + crystals, self.tiers, self.equipped))

    def with_offer(self, catalogue: UpgradeTable, seed: int) -> "Inventory":
        """A zone's reward. One choice improves what is equipped, if anything there can be."""
        if self.offer:
            return _changed(self, offers_waiting=self.offers_waiting + 1)
        open_keys = [key for key in catalogue.upgrades if self.tiers.get(key, 0) < catalogue.best_tier_at_zones]
        shuffled = [key for _, key in sorted((combine(seed, index), key) for index, key in enumerate(open_keys))]
        favourite = [key for key in shuffled if key in self.equipped][:1]
        offer = favourite + [key for key in shuffled if key not in favourite]
        return _changed(self, offer=offer[: catalogue.offered])

    def after_choosing(self, key: str, catalogue: UpgradeTable, seed: int) -> "Inventory":
        """The upgrade works at once, and is unsaved."""
        if key not in self.offer:
            return self
        inventory = _changed(self._improved(key, catalogue), offer=[], offers_waiting=max(self.offers_waiting - 1, 0))
        return inventory.with_offer(catalogue, seed) if self.offers_waiting else inventory

    def price(self, key: str, catalogue: UpgradeTable) -> int | None:
        """Of the next tier; None if there is none."""
        tier = self.tiers.get(key, 0)
        return catalogue.prices[tier] if key in catalogue.upgrades and tier < TIERS else None

    def after_buying(self, key: str, tier: int, catalogue: UpgradeTable) -> "Inventory":
        """Aboard or between planets, when nothing is unsaved. Naming the `tier` makes a second click harmless."""
        price = self.price(key, catalogue)
        if price is None or price > self.savings.crystals or tier != self.tiers.get(key, 0) + 1:
            return self
        return self._improved(key, catalogue).banked(-price)

    def after_equipping(self, keys: list[str], catalogue: UpgradeTable) -> "Inventory":
        """Equip those of `keys` that are owned. Only aboard or between planets."""
        owned = [key for key in dict.fromkeys(keys) if key in self.tiers]
        return _changed(self, equipped=owned[: catalogue.equipped]).banked(0)

    def displaced_by(self, key: str, catalogue: UpgradeTable) -> str | None:
        """What would be put away to make room for `key`: the oldest of the weakest."""
        if key in self.equipped or len(self.equipped) < catalogue.equipped:
            return None
        return min(self.equipped, key=lambda other: self.tiers.get(other, 0))

    def in_force(self) -> dict[str, int]:
        return {key: self.tiers[key] for key in self.equipped if key in self.tiers}

    def _improved(self, key: str, catalogue: UpgradeTable) -> "Inventory":
        displaced = self.displaced_by(key, catalogue)
        equipped = list(dict.fromkeys([*(other for other in self.equipped if other != displaced), key]))
        return _changed(self, tiers=self.tiers | {key: self.tiers.get(key, 0) + 1}, equipped=equipped)


def perks_of(in_force: dict[str, int], catalogue: UpgradeTable) -> dict[str, float]:
    """Those of several upgrades add up."""
    upgrades = catalogue.upgrades
    parts = [upgrades[key].tiers[tier - 1].perks for key, tier in in_force.items() if key in upgrades]
    return {name: sum(part.get(name, 0) for part in parts) for name in set().union(*parts)}


def _changed(inventory: Inventory, **changes: Any) -> Inventory:
    return msgspec.structs.replace(inventory, **changes)
