"""Sends each ping to the human players of its team, and to nobody else: not to spectators, and not to a recording."""

from collections import defaultdict
from collections.abc import Iterable

from game.core.vec import Vec3
from game.protocol.messages import encode
from game.protocol.pings import PingRequest, PingState, TeamPings
from game.server.players.seats import Seat
from game.sim.pings.rules import place_ping, withdraw_ping
from game.sim.pings.state import Ping
from game.sim.world import World
from game.tuning.npcs.elites import Suit

_SEND_TICKS = 4  # a team's changes share one message, so a crowd that pings costs each client 15 a second at most


class PingRelay:
    def __init__(self, world: World) -> None:
        self._world, self._humans = world, list[Seat]()

    def enter(self, seat: Seat) -> None:
        """A late joiner is sent the pings that are up."""
        if seat.connection:
            self._humans.append(seat)
            self._send(self._world.pings.live.values(), [seat])

    def leave(self, seat: Seat) -> None:
        self._humans = [human for human in self._humans if human is not seat]
        withdraw_ping(self._world, seat.slot)

    def request(self, seat: Seat, request: PingRequest) -> None:
        place_ping(self._world, seat.slot, request.kind, Vec3(*request.place), request.target, request.number)

    def publish(self) -> None:
        changed = self._world.pings.changed
        if changed and self._world.tick % _SEND_TICKS == 0:
            self._send(changed.values(), self._humans)
            changed.clear()

    def _send(self, pings: Iterable[Ping], seats: list[Seat]) -> None:
        by_team = defaultdict[int, list[PingState]](list)
        for ping in pings:
            by_team[ping.team].append(_state_of(ping))
        messages = {team: encode(TeamPings(states)) for team, states in by_team.items()}
        for seat in seats:
            if seat.connection and seat.team in messages:
                seat.connection.send_message(messages[seat.team])


def _state_of(ping: Ping) -> PingState:
    basics, target = (
        (ping.pinger, ping.number, ping.kind, (ping.place.x, ping.place.y, ping.place.z), ping.ends),
        ping.target,
    )
    slot, archetype, suit = (target.slot, target.archetype, Suit(target.suit)) if target else (None, 0, Suit.NONE)
    return PingState(*basics, slot, archetype, suit, ping.in_sight, list(ping.answers.items()))
