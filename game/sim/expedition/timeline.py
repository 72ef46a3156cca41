"""The phases of a round. They follow from the tick alone, so the server and its clients agree without messages."""

import math
from bisect import bisect_right
from dataclasses import dataclass, field
from enum import IntEnum

from game.core.kernels import Array
from game.core.scalars import mix, ramp
from game.planet.bvh import Quaking
from game.sim.limits import ticks
from game.tuning.expedition import ExpeditionRules
from game.tuning.npcs.boss import BossRules


class RoundPhase(IntEnum):
    LANDING = 0
    BANKING = 1  # the checkpoints are open
    TREMORS = 2  # the zones have moved, and meteors fall
    COLLAPSE = 3
    ESCAPE = 4  # the ship has landed and the checkpoints have closed
    OVER = 5


_PHASES = tuple(RoundPhase)


@dataclass(frozen=True, slots=True)
class Timeline:
    start: int
    end: int
    rules: ExpeditionRules
    radius: float  # of the planet
    _starts: tuple[int, ...] = field(init=False)  # of each phase

    def __post_init__(self) -> None:
        schedule = self.rules.schedule
        fractions = 0.0, schedule.checkpoints_open, schedule.quake, schedule.collapse, schedule.ship, 1.0
        starts = tuple(self.start + round(t * (self.end - self.start)) for t in fractions)
        object.__setattr__(self, "_starts", starts)

    def begins(self, phase: RoundPhase) -> int:
        return self._starts[phase]

    def phase(self, tick: float) -> RoundPhase:
        return _PHASES[max(bisect_right(self._starts, tick) - 1, 0)]

    def boss_hatches(self, boss: BossRules) -> int:
        """In a short round it hatches early, to leave time for the fight."""
        latest = max(self.end - ticks(boss.scaling.hurry_seconds), self.start)
        return min(self.start + round(boss.hatches * (self.end - self.start)), latest)

    def crown_lands(self) -> int:
        """It follows the collapse's start, which an omen may bring forward."""
        return self.start + round(self.rules.crown.lands * (self.begins(RoundPhase.COLLAPSE) - self.start))

    def checkpoints_open(self, tick: float) -> bool:
        return RoundPhase.BANKING <= self.phase(tick) < RoundPhase.ESCAPE

    def safe_angle(self, tick: float) -> float:
        """The ground holds within this angle of the ship's site, seen from the planet's centre."""
        spread = ramp(tick, self.begins(RoundPhase.COLLAPSE), self.end)
        return mix(math.pi, self.rules.collapse.last_ground / self.radius, spread)

    def reaches(self, angles: Array) -> Array:
        """The ticks at which `safe_angle` comes down to `angles`. They are after the end for those that it spares."""
        start, least = self.begins(RoundPhase.COLLAPSE), self.rules.collapse.last_ground / self.radius
        return start + (math.pi - angles) / max(math.pi - least, 1e-6) * (self.end - start)

    def quake_tick(self, number: Array) -> Array:
        """Of each of these quakes, counted from 1."""
        later: Array = (number - 1) * self._quake_period()
        return self.begins(RoundPhase.TREMORS) + later

    def set_quaking(self, quaking: Quaking) -> None:
        quaking.first, quaking.period, quaking.end = self.begins(RoundPhase.TREMORS), self._quake_period(), self.end
        quaking.toss = self.rules.quakes.toss

    def _quake_period(self) -> int:
        return max(ticks(self.rules.quakes.seconds_apart), 1)
