"""Telling clients who is playing and how they stand, and the log what they did."""

import logging

from game.protocol.messages import Player, Standings, encode
from game.server.seats import Seats
from game.sim.events import EventKind, logged
from game.sim.world import Tally, World

log = logging.getLogger("wonderfall")

_DEEDS = {
    EventKind.KILL: "%(actor)s felled %(target)s",
    EventKind.CAPTURE: "%(actor)s took zone %(zone)s",
    EventKind.BANK: "%(actor)s banked %(amount)d",
    EventKind.BOARD: "%(actor)s boarded the ship with %(amount)d",
}


class Roll:
    def __init__(self, seats: Seats) -> None:
        self._seats = seats
        self._standings: dict[int, Player] = {}  # as the clients have them

    def whole(self) -> bytes:
        """For a newcomer."""
        return encode(Standings(list(self._standings.values()), []))

    def send_changes(self, world: World) -> None:
        standings = {}
        for seat in self._seats:
            purse = world.excursion.purses.get(seat.slot) if world.excursion else None
            standings[seat.slot] = seat.standing(
                world.tallies.get(seat.slot, Tally()), purse.in_force() if purse else {}
            )
        changed = [player for slot, player in standings.items() if player != self._standings.get(slot)]
        left = [slot for slot in self._standings if slot not in standings]
        self._standings = standings
        if changed or left:
            message = encode(Standings(changed, left))
            for connection in self._seats.people:
                connection.send_message(message)

    def log_deeds(self, world: World) -> None:
        events = logged(world.events)
        for index, kind in enumerate(events["kind"].tolist()):
            if kind in _DEEDS:
                event, names = events[index], {seat.slot: seat.name for seat in self._seats}
                if event.actor in names and (kind != EventKind.KILL or event.target in names):
                    facts = {"actor": names[event.actor], "target": names.get(event.target), "amount": event.amount}
                    log.info(_DEEDS[kind], facts | {"zone": chr(ord("A") + event.target)})
