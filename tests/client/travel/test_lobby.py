"""What a client shows in the lobby, in a pause that it has joined, and while others load."""

from itertools import groupby

import pytest

from game.client.chat import ChatState
from game.client.frame import FrameStatus
from game.client.travel.lobby import waiting_notice
from game.protocol.expedition import Done
from game.protocol.lobby import Awaited
from game.protocol.messages import Player
from game.protocol.party import AdminCommand
from game.server.ai_interface import NullAi
from tests.client.travel.test_voyage import FPS, RULES, filmed, same_ground  # noqa: F401
from tests.server.lobby.parties import TIMES
from tests.support.callers import Party, one_planet  # noqa: F401

LOBBY, FLYING, PLAYING = FrameStatus.LOBBY, FrameStatus.FLYING, FrameStatus.PLAYING


def test_the_ship_flies_from_the_lobby_and_waits_over_the_planet_for_whoever_is_loading():
    match = Party(controller=NullAi(), rules=RULES, has_lobby=True, lobby_times=TIMES, bots=3)
    ann = match.knock("Ann", fps=FPS)
    match.run(0.2)
    slow = match.board("Slow", unattended=True)
    slow.loads = False
    match.run_until(lambda: ann.frame.lobby and len(ann.frame.flight.crew) == 2, 1.0)
    assert [member.name for member in ann.frame.flight.crew if member.is_own] == ["Ann"]
    frames = filmed(ann)
    ann.controls.orders.append(Done())
    match.run(5.0)
    assert len(ann.frame.flight.crew) == 3
    assert ann.frame.notice.startswith("Waiting for Slow to load the planet, for 2")
    slow.leave()
    match.run_until(lambda: ann.scene, 1.0)
    assert [status for status, _ in groupby(frame.status for frame in frames)] == [LOBBY, FLYING, PLAYING]
    assert ann.scene.hud.round_seconds == pytest.approx(ann.scene.tuning.match.round_seconds, abs=0.5)

    played = ann.scene.planet
    match.command("lobby")
    assert (ann.frame.status, ann.scene) == (LOBBY, None)
    match.command("start")
    match.run_until(lambda: ann.scene, 5.0)
    assert ann.scene.planet is not played


@pytest.mark.parametrize("spectate", [False, True])
def test_someone_who_joins_a_pause_sees_the_players_and_the_chat(spectate):
    match = Party(controller=NullAi(), bots=3)
    ann = match.call("Ann")
    match.command("pause")
    late = match.knock("Late", fps=FPS, spectate=spectate)
    match.run(1.0)
    late.client.chat.say("Hello", False, match.now)
    match.command("say Welcome")
    assert (late.frame.status, late.frame.lobby.lobby, ("Late", "Hello") in ann.lines) == (LOBBY, None, True)
    assert "Ann" in [player.name for player in late.frame.lobby.players.values()]
    assert "Welcome" in [line.text for line in late.client.chat.lines]
    match.command("resume")
    match.run_until(lambda: late.scene, 1.0)


def test_the_notice_names_a_few_and_never_the_reader():
    players = {slot: Player(slot, name, 1, False, 0, 0, 0, 0, 0) for slot, name in enumerate("ABCDEF")}
    notices = [waiting_notice(Awaited(list(range(count)), 9), players, own=0) for count in (1, 2, 4, 6)]
    assert [notice.removeprefix("Waiting for ").partition(" to load")[0] for notice in notices] == [
        "", "B", "B, C and D", "B, C and 3 more",
    ]  # fmt: skip


def test_a_host_who_forgets_the_slash_does_not_tell_everyone_the_password():
    chat = ChatState()
    chat.is_host = True
    for line in "set password a  b", "/set password a  b", "Set spectator-password c":
        chat.say(line, False, 0.0)
    assert chat.take_outgoing() == [*[AdminCommand("set password a  b")] * 2, AdminCommand("Set spectator-password c")]
