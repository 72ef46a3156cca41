"""Where others are drawn, from samples made by hand."""

import math

import pytest

from game.core.kernels import new_row, new_table
from game.core.vec import ZERO, length, vec
from game.sim.lag_compensation.client_view import SUBTICKS, ClientView
from game.sim.lag_compensation.interpolation import sample_root
from game.sim.limits import MAX_CHARACTERS, SNAPSHOT_TICKS, TICK
from game.sim.net_state import PHASE_STEPS, POSITION_STEPS, VELOCITY_STEPS, Archetype, MoveMode, NetState
from game.sim.posed_character import PosedCharacter
from game.tuning.tuning import packed
from netcode.replication.entities import NEVER, RING
from tests.support.drills.hitreg_cast import armed
from tests.support.scenes import TUNING, Stage

STAGE = Stage().box((-9, 9), (5, 6), (0, 3))
COLLISION = STAGE.collision()


class Samples:
    def __init__(self):
        self._net_states, self._ticks = new_table(NetState, RING, MAX_CHARACTERS), []

    def add(self, tick, position, velocity=ZERO, mode=MoveMode.AIR, generation=1, progress=0.0):
        net_state = self._net_states[tick % RING, 0]
        net_state.x, net_state.y, net_state.z = (round(value * POSITION_STEPS) for value in position)
        net_state.velocity_x, net_state.velocity_y, net_state.velocity_z = (
            round(value * VELOCITY_STEPS) for value in velocity
        )
        net_state.archetype, net_state.mode, net_state.generation = Archetype.PLAYER, mode, generation
        net_state.progress = round(progress * PHASE_STEPS)
        self._ticks.append(tick)
        return self

    def posed(self, time, lead=3, **rewind):
        """Times are in ticks."""
        newest, posed = max(self._ticks), new_row(PosedCharacter)
        mask = sum(1 << (newest - tick) // SNAPSHOT_TICKS for tick in self._ticks)
        view = new_row(
            ClientView, time=round(time * SUBTICKS), lead=lead * SUBTICKS, newest=newest, spacing=SNAPSHOT_TICKS
        )
        around = sample_root(posed, self._net_states, 0, mask, view, packed(armed(**rewind)), COLLISION)
        return None if around.early == NEVER else posed

    def root(self, *arguments, **rewind):
        return STAGE.local(self.posed(*arguments, **rewind).root)


def test_the_lead_uses_samples_that_have_arrived_and_bridges_a_lost_one():
    samples = Samples()
    for tick, right in ((10, 0.0), (12, 1.0), (16, -1.0)):
        samples.add(tick, STAGE.at(right, 0, 2))
    posed = samples.posed(11)
    assert not posed.extrapolated
    assert (STAGE.local(posed.smoothed).x, STAGE.local(posed.root).x) == pytest.approx((0.5, 0.0), abs=0.01)


def test_acceleration_keeps_a_swing_on_its_arc():
    centre, radius, speed = STAGE.at(0, 0, 12), 8.0, 16.0

    def swing(tick):
        sine, cosine = math.sin(speed / radius * tick * TICK), math.cos(speed / radius * tick * TICK)
        return centre + (STAGE.right * sine - STAGE.up * cosine) * radius

    samples = Samples()
    for tick in (10, 12):
        samples.add(tick, swing(tick), (swing(tick) - swing(tick - 1)) / TICK, MoveMode.SWING)
    assert length(vec(samples.posed(15).root) - swing(18)) < 0.03
    assert length(vec(samples.posed(15, max_acceleration=0.0).root) - swing(18)) > 0.15


def test_a_change_of_mode_is_not_taken_for_acceleration():
    samples = Samples().add(10, STAGE.at(0, 0), ZERO, MoveMode.GROUND).add(12, STAGE.at(0, 0, 1), STAGE.up * 8.0)
    assert samples.root(15).z == pytest.approx(1.8, abs=0.01)


def test_extrapolation_waits_after_a_tenth_of_a_second_and_then_gives_up():
    samples = Samples().add(10, STAGE.at(0, 0, 2), STAGE.right * 10.0)
    assert samples.root(13).x == samples.root(40).x == pytest.approx(0.98, abs=0.01)
    assert samples.posed(70) is None


def test_collision_response_stops_a_runner_at_a_wall_and_a_faller_at_the_ground():
    runner = Samples().add(10, STAGE.at(0, 4.4, 0.01), STAGE.forward * 11.0, MoveMode.GROUND)
    assert runner.root(13).y == pytest.approx(5 - TUNING.movement.hull.radius, abs=0.02)
    assert runner.root(13, collision_response=False).y > 5.4
    faller = Samples().add(10, STAGE.at(0, 0, 0.5), STAGE.up * -20.0)
    assert faller.root(13).z == pytest.approx(0.0, abs=0.02)
    assert faller.root(13, collision_response=False).z < -1.4


def test_nothing_is_blended_or_extrapolated_across_a_respawn():
    samples = Samples().add(8, STAGE.at(0, 0, 2), STAGE.right * -9.0, generation=255)
    samples.add(10, STAGE.at(0, 0, 2), STAGE.right * -9.0, generation=255).add(12, STAGE.at(0.5, 0, 2), generation=1)
    assert all(samples.root(time).x < 0.0 for time in (9, 10, 11, 11.9))
    assert [samples.root(time).x for time in (12, 14)] == pytest.approx([0.5, 0.5], abs=0.01)


def test_the_lead_fades_out_during_a_traversal_move():
    samples = Samples()
    for step in range(21):
        samples.add(10 + 2 * step, STAGE.at(0.2 * step, 0, 2), mode=MoveMode.TRAVERSE, progress=step / 20)
    leads = [samples.root(time).x - samples.root(time, 0).x for time in (10, 15, 20, 30, 40, 45)]
    assert leads == pytest.approx([0.3, 0.15, 0.0, 0.0, 0.0, 0.15], abs=0.01)
