"""Quantises the boss into a sample, once, for lag compensation, the snapshots and the replay."""

import math

from game.core.directions import encode_direction
from game.sim.boss import sample
from game.sim.boss.sample import FRACTION_STEPS, HEALTH_BITS, HEALTH_STEPS, WEAK_POINTS, Stance
from game.sim.boss.state import Boss


def sample_of(boss: Boss) -> list[int]:
    """The words of a `BossSample`."""
    shown = range(1, WEAK_POINTS + 1) if boss.stance == Stance.HATCHING else boss.unbroken
    return [
        *(round(value * sample.CENTRE_STEPS) for value in boss.centre),
        *(round(value * sample.ROTATION_STEPS) for value in boss.rotation),
        *encode_direction(boss.heading, sample.HEADING_BITS),
        round(boss.progress * FRACTION_STEPS),
        *(round(value * sample.MARK_STEPS) for value in boss.mark),
        round(boss.orbit * sample.ORBIT_STEPS),
        *(round(value * FRACTION_STEPS) for value in (boss.opening, boss.wings, boss.daze)),
        sum(math.ceil(health * HEALTH_STEPS) << HEALTH_BITS * index for index, health in enumerate(boss.healths)),
        boss.claimant + 1,
        boss.stance.value,
        sum(1 << number - 1 for number in shown),
        boss.phase,
        round(boss.rules.radius * sample.RADIUS_STEPS),
    ]
