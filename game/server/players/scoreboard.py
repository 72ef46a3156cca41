"""Replicates the scoreboard and the list of spectators, and logs kills, captures and extractions."""

from game.protocol.messages import Leavers, Player, Standings
from game.protocol.party import Spectators
from game.server.log import log
from game.server.players.clients import RemoteClient, RemoteClients
from game.server.players.seats import Seats
from game.server.round import Round
from game.sim.events import EventKind, holds_any, kinds_of, logged
from game.sim.world import World

_LOG_LINES = {
    EventKind.KILL: "%(actor)s felled %(target)s",
    EventKind.REVIVE: "%(actor)s revived %(target)s",
    EventKind.CAPTURE: "%(actor)s took zone %(zone)s",
    EventKind.BANK: "%(actor)s banked %(cargo)d",
    EventKind.BOARD: "%(actor)s boarded the ship with %(cargo)d",
}
_LOGGED_KINDS = kinds_of(*_LOG_LINES)


class Scoreboard:
    def __init__(self, seats: Seats, clients: RemoteClients) -> None:
        self._seats, self._clients = seats, clients
        self._standings: dict[int, Player] = {}  # as last sent
        self._leavers = Leavers()
        self._spectators = Spectators([])

    def introduce(self, newcomer: RemoteClient) -> None:
        newcomer.send(Standings(list(self._standings.values()), [], self._leavers))
        if self._spectators.names:
            newcomer.send(self._spectators)

    def send_changes(self, round_: Round) -> None:
        """Called a few times a second, which bounds the traffic however fast players come and go."""
        if (spectators := Spectators([client.name for client in self._clients.spectators()])) != self._spectators:
            self._spectators = spectators
            self._clients.broadcast(spectators)
        inventories = round_.world.expedition.inventories if round_.world.expedition else {}
        standings = {
            seat.slot: seat.standing(inventories[seat.slot].in_force() if seat.slot in inventories else {})
            for seat in self._seats
        }
        changed = [player for slot, player in standings.items() if player != self._standings.get(slot)]
        left = [slot for slot in self._standings if slot not in standings]
        leavers = self._seats.leavers()
        update = Standings(changed, left, None if leavers == self._leavers else leavers)
        self._standings, self._leavers = standings, leavers
        if changed or left or update.leavers:
            self._clients.broadcast(update)

    def log_events(self, world: World) -> None:
        if not holds_any(world.events, _LOGGED_KINDS):
            return
        events = logged(world.events)
        names = {seat.slot: seat.name for seat in self._seats}
        columns = (events[name].tolist() for name in ("kind", "actor", "target", "cargo"))
        for kind, actor, target, cargo in zip(*columns, strict=True):
            if kind in _LOG_LINES and actor in names and (kind != EventKind.KILL or target in names):
                facts = {"actor": names[actor], "target": names.get(target), "cargo": cargo}
                log.info(_LOG_LINES[kind], facts | {"zone": chr(ord("A") + target)})
