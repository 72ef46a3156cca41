"""Which upgrades a rival takes from a zone's offer, buys and equips. It values whole builds, and so works at pairs."""

from collections.abc import Iterator
from typing import NamedTuple

from game.core.hashing import combine
from game.sim.expedition import upgrades
from game.sim.expedition.inventory import Inventory, pairs_of
from game.sim.expedition.state import ExpeditionState
from game.sim.world import World
from game.tuning.upgrades import TIERS, UpgradeTable

_LEAST_LIKING = 0.6  # of the last on its wish list, against 1 for the first
_DEEPER = 0.7  # each tier after the first adds this much of the first's worth
_PAIR = 0.9


class Choice(NamedTuple):
    key: str
    replaces: str | None = None


def wish_list(useful: list[str], slot: int) -> list[str]:
    """Each seat ranks them in its own way, the best first."""
    return [key for _, key in sorted((combine(slot, index), key) for index, key in enumerate(useful))]


def worth(build: dict[str, int], wishes: list[str], catalogue: UpgradeTable) -> float:
    """Of the upgrades in force, by their tiers. One that is not on the wish list is of no use."""
    useful = [key for key in build if key in wishes]
    likings = (1.0 - (1.0 - _LEAST_LIKING) * wishes.index(key) / len(wishes) for key in useful)
    alone = sum(liking * (1.0 + _DEEPER * (build[key] - 1)) for key, liking in zip(useful, likings, strict=True))
    return alone + _PAIR * len(pairs_of(useful, catalogue))


def answer(inventory: Inventory, wishes: list[str], catalogue: UpgradeTable) -> Choice | None:
    """To the offer. None declines it, because no choice would improve the build."""
    best, most = None, worth(inventory.in_force(), wishes, catalogue)
    for key in inventory.offer:
        for replaces, build in _ways_to_improve(inventory, key):
            if (value := worth(build, wishes, catalogue)) > most:
                best, most = Choice(key, replaces), value
    return best


def use_menus(world: World, expedition: ExpeditionState, slot: int, wishes: list[str]) -> None:
    """Make the choice that the rival is being asked for, if there is one."""
    inventory, catalogue = expedition.inventories[slot], expedition.rules.catalogue
    if inventory.surplus:
        best = _best_first({key: inventory.tiers.get(key, 1) for key in inventory.contenders}, wishes, catalogue)
        upgrades.rest(world, expedition, slot, best[inventory.slots :])
    elif choice := answer(inventory, wishes, catalogue) if inventory.offer else None:
        upgrades.choose(world, expedition, slot, *choice)
    elif inventory.offer:
        upgrades.decline(world, expedition, slot, inventory.offer)


def shop(world: World, expedition: ExpeditionState, slot: int, wishes: list[str]) -> None:
    """Equip the best that it owns, and buy whatever adds the most for its price, for as long as the crystals last."""
    catalogue, inventory = expedition.rules.catalogue, expedition.inventories[slot]
    upgrades.equip(world, expedition, slot, _best_first(inventory.tiers, wishes, catalogue)[: inventory.slots])
    for _ in range(TIERS * inventory.slots):
        inventory = expedition.inventories[slot]
        if (key := _best_buy(inventory, wishes, catalogue)) is None:
            return
        upgrades.buy(world, expedition, slot, key, inventory.tiers.get(key, 0) + 1)


def _best_buy(inventory: Inventory, wishes: list[str], catalogue: UpgradeTable) -> str | None:
    before, best, most = worth(inventory.in_force(), wishes, catalogue), None, 0.0
    for key in wishes:
        price = inventory.price(key, catalogue)
        if price is not None and price <= inventory.savings.crystals and not inventory.needs_room(key):
            build = inventory.in_force() | {key: inventory.tiers.get(key, 0) + 1}
            if (value := (worth(build, wishes, catalogue) - before) / max(price, 1)) > most:
                best, most = key, value
    return best


def _ways_to_improve(inventory: Inventory, key: str) -> Iterator[tuple[str | None, dict[str, int]]]:
    """What `key`, a tier higher, could replace, and the build that would be in force."""
    improved = inventory.in_force() | {key: inventory.tiers.get(key, 0) + 1}
    if not inventory.needs_room(key):
        yield None, improved
        return
    for replaces in inventory.working:
        yield replaces, {other: tier for other, tier in improved.items() if other != replaces}


def _best_first(tiers: dict[str, int], wishes: list[str], catalogue: UpgradeTable) -> list[str]:
    """Each is the one that adds the most to those before it."""
    build, left = dict[str, int](), dict(tiers)
    while left:
        best = max(left, key=lambda key: worth(build | {key: left[key]}, wishes, catalogue))
        build[best] = left.pop(best)
    return list(build)
