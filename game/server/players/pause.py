"""Pausing the game."""

from game.protocol.expedition import Pause
from game.server.players.clients import RemoteClients


class PauseState:
    """A host's pause lasts until the host ends it or leaves. A lone player's ends when anyone comes or goes."""

    def __init__(self, clients: RemoteClients) -> None:
        self.on = self.by_host = False
        self._clients, self._by_menu = clients, False

    def set_by_host(self, paused: bool) -> None:
        self.by_host = paused
        self._apply()

    def set_by_menu(self, paused: bool) -> None:
        self._by_menu = paused
        self._apply()

    def _apply(self) -> None:
        if self.on != (self.by_host or self._by_menu):
            self.on = not self.on
            self._clients.broadcast(Pause(self.on))
