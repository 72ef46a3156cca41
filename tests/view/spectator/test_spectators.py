"""A spectator's keys, side panel, tags and screenshots."""

import pytest

from game.client.app.destinations import Joining
from game.client.prediction.controls import Control
from game.client.settings.preferences import Preferences
from game.client.spectator.input import SpectatorAction, SpectatorPrefs
from game.client.spectator.state import UNSEATED, CameraKind, SpectatorState
from game.core.errors import Failure
from game.protocol.expedition import Choose
from game.protocol.party import Spectate
from game.sim.expedition.inventory import Inventory
from game.view.input.bindings import load_bindings, rebound
from game.view.input.mapper import InputMapper, Panels
from game.view.screenshots import Screenshots
from game.view.spectator.input import flip
from tests.view.frames import Set, picture_on
from tests.view.menus.rig import Rig


def spectator(camera=CameraKind.DIRECTOR, seated=False, **prefs):
    return SpectatorState(camera, tuple(CameraKind), None, [0, 1], camera is None, seated, SpectatorPrefs(**prefs), 0)


def pressing(state, *keys, offer=()):
    mapper = InputMapper(load_bindings())
    mapper.playing = True
    mapper.panels.picker.follow(Inventory(offer=list(offer)))
    mapper.watch(state)
    for key in keys:
        mapper.press(key)
        mapper.release(key)
    return mapper.take_controls(0, 0)


def test_a_shared_key_does_what_fits_the_moment():
    playing, watching = pressing(None, "f", "2", "g"), pressing(spectator(), "f", "2", "g")
    assert (playing.pressed, playing.weapon, playing.spectator.pressed) == (
        {Control.CABLE, Control.TOGGLE_GHOST},
        1,
        [],
    )
    assert (watching.pressed, watching.weapon) == (set(), None)
    assert watching.spectator.pressed == [
        SpectatorAction.FOLLOW_CAMERA,
        SpectatorAction.DIGIT_2,
        SpectatorAction.FREE_CAMERA,
    ]
    dead = pressing(spectator(None, seated=True), "2", "mouse1", "x", "e", offer=["dash", "magnet"])
    assert (dead.weapon, dead.orders, dead.spectator.pressed) == (1, [Choose("magnet")], [SpectatorAction.NEXT_PLAYER])
    assert pressing(spectator(), "z", offer=["dash"]).orders == []  # the offer is the followed player's


def test_rebinding_takes_a_key_only_from_actions_that_clash():
    keys = load_bindings().keys
    after = rebound(keys, "orbit_camera", 0, "f")
    assert (after["orbit_camera"], after["follow_camera"], after["cable"]) == (["f"], ["o"], keys["cable"])
    after = rebound(keys, "follow_camera", 0, "m")  # the map cannot have F, which also fires the cable
    assert (after["follow_camera"], after["map"], after["cable"]) == (["m"], [], keys["cable"])
    assert load_bindings().chosen(Preferences(keys={"map": ["o"]})).keys["orbit_camera"] == []


@pytest.fixture
def rig(context, tmp_path):
    rig = Rig(context, tmp_path)
    rig.land(Joining("hatter"))
    rig.scene.slot, rig.scene.spectator = UNSEATED, spectator()
    rig.mapper.watch(rig.scene.spectator)
    return rig


def test_the_side_panel_picks_cameras_and_players_and_its_settings_are_remembered(rig):
    asked, take = [], rig.mapper.take_controls
    rig.mapper.take_controls = lambda *motion: asked.append(take(*motion)) or asked[-1]
    view = rig.scene.viewpoint
    rig.context.place_camera(view.position, view.forward, view.up, view.fov_degrees, 0.0)
    rig.keys("l")
    assert not rig.mapper.steering
    rig.click("Orbit", "Alice")
    x, y = rig.canvas.project(rig.scene.characters["root"][1].tolist())
    rig.mapper.ui_events.pointer = x / rig.canvas.width, y / rig.canvas.height - 0.02
    rig.keys("mouse1", "u")
    assert [action for controls in asked for action in controls.spectator.pressed] == [
        SpectatorAction.ORBIT_CAMERA,
        SpectatorAction.PLANET_CAMERA,
    ]
    assert [controls.spectator.player for controls in asked if controls.spectator.player is not None] == [0, 1]

    rig.keys("tab")
    rig.press("Smooth zoom", across=0.83)
    rig.keys("i")
    flip(rig.settings, rig.mapper.toggled)
    rig.mapper.preferences = rig.settings.current
    rig.keys("escape")
    assert (rig.mapper.steering, rig.mapper.panels.menu) == (True, False)
    assert (rig.controls.spectator.prefs.zoom_smoothing, rig.controls.spectator.prefs.outlines) == (1.0, True)
    saved, _ = rig.settings.file.read()
    assert (saved["zoom_smoothing"], saved["show_outlines"]) == (1.0, True)


def test_the_menu_switches_between_watching_and_playing_and_warns_of_cargo(rig):
    rig.scene.expedition.cargo = 80  # the followed player's
    rig.keys("escape")
    rig.click("Join the game")
    rig.scene.slot, rig.scene.spectator = 0, None
    rig.keys("escape")
    rig.click("Watch instead")
    assert (rig.orders, "drop your cargo" in rig.words) == ([Spectate(False)], True)
    rig.click("Watch")
    assert (rig.orders, rig.mapper.panels.menu) == ([Spectate(False), Spectate(True)], False)


def test_a_spectator_gets_the_results_without_the_shop(rig):
    rig.finish_planet()
    assert ("Banked" in rig.said, "Shop" in rig.words) == (True, False)


def test_names_cargo_and_the_hud_show_as_chosen(context, said):
    film, picture = Set(), picture_on(context)
    film.embark(10)
    film.scene.slot, film.scene.players = UNSEATED, {1: film.scene.players[1]}
    film.scene.characters[1].net_state.cargo = 170

    def words(now, **prefs):
        said.clear()
        film.scene.spectator = spectator(**prefs)
        picture.show(film.frame, Panels(), now)
        return set(said)

    shown = words(0.0)
    assert {"Hatter", "2", "Director", "Whole planet"} <= shown
    assert not {"170", "At risk", "100"} & shown  # nobody's cargo or health
    assert words(20.0, hud=False, cargo=True) == {"Hatter", "2", "170"}
    assert words(21.0, hud=False, names=False) == set()
    film.scene.characters[1].root = film.at(0, 20, -5)  # under the ground
    assert (words(22.0, hud=False), words(23.0, hud=False, outlines=True)) == (set(), {"Hatter", "2"})


def test_screenshots_never_overwrite_each_other_and_a_failure_names_the_folder(tmp_path):
    def refuse(path):
        raise Failure(f"The screenshot cannot be saved as {path}: No space left on device.")

    shots = Screenshots(tmp_path / "screenshots")
    for _ in range(3):
        shots.take(lambda path: path.write_bytes(b"picture"), 0.0)
    assert len(list(tmp_path.glob("screenshots/*.png"))) == 3
    assert shots.notice.startswith(f"Saved {tmp_path}")
    shots.take(refuse, 0.0)
    assert shots.notice.startswith(f"The screenshot cannot be saved as {tmp_path}")
    (tmp_path / "file").touch()
    blocked = Screenshots(tmp_path / "file" / "screenshots")
    blocked.take(refuse, 0.0)
    assert "cannot be saved" in blocked.notice
