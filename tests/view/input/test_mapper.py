"""Bindings, presses and mouse look, without a window."""

import itertools
import math
from types import SimpleNamespace

import pytest
from panda3d.core import WindowProperties

from game.client.prediction.controls import Control, Controls
from game.client.settings.preferences import Preferences
from game.client.spectator.input import SpectatorAction
from game.core.errors import BadSettings
from game.protocol.expedition import Choose
from game.sim.expedition.inventory import Inventory
from game.view.input.bindings import ACTIONS, DEFAULTS, PanelKey, clash, load_bindings, rebound
from game.view.input.labels import TITLES
from game.view.input.mapper import InputMapper
from game.view.input.systems.recentring import RecentringMouse, RelativeMouse
from game.view.input.ui_events import UiEvents


@pytest.fixture
def mapper():
    mapper = InputMapper(load_bindings())
    mapper.playing = True
    return mapper


def tap(mapper, *keys):
    for key in keys:
        mapper.press(key)
        mapper.release(key)


def edited_bindings(tmp_path, old, new):
    path = tmp_path / "controls.toml"
    path.write_text(DEFAULTS.read_text().replace(old, new))
    return load_bindings(path)


def test_every_action_has_a_key_of_its_own():
    keys = load_bindings().keys
    assert {name for name in keys if keys[name]} == set(ACTIONS)
    assert set(TITLES) == set(ACTIONS.values())
    for keymap in (keys, load_bindings().pad):
        for name, other in itertools.combinations(keymap, 2):
            assert not (clash(name, other) and set(keymap[name]) & set(keymap[other])), (name, other)


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("jump =", "jumb =", "`jumb`. Did you mean `jump`"),
        ('"space"', '"spacebar"', "`jump` names the key 'spacebar'"),
        ("version = 1", "version = 2", "version"),
        ("= 0.09", "= 0", "degrees_per_count"),
    ],
)
def test_a_bad_binding_names_the_file_and_the_fault(tmp_path, old, new, complaint):
    with pytest.raises(BadSettings, match=f"controls.toml.*{complaint}"):
        edited_bindings(tmp_path, old, new)


def test_a_tap_within_one_frame_counts_once(mapper):
    tap(mapper, "mouse1", "w", "2", "4")
    assert mapper.take_controls(0, 0) == Controls(forward=1.0, pressed={Control.FIRE}, weapon=3)
    assert mapper.take_controls(0, 0) == Controls()


def test_a_repeating_key_is_pressed_once(mapper):
    mapper.press("space")
    mapper.take_controls(0, 0)
    mapper.press("space")
    assert mapper.take_controls(0, 0) == Controls(held={Control.JUMP})


def test_an_action_is_held_until_its_last_key_is_let_go(mapper):
    mapper.press("c")
    tap(mapper, "lcontrol")
    assert mapper.take_controls(0, 0).held == {Control.CROUCH}


def test_aiming_slows_the_mouse(mapper):
    free = mapper.take_controls(1000, 100)
    assert (free.turn_right, free.turn_up) == pytest.approx((math.radians(90), math.radians(-9)))
    mapper.press("mouse3")
    assert mapper.take_controls(1000, 0).turn_right == pytest.approx(math.radians(54))


def test_the_mouse_can_be_inverted_and_quickened(mapper):
    mapper.preferences = Preferences(invert_mouse=True, mouse_speed=2.0)
    assert mapper.take_controls(0, 100).turn_up == pytest.approx(math.radians(18))


def test_a_default_gives_way_to_the_players_use_of_its_key():
    bindings = load_bindings().chosen(Preferences(keys={"jump": ["f"], "menu": []}))
    assert (bindings.actions_of("f"), bindings.keys_of(Control.CABLE)) == (
        [Control.JUMP, SpectatorAction.FOLLOW_CAMERA],
        ["mouse2"],
    )
    assert bindings.actions_of("escape") == [PanelKey.MENU]


@pytest.mark.parametrize(
    ("place", "key", "jump", "cable"),
    [
        (0, "j", ["j"], ["f", "mouse2"]),
        (0, "f", ["f"], ["space", "mouse2"]),
        (1, "f", ["space", "f"], ["mouse2"]),
        (1, "space", ["space"], ["f", "mouse2"]),
        (0, None, [], ["f", "mouse2"]),
    ],
)
def test_rebinding_never_leaves_a_key_with_two_uses(place, key, jump, cable):
    assert rebound({"jump": ["space"], "cable": ["f", "mouse2"]}, "jump", place, key) == {"jump": jump, "cable": cable}


def test_a_held_arrow_repeats_in_a_menu_and_enter_does_not():
    def counted(key):
        ui_events = UiEvents()
        ui_events.press(key)
        return sum(bool(ui_events.take(frame / 100).key) for frame in range(100))

    assert (counted("enter"), 8 <= counted("arrow_down") <= 10) == (1, True)


def test_a_key_let_go_in_the_menu_is_not_stuck(mapper):
    mapper.press("w")
    tap(mapper, "escape")
    assert mapper.take_controls(0, 0) == Controls()
    mapper.release("w")
    mapper.panels.menu = False
    assert mapper.take_controls(0, 0) == Controls()


def test_the_click_that_resumes_fires_nothing_however_long_it_is_held(mapper):
    mapper.press("w")
    mapper.lose_focus()
    mapper.press("mouse1")
    mapper.panels.menu = False
    assert mapper.take_controls(0, 0) == Controls()
    mapper.release("mouse1")
    mapper.press("mouse1")
    mapper.press("w")
    assert mapper.take_controls(0, 0) == Controls(forward=1.0, held={Control.FIRE}, pressed={Control.FIRE})


def test_the_pick_keys_choose_only_what_is_on_offer(mapper):
    mapper.panels.picker.follow(Inventory(offer=["dash", "magnet"]))
    tap(mapper, "b")
    assert mapper.take_controls(0, 0).orders == []
    tap(mapper, "x")
    assert mapper.take_controls(0, 0).orders == [Choose("magnet")]


class Desktop:
    """Stands in for a window on macOS. Its relative mode freezes the real pointer, until the pointer is moved."""

    def __init__(self, x=700, warps=True, grants_relative=True):
        self.size, self.warps, self.grants_relative = (800, 600), warps, grants_relative
        self.real_x, self.x, self.y, self.frozen = x, x, 300, False
        self.mode = self.requested = WindowProperties.M_absolute

    def move(self, counts):
        self.x += counts
        if self.mode == WindowProperties.M_confined:
            self.x = min(self.x, 799)
        if not self.frozen:
            self.real_x = self.x

    def request_properties(self, properties):
        self.requested = properties.mouse_mode

    def draw_frame(self):
        if self.mode != self.requested and (self.grants_relative or self.requested != WindowProperties.M_relative):
            self.mode, self.frozen = self.requested, self.requested == WindowProperties.M_relative
            self.x = 0 if self.frozen else self.real_x

    def get_properties(self):
        return WindowProperties(mouse_mode=self.mode)

    def get_pointer(self, _device):
        return SimpleNamespace(x=self.x, y=self.y, in_window=0 <= self.real_x < self.size[0])

    def move_pointer(self, _device, x, y):
        if self.warps and (x, y) != (self.x, self.y):
            self.real_x, self.x, self.y, self.frozen = x, x, y, False
        return self.warps


def captured(kind, desktop):
    mouse = kind(desktop)
    mouse.capture(True)
    desktop.draw_frame()
    return mouse


def turn_after(desktop, mouse, moves):
    total = 0
    for counts in (0, 0, 0, *moves):
        desktop.move(counts)
        total += mouse.take_motion()[0]
        desktop.draw_frame()
    return total


@pytest.mark.parametrize("x", [700, -200])
@pytest.mark.parametrize(
    ("kind", "relative"), [(RecentringMouse, False), (RelativeMouse, True), (RelativeMouse, False)]
)
def test_a_sweep_wider_than_the_window_arrives_whole_wherever_the_pointer_starts(kind, relative, x):
    desktop = Desktop(x, grants_relative=relative)
    assert turn_after(desktop, captured(kind, desktop), [90] * 40) == 3600


@pytest.mark.parametrize("last_seen", [-200, 400])
def test_on_macos_the_pointer_is_frozen_in_the_centre(last_seen):
    desktop = Desktop(-200)
    desktop.x = last_seen
    captured(RelativeMouse, desktop)
    assert (desktop.real_x, desktop.frozen) == (400, True)


def test_on_macos_a_window_that_shrinks_from_under_the_pointer_takes_it_back():
    desktop = Desktop()
    mouse = captured(RelativeMouse, desktop)
    desktop.size = 320, 200
    assert turn_after(desktop, mouse, [90] * 40) == 3600
    assert (desktop.real_x, desktop.frozen) == (160, True)


@pytest.mark.parametrize("kind", [RecentringMouse, RelativeMouse])
def test_with_warping_refused_a_resting_mouse_gives_no_turn(kind):
    desktop = Desktop(warps=False, grants_relative=False)
    assert turn_after(desktop, captured(kind, desktop), [0] * 10) == 0
