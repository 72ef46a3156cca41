"""Winning, buying and equipping upgrades. Human players ask by message, and bots call these directly."""

from game.core.hashing import combine
from game.core.vec import vec
from game.sim.character.spawn import apply_perks
from game.sim.character.state import Character
from game.sim.combat.launch import upgrade_weapons
from game.sim.events import EventKind, announce
from game.sim.expedition.fate import Fate, fate_of
from game.sim.expedition.inventory import Inventory, perks_of
from game.sim.expedition.state import ExpeditionState
from game.sim.net_state import MoveMode
from game.sim.world import World
from game.tuning.tuning import Tuning, packed
from game.tuning.upgrades import Perks, split_perks


def set_inventory(world: World, expedition: ExpeditionState, slot: int, inventory: Inventory) -> None:
    """Replace a player's inventory, and apply its upgrades at once."""
    expedition.inventories[slot] = inventory
    perks = perks_of(inventory.in_force(), expedition.rules.catalogue)
    apply_perks(world.characters[slot], packed(Perks(**split_perks(perks)[0])), world.tuning)
    upgrade_weapons(world.combat.shooters[slot], perks, world.tuning)


def fit_to_planet(world: World, expedition: ExpeditionState, slot: int, inventory: Inventory) -> None:
    """`set_inventory`, with the slots of this planet. A player who is off it shops for the next, and has its slots."""
    rules = expedition.rules
    number = rules.stage.planet_number
    if world.is_over or expedition.round_stats[slot].boarded:
        goes_on = fate_of(expedition) == Fate.ONWARD if world.is_over else not rules.is_last_planet
        number = number + 1 if goes_on else 1
    set_inventory(world, expedition, slot, inventory.with_slots(rules.catalogue.slots_on(number)))


def offer(world: World, expedition: ExpeditionState, slot: int) -> None:
    inventories = expedition.inventories
    inventories[slot] = inventories[slot].with_offer(expedition.rules.catalogue, _seed(world, slot))


def choose(world: World, expedition: ExpeditionState, slot: int, key: str, replaces: str | None = None) -> None:
    before, character = expedition.inventories[slot], world.characters[slot]
    inventory = before.after_choosing(key, replaces, expedition.rules.catalogue, _seed(world, slot))
    if inventory is not before and (character.aboard or not world.is_over):
        set_inventory(world, expedition, slot, inventory.banked(0) if character.aboard else inventory)
        announce(world.events, EventKind.UPGRADE, vec(character.position), actor=slot)


def decline(world: World, expedition: ExpeditionState, slot: int, keys: list[str]) -> None:
    inventories = expedition.inventories
    inventories[slot] = inventories[slot].after_declining(keys, expedition.rules.catalogue, _seed(world, slot))


def rest(world: World, expedition: ExpeditionState, slot: int, keys: list[str]) -> None:
    if (inventory := expedition.inventories[slot].after_resting(keys)) is not expedition.inventories[slot]:
        set_inventory(world, expedition, slot, inventory)


def reward_kill(killer: Character, tuning: Tuning) -> None:
    if killer.mode != MoveMode.DEAD and not killer.downed:
        full, vitals, perks = tuning.match.health, killer.vitals, killer.perks
        vitals.shield = min(vitals.shield + perks.shield_per_kill, full.shield)
        vitals.health = min(vitals.health + perks.health_per_kill, full.health + perks.health)


def buy(world: World, expedition: ExpeditionState, slot: int, key: str, tier: int) -> None:
    if _may_shop(world, slot):
        expedition.inventories[slot] = expedition.inventories[slot].after_buying(key, tier, expedition.rules.catalogue)


def equip(world: World, expedition: ExpeditionState, slot: int, keys: list[str]) -> None:
    if _may_shop(world, slot):
        expedition.inventories[slot] = expedition.inventories[slot].after_equipping(keys)


def _may_shop(world: World, slot: int) -> bool:
    return world.is_over or bool(world.characters[slot].aboard)


def _seed(world: World, slot: int) -> int:
    return combine(combine(world.planet.spec.seed, world.tick), slot)
