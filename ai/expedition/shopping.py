"""Which upgrades a rival takes from a zone's offer, buys and equips."""

from game.core.hashing import combine
from game.sim.expedition import upgrades
from game.sim.expedition.inventory import Inventory
from game.sim.expedition.state import ExpeditionState
from game.sim.world import World
from game.tuning.upgrades import UpgradeTable


def wish_list(useful: list[str], slot: int) -> list[str]:
    """Each seat ranks them in its own way, the best first."""
    return [key for _, key in sorted((combine(slot, index), key) for index, key in enumerate(useful))]


def pick(inventory: Inventory, wishes: list[str], catalogue: UpgradeTable) -> str | None:
    """From the offer. None if every choice would put away something stronger."""

    def gain(key: str) -> int:
        displaced = key if key in inventory.equipped else inventory.displaced_by(key, catalogue)
        return inventory.tiers.get(key, 0) + 1 - (inventory.tiers.get(displaced, 0) if displaced else 0)

    fair = [key for key in inventory.offer if gain(key) >= 0]
    return min(fair, key=lambda key: (key not in wishes, -gain(key), _rank(key, wishes)), default=None)


def shop(world: World, expedition: ExpeditionState, slot: int, wishes: list[str]) -> None:
    """Builds on what it has, the cheapest tier first, for as long as the crystals last."""
    catalogue, owned = expedition.rules.catalogue, expedition.inventories[slot].tiers
    known = [key for key in catalogue.upgrades if key in wishes or key in owned]
    known.sort(key=lambda key: (key not in wishes, -owned.get(key, 0), _rank(key, wishes)))
    build = known[: catalogue.equipped]
    for tier in range(1, len(catalogue.prices) + 1):
        for key in build:
            upgrades.buy(world, expedition, slot, key, tier)
    upgrades.equip(world, expedition, slot, known)


def _rank(key: str, wishes: list[str]) -> int:
    return wishes.index(key) if key in wishes else len(wishes)
