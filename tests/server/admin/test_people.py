"""Muting, moving to the spectators, and bans for a time."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from game.protocol.access import Refusal
from game.protocol.messages import Welcome
from game.protocol.party import ChatSend, Spectate
from game.protocol.pings import PingRequest, TeamPings
from game.server.app.async_writer import AsyncWriter
from game.server.players.bans import Bans, bans_on_disk
from game.server.players.chat import MUTED
from game.server.server import ServerServices
from game.sim.pings.state import PingKind
from game.sim.rules.teams import Sides
from tests.support.callers import Party

pytestmark = pytest.mark.usefixtures("one_planet")

RELEASED_BANS = Path(__file__).parents[2] / "releases" / "0.1.0" / "bans.json"


def test_a_mute_stops_chat_and_pings_and_survives_rejoining_under_another_name():
    match = Party(mode=Sides.CO_OPERATIVE)
    pest, mate = match.call("Pest"), match.call("Mate")

    def is_heard(speaker):
        lines, pings = len(mate.lines), len(mate.all(TeamPings))
        place = tuple(speaker.character.position.tolist())
        speaker.send(ChatSend("Boo"), ChatSend("Boo", team=True), PingRequest(1, PingKind(0), place), wait=0.4)
        return len(mate.lines) - lines, len(mate.all(TeamPings)) - pings

    assert match.command("mute pest") == ["Muted: Pest"]
    assert (is_heard(pest), ("", MUTED) in pest.lines) == ((0, 0), True)
    pest.leave()
    angel = match.call("Angel", pest.identity)
    assert is_heard(angel) == (0, 0)
    assert match.command("bans")[-1] == "Muted: Angel"
    assert match.command("unmute Angel") == ["Unmuted: Angel"]
    assert is_heard(angel) == (2, 1)


def test_the_host_moves_a_player_to_the_spectators_and_their_score_is_kept():
    match = Party(bots=2)
    alice = match.call("Alice")
    match.world.scores[alice.slot].score = 70
    assert match.command("spectate 1") == ["No person here is called `1`. For Alice, write `#1`."]
    match.command("spectate #1")
    assert (alice.all(Welcome)[-1].spectator, len(match.server.seats.bots)) == (True, 2)
    assert match.command("spectate Alice") == ["Alice is watching already."]
    alice.send(Spectate(False), wait=0.5)
    assert [seat.tally.score for seat in match.server.seats.humans.values()] == [70]


def test_a_ban_for_a_time_says_how_long_and_then_runs_out():
    calendar = [1e9]
    match = Party(services=ServerServices(bans=Bans(clock=lambda: calendar[0])))
    first, second = match.call("Ann"), match.call("Ann")
    assert "Write `ban Ann 10m`" in match.command("ban Ann 10")[0]
    assert match.command("ban Zed 10m") == ["No person here is called `Zed`. See `status`."]
    assert match.command("ban ann 2 for 10 minutes") == ["Banned: Ann 2, for 10 minutes"]
    assert (first.farewell, second.farewell) == (None, f"{Refusal.BANNED.value} That ends in 10 minutes.")
    calendar[0] += 570
    assert match.call("Bea", second.identity).farewell.endswith("That ends in 30 seconds.")
    calendar[0] += 31
    assert (match.call("Bea", second.identity).farewell, match.command("bans")) == (None, ["Nobody is banned."])


def test_the_bans_of_format_1_last_for_good_beside_a_new_one_that_ends(tmp_path):
    path = shutil.copy(RELEASED_BANS, tmp_path / "bans.json")
    with closing(AsyncWriter()) as writer:
        bans = bans_on_disk(path, writer)
        released, timed = bans.all, bans.add_address("192.0.2.99", 3600)
    with closing(AsyncWriter()) as writer:
        assert bans_on_disk(path, writer).all == [*released, timed]
    assert [ban.until for ban in released] == [None] * len(json.loads(RELEASED_BANS.read_bytes())["bans"])
    assert json.loads(path.read_bytes())["version"] == 2
