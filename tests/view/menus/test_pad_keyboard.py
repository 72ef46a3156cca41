"""Typing with nothing but a gamepad."""

import string

import pytest

from game.client.app.destinations import Joining
from game.view.input.ui_events import UiEvent
from game.view.menus.pad_keyboard import PadKeyboard
from tests.view.menus.rig import Rig


@pytest.fixture
def rig(context, tmp_path):
    return Rig(context, tmp_path)


def test_every_character_of_a_password_can_be_reached():
    keyboard, typed = PadKeyboard(), set()
    for _page in range(2):
        for _row in range(5):
            for _column in range(11):
                if len(keyboard.selected) == 1 or keyboard.selected == "Space":
                    typed |= {keyboard.translate(UiEvent(key)).text for key in ("face_a", "lshoulder", "face_a")}
                keyboard.translate(UiEvent("dpad_right"))
            keyboard.translate(UiEvent("stick_down"))
        keyboard.translate(UiEvent("rshoulder"))
    assert typed >= {*string.ascii_letters, *string.digits, *string.punctuation, " "}


def test_an_address_and_a_password_are_typed_and_the_password_stays_hidden(rig):
    rig.click("Join")
    rig.menus.page.focus = "Address"
    rig.pad("face_a", "face_a", "dpad_up", "face_a", "face_a", "face_x")
    assert "Address: q1" in rig.said
    assert all(min(place) >= 0 and max(place) <= 1 for place in rig.said.values())
    rig.pad("face_b", "dpad_down", "face_a", "lshoulder", "face_a", "face_a")
    assert "Password: ••" in rig.said
    rig.pad("start")
    assert rig.app.destination == Joining("q1", "Qq")


def test_a_name_is_typed_without_turning_the_tabs_and_a_real_key_takes_over(rig):
    rig.click("Settings")
    rig.pad("dpad_down", "face_a", "lshoulder", "face_a", "rshoulder", "face_a")
    rig.type("z")
    assert (rig.settings.current.name, rig.menus.gui.keyboard) == ("Q=z", None)
    rig.settings.change(pad_keyboard=False)
    rig.pad("face_a")
    assert rig.menus.gui.keyboard is None


def test_the_menu_opens_the_chat_for_a_pad(rig):
    rig.land(Joining("hatter"))
    rig.pad("start", "dpad_down", "face_a", "face_a", "dpad_up", "dpad_up", "dpad_left", "dpad_left", "face_a")
    assert "Team: q" in rig.said
    rig.pad("start")
    (sent,) = rig.app.chat.take_outgoing()
    assert (sent.text, sent.team, rig.mapper.steering) == ("q", True, True)
