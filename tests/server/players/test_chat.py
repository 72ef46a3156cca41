"""Chat, and the limits on what one client can make the server do."""

import json
import logging
import sqlite3
from contextlib import closing
from functools import partial

import pytest
from rich.text import Text

from game.protocol.expedition import Equip, Vote
from game.protocol.party import ChatMessage, ChatSend, SpectateTarget
from game.protocol.travel import Intermission
from game.server.admin.dashboard import render
from game.server.admin.status import status_of
from game.server.app.async_writer import AsyncWriter
from game.server.expedition.results import store_results
from game.server.expedition.saves import SavesOnDisk
from game.server.players.message_handler import FLOODING
from game.server.server import ServerServices
from game.sim.rules.teams import Sides
from tests.support.callers import Party

pytestmark = pytest.mark.usefixtures("one_planet")

NAMES = [
    ("\u00a0", "Player"),
    ("abc\u202edef", "abcdef"),
    ("Bob\n12:00:00 Eve left", "Bob 12:00:00 Eve left"),
    ("[red]x[/] %s :smile:", "[red]x[/] %s :smile:"),
    ("\x1b[2J\x9b\x07wipe", "[2Jwipe"),
    ("'); DROP TABLE players;", "'); DROP TABLE players;"),
    ("Zoe\u0308", "Zoë"),
    ("李雷", "李雷"),
    ("x" * 300, "x" * 24),
    ("Alice", "Alice"),
    ("Alice", "Alice 2"),
]


def test_hostile_names_stay_text_everywhere_and_have_saves_of_their_own(tmp_path, caplog):
    caplog.set_level(logging.INFO, "wonderfall")
    expected = [clean for _, clean in NAMES]
    with closing(SavesOnDisk(tmp_path / "saves.sqlite3")) as saves, closing(AsyncWriter()) as async_writer:
        match = Party(
            saves=saves, services=ServerServices(store_results=partial(store_results, tmp_path, async_writer))
        )
        callers = [match.call(name) for name, _ in NAMES]
        for number, (caller, (name, _)) in enumerate(zip(callers, NAMES, strict=True)):
            inventories = match.world.expedition.inventories
            inventories[caller.slot] = inventories[caller.slot].banked(number + 1)
            caller.send(ChatSend(f"I am {name}"), wait=0.05)
        status = status_of(match.server.roster, "")
        match.command("next planet")

    assert [row.name for row in callers[0].standings.values()] == expected
    assert [name for name, _ in callers[0].lines if name] == expected
    assert all(line.isprintable() for line in [*caplog.messages, *status.lines()])
    assert [line for line in caplog.messages if line.endswith(" joined")] == [f"{name} joined" for name in expected]
    screen = [Text.from_ansi(row).plain for row in render([], status, caplog.messages, 120, 60, 30)]
    for number, name in enumerate(expected, start=1):
        assert any(row.startswith(f"#{number} ") and f" {name} " in row for row in screen), screen
        assert any(row.startswith(f"<{name}> I am") for row in screen)
    (results,) = tmp_path.glob("*.json")
    assert [player["name"] for player in json.loads(results.read_bytes())["players"]] == expected
    with closing(sqlite3.connect(tmp_path / "saves.sqlite3")) as database:
        rows = database.execute("SELECT name, savings FROM players").fetchall()
    assert {name: json.loads(savings)["crystals"] for name, savings in rows} == {
        name: number for number, name in enumerate(expected, start=1)
    }


def test_team_chat_stays_in_the_team_and_spectators_are_one():
    match = Party(mode=Sides.TEAMS)
    ann, bea, cat = (match.call(name) for name in ("Ann", "Bea", "Cat"))
    dot, eve = (match.call(name, spectate=True) for name in ("Dot", "Eve"))
    ann.send(ChatSend("to all " + "x" * 300), ChatSend("to mine", team=True), ChatSend(" \u202e "))
    dot.send(ChatSend("from the stands", team=True))
    to_all = ChatMessage("Ann", ann.slot, "to all " + "x" * 193)
    to_mine, from_stands = (
        ChatMessage("Ann", ann.slot, "to mine", True),
        ChatMessage("Dot", None, "from the stands", True),
    )
    assert [[said for said in each.all(ChatMessage) if said.name] for each in (ann, bea, cat, dot, eve)] == [
        [to_all, to_mine], [to_all], [to_all, to_mine], [to_all, from_stands], [to_all, from_stands],
    ]  # fmt: skip


def test_a_flood_of_chat_is_held_back_and_others_are_still_heard():
    match = Party()
    ann, bea = match.call("Ann"), match.call("Bea")
    for _ in range(20):
        ann.send(*[ChatSend("spam")] * 5, wait=0.1)
    bea.send(ChatSend("hello"))
    assert 5 <= bea.lines.count(("Ann", "spam")) <= 7
    assert ("Bea", "hello") in bea.lines
    assert any("too fast" in text for _, text in ann.lines)


@pytest.mark.parametrize("message", [ChatSend("x"), Equip([]), SpectateTarget(None, (0, 0, 0))])
def test_a_flood_of_any_message_ends_that_connection_alone(message):
    match = Party()
    ann, bea = match.call("Ann"), match.call("Bea")
    ann.send(*[message] * 2000, wait=0.5)
    assert (ann.farewell, bea.farewell, len(match.server.seats)) == (FLOODING, None, 1)


def test_a_restless_voter_does_not_fill_the_others_backlogs():
    match = Party(round_seconds=0.5)
    ann, bea = match.call("Ann"), match.call("Bea")
    match.run_until(lambda: bea.all(Intermission), 15.0)
    for number in range(60):
        ann.send(Vote(number % 2), wait=1 / 30)
    match.run(0.3)
    assert len(bea.all(Intermission)) <= 12
    assert bea.all(Intermission)[-1].votes == [(ann.slot, 1)]


def test_team_chat_is_not_logged(caplog):
    caplog.set_level(logging.INFO, "wonderfall")
    ann = Party(mode=Sides.TEAMS).call("Ann")
    ann.send(ChatSend("Good luck"), ChatSend("Go left", team=True))
    assert ann.lines[-2:] == [("Ann", "Good luck"), ("Ann", "Go left")]
    assert ("Good luck" in caplog.text, "Go left" in caplog.text) == (True, False)
