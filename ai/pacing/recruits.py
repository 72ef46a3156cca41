"""The creatures that waves have brought: their slots, their arrival, and their going once nobody needs them."""

import math
from dataclasses import dataclass

import numpy as np

from ai.behaviours.fighting import Search
from ai.behaviours.idle import Guard, Patrol, Pursue
from ai.bot import Bot, Squad
from ai.bot_manager import BotManager
from ai.pacing.arrival import Entrance
from ai.pacing.tuning import Pacing
from ai.population.sight_lines import is_unseen, player_places
from ai.population.spawner import SpawnSlot, enlist_npc, place_in_squad, weapon_number
from ai.population.strength import Strength
from game.core.arrays import lengths
from game.core.vec import Vec3, tangent, unit, vec
from game.sim.limits import MAX_CHARACTERS
from game.sim.net_state import MoveMode
from game.sim.rules.spawning import drop_from_orbit, remove_character
from game.sim.world import World
from game.tuning.npcs.elites import Suit

_DROP_HEIGHT = 45.0  # the fall lasts about as long as the run from a hidden place


@dataclass(frozen=True, slots=True)
class Recruit:
    species: str
    weapon: str
    suit: Suit = Suit.NONE


class Recruits:
    def __init__(self, world: World, bot_manager: BotManager, pacing: Pacing, slots: range, strength: Strength) -> None:
        """`slots` are those that it may fill."""
        self.squads: list[Squad] = []
        self._world, self._bot_manager, self._pacing = world, bot_manager, pacing
        self._slots, self._strength = slots, strength
        self._squads_sent = 0

    def free_slots(self) -> list[int]:
        archetypes, bots = self._world.characters["archetype"].tolist(), self._bot_manager.bots
        return [slot for slot in self._slots if not archetypes[slot] and slot not in bots]

    def send(self, troop: list[Recruit], entrance: Entrance, prey: Vec3) -> Squad:
        """The squad makes for its `post` until it is told to patrol."""
        world, squad, ground = self._world, Squad(prey, patrols=False), entrance.ground
        self._squads_sent += 1
        self.squads.append(squad)
        number, heading = MAX_CHARACTERS + self._squads_sent, tangent(prey - ground, unit(ground))
        for rank, (recruit, slot) in enumerate(zip(troop, self.free_slots(), strict=False)):
            weapon, place = weapon_number(world, recruit.weapon, rank), place_in_squad(ground, heading, rank)
            npc = SpawnSlot(slot, recruit.species, weapon, squad, number, recruit.suit)
            _teach_to_pursue(enlist_npc(world, self._bot_manager, npc, place, heading), self._pacing)
            self._strength.give_to(slot)
            if entrance.from_orbit:
                drop_from_orbit(world, slot, _DROP_HEIGHT)
        return squad

    def dismiss(self) -> None:
        """Dismiss the dead. Remove, where nobody sees it, those whose wave is over or has left them behind."""
        world, arrival = self._world, self._pacing.arrival
        archetypes, modes = world.characters["archetype"].tolist(), world.characters["mode"].tolist()
        for squad in self.squads:
            for bot in list(squad.members):
                is_dead = modes[bot.slot] == MoveMode.DEAD or not archetypes[bot.slot]
                is_spare = squad.patrols or math.dist(bot.position, squad.post) > arrival.lost_distance
                if is_dead or (is_spare and self._slip_away(bot)):
                    squad.members.remove(bot)
                    self._bot_manager.dismiss(bot.slot)
        self.squads = [squad for squad in self.squads if squad.members]

    def _slip_away(self, bot: Bot) -> bool:
        world = self._world
        feet, players = vec(world.characters["position"][bot.slot]), player_places(world)
        is_far = lengths(players - feet).min(initial=np.inf) > self._pacing.arrival.distance[0]
        if is_far and is_unseen(world, feet, players):
            remove_character(world, bot.slot)
            return True
        return False


def _teach_to_pursue(bot: Bot, pacing: Pacing) -> None:
    """Whatever its species, it fights as usual, and makes for its prey where it would have searched or idled."""
    idle = (index for index, behaviour in enumerate(bot.behaviours) if isinstance(behaviour, Search | Patrol | Guard))
    bot.behaviours.insert(next(idle, len(bot.behaviours)), Pursue(pacing.arrival.sprint_beyond))
