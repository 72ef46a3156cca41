"""The boss as anyone can see it, and what follows from that. The HUD, the view and bots share it."""

import math
from typing import NamedTuple

from game.core.quat import Quat, quat
from game.core.vec import Vec3, cross, dot, length, tangent, unit, vec
from game.sim.boss.sample import HEALTH_BITS, HEALTH_STEPS, WEAK_POINTS, PosedBoss, Stance, is_bared, weak_point
from game.tuning.npcs.boss import BossRules

NAME = "The Eight Ball"

_LAP_NOTICE = 4.0  # seconds ahead of a lapping boss, from which its lane is a danger
_ON_A_LINE = Stance.AIMING, Stance.CHARGING
_ON_A_LAP = Stance.WINDING, Stance.LAPPING


class SeenBoss(NamedTuple):
    """A `PosedBoss` as a tuple, which Python reads faster."""

    stance: Stance
    phase: int
    claimant: int
    radius: float
    progress: float
    daze: float
    wings: float
    centre: Vec3
    velocity: Vec3
    heading: Vec3
    mark: Vec3
    rotation: Quat
    healths: tuple[float, ...]  # as fractions, from the 1 ball on
    weak_points: dict[int, Vec3]  # those that are out, by number

    @property
    def foot(self) -> Vec3:
        return self.centre - unit(self.centre) * self.radius

    @property
    def is_attacking(self) -> bool:
        return Stance.AIMING <= self.stance <= Stance.LEAPING

    @property
    def lane(self) -> float:
        """The angle of the planet over which it is about to roll, straight ahead; 0 unless it charges or laps."""
        up = unit(self.centre)
        to_mark = math.atan2(dot(self.mark, self.heading), dot(self.mark, up))
        if self.stance in _ON_A_LINE:
            return max(to_mark, 0.0)
        if self.stance in _ON_A_LAP:
            return math.tau * (1.0 - self.progress * (self.stance == Stance.LAPPING))
        return 0.0


def seen_boss(posed: PosedBoss, rules: BossRules) -> SeenBoss:
    packed, numbers = posed.healths, range(1, WEAK_POINTS + 1)
    return SeenBoss(
        Stance(posed.stance), min(posed.phase, len(rules.phases) - 1), posed.claimant, posed.radius, posed.progress,
        posed.daze, posed.wings, vec(posed.centre), vec(posed.velocity), vec(posed.heading), vec(posed.mark),
        quat(posed.rotation.tolist()),
        tuple((packed >> HEALTH_BITS * (number - 1) & HEALTH_STEPS) / HEALTH_STEPS for number in numbers),
        {number: weak_point(posed, number, 0.0) for number in numbers if is_bared(posed, number)},
    )  # fmt: skip


def way_clear(boss: SeenBoss, rules: BossRules, place: Vec3, margin: float) -> Vec3 | None:
    """The shortest level move that takes `place` out of the attack under way by `margin`; None if it is clear."""
    up = unit(place)
    if boss.stance == Stance.LEAPING:
        depth = rules.leap.radius + margin - length(place - boss.mark)
        return tangent(place - boss.mark, up) * depth if depth > 0.0 else None
    if not (lane := boss.lane):
        return None
    if boss.stance in _ON_A_LAP:
        lane = min(lane, math.tau * _LAP_NOTICE / rules.lap.seconds)
    origin, reach = unit(boss.centre), boss.radius + margin
    left, slack = cross(origin, boss.heading), reach / length(place)
    aside, along = dot(place, left), (math.atan2(dot(place, boss.heading), dot(place, origin)) + slack) % math.tau
    if abs(aside) >= reach or along > lane + 2.0 * slack:
        return None
    return left * math.copysign(reach - abs(aside), aside)
