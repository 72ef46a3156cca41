"""Toggles, keys that are held through a menu, and the stick's slow-down near a target."""

import dataclasses

import pytest
from msgspec.structs import replace

from game.client.prediction.controls import Control
from game.client.settings.preferences import Preferences
from game.core.vec import turned, unit, vec
from game.sim.net_state import MoveMode
from game.tuning.skeleton import Part
from game.view.input.aim_slowdown import target_nearness
from game.view.input.bindings import load_bindings
from game.view.input.labels import label_keys
from game.view.input.mapper import InputMapper, Stick
from tests.view.frames import Set
from tests.view.spectator.test_spectators import spectator

TOGGLES = Preferences(sprint_mode="toggle", crouch_mode="toggle", aim_mode="toggle")


@pytest.fixture
def mapper():
    mapper = InputMapper(load_bindings())
    mapper.playing = True
    return mapper


def after(mapper, *keys):
    for key in keys:
        mapper.press(key)
        mapper.release(key)
    return mapper.take_controls(0, 0)


@pytest.mark.parametrize(
    ("control", "key"),
    [(Control.SPRINT, "lshift"), (Control.CROUCH, "c"), (Control.AIM, "mouse3"), (Control.AIM, "ltrigger")],
)
def test_each_is_held_or_toggled_by_its_own_setting(mapper, control, key):
    mode = f"{control.name.lower()}_mode"
    mapper.preferences = replace(TOGGLES, **{mode: "hold"})
    assert after(mapper, key).held == set()
    mapper.preferences = Preferences(**{mode: "toggle"})
    assert after(mapper, key).pressed == after(mapper).held == {control}
    mapper.press(key)
    off = after(mapper)
    assert off.held == off.pressed == set()


def test_a_latch_gives_way_to_what_comes_next_and_to_a_new_life(mapper):
    mapper.preferences = TOGGLES
    assert after(mapper, "lshift", "c", "mouse3").held == {Control.SPRINT, Control.CROUCH, Control.AIM}
    assert after(mapper, "space").held == {Control.SPRINT, Control.AIM}
    assert after(mapper, "lshift").held == {Control.SPRINT}
    mapper.playing = False
    mapper.watch(None)
    mapper.playing = True
    assert after(mapper).held == set()


def test_on_the_cable_a_toggled_sprint_reels_with_one_press_and_is_back_on_landing(mapper):
    mapper.preferences = TOGGLES
    after(mapper, "lshift")
    mapper.on_cable = True
    assert [bool(after(mapper, *keys).held) for keys in ([], ["lshift"], [], ["lshift"])] == [False, True, True, False]
    mapper.on_cable = False
    assert after(mapper).held == {Control.SPRINT}


@pytest.mark.parametrize("pressed_in_the_flight", [False, True])
def test_keys_held_through_a_flight_move_the_player_and_fire_nothing(mapper, pressed_in_the_flight):
    mapper.playing = not pressed_in_the_flight
    for key in ("w", "lshift", "mouse1", "space", "face_b", "f"):
        mapper.press(key)
    mapper.playing = False
    assert after(mapper).forward == 0.0
    mapper.playing = True
    controls = after(mapper)
    assert (controls.forward, controls.held, controls.pressed) == (1.0, {Control.SPRINT}, set())


def test_a_dead_player_with_a_pad_opens_the_audit_with_the_button_that_the_card_names(mapper):
    assert after(mapper, "rstick").pressed == {Control.SWAP_SHOULDER}
    mapper.watch(dataclasses.replace(spectator(), camera=None, seated=True))
    assert after(mapper, "rstick").pressed == {Control.TOGGLE_AUDIT}
    assert label_keys(mapper.bindings, on_pad=True)[Control.TOGGLE_AUDIT] == "R3"


def test_a_target_slows_the_stick_and_never_the_mouse(mapper):
    def turns(near_target):
        mapper.near_target, mapper.looking = near_target, Stick()
        by_mouse = mapper.take_controls(100, 0, 0.1).turn_right
        mapper.looking = Stick(1.0, 0.0)
        return by_mouse, mapper.take_controls(0, 0, 0.1).turn_right

    mouse, stick = turns(0.0)
    assert turns(1.0) == pytest.approx((mouse, 0.6 * stick))
    mapper.preferences = Preferences(stick_slowdown=0.0)
    assert turns(1.0) == (mouse, stick)


def test_only_a_living_enemy_in_sight_near_the_crosshair_is_a_target():
    film = Set()
    view, enemy = film.scene.viewpoint, film.scene.characters[1]

    def nearness(radians_off=0.0):
        view.forward = turned(unit(vec(enemy.bones[Part.CHEST].position) - view.position), film.up, radians_off)
        return target_nearness(film.scene)

    assert (nearness(), 0.0 < nearness(0.08) < 1.0, nearness(0.2)) == (1.0, True, 0.0)
    for field, value in (("team", 1), ("mode", MoveMode.DEAD)):
        before, enemy.net_state[field] = enemy.net_state[field], value
        assert nearness() == 0.0, field
        enemy.net_state[field] = before
    enemy.bones["position"][:, :3] = film.at(3, 7, -4.0)  # behind the ground
    assert nearness() == 0.0
