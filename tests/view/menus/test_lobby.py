"""The lobby's screen, worked as a player and as a host would."""

import pytest
from msgspec.structs import replace

from game.client.app.destinations import Joining
from game.client.chat import PAUSED
from game.protocol.expedition import Done, SaveStatus
from game.protocol.lobby import ChooseSide, Evening, LobbyPhase, Standing
from game.protocol.party import AdminCommand, ChatMessage, ChatSend
from game.server.lobby.rulebook import KEYS
from game.view.menus.lobby.rules import _columns
from tests.view.menus.rig import Rig, rulebook


@pytest.fixture
def rig(context, tmp_path):
    return Rig(context, tmp_path)


def change(rig, **changes):
    rig.lobby = rig.lobby._replace(lobby=replace(rig.lobby.lobby, **changes))
    rig.run()


def test_one_press_is_ready_and_the_screen_says_what_the_ship_waits_for(rig):
    rig.muster(Joining("hatter"), ["Alice", "Bea"])
    assert "Start now" not in rig.said
    rig.pad("face_a")
    change(rig, ready=[0], seconds=20)
    assert "Waiting for Bea, for 20 s at most" in rig.words
    change(rig, ready=[0, 1], phase=LobbyPhase.COUNTDOWN, seconds=3)
    assert {"The ship leaves in", "3"} <= set(rig.said)
    rig.keys("enter")
    assert rig.orders == [Done(True), Done(False)]


def test_a_player_chooses_a_side_and_gives_it_up_unless_the_host_has_set_it(rig):
    rig.muster(Joining("hatter"), ["Alice", "Bea"], teams=2)
    rig.press("side 2")
    change(rig, choosers=[0])
    rig.press("side 1")
    change(rig, choosers=[], placed=[0])
    rig.press("side 2")
    assert (rig.orders, "The host has set your side." in rig.said) == ([ChooseSide(2), ChooseSide(0)], True)


@pytest.mark.parametrize("teams", [0, 4])
def test_all_of_128_people_can_be_found(rig, teams):
    names, seen = [f"P{number}" for number in range(128)], set()
    rig.muster(Joining("hatter"), names, teams)
    for _ in range(4):
        seen |= set(rig.said)
        rig.press("next page")
    assert seen >= set(names)


def test_the_chat_stays_on_screen_and_a_pause_has_it_too(rig):
    rig.muster(Joining("hatter"), ["Alice", "Bea"])
    rig.app.chat.read(ChatMessage("", None, "Tea time"), rig.now)
    rig.lobby, rig.app.chat.paused = rig.lobby._replace(lobby=None), True
    rig.run(60.0)
    assert ({"Tea time", "Bea", PAUSED} <= set(rig.said), "Ready" in rig.said) == (True, False)
    rig.click("Chat")
    rig.type("hi")
    rig.keys("enter")
    assert rig.app.chat.take_outgoing() == [ChatSend("hi")]


def test_the_hosts_changes_become_commands_and_a_guests_presses_do_nothing(rig):
    rig.muster(Joining("hatter"), ["Alice", "Ann 2"], teams=2)
    chat = rig.app.chat
    rig.click("Rules", "Mode")
    rig.run(1.0)
    assert chat.take_outgoing() == []
    chat.is_host = True
    rig.run()
    rig.point("Difficulty")
    rig.keys("arrow_right", "arrow_right")  # past Hard, which is never sent
    rig.run(1.0)
    rig.press("Password")
    rig.type('a "b"')
    rig.keys("enter")
    rig.click("Crew", "Ann 2", "Rules")
    rig.press("Planets", across=0.9)
    rig.click("Start now")
    lines = "set difficulty easy", r'set password "a \"b\""', "team Ann 2 Spades", "set planets 4", "start"
    assert chat.take_outgoing() == [*map(AdminCommand, lines)]


@pytest.mark.parametrize("safety", [SaveStatus.SAVED, SaveStatus.PARTY])
def test_the_last_intermission_leads_to_the_evening_and_sells_nothing_that_the_party_rule_would_take(rig, safety):
    expedition = rig.land(Joining("hatter"))
    expedition.inventory_update = replace(expedition.inventory_update, safety=safety)
    rig.app.chat.slot, rig.app.chat.evening = 0, Evening(2, 6, [Standing("Gone", False, 2), Standing("Alice", score=7)])
    rig.finish_planet(last=True)
    rig.keys("enter")
    assert ("Gone" in rig.said, "You are number 2." in rig.words) == (True, True)
    assert ("Shop" in rig.said) == (safety is SaveStatus.SAVED)


def test_the_server_takes_every_value_that_the_menu_offers():
    book = rulebook()
    for row in (row for column in _columns() for row in column):
        assert row.key in KEYS
        for value in row.values:
            book.change(row.key, value, 0)
            assert book.rule(row.key, None).value == value
