"""What a rival knows of the expedition: the map that everyone has, and its own stake."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

from ai.expedition.crew import CrewKnowledge
from ai.nav.search import surface_distance
from game.core.vec import Vec3
from game.sim.boss.seen import SeenBoss
from game.sim.expedition.timeline import RoundPhase, Timeline
from game.sim.limits import TICK, TICK_RATE
from game.tuning.npcs.boss import BossRules


class Carrier(NamedTuple):
    team: int
    prize: int  # their cargo, and twice any bounty: a kill drops only half the cargo
    place: Vec3


class KnownCrown(NamedTuple):
    worth: int  # to someone who has never worn it
    place: Vec3  # where it lies or will land, or where its carrier is
    team: int  # its carrier's, or NO_TEAM


class Find(NamedTuple):
    value: int
    place: Vec3


class KnownBoss(NamedTuple):
    """It is on every map, with its lane."""

    seen: SeenBoss
    rules: BossRules
    hatches: int  # the tick
    warned: int  # the tick at which it first showed the attack that is under way


@dataclass(slots=True)
class KnownMap:
    """Times are in seconds, on the clock of `Bot.now`."""

    timeline: Timeline
    ship: Vec3
    checkpoints: list[Vec3]
    marked: list[Carrier] = field(default_factory=list)  # those whose cargo or lead puts them on everyone's map
    crown: KnownCrown | None = None
    quarries: tuple[int | None, ...] = ()  # the slots of the crown's carrier and of the wanted leader
    boss: KnownBoss | None = None
    begins: tuple[float, ...] = field(init=False)  # each RoundPhase

    def __post_init__(self) -> None:
        self.begins = tuple(self.timeline.begins(phase) * TICK for phase in RoundPhase)

    def holds(self, place: Vec3, when: float) -> bool:
        safe_angle = self.timeline.safe_angle(when * TICK_RATE)
        return safe_angle >= math.pi or surface_distance(self.ship, place) <= safe_angle * math.hypot(*self.ship)


@dataclass(slots=True)
class ExpeditionKnowledge:
    known_map: KnownMap
    cargo: int = 0
    unsaved: int = 0  # upgrades
    depositing: bool = False  # it has begun to bank or to board
    find: Find | None = None  # the best of the crystals that it knows of
    crew: CrewKnowledge = field(default_factory=CrewKnowledge)
    crowned: bool = False
    flock: Find | None = None  # the best in sight: what a hunt would pay, and the ground under it
    cable_reach: float = 0.0  # that its upgrades add
