"""The server's `AiController`. It populates a planet with rivals, NPCs, dummies and flocks, and ticks them."""

import math
from collections.abc import Sequence
from typing import Literal, cast

from ai.bot import Bot, Personality
from ai.bot_manager import BotManager
from ai.combat.bird_defence import ALARM_TICKS
from ai.debug import debug_state_of
from ai.expedition.controller import ExpeditionController
from ai.nav.build import build_graph
from ai.nav.graph import Graph
from ai.nav.hazards import Hazards
from ai.nav.navigator import Navigator
from ai.pacing.pacer import THINK_TICKS, Pacer
from ai.pacing.recruits import Recruits
from ai.pacing.tuning import Pacing
from ai.pings.controller import PingController
from ai.population.dummies import Dummy, Routine, load_routines
from ai.population.flocks import FlockController
from ai.population.garrison import Garrison
from ai.population.spawner import NpcSpawner
from ai.population.strength import Strength
from ai.profiles import Level, load_profile
from game.core.kernels import Array
from game.core.reading.structs import load
from game.planet.planet import Planet
from game.sim.ai_debug import AiDebugState
from game.sim.limits import MAX_CHARACTERS, MAX_SEATS, TICK_RATE
from game.sim.world import World
from game.tuning.loading import FOLDER

RivalSkill = Literal["mixed"] | Level

_MIXED: tuple[Level, ...] = ("normal", "easy", "normal", "hard", "easy")
_REPLENISH_TICKS = TICK_RATE // 2
_PACER_TICK = 7  # of its period, apart from the spawner's


class AiDirector:
    def __init__(
        self,
        npcs: float = 1.0,
        skill: RivalSkill = "mixed",
        routines: list[Routine] | None = None,
        garrison: Garrison | None = None,
        pacing: Pacing | None = None,
    ) -> None:
        """`npcs` scales creatures, waves and birds; `skill` is the rivals'; `routines` are the range's dummies'."""
        self.configure(npcs, skill)
        self.dummies: list[Dummy] = []
        self.hazards = Hazards()  # of the present planet
        self.bot_manager: BotManager | None = None
        self.pacer: Pacer | None = None
        self._rival = load_profile("rival")
        self._routines = routines
        self._garrison = garrison or load(FOLDER / "garrison.toml", Garrison)
        self._pacing = pacing or load(FOLDER / "pacing.toml", Pacing)
        self._spawner: NpcSpawner | None = None
        self._expedition: ExpeditionController | None = None
        self._flocks: FlockController | None = None
        self._pings: PingController | None = None
        self._seated: list[int] = []
        self._roster: list[int] = []
        self._active_slots: Array | None = None
        self._cached_graph: tuple[Planet, Graph] | None = None

    def configure(self, npcs: float, skill: str) -> None:
        """Call it only just before `begin`."""
        if not 0.0 <= npcs < math.inf:
            raise ValueError(f"The scale of NPCs must be 0 or more, not {npcs}")
        if skill != "mixed" and skill not in _MIXED:
            raise ValueError(f"The skill must be mixed, easy, normal or hard, not {skill!r}")
        self._npcs, self._skill = npcs, cast(RivalSkill, skill)

    def prepare(self, world: World) -> None:
        """The slow part of `begin`, which may be done ahead on another thread."""
        if not world.planet.spec.practice:
            self._graph_of(world)

    def begin(self, world: World) -> None:
        self._break_cycles()
        self._pings = None
        self.hazards, self._seated = Hazards(), []
        self.bot_manager = self.pacer = self._spawner = self._expedition = None
        routines = (self._routines or load_routines()) if world.planet.spec.practice else []
        self.dummies = [Dummy(world, number, routine) for number, routine in enumerate(routines)]
        self._flocks = FlockController(world, self._npcs)
        if not world.planet.spec.practice:
            self._populate(world, self._flocks)
        if world.expedition:
            manager = self._manager_of(world)
            self._expedition = ExpeditionController(world, world.expedition, manager, self._rival.upgrades)

    def think(self, world: World, bots: Sequence[int]) -> None:
        for dummy in self.dummies:
            dummy.think(world.tick)
        if bots != self._roster or world.active_slots is not self._active_slots:  # boarding changes who is present
            self._roster, self._active_slots = list(bots), world.active_slots
            aboard = world.characters["aboard"].tolist()
            if (on_planet := [slot for slot in bots if not aboard[slot]]) != self._seated:
                self._seat(world, on_planet)
        if self._expedition:
            self._expedition.think(bots)
        if self._spawner and world.tick % _REPLENISH_TICKS == 0:
            self._spawner.replenish()
        if self.pacer and world.tick % THINK_TICKS == _PACER_TICK:
            self.pacer.think(bots)
        if self._flocks:
            self._flocks.think(world)
        if self._pings:
            self._pings.think(bots)
        if self.bot_manager:
            self.bot_manager.think(self._expedition.brief if self._expedition else None)
            if self._flocks and world.tick <= max(self._flocks.attacked_at + ALARM_TICKS, self.bot_manager.hunts_until):
                self.bot_manager.fend_off_birds()

    def bot_name(self, slot: int) -> str:
        return self._personality(slot).name

    def inspect(self, world: World, slot: int) -> AiDebugState | None:
        """None unless a rival or an NPC has that slot."""
        if self.bot_manager is None or slot not in self.bot_manager.bots:
            return None
        return debug_state_of(world, self.bot_manager.bots[slot], self.bot_manager.blackboards[slot])

    def _populate(self, world: World, flocks: FlockController) -> None:
        """The garrison takes the first slots after the seats, and waves those after it."""
        manager, pacing, limits = self._manager_of(world), self._pacing, self._pacing.budget.limits
        damage = (world.expedition.rules.planet_danger if world.expedition else 1.0) ** pacing.damage_exponent
        strength = Strength(world, damage, pacing.crews, pacing.damage_among_rivals)
        self._spawner = NpcSpawner(world, manager, self._garrison, self._npcs, strength)
        if world.expedition and self._npcs:
            first = MAX_SEATS + len(self._spawner.spawn_slots)
            limit = next((row for row in limits if world.planet.spec.seats <= row.seats), limits[-1])
            slots = range(first, min(first + math.ceil(limit.npcs * self._npcs), MAX_CHARACTERS))
            recruits = Recruits(world, manager, pacing, slots, strength)
            self.pacer = Pacer(world, manager, recruits, flocks, self._garrison.troops, pacing, self._npcs)

    def _break_cycles(self) -> None:
        """Break the cycles that would keep the last planet in memory until the next full GC pass."""
        squads = [spawn_slot.squad for spawn_slot in self._spawner.spawn_slots] if self._spawner else []
        for squad in squads + (self.pacer.recruits.squads if self.pacer else []):
            squad.members, squad.flanker = [], None

    def _manager_of(self, world: World) -> BotManager:
        """The practice range gets a graph only if a rival joins."""
        if self.bot_manager is None:
            navigator = Navigator(world.planet, world.packed_tuning, self.hazards, self._graph_of(world))
            self.bot_manager = BotManager(world, navigator)
            self._pings = PingController(world, self.bot_manager.bots, self._rival.spotting)
        return self.bot_manager

    def _graph_of(self, world: World) -> Graph:
        cached = self._cached_graph
        if cached is None or cached[0].terrain is not world.planet.terrain:  # each world has its own copy of the rest
            cached = self._cached_graph = world.planet, build_graph(world.planet, world.packed_tuning)
        return cached[1]

    def _personality(self, slot: int) -> Personality:
        rivals = self._rival.rivals or [Personality("Rival")]
        return rivals[slot % len(rivals)]

    def _seat(self, world: World, bots: list[int]) -> None:
        manager = self._manager_of(world)
        for slot in set(self._seated) - set(bots):
            manager.dismiss(slot)
        for slot in sorted(set(bots) - set(self._seated)):
            personality = self._personality(slot)
            level = _MIXED[slot % len(_MIXED)] if self._skill == "mixed" else self._skill
            bot = Bot(slot, int(world.characters[slot].team), manager.shared, list(self._rival.behaviours), personality)
            manager.enlist(bot, self._rival.skill(level, personality))
        self._seated = bots
