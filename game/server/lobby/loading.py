"""Holds a new round for the players who are still loading its planet, up to a limit."""

import math

from game.protocol.lobby import Awaited
from game.server.lobby.lobby import SILENT_SECONDS
from game.server.players.clients import RemoteClient, RemoteClients
from game.sim.limits import TICK, ticks
from netcode.transport.connection import TIMEOUT


class LoadingWait:
    def __init__(self, clients: RemoteClients, seconds: float) -> None:
        self._clients, self._seconds = clients, seconds
        self._excused: set[RemoteClient] = set()
        self._ticks = 0  # that are left

    def expect(self, now: float, from_lobby: bool) -> None:
        """Call it as the loading begins, after which a busy client is as silent as one that has crashed.

        Nobody waits for a client that is silent already, or that has never loaded the last planet.
        """
        self._ticks = ticks(self._seconds)
        self._excused = {
            client
            for client in self._clients
            if client.connection.silence(now) >= SILENT_SECONDS or not (client.ready or from_lobby)
        }

    def awaited(self) -> list[RemoteClient]:
        return [client for client in self._clients if client.seat and not (client.ready or client in self._excused)]

    def advance(self) -> bool:
        """Call it once a tick, from the round's announcement on. Returns True when the round may begin."""
        self._ticks -= 1
        return self._ticks < 0 or not self.awaited()

    def give_up(self) -> None:
        self._ticks = 0

    def message(self) -> Awaited:
        return Awaited([client.seat.slot for client in self.awaited() if client.seat], math.ceil(self._ticks * TICK))

    def set_timeouts(self, now: float, all_are_loading: bool, in_lobby: bool) -> None:
        """A client that is loading may be silent for longer than one that plays.

        One that is silent already keeps the time that it had, so a crash is not mistaken for a load that began later.
        """
        for client in self._clients:
            connection = client.connection
            if connection.timeout != math.inf and connection.silence(now) < SILENT_SECONDS:
                connection.timeout = TIMEOUT + self._seconds * (all_are_loading or client.is_loading(in_lobby))
