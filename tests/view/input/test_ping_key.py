"""The ping's key and button, with settings that were written before there was one."""

from pathlib import Path

import pytest

from game.client.prediction.controls import Control
from game.protocol.expedition import Choose
from game.sim.expedition.inventory import Inventory
from game.view.input.bindings import load_bindings, rebound
from game.view.input.gamepad import Gamepads
from game.view.input.mapper import InputMapper
from game.view.window import open_settings
from tests.support.gamepad import Device

STORED = (Path(__file__).parents[2] / "releases" / "0.1.0" / "settings.toml").read_text("utf-8")


def mapper_with(tmp_path, text):
    (tmp_path / "settings.toml").write_text(text, "utf-8")
    settings = open_settings(tmp_path / "settings.toml")
    assert settings.problem == ""
    mapper = InputMapper(load_bindings().chosen(settings.current))
    mapper.playing = True
    return mapper


def pressed_by(mapper, key):
    mapper.press(key)
    mapper.release(key)
    return mapper.take_controls(0, 0).pressed


def test_a_stored_file_gains_the_ping_on_both_devices_and_an_offer_takes_the_button_only_while_it_lasts(tmp_path):
    mapper, device = mapper_with(tmp_path, STORED), Device().report()
    pads = Gamepads(mapper)
    assert pressed_by(mapper, "h") == {Control.PING}
    for offer, pressed, orders in (([], {Control.PING}, []), (["a", "b", "c"], set(), [Choose("b")])):
        mapper.panels.picker.follow(Inventory(offer=offer))
        pads.read([device.report()])
        pads.read([device.report("dpad_up")])
        controls = mapper.take_controls(0, 0)
        assert (controls.pressed, controls.orders) == (pressed, orders)
    assert pressed_by(mapper, "h") == {Control.PING}


@pytest.mark.parametrize(
    ("old", "key", "other"), [('reload = ["r"]', "h", "dpad_up"), ('reload = ["face_x"]', "dpad_up", "h")]
)
def test_a_stored_use_of_its_key_comes_first(tmp_path, old, key, other):
    assert old in STORED
    mapper = mapper_with(tmp_path, STORED.replace(old, f'reload = ["{key}"]'))
    assert [pressed_by(mapper, each) for each in (key, other, "mouse4")] == [
        {Control.RELOAD},
        {Control.PING},
        {Control.JUMP},
    ]


def test_it_can_be_moved_to_a_key_that_is_in_use():
    keys = rebound(load_bindings().keys, "ping", 0, "mouse2")
    assert (keys["ping"], keys["cable"]) == (["mouse2", "mouse4"], ["f", "h"])
