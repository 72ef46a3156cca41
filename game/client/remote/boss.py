"""Interpolates the boss for each frame, and finds the point on it under the crosshair."""

from game.client.prediction.aim import SightLine
from game.core.geometry import MISS, segment_hits_capsule
from game.core.kernels import new_row
from game.core.vec import Vec3, dot, length, lerp
from game.sim.boss.interpolation import interpolate_boss
from game.sim.boss.sample import WEAK_RADIUS, PosedBoss, is_solid
from game.sim.boss.seen import SeenBoss, seen_boss
from game.sim.combat.state import Combat
from game.sim.lag_compensation.client_view import ClientView, samples_of
from game.tuning.birds import BirdTuning
from game.tuning.npcs.boss import BossRules

_BITE = 0.03  # into a ball, so that the shot does not merely graze it


class RemoteBoss:
    def __init__(self, combat: Combat, slot: int, rules: BossRules, packed_tuning: BirdTuning) -> None:
        self.boss: SeenBoss | None = None  # in the frame on screen
        self._samples, self._sent_mask = combat.boss, combat.boss_sent_masks[slot]
        self._rules, self._packed_tuning, self._posed = rules, packed_tuning, new_row(PosedBoss)

    def follow(self, view: ClientView) -> None:
        """`view` ends at the newest snapshot."""
        mask = self._sent_mask.item(0)
        sent = mask and samples_of(view, mask, view.newest)
        is_there = sent and interpolate_boss(self._posed, self._samples, sent, view, self._packed_tuning)
        self.boss = seen_boss(self._posed, self._rules) if is_there else None

    def aim(self, aim: Vec3, line: SightLine) -> Vec3:
        """The point under the crosshair, given the one that was found without the boss."""
        boss = self.boss
        if boss is None or not is_solid(boss.stance):
            return aim
        camera, forward, chest = line
        start = camera + forward * max(dot(chest - camera, forward), 0.0)
        end = camera + forward * length(aim - camera)
        balls = (boss.centre, boss.radius), *((point, boss.radius * WEAK_RADIUS) for point in boss.weak_points.values())
        first = min(segment_hits_capsule(start, end, centre, centre, radius) for centre, radius in balls)
        return aim if first in (MISS, 0.0) else lerp(start, end, first) + forward * _BITE
