"""Winning, buying and equipping upgrades. People order these by message, and bots call them."""

from game.core.hashing import combine
from game.core.vec import vec
from game.sim.character.spawn import apply_perks
from game.sim.events import EventKind, announce
from game.sim.expedition.inventory import Inventory, perks_of
from game.sim.expedition.state import ExpeditionState
from game.sim.world import World
from game.tuning.tuning import packed


def set_purse(world: World, excursion: ExpeditionState, slot: int, purse: Inventory) -> None:
    """Its upgrades work at once."""
    excursion.purses[slot] = purse
    apply_perks(world.characters[slot], packed(perks_of(purse.in_force(), excursion.rules.catalogue)), world.tuning)


def offer(world: World, excursion: ExpeditionState, slot: int) -> None:
    excursion.purses[slot] = excursion.purses[slot].with_offer(excursion.rules.catalogue, _seed(world, slot))


def choose(world: World, excursion: ExpeditionState, slot: int, key: str) -> None:
    purse, character = excursion.purses[slot], world.characters[slot]
    if key in purse.offer and not world.is_over:
        purse = purse.after_choosing(key, excursion.rules.catalogue, _seed(world, slot))
        set_purse(world, excursion, slot, purse.banked(0) if character.aboard else purse)
        announce(world.events, EventKind.UPGRADE, vec(character.position), actor=slot)


def buy(world: World, excursion: ExpeditionState, slot: int, key: str, tier: int) -> None:
    if world.is_over:
        excursion.purses[slot] = excursion.purses[slot].after_buying(key, tier, excursion.rules.catalogue)


def equip(world: World, excursion: ExpeditionState, slot: int, keys: list[str]) -> None:
    if world.is_over:
        excursion.purses[slot] = excursion.purses[slot].after_equipping(keys, excursion.rules.catalogue)


def _seed(world: World, slot: int) -> int:
    return combine(combine(world.planet.recipe.seed, world.tick), slot)
