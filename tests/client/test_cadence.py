"""Which frames are full."""

from itertools import pairwise

import pytest

from game.client.cadence import Cadence
from game.client.prediction.controls import Control
from game.core.kernels import new_row
from game.sim.events import EventKind
from game.sim.lag_compensation.client_view import SUBTICKS, ClientView
from game.sim.limits import TICK_RATE
from tests.support.stepper import Match


def full_frames(fps, speed=1.0, spacing=2):
    """Of one second."""
    cadence, view, count = Cadence(), new_row(ClientView, newest=501, spacing=spacing), 0
    for frame in range(fps):
        view.time = round((101 + speed * frame / fps * TICK_RATE) * SUBTICKS)
        count += not cadence.is_light(view, 1 / fps)
    return count


@pytest.mark.parametrize("spacing", [2, 1], ids=["live", "replay"])
@pytest.mark.parametrize(("fps", "full"), [(5, 5), (20, 20), (30, 30), (60, 30), (144, 30), (500, 30)])
def test_a_frame_is_full_for_each_snapshot_whatever_the_frame_rate(fps, full, spacing):
    assert full_frames(fps, spacing=spacing) == full


@pytest.mark.parametrize(("speed", "full"), [(0.0, 21), (0.25, 23), (-1.0, 31), (8.0, 144)])
def test_full_frames_go_on_in_a_pause_and_at_any_speed(speed, full):
    assert full_frames(144, speed) == full


def test_others_change_only_in_full_frames_and_a_press_is_played_in_one():
    match = Match(bots=3)
    alice, frames = match.join(fps=144.0), []

    def note(player):
        scene = player.scene
        others = [(posed.slot, posed.net_state.tobytes()) for posed in scene.characters[1:]]
        shoots = any(event.kind == EventKind.SHOT and event.actor == scene.slot for event in scene.events)
        frames.append((scene.is_light, others, shoots))

    match.place(alice, match.world.characters[(alice.slot + 1) % 3].position, alice.character.position)
    match.run(0.5)
    alice.watch = note
    for _ in range(3):
        alice.controls.pressed.add(Control.FIRE)
        first = len(frames)
        match.run(0.71)
        assert not frames[first][0]
        assert next(is_light for is_light, _, shoots in frames[first : first + 3] if shoots) is False
    changes = [after[0] for before, after in pairwise(frames) if before[1] != after[1]]
    assert len(changes) > 20
    assert not any(changes)
    assert 0.7 < sum(is_light for is_light, *_ in frames) / len(frames) < 0.8
