"""What a player has won: crystals in the bank, and upgrades that are saved or still at risk.

The build is the list `equipped`. Its first `slots` upgrades work, and any others rest until a planet has slots for
them. No rule takes an upgrade out of the build unless the player has named it.
"""

from collections.abc import Collection
from typing import Annotated, Any

import msgspec

from game.core.hashing import combine
from game.tuning.upgrades import MAX_SLOTS, TIERS, Label, Pair, UpgradeTable

Tiers = Annotated[dict[Label, Annotated[int, msgspec.Meta(ge=1, le=TIERS)]], msgspec.Meta(max_length=256)]
Keys = Annotated[list[Label], msgspec.Meta(max_length=MAX_SLOTS)]


class Savings(msgspec.Struct, frozen=True):
    """What outlives the planet and the server."""

    crystals: Annotated[int, msgspec.Meta(ge=0)] = 0
    tiers: Tiers = {}  # by the upgrade's key; those that this catalogue lacks are kept, and do nothing
    equipped: Keys = []
    resting: Annotated[int, msgspec.Meta(ge=0, le=MAX_SLOTS)] = 0  # the player has chosen to rest the last so many


class Inventory(msgspec.Struct, frozen=True):
    """Never changed in place: each rule returns a new one, which is easy to notice and safe to hand to a thread."""

    savings: Savings = Savings()
    tiers: Tiers = {}  # owned now, saved or not
    equipped: Keys = []
    offer: Keys = []  # to pick one from
    offers_waiting: Annotated[int, msgspec.Meta(ge=0)] = 0  # after that one
    slots: Annotated[int, msgspec.Meta(ge=1, le=MAX_SLOTS)] = MAX_SLOTS  # of this planet or, once off it, of the next

    @classmethod
    def of(cls, savings: Savings) -> "Inventory":
        """The inventory of a player who has just arrived, or who has lost everything unsaved."""
        return cls(savings, savings.tiers, savings.equipped)

    @property
    def unsaved(self) -> list[str]:
        return [key for key, tier in self.tiers.items() if tier > self.savings.tiers.get(key, 0)]

    @property
    def working(self) -> list[str]:
        return self.equipped[: self.slots]

    @property
    def surplus(self) -> int:
        """How many upgrades the player has yet to choose to rest. Until then the first ones work, and offers wait."""
        return max(len(self.equipped) - self.slots - self.savings.resting, 0)

    @property
    def contenders(self) -> list[str]:
        """The upgrades that the player has not chosen to rest."""
        return self.equipped[: self.slots + self.surplus]

    @property
    def awaits_choice(self) -> bool:
        return bool(self.offer or self.surplus)

    def needs_room(self, key: str) -> bool:
        """Whether `key` can work only in the place of another."""
        return key not in self.working and len(self.equipped) >= self.slots

    def in_force(self) -> dict[str, int]:
        return {key: self.tiers[key] for key in self.working if key in self.tiers}

    def build_with(self, key: str, replaces: str | None = None) -> list[str]:
        """`equipped` with `key` in a free slot, or in that of `replaces`, which rests in its stead if it rested."""
        if self.needs_room(key) and replaces in self.working:
            return [key if other == replaces else replaces if other == key else other for other in self.equipped]
        return self.equipped if self.needs_room(key) or key in self.equipped else [*self.equipped, key]

    def with_slots(self, slots: int) -> "Inventory":
        """Upgrades that rest come back to work as slots open."""
        resting = min(self.savings.resting, max(len(self.equipped) - slots, 0))
        return _changed(self, slots=slots, savings=msgspec.structs.replace(self.savings, resting=resting))

    def banked(self, crystals: int) -> "Inventory":
        """Save the tiers and the build, and add `crystals` to the savings. A purchase adds a negative number."""
        savings = Savings(self.savings.crystals + crystals, self.tiers, self.equipped, self.savings.resting)
        return _changed(self, savings=savings)

    def with_offer(self, catalogue: UpgradeTable, seed: int) -> "Inventory":
        """A zone's reward. Where they can, one choice deepens the build, or two if it is full, and one makes a pair."""
        if self.offer:
            return _changed(self, offers_waiting=self.offers_waiting + 1)
        open_keys = [key for key in catalogue.upgrades if self.tiers.get(key, 0) < catalogue.best_tier_at_zones]
        shuffled = [key for _, key in sorted((combine(seed, index), key) for index, key in enumerate(open_keys))]
        working = self.working
        deeper = [key for key in shuffled if key in working][: 1 if len(working) < self.slots else 2]
        pairing = [key for key in shuffled if new_pairs(working, [*working, key], catalogue)][:1]
        return _changed(self, offer=list(dict.fromkeys([*deeper, *pairing, *shuffled]))[: catalogue.offered])

    def after_choosing(self, key: str, replaces: str | None, catalogue: UpgradeTable, seed: int) -> "Inventory":
        """The upgrade works at once, and is unsaved. A full build takes a new one only in the place of `replaces`."""
        if key not in self.offer or self.surplus or (self.needs_room(key) and replaces not in self.working):
            return self
        return self._improved(key, replaces).after_declining(self.offer, catalogue, seed)

    def after_declining(self, offer: list[str], catalogue: UpgradeTable, seed: int) -> "Inventory":
        """Naming the `offer` keeps a second press from declining the next one unseen."""
        if not offer or offer != self.offer:
            return self
        inventory = _changed(self, offer=[], offers_waiting=max(self.offers_waiting - 1, 0))
        return inventory.with_offer(catalogue, seed) if self.offers_waiting else inventory

    def after_resting(self, keys: list[str]) -> "Inventory":
        """It saves nothing that was at risk, since nothing can be won while there is a surplus."""
        chosen = [key for key in dict.fromkeys(keys) if key in self.contenders][: self.surplus]
        if not chosen:
            return self
        kept = [key for key in self.contenders if key not in chosen]
        equipped = [*kept, *chosen, *self.equipped[len(self.contenders) :]]
        return self._arranged(equipped, self.savings.resting + len(chosen))

    def price(self, key: str, catalogue: UpgradeTable) -> int | None:
        """Of the next tier; None if there is none."""
        tier = self.tiers.get(key, 0)
        return catalogue.prices[tier] if key in catalogue.upgrades and tier < TIERS else None

    def after_buying(self, key: str, tier: int, catalogue: UpgradeTable) -> "Inventory":
        """Aboard or between planets, when nothing is unsaved. Naming the `tier` makes a second click harmless.

        The upgrade is equipped only if a slot is free. A card that would now give more than a zone may leaves the
        offer, which is dealt again if that was its last.
        """
        price = self.price(key, catalogue)
        if price is None or price > self.savings.crystals or tier != self.tiers.get(key, 0) + 1:
            return self
        bought = self._improved(key, None).banked(-price)
        if key not in self.offer or tier < catalogue.best_tier_at_zones:
            return bought
        bought = _changed(bought, offer=[card for card in self.offer if card != key])
        return bought if bought.offer else bought.with_offer(catalogue, bought.savings.crystals)

    def after_equipping(self, keys: list[str]) -> "Inventory":
        """Make those of `keys` that are owned the build, in that order. Only aboard or between planets."""
        owned = [key for key in dict.fromkeys(keys) if key in self.tiers][:MAX_SLOTS]
        return self._arranged(owned, max(len(owned) - self.slots, 0))

    def _arranged(self, equipped: list[str], resting: int) -> "Inventory":
        return _changed(self, equipped=equipped, savings=Savings(self.savings.crystals, self.tiers, equipped, resting))

    def _improved(self, key: str, replaces: str | None) -> "Inventory":
        tiers = self.tiers | {key: self.tiers.get(key, 0) + 1}
        return _changed(self, tiers=tiers, equipped=self.build_with(key, replaces))


def pairs_of(working: Collection[str], catalogue: UpgradeTable) -> list[Pair]:
    return [pair for pair in catalogue.pairs.values() if pair.of[0] in working and pair.of[1] in working]


def new_pairs(before: Collection[str], after: Collection[str], catalogue: UpgradeTable) -> list[Pair]:
    """Those that a change of build makes. With the builds the other way round, those that it breaks."""
    return [pair for pair in pairs_of(after, catalogue) if not (pair.of[0] in before and pair.of[1] in before)]


def perks_of(in_force: dict[str, int], catalogue: UpgradeTable) -> dict[str, float]:
    """Those of several upgrades, and of their pairs, add up."""
    upgrades = catalogue.upgrades
    parts = [upgrades[key].tiers[tier - 1].perks for key, tier in in_force.items() if key in upgrades]
    parts += [pair.perks for pair in pairs_of(in_force, catalogue)]
    return {name: sum(part.get(name, 0) for part in parts) for name in set().union(*parts)}


def _changed(inventory: Inventory, **changes: Any) -> Inventory:
    return msgspec.structs.replace(inventory, **changes)
