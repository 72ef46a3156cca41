"""The lobby before an expedition: who is ready, and when the ship leaves."""

import math

from game.planet.planet import PlanetSpec
from game.protocol.lobby import Lobby, LobbyPhase
from game.server.lobby.times import LobbyTimes
from game.server.players.clients import RemoteClient, RemoteClients
from game.sim.limits import TICK, ticks

SILENT_SECONDS = 2.0  # after which nobody waits for a client


class LobbyRoom:
    def __init__(self, destination: PlanetSpec, clients: RemoteClients, times: LobbyTimes) -> None:
        self.destination = destination
        self.is_started = False  # by the host, so that nothing stops the countdown
        self.is_called = False  # by the host, who then also ends it, or scripts and bots would leave at once
        self._clients, self._times = clients, times
        self._ready: set[RemoteClient] = set()
        self._players: list[RemoteClient] = []  # in the last tick
        self._phase = LobbyPhase.OPEN
        self._any_ready_for = self._half_ready_for = 0  # ticks
        self._countdown = 0

    @property
    def is_counting_down(self) -> bool:
        return self._phase is LobbyPhase.COUNTDOWN

    @property
    def _patience(self) -> int | None:
        """The ticks that are left to those who are not ready, or None while nobody is waiting for them."""
        waits = (self._any_ready_for, self._times.longest_seconds), (self._half_ready_for, self._times.patience_seconds)
        return min((ticks(limit) - waited for waited, limit in waits if waited), default=None)

    def set_ready(self, client: RemoteClient, ready: bool) -> None:
        (self._ready.add if ready else self._ready.discard)(client)

    def advance(self, now: float, waits_for_host: bool) -> bool:
        """Call it once a tick. Returns True when the ship leaves."""
        players, waits_for_host = [client for client in self._clients if client.seat], waits_for_host or self.is_called
        has_grown, self._players = len(players) > len(self._players), players
        self._ready = {client for client in players if client.unattended or client in self._ready}
        has_any = bool(self._ready) and not waits_for_host
        self._any_ready_for = (self._any_ready_for + 1) * has_any
        self._half_ready_for = (self._half_ready_for + 1) * (
            has_any and 2 * len(self._ready) >= len(self._answering(now))
        )
        is_certain = self.is_started or (self._patience is not None and self._patience <= 0)
        if not is_certain and (waits_for_host or not self._is_everyone_ready(now)):
            self._phase = LobbyPhase.HELD if waits_for_host else LobbyPhase.OPEN
            return False
        # Scripts that start together do not arrive together, so each arrival gives the next one time.
        if not self.is_counting_down or (has_grown and not is_certain):
            self._phase, self._countdown = LobbyPhase.COUNTDOWN, ticks(self._times.countdown_seconds)
        self._countdown -= 1
        if self._countdown < 0:
            self._phase = LobbyPhase.LAUNCHED
        return self._phase is LobbyPhase.LAUNCHED

    def message(self) -> Lobby:
        seconds = None
        if self.is_counting_down:
            seconds = math.ceil(self._countdown * TICK)
        elif self._phase is LobbyPhase.OPEN and self._patience is not None:
            seconds = math.ceil(self._patience * TICK + self._times.countdown_seconds)
        seats = [client.seat for client in self._clients if client.seat]
        return Lobby(
            self.destination,
            self._phase,
            seconds,
            ready=[client.seat.slot for client in self._clients if client.seat and client in self._ready],
            choosers=[seat.slot for seat in seats if seat.chosen_team and not seat.is_placed],
            placed=[seat.slot for seat in seats if seat.is_placed],
        )

    def _answering(self, now: float) -> list[RemoteClient]:
        return [each for each in self._players if each in self._ready or each.connection.silence(now) < SILENT_SECONDS]

    def _is_everyone_ready(self, now: float) -> bool:
        """With no players the bots go on alone, unless the host is here to watch and has yet to say so."""
        if not self._players:
            return not any(client.host and not client.unattended for client in self._clients)
        return bool(self._ready) and len(self._ready) == len(self._answering(now))
