"""Winning, buying and equipping upgrades. Human players ask by message, and bots call these directly."""

from game.core.hashing import combine
from game.core.vec import vec
from game.sim.character.spawn import apply_perks
from game.sim.combat.launch import upgrade_weapons
from game.sim.events import EventKind, announce
from game.sim.expedition.inventory import Inventory, perks_of
from game.sim.expedition.state import ExpeditionState
from game.sim.world import World
from game.tuning.tuning import packed
from game.tuning.upgrades import Perks, split_perks


def set_inventory(world: World, expedition: ExpeditionState, slot: int, inventory: Inventory) -> None:
    """Replace a player's inventory, and apply its upgrades at once."""
    expedition.inventories[slot] = inventory
    perks = perks_of(inventory.in_force(), expedition.rules.catalogue)
    apply_perks(world.characters[slot], packed(Perks(**split_perks(perks)[0])), world.tuning)
    upgrade_weapons(world.combat.shooters[slot], perks, world.tuning)


def offer(world: World, expedition: ExpeditionState, slot: int) -> None:
    inventories = expedition.inventories
    inventories[slot] = inventories[slot].with_offer(expedition.rules.catalogue, _seed(world, slot))


def choose(world: World, expedition: ExpeditionState, slot: int, key: str) -> None:
    inventory, character = expedition.inventories[slot], world.characters[slot]
    if key in inventory.offer and (character.aboard or not world.is_over):
        inventory = inventory.after_choosing(key, expedition.rules.catalogue, _seed(world, slot))
        set_inventory(world, expedition, slot, inventory.banked(0) if character.aboard else inventory)
        announce(world.events, EventKind.UPGRADE, vec(character.position), actor=slot)


def buy(world: World, expedition: ExpeditionState, slot: int, key: str, tier: int) -> None:
    if _may_shop(world, slot):
        expedition.inventories[slot] = expedition.inventories[slot].after_buying(key, tier, expedition.rules.catalogue)


def equip(world: World, expedition: ExpeditionState, slot: int, keys: list[str]) -> None:
    if _may_shop(world, slot):
        expedition.inventories[slot] = expedition.inventories[slot].after_equipping(keys, expedition.rules.catalogue)


def _may_shop(world: World, slot: int) -> bool:
    return world.is_over or bool(world.characters[slot].aboard)


def _seed(world: World, slot: int) -> int:
    return combine(combine(world.planet.spec.seed, world.tick), slot)
