"""Sends everyone the newest message of each kind, once, and a newcomer all of them."""

from game.protocol.lobby import Posting
from game.server.players.clients import RemoteClient, RemoteClients


class Noticeboard:
    def __init__(self, clients: RemoteClients) -> None:
        self._clients = clients
        self._posted: dict[type, Posting] = {}

    def post(self, message: Posting) -> None:
        if self._posted.get(type(message)) != message:
            self._posted[type(message)] = message
            self._clients.broadcast(message)

    def take_down(self, kind: type) -> None:
        self._posted.pop(kind, None)

    def introduce(self, newcomer: RemoteClient) -> None:
        for message in self._posted.values():
            newcomer.send(message)
