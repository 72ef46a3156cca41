"""Who is playing: people and rival bots, each in a numbered seat."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from game.core.text import unique_name
from game.protocol.messages import Player
from game.sim.expedition.purse import Savings
from game.sim.world import Tally
from netcode.connection import Connection


@dataclass(slots=True, eq=False)
class Seat:
    slot: int
    name: str
    team: int
    connection: Connection | None  # None for a bot
    ping_ms: int = 0
    inspected: int | None = None  # the bot whose thoughts this person is shown
    savings: Savings = field(default_factory=Savings)  # as last handed to the saves; a bot's are only here
    expedition_score: int = 0  # from the planets that are gone
    earlier: Tally = field(default_factory=Tally)  # the sum of the rounds that are over, for the report

    def standing(self, tally: Tally, upgrades: dict[str, int]) -> Player:
        bot = self.connection is None
        return Player(
            self.slot,
            self.name,
            self.team,
            bot,
            tally.score,
            tally.kills,
            tally.deaths,
            tally.captures,
            self.ping_ms,
            upgrades,
        )


class Seats:
    def __init__(self, capacity: int) -> None:
        self.people: dict[Connection, Seat] = {}
        self.bots: list[Seat] = []
        self.former: list[Seat] = []
        self._capacity = capacity

    def __iter__(self) -> Iterator[Seat]:
        return iter([*self.people.values(), *self.bots])

    def __len__(self) -> int:
        return len(self.people) + len(self.bots)

    def people_slots(self) -> set[int]:
        return {seat.slot for seat in self.people.values()}

    def free_slot(self) -> int | None:
        return min(set(range(self._capacity)) - {seat.slot for seat in self}, default=None)

    def add(self, slot: int, name: str, team: int, connection: Connection | None) -> Seat:
        seat = Seat(slot, unique_name(name, {other.name for other in self}), team, connection)
        if connection:
            self.people[connection] = seat
        else:
            self.bots.append(seat)
        return seat

    def remove(self, seat: Seat) -> None:
        if seat.connection:
            del self.people[seat.connection]
        else:
            self.bots.remove(seat)
        self.former.append(seat)
