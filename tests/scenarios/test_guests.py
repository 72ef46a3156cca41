"""What a player is told by a real server: refusals, silence, chat, and a host's commands."""

from game.client.frame import Status
from tests.support.stepper import Match, Nobody


def test_a_lost_server_gives_a_warning_in_2_seconds_and_the_reason_by_15():
    match = Match(controller=Nobody(), practice=True)
    player = match.join(fps=20.0)
    match.paused = {match.server}
    match.run(1.8)
    assert player.frame.notice == ""
    match.run(0.3)
    assert (player.frame.status, player.frame.notice) == (Status.PLAYING, "The server is not answering")
    match.run(13.0)
    assert (player.frame.status, player.client.failed) == (Status.ENDED, True)
    assert "nothing got through for 15 seconds" in player.frame.notice
