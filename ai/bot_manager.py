"""All the bots on one planet, and the order in which they sense, decide and act."""

from collections.abc import Callable

import numpy as np

from ai.behaviours.goals import best_anchor
from ai.behaviours.tactics import escape_stride
from ai.blackboard import LONG_AGO, NO_CONTACT, Blackboard, BotTables, Orders, Percepts, SkillParams
from ai.bot import Bot, SharedKnowledge
from ai.combat.bird_defence import BirdAlarm, fend_off_birds, raise_alarm
from ai.combat.leaps import answer_leaps
from ai.combat.weapon_profile import weapon_profiles_of
from ai.locomotion.acrobatics import Leap, use_abilities
from ai.locomotion.command_output import drive
from ai.locomotion.path_planning import review_routes
from ai.nav.graph import NO_NODE
from ai.nav.hazards import HazardTable, way_out
from ai.nav.navigator import Navigator
from ai.nav.search import Workspace
from ai.nav.tactical_query import Need, Purpose
from ai.perception import perceive
from ai.think_scheduler import choose_deciders
from game.core.kernels import Array, Table, new_row, new_table, tick_kernel
from game.core.vec import vec
from game.planet.breaking.breaks import BREAK_TICKS
from game.planet.bvh import CollisionWorld
from game.sim.boss.interpolation import interpolate_boss
from game.sim.boss.sample import PosedBoss
from game.sim.character.stance import chest_of
from game.sim.combat.state import Bullets
from game.sim.events import EventLog
from game.sim.lag_compensation.client_view import ALL_SAMPLES
from game.sim.limits import MAX_CHARACTERS, MAX_SEATS, NOBODY, TICK, TICK_RATE
from game.sim.world import World
from game.tuning.expedition import DAYLIGHT
from game.tuning.tuning import Tuning

_LEAST_WARNING = 1.0  # seconds: every break is known so far ahead
_HUNT_TICKS = TICK_RATE  # longer than from one decision to the next


class BotManager:
    def __init__(self, world: World, navigator: Navigator) -> None:
        planet = world.planet
        profiles, self._profiles = weapon_profiles_of(world.tuning)
        zones, anchors = [vec(place) for place in planet.zones["position"]], planet.anchors["position"].copy()
        self.shared = SharedKnowledge(planet, world.tuning, navigator, profiles, zones, world.zones, anchors)
        self.blackboards = new_table(Blackboard, MAX_CHARACTERS)
        self.boss = new_row(PosedBoss)  # as it is now
        self.bots: dict[int, Bot] = {}
        self.hunts_until = -1  # the last tick in which a rival shoots at birds unprovoked
        self._world, self._slots = world, np.zeros(0, np.int64)
        self._deciders = np.zeros(MAX_CHARACTERS, np.int64)
        self._reports, self._orders = self.blackboards["report"], self.blackboards["orders"]
        self._weapons, self._calls = self.blackboards["weapon"], self.blackboards["call"]
        self._bird_alarms = new_table(BirdAlarm, MAX_SEATS)
        self._leaps = new_table(Leap, MAX_SEATS)
        self._generations: dict[int, int] = {}
        self._sight = world.expedition.rules.expedition.sight if world.expedition else DAYLIGHT
        collapse = world.expedition.rules.expedition.collapse if world.expedition else None
        self.warning_seconds = collapse.warning_seconds if collapse else _LEAST_WARNING

        # Warm-up: these kernels run only when a behaviour asks, and must not compile in mid-round.
        place = vec(planet.spawns[0].position)
        navigator.claim_spot(NOBODY, Need(Purpose.COVER.value, place, place, 0.0, 0.0))
        way_out(navigator.hazards.table, place, NOBODY)
        chest_of(world.characters[0], world.packed_tuning.movement)
        best_anchor(anchors, place, place, 0.0, navigator.ground, 0)
        self.fend_off_birds()
        self.pose_boss()
        navigator.is_good_at(place, 0)
        escape_stride(navigator.ground, place, place, place, 0, world.packed_tuning)

    def enlist(self, bot: Bot, skill: SkillParams) -> None:
        self.bots[bot.slot], bot.reaction = bot, skill.reaction
        self.blackboards["skill"][bot.slot] = skill._replace(sight_range=min(skill.sight_range, self._sight))
        self._reset(bot)
        self._slots = np.array(sorted(self.bots), np.int64)

    def dismiss(self, slot: int) -> None:
        self.bots.pop(slot).forget()
        self._slots = np.array(sorted(self.bots), np.int64)

    def pose_boss(self) -> None:
        combat = self._world.combat
        interpolate_boss(self.boss, combat.boss, ALL_SAMPLES, combat.candidates.now, self._world.packed_tuning.birds)

    def think(self, brief: Callable[[list[Bot]], None] | None = None) -> None:
        """`brief` tells bots what else they know, just before they decide."""
        world, navigator, tick = self._world, self.shared.navigator, self._world.tick
        if tick % BREAK_TICKS == 0:
            navigator.heed(tick, self.warning_seconds)
        if not self.bots:
            return
        tables = self._tables()
        if count := _sense(self._deciders, tables, world.events, tick, world.packed_tuning, world.planet.collision):
            self._decide(self._deciders[:count].tolist(), tick * TICK, brief)
        hazards = navigator.hazards.table
        _act(tables, self._leaps, world.bullets, hazards, navigator.workspace, tick, world.packed_tuning)

    def hunt(self, slot: int, flock: int) -> None:
        """Have a rival shoot at that flock until after its next decision."""
        self.hunts_until = self._world.tick + _HUNT_TICKS
        raise_alarm(self._bird_alarms[slot], flock, self._world.tick, self.hunts_until)

    def fend_off_birds(self) -> None:
        """Call it after `think`, while any flock is attacking, for ALARM_TICKS after, and up to `hunts_until`."""
        world, alarms = self._world, self._bird_alarms
        fend_off_birds(alarms, self._tables(), world.flocks, world.tick, world.packed_tuning, world.planet.collision)

    def _tables(self) -> BotTables:
        world = self._world
        return BotTables(
            self.blackboards,
            self._slots,
            world.characters,
            world.active_slots,
            world.commands,
            self._profiles,
            self.boss,
        )

    def _decide(self, slots: list[int], now: float, brief: Callable[[list[Bot]], None] | None) -> None:
        reports = {slot: Percepts(*self._reports.item(slot)) for slot in slots}
        respawned = [slot for slot in slots if reports[slot].generation != self._generations[slot]]
        if brief:
            brief([self.bots[slot] for slot in slots if reports[slot].alive and slot not in respawned])
        for slot, report in reports.items():
            bot = self.bots[slot]
            if slot in respawned:
                self._reset(bot)
            elif report.alive:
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


@tick_kernel
def _sense(
    chosen: Array, tables: BotTables, log: EventLog, tick: int, tuning: Tuning, collision: CollisionWorld
) -> int:
    perceive(tables, log, tick, tuning, collision)
    return choose_deciders(chosen, tables, tick)


@tick_kernel
def _act(
    tables: BotTables,
    leaps: Table[Leap],
    bullets: Bullets,
    hazards: HazardTable,
    space: Workspace,
    tick: int,
    tuning: Tuning,
) -> None:
    review_routes(tables, bullets, hazards, space, tick, tuning)
    drive(tables, space, tick, tuning)
    use_abilities(leaps, tables, hazards, space.ground, tick, tuning)
    answer_leaps(tables, space.ground, tick, tuning)
