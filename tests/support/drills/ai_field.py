"""Bots on the real world and step, placed by hand. The benchmark and the AI's tests share this."""

from functools import cache

from ai.blackboard import Locomotion, Orders, Trigger
from ai.bot import Behaviour, Bot, Personality, Squad
from ai.bot_manager import BotManager
from ai.nav.navigator import Navigator
from ai.population.spawner import SpawnSlot, enlist_npc
from ai.profiles import load_profile
from game.core.vec import Vec3, dot, length, tangent, unit, vec
from game.planet.biome import load_biome
from game.planet.planet import Surface, is_ground
from game.planet.traces import ray
from game.server.replication.input_queue import InputQueue
from game.sim.character.footing import effect_of
from game.sim.character.hull import fits
from game.sim.character.stance import chest_of
from game.sim.command import point, pressed_again
from game.sim.events import logged
from game.sim.limits import MAX_SEATS, ticks
from game.sim.net_state import Archetype
from game.sim.rules.spawning import add_character, place_character
from game.sim.step import step
from game.sim.world import World
from game.tuning.tuning import packed
from netcode.replication.entities import RING
from tests.support.planets import biome_of, planet_of
from tests.support.poses import pose_now
from tests.support.scenes import PACKED_TUNING, TUNING


class GoTo(Behaviour, frozen=True, tag="go_to"):
    goal: Vec3
    pace: float = 1.0

    def decide(self, bot):
        return Orders(Locomotion.TRAVEL, self.goal, Trigger.HOLD, self.pace)


@cache
def generated(seed):
    """A planet, of each biome in turn, and its navigator."""
    planet = planet_of(seed, biome=biome_of(seed))
    return planet, Navigator(planet, packed(tuning_on(planet)))


def tuning_on(planet):
    """With its biome's gravity and grip."""
    return load_biome(planet.spec.biome).twist.tuning(TUNING)


def _is_harmless(surface):
    is_firm = is_ground(surface) and surface not in (Surface.SHALLOWS, Surface.POCKET)
    return is_firm and effect_of(PACKED_TUNING.surfaces, surface).damage_per_second == 0.0


def open_ground(planet, near):
    """The ground under or over `near`, or None if a prop is in the way or it is too steep to stand on."""
    up = unit(near)
    ground = ray(planet.collision, up * (planet.radius - 10.0), up * (planet.radius + 10.0))
    above = ground.point + up * 0.15
    free = _is_harmless(ground.surface) and not ray(planet.collision, above, above + up * 12.0).hit
    free = free and abs(dot(ground.normal, up)) >= PACKED_TUNING.movement.hull.min_ground_slope_cosine
    return ground.point if free and fits(planet.collision, PACKED_TUNING.movement.hull, above, 1.8) else None


class Field:
    def __init__(self, planet, navigator, tuning=None, tick=0):
        self.world = World(planet, tuning or tuning_on(planet), tick, None)
        self.world.planet.collision.present[0].tick = tick
        navigator = Navigator(self.world.planet, self.world.packed_tuning, graph=navigator.graph)
        self.bot_manager, self._input_queue = BotManager(self.world, navigator), InputQueue(self.world, 0)
        self._npcs = self._squads = 0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        """Leaves no claims on the navigator, which may be shared."""
        for slot in list(self.bot_manager.bots):
            self.bot_manager.dismiss(slot)

    def person(self, ground, towards, team=None):
        """A player whose commands are the caller's to write. Returns its slot."""
        slot = len(self.world.scores)
        add_character(self.world, slot, Archetype.PLAYER, team or slot + 1)
        place_character(self.world, slot, ground, tangent(towards - ground, unit(ground)))
        me = self.world.characters[slot]
        me.vitals.protection, self.world.commands[slot].generation = 0, me.generation
        self.aim(slot, towards + unit(towards))
        return slot

    def rival(self, ground, towards, level="normal", personality=None, team=None):
        slot, profile, personality = (
            self.person(ground, towards, team),
            load_profile("rival"),
            personality or Personality(),
        )
        bot = Bot(slot, team or slot + 1, self.bot_manager.shared, list(profile.behaviours), personality)
        self.bot_manager.enlist(bot, profile.skill(level, personality))
        return bot

    def squad(self, archetype, weapons, grounds, towards):
        squad, names = Squad(grounds[0], patrols=False), [weapon.name for weapon in self.world.tuning.weapons.weapons]
        self._squads += 1
        for weapon, ground in zip(weapons, grounds, strict=True):
            spawn_slot = SpawnSlot(MAX_SEATS + self._npcs, archetype, names.index(weapon), squad, self._squads)
            self._npcs += 1
            enlist_npc(self.world, self.bot_manager, spawn_slot, ground, tangent(towards - ground, unit(ground)))
        return squad.members

    def position(self, slot):
        return vec(self.world.characters["position"][slot])

    def distance(self, slot, other):
        return length(self.position(slot) - self.position(other))

    def net_state(self, slot):
        return self.world.combat.history.net_states[self.world.tick % RING, slot]

    def body(self, slot, part):
        """Where a part is posed."""
        return self.position(slot) + vec(pose_now(self.world, slot)[part].position)

    def muzzle(self, slot):
        return chest_of(self.world.characters[slot], PACKED_TUNING.movement)

    def aim(self, slot, target, fire=False):
        command = self.world.commands[slot]
        point(command, unit(target - self.muzzle(slot)), target)
        if fire:
            command.presses.fire = pressed_again(command.presses.fire)

    def heal(self):
        """Call in every tick, and nobody dies."""
        self.world.characters["vitals"]["health"][self.world.active_slots] = 1000.0

    def step(self):
        """Returns the tick's events."""
        self.bot_manager.think()
        self.world.events.count = 0
        self._input_queue.collect()
        step(self.world)
        return logged(self.world.events)

    def run(self, seconds):
        """Yields each tick's events."""
        for _ in range(ticks(seconds)):
            yield self.step()
