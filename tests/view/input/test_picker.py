"""Answering an offer in play, by keyboard and by gamepad."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from game.protocol.expedition import Choose, Decline, Rest
from game.sim.expedition.inventory import Inventory
from game.view.input.bindings import load_bindings
from game.view.input.mapper import InputMapper
from game.view.window import open_settings
from tests.support.folders import copy_folder

BUILD = ["dash", "magnet", "parasol", "skewer"]
FULL = Inventory(tiers=dict.fromkeys(BUILD, 1), equipped=BUILD, offer=["magnet", "homing", "crackers"], slots=4)
DEVICES = pytest.mark.parametrize("keys", [("z", "x", "b", "n"), ("dpad_left", "dpad_up", "dpad_right", "dpad_down")])


@pytest.fixture
def mapper(tmp_path):
    """With the release's stored settings, which know no key for declining."""
    stored = copy_folder(Path(__file__).parents[2] / "releases" / "0.1.0", tmp_path) / "settings.toml"
    mapper = InputMapper(load_bindings().chosen(open_settings(stored).current))
    mapper.playing = True
    mapper.panels.picker.follow(FULL)
    return mapper


def orders(mapper, *keys):
    for key in keys:
        mapper.press(key)
        mapper.release(key)
    return mapper.take_controls(0, 0).orders


@DEVICES
def test_a_card_is_taken_or_declined_and_nothing_is_given_up_until_it_is_pointed_at(mapper, keys):
    left, middle, right, decline = keys
    assert orders(mapper, left) == [Choose("magnet")]
    assert orders(mapper, middle, middle, middle) == []
    assert orders(mapper, right, right, middle, middle) == [Choose("homing", "magnet")]
    assert orders(mapper, decline) == []
    assert orders(mapper, right, left, middle) == [Choose("crackers", "skewer")]
    mapper.panels.picker.follow(replace(FULL, offer=["ricochet"]))
    assert (orders(mapper, decline), mapper.panels.map) == ([Decline(["ricochet"])], False)


@DEVICES
def test_a_surplus_is_rested_one_by_one_or_as_it_stands(mapper, keys):
    _, middle, right, decline = keys
    mapper.panels.picker.follow(replace(FULL, slots=2))
    assert orders(mapper, middle, right, middle) == [Rest(["dash"])]
    assert orders(mapper, decline) == [Rest(["parasol", "skewer"])]


def test_the_pads_map_button_closes_an_open_map_and_opens_it_once_the_offer_is_gone(mapper):
    mapper.panels.map = True
    assert (orders(mapper, "dpad_down"), mapper.panels.map) == ([], False)
    mapper.panels.picker.follow(replace(FULL, offer=[]))
    assert (orders(mapper, "dpad_down"), mapper.panels.map) == ([], True)
