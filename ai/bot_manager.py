"""All the bots on one planet, and the order in which they sense, decide and act."""

from collections.abc import Callable

import numpy as np

from ai.behaviours.swinging import best_anchor
from ai.blackboard import LONG_AGO, NO_CONTACT, Blackboard, Orders, Percepts, SkillParams
from ai.bot import Bot, SharedKnowledge
from ai.combat.weapon_profile import WeaponProfile, weapon_profiles_of
from ai.locomotion.command_output import drive
from ai.locomotion.path_planning import review_routes
from ai.nav.graph import NO_NODE, Graph
from ai.nav.hazards import HazardTable, way_out
from ai.nav.navigator import Navigator
from ai.nav.search import Workspace
from ai.nav.tactical_query import Purpose
from ai.perception import perceive
from ai.think_scheduler import choose_deciders
from game.core.kernels import Array, Table, kernel, new_row, new_table
from game.core.vec import vec
from game.planet.bvh import CollisionWorld
from game.sim.character.stance import chest_of
from game.sim.character.state import Character
from game.sim.combat.state import Bullets
from game.sim.command import Command
from game.sim.events import EventLog
from game.sim.limits import MAX_CHARACTERS, NOBODY, TICK
from game.sim.world import World
from game.tuning.tuning import Tuning


class BotManager:
    def __init__(self, world: World, navigator: Navigator) -> None:
        planet = world.planet
        profiles, self._profiles = weapon_profiles_of(world.tuning)
        zones, anchors = [vec(place) for place in planet.zones["position"]], planet.anchors["position"].copy()
        self.shared = SharedKnowledge(planet, world.tuning, navigator, profiles, zones, world.zones, anchors)
        self.blackboards = new_table(Blackboard, MAX_CHARACTERS)
        self.bots: dict[int, Bot] = {}
        self._world, self._slots = world, np.zeros(0, np.int64)
        self._deciders = np.zeros(MAX_CHARACTERS, np.int64)
        self._reports, self._orders = self.blackboards["report"], self.blackboards["orders"]
        self._weapons, self._calls = self.blackboards["weapon"], self.blackboards["call"]
        self._generations: dict[int, int] = {}

        # Warm-up: these kernels run only when a behaviour asks, and must not compile in mid-round.
        place = vec(planet.spawns[0].position)
        navigator.claim_spot(NOBODY, Purpose.COVER, place, place, 0.0, 0.0)
        way_out(navigator.hazards.table, place, NOBODY)
        chest_of(world.characters[0], world.packed_tuning.movement)
        best_anchor(anchors, place, place, 0.0, planet.collision)

    def enlist(self, bot: Bot, skill: SkillParams) -> None:
        self.bots[bot.slot] = bot
        self.blackboards["skill"][bot.slot] = skill
        self._reset(bot)
        self._slots = np.array(sorted(self.bots), np.int64)

    def dismiss(self, slot: int) -> None:
        self.bots.pop(slot).forget()
        self._slots = np.array(sorted(self.bots), np.int64)

    def think(self, brief: Callable[[Bot], None] | None = None) -> None:
        """`brief` tells a bot what else it knows, just before it decides."""
        if not self.bots:
            return
        world, blackboards, slots, navigator = self._world, self.blackboards, self._slots, self.shared.navigator
        characters, active = world.characters, world.active_slots
        tick, tuning, collision = world.tick, world.packed_tuning, world.planet.collision
        count = _sense(self._deciders, blackboards, slots, characters, active, world.events, tick, tuning, collision)
        for slot in self._deciders[:count].tolist():
            self._decide(self.bots[slot], tick * TICK, brief)
        _act(
            blackboards, slots, characters, active, world.commands, world.bullets, navigator.hazards.table,
            navigator.graph, navigator.workspace, self._profiles, tick, tuning, collision,
        )  # fmt: skip

    def _decide(self, bot: Bot, now: float, brief: Callable[[Bot], None] | None) -> None:
        slot = bot.slot
        report = Percepts(*self._reports[slot].item())
        if report.generation != self._generations[slot]:
            self._reset(bot)
        elif report.alive:
            if brief:
                brief(bot)
            before = bot.orders
            bot.decide(report, now)
            if bot.orders != before:
                self._orders[slot] = bot.orders
            self._weapons[slot], self._calls[slot] = bot.weapon, int(bot.call)  # numpy is slow to take an enum

    def _reset(self, bot: Bot) -> None:
        """Reset the blackboard, because a respawned bot remembers nothing."""
        blackboard = new_row(Blackboard, skill=self.blackboards["skill"][bot.slot], weapon=bot.weapon, orders=Orders())
        blackboard.memory.focus, blackboard.route.shunned, blackboard.route.side = NO_CONTACT, NO_NODE, 1
        blackboard.memory.hurt = blackboard.memory.threatened = LONG_AGO
        self.blackboards[bot.slot] = blackboard
        self._generations[bot.slot] = int(self._world.characters["generation"][bot.slot])
        bot.forget()


@kernel
def _sense(
    deciders: Array,
    blackboards: Table[Blackboard],
    slots: Array,
    characters: Table[Character],
    active: Array,
    log: EventLog,
    tick: int,
    tuning: Tuning,
    collision: CollisionWorld,
) -> int:
    perceive(blackboards, slots, characters, active, log, tick, tuning, collision)
    return choose_deciders(deciders, blackboards, slots, characters, tick)


@kernel
def _act(
    blackboards: Table[Blackboard],
    slots: Array,
    characters: Table[Character],
    active: Array,
    commands: Table[Command],
    bullets: Bullets,
    hazards: HazardTable,
    graph: Graph,
    work: Workspace,
    weapons: Table[WeaponProfile],
    tick: int,
    tuning: Tuning,
    collision: CollisionWorld,
) -> None:
    review_routes(
        blackboards, slots, characters, active, bullets, hazards, graph, work, weapons, tick, tuning, collision
    )
    drive(blackboards, slots, characters, commands, weapons, tick, tuning)
