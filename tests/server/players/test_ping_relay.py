"""Who is sent a ping."""

import math

import pytest

from game.protocol.pings import PingRequest, TeamPings
from game.server.players.door import UNREADABLE
from game.sim.pings.state import PingKind
from game.sim.rules.teams import Sides
from tests.support.callers import Party

pytestmark = pytest.mark.usefixtures("one_planet")


def heard(caller):
    return [ping for message in caller.all(TeamPings) for ping in message.changed]


def request(match, number=0):
    return PingRequest(number, PingKind.PLACE, tuple(match.world.planet.zones[0].position.tolist()))


def test_a_ping_goes_to_its_team_and_its_late_joiners_and_ends_when_its_pinger_leaves():
    match = Party(mode=Sides.TEAMS)
    alice, rival, mate, _ = (match.call(name) for name in "ABCD")
    spectator = match.call("Watcher", spectate=True)
    assert alice.character.team == mate.character.team != rival.character.team
    spectator.send(request(match))
    alice.send(request(match, 7), wait=0.3)
    late = match.call("Late")
    match.run(0.2)
    assert late.character.team == alice.character.team
    told = [[(ping.pinger, ping.number) for ping in heard(caller)] for caller in (alice, mate, late, rival, spectator)]
    assert told == [[(alice.slot, 7)]] * 3 + [[], []]
    assert heard(mate)[-1].ends > match.world.tick
    alice.leave()
    match.run(0.3)
    assert heard(mate)[-1].ends <= match.world.tick


def test_a_mate_is_spared_a_flood_and_nonsense_ends_the_connection():
    match = Party(mode=Sides.CO_OPERATIVE)
    alice, mate = match.call("Alice"), match.call("Mate")
    for number in range(20):
        alice.send(request(match, number), wait=0.07)
    assert [ping.number for ping in heard(mate)] == [0, 1, 2]
    alice.send(PingRequest(0, PingKind.PLACE, (math.nan, 0.0, 90.0)), wait=0.3)
    assert (alice.farewell, mate.farewell) == (UNREADABLE, None)
