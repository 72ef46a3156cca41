"""Players who walk away."""

import pytest

from game.client.prediction.controls import Controls
from game.protocol.access import Access
from game.protocol.messages import Welcome
from game.protocol.party import ChatSend, IdleWarning, Spectate
from game.server.players.idling import MOVED, REMOVED
from tests.support.callers import Party


@pytest.mark.usefixtures("one_planet")
def test_an_idler_is_warned_frees_the_seat_and_comes_back_to_their_score():
    match = Party(idle_seconds=4, max_players=1)
    idler = match.call("Idler")
    match.world.scores[idler.slot].score = 70
    match.run_until(lambda: idler.all(IdleWarning), 3.0)
    idler.send(ChatSend("I am here"), wait=1.0)
    assert idler.all(IdleWarning) == [IdleWarning(2), IdleWarning(None)]
    match.command("pause")
    match.run(5.0)
    match.command("resume")
    assert match.server.seats.humans
    match.run(4.0)
    assert (idler.all(Welcome)[-1].spectator, ("", MOVED) in idler.lines) == (True, True)
    newcomer = match.call("Newcomer")
    assert newcomer.farewell is None
    newcomer.leave()
    idler.send(Spectate(False), wait=0.5)
    assert [seat.tally.score for seat in match.server.seats.humans.values()] == [70]


@pytest.mark.usefixtures("one_planet")
@pytest.mark.parametrize("rule", [{"spectating": False}, {"spectator_password": "secret"}])
def test_idling_is_no_way_to_watch_where_that_is_not_allowed(rule):
    match = Party(idle_seconds=1, **rule)
    idler = match.call("Idler")
    match.run(1.5)
    assert (idler.farewell, [welcome.spectator for welcome in idler.all(Welcome)]) == (REMOVED, [False])


@pytest.mark.usefixtures("one_planet")
@pytest.mark.parametrize("password", ["", "old"])
def test_a_password_that_was_set_meanwhile_keeps_no_idler_from_watching_or_from_coming_back(password):
    match = Party(idle_seconds=2, password=password)
    idler, onlooker = match.call("Idler", password=password), match.call("Onlooker", password=password, spectate=True)
    match.command("set password new")
    match.run(2.0)
    assert (idler.farewell, idler.last(Welcome).spectator, idler.last(Welcome).switching) == (None, True, Access.OPEN)
    for caller in (idler, onlooker):
        caller.send(Spectate(False))
    assert [seat.name for seat in match.server.seats.humans.values()] == ["Idler"]


def test_looking_about_is_not_idling_and_the_warning_is_on_screen():
    match = Party(idle_seconds=6)
    player = match.join(fps=15.0, settle=0.0)
    player.script = lambda _: Controls(turn_right=0.002)
    match.run(7.0)
    assert (player.client.play is not None, player.frame.notice) == (True, "")
    player.script = None
    match.run_until(lambda: player.frame.notice.startswith("Still there?"), 5.0)
    match.run_until(lambda: player.client.spectating, 4.0)
