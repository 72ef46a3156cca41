"""What a player is told by a real server, or by its silence."""

from game.client.frame import FrameStatus
from game.server.ai_interface import NullAi
from netcode.security.identity import Identity
from tests.support.stepper import Match


def test_a_lost_server_gives_a_warning_in_2_seconds_and_the_reason_by_15():
    match = Match(controller=NullAi(), practice=True)
    player = match.join(fps=20.0)
    match.paused = {match.server}
    match.run(1.8)
    assert player.frame.notice == ""
    match.run(0.3)
    assert (player.frame.status, player.frame.notice) == (FrameStatus.PLAYING, "The server is not answering")
    match.run(13.0)
    assert (player.frame.status, player.client.failed) == (FrameStatus.ENDED, True)
    assert "nothing got through for 15 seconds" in player.frame.notice


def test_during_a_hosts_pause_chat_goes_on_and_a_kicked_player_leaves_the_list():
    key = Identity.generate()
    match = Match(controller=NullAi(), host_key=key.public)
    host, guest = match.join("Ann", identity=key, settle=0.0), match.join("Bea", settle=0.5)
    host.client.chat.say("/pause", False, match.now)
    match.run(0.2)
    guest.client.chat.say("Why\u202e stop?", False, match.now)
    match.run(0.2)
    heard = host.client.chat.lines[-1]
    assert (guest.client.chat.paused, heard.name, heard.text) == (True, "Bea", "Why stop?")
    assert len(host.scene.players) == 2
    host.client.chat.say("/kick Bea", False, match.now)
    match.run(0.5)
    assert guest.frame.notice == "The host has removed you from the game."
    assert [player.name for player in host.scene.players.values()] == ["Ann"]
