"""The server's `AiController`: decides who is on the planet besides people, and has each of them think."""

import math
from collections.abc import Sequence
from typing import Literal

from ai.bot import Bot, Personality
from ai.bot_manager import BotManager
from ai.debug import debug_state_of
from ai.expedition.controller import ExpeditionController
from ai.nav.build import build_graph
from ai.nav.graph import Graph
from ai.nav.hazards import Hazards
from ai.nav.navigator import Navigator
from ai.population.dummies import Dummy, Routine, load_routines
from ai.population.flocks import FlockController
from ai.population.spawner import NpcSpawner
from ai.profiles import Level, load_profile
from game.core.kernels import Array
from game.planet.planet import Planet
from game.sim.ai_debug import AiDebugState
from game.sim.limits import TICK_RATE
from game.sim.world import World

Difficulty = Literal["mixed"] | Level

_MIXED: tuple[Level, ...] = ("normal", "easy", "normal", "hard", "easy")
_MUSTER_TICKS = TICK_RATE // 2


class AiDirector:
    def __init__(self, npcs: float = 1.0, skill: Difficulty = "mixed", routines: list[Routine] | None = None) -> None:
        """`npcs` scales the grunts, droids and birds; `skill` is the rivals'; `routines` are the range's dummies'."""
        if not 0.0 <= npcs < math.inf:
            raise ValueError(f"The scale of NPCs must be 0 or more, not {npcs}")
        if skill != "mixed" and skill not in _MIXED:
            raise ValueError(f"The skill must be mixed, easy, normal or hard, not {skill!r}")
        self.dummies: list[Dummy] = []
        self.hazards = Hazards()  # of the present planet
        self.bot_manager: BotManager | None = None
        self._npcs, self._skill, self._rival = npcs, skill, load_profile("rival")
        self._routines = routines
        self._spawner: NpcSpawner | None = None
        self._expedition_controller: ExpeditionController | None = None
        self._flocks: FlockController | None = None
        self._seated: list[int] = []
        self._roster: list[int] = []
        self._active_slots: Array | None = None
        self._charted: tuple[Planet, Graph] | None = None

    def prepare(self, world: World) -> None:
        """The slow part of `begin`, which may be done ahead on another thread."""
        if not world.planet.spec.practice:
            self._graph_of(world)

    def begin(self, world: World) -> None:
        self._disband()
        self.hazards, self.bot_manager, self._spawner, self._expedition_controller, self._seated = (
            Hazards(),
            None,
            None,
            None,
            [],
        )
        routines = (self._routines or load_routines()) if world.planet.spec.practice else []
        self.dummies = [Dummy(world, number, routine) for number, routine in enumerate(routines)]
        self._flocks = FlockController(world, self._npcs)
        if not world.planet.spec.practice:
            self._spawner = NpcSpawner(world, self._crew_of(world), self._npcs)
        if world.expedition:
            self._expedition_controller = ExpeditionController(
                world, world.expedition, self._crew_of(world), self._rival.upgrades
            )

    def think(self, world: World, bots: Sequence[int]) -> None:
        for dummy in self.dummies:
            dummy.think(world.tick)
        if bots != self._roster or world.active_slots is not self._active_slots:  # boarding changes who is present
            self._roster, self._active_slots, aboard = (
                list(bots),
                world.active_slots,
                world.characters["aboard"].tolist(),
            )
            if (ashore := [slot for slot in bots if not aboard[slot]]) != self._seated:
                self._seat(world, ashore)
        if self._expedition_controller:
            self._expedition_controller.think(bots)
        if self._spawner and world.tick % _MUSTER_TICKS == 0:
            self._spawner.muster()
        if self._flocks:
            self._flocks.think(world)
        if self.bot_manager:
            self.bot_manager.think(self._expedition_controller.brief if self._expedition_controller else None)

    def bot_name(self, slot: int) -> str:
        return self._personality(slot).name

    def inspect(self, world: World, slot: int) -> AiDebugState | None:
        """None unless a rival or an NPC has that slot."""
        if self.bot_manager is None or slot not in self.bot_manager.bots:
            return None
        return debug_state_of(world, self.bot_manager.bots[slot], self.bot_manager.blackboards[slot])

    def _disband(self) -> None:
        """Break the cycles that would keep the last planet in memory until the collector's next full pass."""
        for spawn_slot in self._spawner.spawn_slots if self._spawner else ():
            spawn_slot.squad.members, spawn_slot.squad.flanker = [], None

    def _crew_of(self, world: World) -> BotManager:
        """The practice range gets a graph only if a rival joins."""
        if self.bot_manager is None:
            self.bot_manager = BotManager(
                world, Navigator(world.planet, world.packed_tuning, self.hazards, self._graph_of(world))
            )
        return self.bot_manager

    def _graph_of(self, world: World) -> Graph:
        charted = self._charted
        if charted is None or charted[0] is not world.planet:
            charted = self._charted = world.planet, build_graph(world.planet, world.packed_tuning)
        return charted[1]

    def _personality(self, slot: int) -> Personality:
        rivals = self._rival.rivals or [Personality("Rival")]
        return rivals[slot % len(rivals)]

    def _seat(self, world: World, bots: list[int]) -> None:
        bot_manager = self._crew_of(world)
        for slot in set(self._seated) - set(bots):
            bot_manager.dismiss(slot)
        for slot in sorted(set(bots) - set(self._seated)):
            personality, level = (
                self._personality(slot),
                _MIXED[slot % len(_MIXED)] if self._skill == "mixed" else self._skill,
            )
            bot = Bot(
                slot, int(world.characters[slot].team), bot_manager.shared, list(self._rival.behaviours), personality
            )
            bot_manager.enlist(bot, self._rival.skill(level, personality))
        self._seated = bots
