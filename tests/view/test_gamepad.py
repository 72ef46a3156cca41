"""A gamepad, played by a stand-in for Panda3D's device."""

import math

import pytest

from game.client.controls import Control, Controls
from game.view.input.bindings import Step, load_bindings
from game.view.input.gamepad import Gamepads
from game.view.input.hands import Hands
from game.view.input.labels import label_keys
from tests.support.gamepad import Pad


@pytest.fixture
def play():
    """A function from the pads that are plugged in to a tenth of a second of controls."""
    hands = Hands(load_bindings())
    hands.playing, gamepads = True, Gamepads(hands)

    def frame(*pads):
        gamepads.read(pads)
        return hands.take_controls(0, 0, 0.1)

    return frame


def test_drifting_sticks_and_triggers_do_nothing(play):
    assert play(Pad(left_x=0.1, left_y=-0.1, right_x=0.14, right_trigger=0.2)) == Controls()


def test_beyond_the_dead_zone_a_stick_starts_from_rest_and_keeps_its_direction(play):
    assert 0 < play(Pad(left_y=0.17)).forward < 0.05
    half = play(Pad(left_x=0.33, left_y=0.44))
    assert (half.right, half.forward) == pytest.approx((0.3, 0.4))
    corner = play(Pad(left_x=1.0, left_y=1.0))
    assert math.hypot(corner.right, corner.forward) == pytest.approx(1.0)


def test_the_right_stick_turns_by_time_and_finely_near_the_centre(play):
    assert math.degrees(play(Pad(right_x=1.0)).turn_right) == pytest.approx(24)
    assert math.degrees(play(Pad(right_y=0.55)).turn_up) == pytest.approx(6)


def test_a_trembling_trigger_fires_once(play):
    frames = [play(Pad(right_trigger=depth)) for depth in (0.55, 0.45, 0.55, 0.1)]
    assert [Control.FIRE in controls.pressed for controls in frames] == [True, False, False, False]
    assert [Control.FIRE in controls.held for controls in frames] == [True, True, True, False]


def test_a_click_of_the_stick_sprints_until_it_rests(play):
    play(Pad("lstick", left_y=1.0))
    assert play(Pad(left_y=1.0)).held == {Control.SPRINT}
    play(Pad())
    assert play(Pad(left_y=1.0)).held == set()


def test_a_pad_that_is_pulled_out_lets_go(play):
    assert play(Pad(), Pad("face_a", left_y=1.0)).held == {Control.JUMP}
    assert play() == Controls()


def test_labels_name_the_pads_buttons_where_it_has_one():
    labels = label_keys(load_bindings(), on_pad=True)
    assert [labels[action] for action in (Step.LEFT, Control.FIRE, Control.LEAN_LEFT)] == ["Left stick", "RT", "Q"]
