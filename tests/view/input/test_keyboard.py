"""Keys, text and scrolling, in the sequences of events that Panda3D sends on each system."""

from types import SimpleNamespace

import pytest
from panda3d.core import ButtonMap

from game.client.prediction.controls import Control
from game.client.spectator.input import SpectatorAction
from game.view.input import keyboard as keyboard_module
from game.view.input.bindings import load_bindings
from game.view.input.keyboard import Keyboard
from game.view.input.labels import label_of
from game.view.input.mapper import InputMapper


@pytest.fixture
def mapper():
    mapper = InputMapper(load_bindings())
    mapper.playing = True
    return mapper


def scroll(mapper, times, hertz, buttons=("wheel_down",), platform="linux"):
    """Each frame's controls, for scroll events at these times."""
    keyboard, frames = Keyboard(mapper, platform), []
    for frame in range(int(max(times) * hertz) + 2):
        for _ in (time for time in times if int(time * hertz) == frame):
            for button in buttons:
                keyboard.button_down(button)
                keyboard.button_up(button)
        frames.append(mapper.take_controls(0, 0, 1 / hertz))
    return frames


def weapon_changes(frames):
    return sum(Control.NEXT_WEAPON in controls.pressed for controls in frames)


SWIPE = [event / 60 for event in range(30)]


@pytest.mark.parametrize("hertz", [15, 30, 60, 144, 500])
def test_a_touchpad_swipe_changes_weapon_twice_at_any_frame_rate(mapper, hertz):
    assert weapon_changes(scroll(mapper, SWIPE, hertz)) == 2


@pytest.mark.parametrize("hertz", [15, 30, 60, 144, 500])
@pytest.mark.parametrize("gap", [0.07, 0.12, 0.4])
def test_each_deliberate_notch_counts(mapper, hertz, gap):
    assert weapon_changes(scroll(mapper, [notch * gap for notch in range(8)], hertz)) == 8


@pytest.mark.parametrize("hertz", [60, 144])
def test_a_fine_wheel_that_sends_a_notch_in_eighths_changes_weapon_once_a_notch(mapper, hertz):
    times = [notch * 0.12 + eighth * 0.004 for notch in range(5) for eighth in range(8)]
    assert weapon_changes(scroll(mapper, times, hertz)) == 5


def test_the_sideways_part_of_a_swipe_changes_nothing(mapper):
    assert weapon_changes(scroll(mapper, SWIPE, 60, ("wheel_down", "wheel_left"))) == 2


def test_a_swipe_zooms_in_smaller_steps(mapper):
    mapper.watch(SimpleNamespace(seated=False, camera="orbit"))
    assert (
        sum(controls.spectator.pressed.count(SpectatorAction.ZOOM_OUT) for controls in scroll(mapper, SWIPE, 60)) == 8
    )


@pytest.mark.parametrize(
    ("platform", "keys", "changes"), [("darwin", ["lshift"], 1), ("darwin", [], 0), ("linux", ["lshift"], 0)]
)
def test_the_wheel_works_in_a_sprint_where_shift_turns_it_sideways(mapper, platform, keys, changes):
    for key in keys:
        mapper.press(key)
    assert weapon_changes(scroll(mapper, [0.0], 60, ("wheel_right",), platform)) == changes


def typed(mapper, platform, keys, units):
    mapper.panels.menu, keyboard = True, Keyboard(mapper, platform)
    for key in keys:
        keyboard.key_down(key)
    for unit in units:
        keyboard.write(unit)
    return mapper.ui_events.take(0.0).text


@pytest.mark.parametrize(
    ("platform", "keys", "unit", "text"),
    [
        ("darwin", ["lmeta", "v"], "\x16", "pasted"),  # Panda3D 1.10 takes Command for Ctrl
        ("darwin", ["rmeta", "v"], "v", "pasted"),
        ("darwin", ["lcontrol", "v"], "V", "pasted"),  # and Ctrl for Caps Lock
        ("darwin", ["lmeta", "1"], "1", ""),
        ("darwin", ["v"], "v", "v"),
        ("darwin", ["lalt", "v"], "√", "√"),
        ("linux", ["lcontrol", "v"], "\x16", "pasted"),
        ("win32", ["lcontrol", "v"], "\x16", "pasted"),
        ("win32", ["lcontrol", "ralt", "v"], "@", "@"),
    ],
)
def test_only_the_paste_key_pastes_and_it_types_no_letter(mapper, monkeypatch, platform, keys, unit, text):
    monkeypatch.setattr(keyboard_module, "pasted", lambda: "pasted")
    assert typed(mapper, platform, keys, [unit]) == text


def test_surrogates_are_joined_and_a_stray_one_is_dropped(mapper):
    units = ["\ud842", "\udfb7", "\ud83d", "a", "\ude00", "\U0001f600"]
    assert typed(mapper, "win32", [], units) == "\U00020bb7a\U0001f600"


@pytest.mark.parametrize(
    ("platform", "keys", "held"),
    [
        ("win32", ["lcontrol", "ralt"], set()),
        ("win32", ["lcontrol"], {Control.CROUCH}),
        ("win32", ["lcontrol", "space"], {Control.CROUCH, Control.JUMP}),
        ("linux", ["lcontrol", "ralt"], {Control.CROUCH}),
    ],
)
def test_altgr_is_not_ctrl(mapper, platform, keys, held):
    keyboard = Keyboard(mapper, platform)
    for key in keys:
        keyboard.key_down(key)
    keyboard.flush()
    assert mapper.take_controls(0, 0).held == held


def test_a_modifier_whose_raw_release_is_lost_does_not_stick(mapper):
    keyboard = Keyboard(mapper, "win32")
    keyboard.key_down("lshift")
    keyboard.key_down("w")
    keyboard.button_up("lshift")
    keyboard.button_up("w")  # another key, on AZERTY
    mapper.take_controls(0, 0)
    controls = mapper.take_controls(0, 0)
    assert (controls.held, controls.forward) == (set(), 1.0)


def test_a_key_that_the_layout_cannot_name_keeps_its_us_name():
    assert label_of("w", ButtonMap()) == "W"
