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
        handlings, self._handlings = weapon_profiles_of(world.tuning)
        zones, anchors = [vec(place) for place in planet.zones["position"]], planet.anchors["position"].copy()
        self.commons = SharedKnowledge(planet, world.tuning, navigator, handlings, zones, world.zones, anchors)
        self.agents = new_table(Blackboard, MAX_CHARACTERS)
        self.bots: dict[int, Bot] = {}
        self._world, self._slots = world, np.zeros(0, np.int64)
        self._deciders = np.zeros(MAX_CHARACTERS, np.int64)
        self._reports, self._orders = self.agents["report"], self.agents["orders"]
        self._weapons, self._calls = self.agents["weapon"], self.agents["call"]
        self._lives: dict[int, int] = {}

        # These run only when a behaviour asks, and must not be compiled then.
        place = vec(planet.spawns[0].position)
        navigator.claim_spot(NOBODY, Purpose.COVER, place, place, 0.0, 0.0)
        way_out(navigator.hazards.table, place, NOBODY)
        chest_of(world.characters[0], world.tuned.movement)
        best_anchor(anchors, place, place, 0.0, planet.solid)

    def enlist(self, bot: Bot, wits: SkillParams) -> None:
        self.bots[bot.slot] = bot
        self.agents["wits"][bot.slot] = wits
        self._renew(bot)
        self._call_the_roll()

    def dismiss(self, slot: int) -> None:
        self.bots.pop(slot).forget()
        self._call_the_roll()

    def think(self, brief: Callable[[Bot], None] | None = None) -> None:
        """`brief` tells a bot what else it knows, just before it decides."""
        if not self.bots:
            return
        world, agents, slots, navigator = self._world, self.agents, self._slots, self.commons.navigator
        characters, tick, tuned, solid = world.characters, world.tick, world.tuned, world.planet.solid
        count = _sense(self._deciders, agents, slots, characters, world.present, world.events, tick, tuned, solid)
        for slot in self._deciders[:count].tolist():
            self._decide(self.bots[slot], tick * TICK, brief)
        _act(
            agents, slots, characters, world.present, world.commands, world.bullets, navigator.hazards.table,
            navigator.graph, navigator.workspace, self._handlings, tick, tuned, solid,
        )  # fmt: skip

    def _decide(self, bot: Bot, now: float, brief: Callable[[Bot], None] | None) -> None:
        slot = bot.slot
        report = Percepts(*self._reports[slot].item())
        if report.life != self._lives[slot]:
            self._renew(bot)
        elif report.alive:
            if brief:
                brief(bot)
            before = bot.orders
            bot.decide(report, now)
            if bot.orders != before:
                self._orders[slot] = bot.orders
            self._weapons[slot], self._calls[slot] = bot.weapon, int(bot.call)  # numpy is slow to take an enum

    def _renew(self, bot: Bot) -> None:
        """A new life remembers nothing."""
        agent = new_row(Blackboard, wits=self.agents["wits"][bot.slot], weapon=bot.weapon, orders=Orders())
        agent.memory.focus, agent.route.shunned, agent.route.side = NO_CONTACT, NO_NODE, 1
        agent.memory.hurt = agent.memory.threatened = LONG_AGO
        self.agents[bot.slot] = agent
        self._lives[bot.slot] = int(self._world.characters["life"][bot.slot])
        bot.forget()

    def _call_the_roll(self) -> None:
        self._slots = np.array(sorted(self.bots), np.int64)


@kernel
def _sense(
    deciders: Array,
    agents: Table[Blackboard],
    slots: Array,
    characters: Table[Character],
    present: Array,
    log: EventLog,
    tick: int,
    tuning: Tuning,
    solid: CollisionWorld,
) -> int:
    perceive(agents, slots, characters, present, log, tick, tuning, solid)
    return choose_deciders(deciders, agents, slots, characters, tick)


@kernel
def _act(
    agents: Table[Blackboard],
    slots: Array,
    characters: Table[Character],
    present: Array,
    commands: Table[Command],
    bullets: Bullets,
    hazards: HazardTable,
    graph: Graph,
    space: Workspace,
    handlings: Table[WeaponProfile],
    tick: int,
    tuning: Tuning,
    solid: CollisionWorld,
) -> None:
    review_routes(agents, slots, characters, present, bullets, hazards, graph, space, handlings, tick, tuning, solid)
    drive(agents, slots, characters, commands, handlings, tick, tuning)
