import random
from collections import deque

import numpy as np
import pytest

from netcode.replication.clocks import MAX_SKEW, CommandClock, SnapshotClock, steered


def test_small_errors_are_steered_away_and_large_ones_jumped():
    assert steered(0.0, 3.0, 10.0, 8.0) == 10.0 * MAX_SKEW
    assert steered(0.0, -0.1, 10.0, 8.0) == -0.1
    assert steered(0.0, -9.0, 10.0, 8.0) == -9.0


def commands(delay, ticks, offset):
    """The clock's offset, and the slack of the command made under it, in each tick. Reports take a round trip."""
    clock, reports, rows = CommandClock(0.0, offset), deque(), []
    for tick in range(ticks):
        while reports and reports[0][0] <= tick:
            clock.report(*reports.popleft()[1:])
        clock.read(tick)
        flight = delay(tick)
        rows.append((clock.offset, int(np.floor(clock.offset - flight))))
        if tick % 2 == 0:
            reports.append((tick + 2 * flight, *rows[-1]))
    return np.array(rows).T


def test_the_command_clock_settles_just_ahead_without_swinging():
    offsets, slacks = commands(lambda _: 10.0, 600, 16.0)
    assert np.abs(np.diff(offsets)).max() <= MAX_SKEW + 1e-9
    assert set(slacks[300:]) <= {1, 2}


def test_jitter_widens_the_margin_until_no_command_is_late():
    rng = random.Random(1)
    offsets, slacks = commands(lambda _: rng.uniform(6.0, 12.0), 1200, 12.0)
    assert slacks[200:].min() >= 0
    assert offsets.max() < 16.0


@pytest.mark.parametrize("worse_by", [3.0, 6.0, 15.0])
def test_when_the_link_worsens_commands_are_late_for_little_more_than_a_round_trip(worse_by):
    _, slacks = commands(lambda tick: 1.0 + worse_by * (tick > 300), 700, 2.0)
    assert 0 < (slacks < 0).sum() <= 2 * (1.0 + worse_by) + 10


def test_one_hitch_does_not_move_the_command_clock():
    offsets, _ = commands(lambda tick: 12.0 if 300 <= tick < 304 else 2.0, 500, 3.0)
    assert offsets.max() < 4.5


def test_a_drifting_server_is_followed():
    _, slacks = commands(lambda tick: 3.0 + tick * 0.003, 3000, 5.0)
    assert 0 <= slacks.min() <= slacks.max() <= 3


@pytest.mark.parametrize(("least", "most"), [(0.0, 0.0), (6.0, 12.0)])
def test_the_snapshot_clock_stays_just_behind_what_has_arrived(least, most):
    rng = random.Random(1)
    arrivals = deque(sorted((tick + rng.uniform(least, most), tick) for tick in range(0, 1240, 2)))
    clock, newest, rows = SnapshotClock(*arrivals.popleft(), 2), 0, []
    for local in range(13, 1200):
        while arrivals[0][0] <= local:
            clock.arrived(*arrivals[0])
            newest = max(newest, arrivals.popleft()[1])
        rows.append((local, clock.read(local), newest, clock.server_time(local, least + most)))
    local, view_time, newest, server = np.array(rows[200:]).T
    assert (view_time <= newest).mean() > 0.99
    assert (local - view_time).max() <= most + 2.0
    assert np.abs(np.diff(view_time) - 1.0).max() <= MAX_SKEW + 1e-9
    assert np.abs(server - local).max() < 0.6
