"""The bots' side of the expedition: it tells each rival what a human player would know, and shops for it."""

from collections.abc import Sequence

import numpy as np

from ai.blackboard import SENSE_TICKS
from ai.bot import Bot
from ai.bot_manager import BotManager
from ai.expedition import shopping
from ai.expedition.hazards import PlanetHazards
from ai.expedition.knowledge import Carrier, ExpeditionKnowledge, Find, KnownMap
from ai.expedition.pickup_memory import NO_SIGHTING, Sighting, prospect
from game.core.kernels import Table, new_table
from game.core.vec import vec
from game.sim.character.state import Character
from game.sim.expedition import upgrades
from game.sim.expedition.pickups import MAX_PICKUPS
from game.sim.expedition.state import ExpeditionState
from game.sim.limits import MAX_SEATS, TICK_RATE, ticks
from game.sim.net_state import MoveMode
from game.sim.world import World

_FORESIGHT = ticks(15.0)  # crystals on ground that collapses sooner are ignored
_MENU_TICKS = 2 * TICK_RATE  # about as long as a player takes to read an offer


class ExpeditionController:
    def __init__(self, world: World, expedition: ExpeditionState, bots: BotManager, useful_upgrades: list[str]) -> None:
        self._world, self._expedition = world, expedition
        self._wishes = [shopping.wish_list(useful_upgrades, slot) for slot in range(MAX_SEATS)]
        checkpoints = [vec(place) for place in expedition.extraction_points.checkpoints["position"]]
        self._map = KnownMap(expedition.timeline, vec(expedition.extraction_points.ship.position), checkpoints)
        self._hazards = PlanetHazards(expedition, bots.shared.navigator.hazards)
        self._sightings: dict[int, Table[Sighting]] = {}  # they outlive a death, so a rival goes back for its cargo
        self._shopped: set[int] = set()
        self._sight_ranges = bots.blackboards["skill"]["sight_range"]
        self._refuge = np.array(expedition.last_refuge)

    def think(self, rivals: Sequence[int]) -> None:
        tick = self._world.tick
        if tick % SENSE_TICKS == 0:
            self._hazards.declare(tick)
        if tick % TICK_RATE == 0:
            self._map.marked = self._marked()
        for slot in range(-tick % _MENU_TICKS, MAX_SEATS, _MENU_TICKS):
            if slot in rivals:
                self._use_menus(slot)

    def _marked(self) -> list[Carrier]:
        characters, least = self._world.characters, self._expedition.rules.expedition.banking.marked_from
        laden = (characters[slot] for slot in np.flatnonzero(characters["cargo"][:MAX_SEATS] >= least).tolist())
        return [Carrier(one.team, one.cargo, vec(one.position)) for one in laden if one.mode != MoveMode.DEAD]

    def brief(self, bot: Bot) -> None:
        """Refresh a rival's knowledge of the expedition, just before it decides."""
        if bot.slot >= MAX_SEATS:
            return
        me, inventory = self._world.characters[bot.slot], self._expedition.inventories[bot.slot]
        if bot.expedition is None:
            self._sightings[bot.slot] = new_table(Sighting, MAX_PICKUPS)
        find = self._best_find(bot, me)
        bot.expedition = ExpeditionKnowledge(self._map, me.cargo, len(inventory.unsaved), me.extraction > 0.0, find)

    def _best_find(self, bot: Bot, me: Character) -> Find | None:
        world, expedition, sightings = self._world, self._expedition, self._sightings[bot.slot]
        safe_angle = expedition.timeline.safe_angle(world.tick + _FORESIGHT)
        while True:
            row = prospect(
                sightings, expedition.pickups, expedition.rows_used, me, self._sight_ranges[bot.slot],
                expedition.rules.expedition.drop_height, world.tick, self._refuge, safe_angle, world.planet.collision,
            )  # fmt: skip
            if row == NO_SIGHTING:
                return None
            sighting = sightings[row]
            find = Find(sighting.value, vec(sighting.position))
            if sighting.reachable or bot.shared.navigator.can_reach(self._map.ship, find.place):
                sighting.reachable = True
                return find
            sighting.hopeless = True

    def _use_menus(self, slot: int) -> None:
        world, expedition = self._world, self._expedition
        inventory, wishes = expedition.inventories[slot], self._wishes[slot]
        if world.is_over and slot not in self._shopped:
            self._shopped.add(slot)
            shopping.shop(world, expedition, slot, wishes)
        elif inventory.offer and (key := shopping.pick(inventory, wishes, expedition.rules.catalogue)):
            upgrades.choose(world, expedition, slot, key)
