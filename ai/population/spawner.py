"""Spawns a planet's NPCs in squads, assigns their posts, and replaces the dead out of the players' sight."""

import itertools
import math
from dataclasses import dataclass

import numpy as np

from ai.bot import Bot, Personality, Squad
from ai.bot_manager import BotManager
from ai.population.garrison import Garrison
from ai.population.sight_lines import is_unseen, player_places
from ai.population.strength import Strength
from ai.profiles import load_profile
from game.core.arrays import lengths
from game.core.hashing import combine
from game.core.vec import ZERO, Vec3, tangent, turned, unit, vec
from game.sim.limits import MAX_CHARACTERS, MAX_SEATS, ticks
from game.sim.net_state import NPC_TEAM, MoveMode
from game.sim.rules.spawning import add_npc
from game.sim.world import World
from game.tuning.npcs.elites import Suit

MAX_NPCS = MAX_CHARACTERS - MAX_SEATS

_CANDIDATES = 12  # spawns that are tried for one replacement
_LASTING_TICKS = ticks(15.0)  # a spawn's ground must not collapse within this time
_GOLDEN_ANGLE = 2.4  # radians from one member of a squad to the next, which spreads any number round their post


@dataclass(slots=True)
class SpawnSlot:
    """One NPC's place in the population, whoever fills it."""

    slot: int
    species: str
    weapon: int
    squad: Squad
    squad_number: int
    suit: Suit = Suit.NONE
    due: int = 0  # the tick from which an empty slot is refilled


def weapon_number(world: World, name: str, rank: int) -> int:
    """An omen may have banned the weapon. The members of a squad then take those that are left in turn."""
    names = [weapon.name for weapon in world.tuning.weapons.weapons]
    return names.index(name) if name in names else rank % len(names)


def place_in_squad(post: Vec3, heading: Vec3, rank: int) -> Vec3:
    return post + turned(heading, unit(post), _GOLDEN_ANGLE * rank) + unit(post) * 0.3


def enlist_npc(world: World, bot_manager: BotManager, npc: SpawnSlot, ground: Vec3, heading: Vec3) -> Bot:
    archetype = world.tuning.species.archetypes[npc.species]
    species = world.tuning.species.rows[archetype]
    profile = load_profile(species.ai_profile or species.name)
    add_npc(world, npc.slot, archetype, ground, heading, npc.suit)
    bot = Bot(npc.slot, NPC_TEAM, bot_manager.shared, list(profile.behaviours), Personality(), npc.weapon, npc.squad)
    bot.archetype = archetype
    bot_manager.enlist(bot, profile.skill("normal", bot.personality, npc.squad_number))
    npc.squad.members.append(bot)
    bot.position = ground
    return bot


class NpcSpawner:
    def __init__(
        self, world: World, bot_manager: BotManager, garrison: Garrison, scale: float, strength: Strength
    ) -> None:
        self.spawn_slots: list[SpawnSlot] = []
        self._guards: list[Squad] = []  # squads that take over any unguarded zone
        self._world, self._bot_manager, self._garrison = world, bot_manager, garrison
        self._strength = strength
        planet, sizes = world.planet, self._garrison.sizes
        size = next((size for size in sizes if planet.spec.seats <= size.seats), sizes[-1])
        wanted, zones = min(round(size.npcs * scale), MAX_NPCS), list(planet.zones[world.zones["dormant"] == 0])
        residents = [troop for troop in garrison.troops if troop.resident]
        for number, troop in enumerate(itertools.cycle(residents), start=1):
            if len(self.spawn_slots) == wanted:
                break
            guards = troop.guards and bool(zones)
            site = zones.pop() if guards else planet.spawns[combine(planet.spec.seed, number) % len(planet.spawns)]
            post, heading = vec(site.position), vec(site.heading)
            squad = Squad(post, patrols=not guards)
            self._guards += [squad] * troop.guards
            for rank, weapon in enumerate(troop.weapons[: wanted - len(self.spawn_slots)]):
                slot = MAX_SEATS + len(self.spawn_slots)
                npc = SpawnSlot(slot, troop.species, weapon_number(world, weapon, rank), squad, number)
                self.spawn_slots.append(npc)
                place = place_in_squad(post, heading, rank)
                enlist_npc(world, bot_manager, npc, place, tangent(place - post, unit(post)))
                strength.give_to(slot)

    def replenish(self) -> None:
        """Dismiss the bots of the dead, and refill at most one slot that is due."""
        world, bots = self._world, self._bot_manager.bots
        archetypes, modes = world.characters["archetype"].tolist(), world.characters["mode"].tolist()
        self._follow_the_zones()
        self._strength.follow_the_crew()
        waiting = []
        for npc in self.spawn_slots:
            if npc.slot in bots and (modes[npc.slot] == MoveMode.DEAD or not archetypes[npc.slot]):
                npc.squad.members.remove(bots[npc.slot])
                self._bot_manager.dismiss(npc.slot)
                npc.due = world.tick + ticks(self._garrison.replace_seconds)
            elif not archetypes[npc.slot] and world.tick >= npc.due:
                waiting.append(npc)
        if waiting:
            self._replace(min(waiting, key=lambda npc: npc.due))

    def _follow_the_zones(self) -> None:
        """Guards whose zone has gone dormant patrol, and each unguarded live zone gets the nearest of them."""
        live = self._bot_manager.shared.live_zones()
        for squad in self._guards:
            if not squad.patrols and squad.post not in live:
                squad.patrols, squad.destination = True, ZERO
        for place in live:
            free = [squad for squad in self._guards if squad.patrols]
            if free and all(squad.patrols or squad.post != place for squad in self._guards):
                nearest = free[int(np.argmin([math.dist(squad.post, place) for squad in free]))]
                nearest.post, nearest.patrols = place, False

    def _replace(self, npc: SpawnSlot) -> None:
        """Respawn at the point nearest to its post that is far from every player and out of their sight."""
        world, spawns = self._world, self._world.planet.spawns
        players = player_places(world)
        nearest = lengths(spawns["position"][:, np.newaxis] - players).min(axis=1, initial=np.inf)
        lasting = (
            world.expedition.lasting_spawns(world.planet, world.tick + _LASTING_TICKS) if world.expedition else True
        )
        far = np.flatnonzero((nearest > self._garrison.unseen_distance) & lasting)
        for index in far[np.argsort(lengths(spawns["position"][far] - npc.squad.post))][:_CANDIDATES].tolist():
            ground = vec(spawns[index].position)
            if is_unseen(world, ground, players):
                enlist_npc(world, self._bot_manager, npc, ground, vec(spawns[index].heading))
                self._strength.give_to(npc.slot)
                return
        npc.due = world.tick
