"""The view draws whatever the checks of a recording let through."""

from game.view.input.mapper import Panels
from tests.fuzz import rogue_replay
from tests.view.frames import picture_on


def test_no_recording_crashes_the_view(context):
    picture = picture_on(context)
    frames = [rogue_replay.trial(seed, lambda frame, now: picture.show(frame, Panels(), now)) for seed in range(30, 38)]
    assert any(frames)
