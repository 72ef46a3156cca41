"""The boss as the server moves it: `foresight_ticks` ahead of the rest of the world, like the birds."""

from collections import deque
from dataclasses import dataclass, field
from typing import NamedTuple

from game.core.quat import Quat
from game.core.vec import ZERO, Vec3, unit
from game.sim.boss.ground import Ground
from game.sim.boss.sample import WEAK_POINTS, Stance
from game.sim.boss.status import BossStatus
from game.sim.limits import NOBODY, ticks
from game.tuning.npcs.boss import BossRules, Phase


class Moment(NamedTuple):
    stance: Stance
    centre: Vec3
    velocity: Vec3


@dataclass(slots=True)
class Boss:
    rules: BossRules
    status: BossStatus
    ground: Ground
    trail: deque[Moment]  # the first is the present, and the last is `centre`
    centre: Vec3
    heading: Vec3
    rotation: Quat
    tick: int  # that its position is for
    velocity: Vec3 = ZERO  # level
    mark: Vec3 = ZERO

    stance: Stance = Stance.ASLEEP
    since: int = 0
    until: int = 0
    phase: int = 0
    moves: int = 0  # begun in this phase
    prey: int = NOBODY
    start: Vec3 = ZERO  # of a leap
    reach: float = 0.0  # metres of a charge that are left
    obstacle: int | None = None  # the tall prop in a charge's way, as an index into the ground's
    is_over_gap: bool = False
    plates_broken: int = 0

    healths: list[float] = field(default_factory=lambda: [1.0] * WEAK_POINTS)  # as fractions
    paid: set[int] = field(default_factory=set)  # the balls that have been broken once
    daze: float = 0.0
    has_attacked: bool = False  # since it was last stunned; until it has, no fire can stun it again
    claimant: int = NOBODY
    pushed: int | None = None  # the tick of the last shot that moved it while loose
    felled: set[int] = field(default_factory=set)  # birds that may yet strike it
    spared_until: dict[int, int] = field(default_factory=dict)  # by slot, after a touch

    opening: float = 0.0
    orbit: float = 0.0
    wings: float = 0.0

    @property
    def up(self) -> Vec3:
        return unit(self.centre)

    @property
    def plan(self) -> Phase:
        return self.rules.phases[self.phase]

    @property
    def progress(self) -> float:
        return min((self.tick - self.since) / max(self.until - self.since, 1), 1.0)

    @property
    def unbroken(self) -> list[int]:
        """The numbers of this phase's weak points that are left."""
        return [number for number in self.rules.balls_of(self.phase) if self.healths[number - 1] > 0.0]

    def enter(self, stance: Stance, seconds: float) -> None:
        self.stance, self.since, self.until = stance, self.tick, self.tick + ticks(seconds)
