"""The reliable messages for a team's pings. They have nothing to do with the round trip that `ping_ms` gives."""

from typing import Annotated

import msgspec

from game.protocol.expedition import SeatSlot
from game.protocol.message import Message, Point, Slot, Tick
from game.sim.limits import MAX_SEATS
from game.sim.pings.state import MAX_ANSWERS, PING_NUMBERS, PingKind
from game.tuning.npcs.elites import Suit
from game.tuning.species import MAX_SPECIES

PingNumber = Annotated[int, msgspec.Meta(ge=0, lt=PING_NUMBERS)]


class PingRequest(Message, frozen=True):
    """The server may refuse it, and says nothing if it does."""

    number: PingNumber  # by which the client knows it again
    kind: PingKind
    place: Point
    target: Slot | None = None  # the enemy, if it is a character


class PingState(msgspec.Struct, frozen=True, array_like=True):
    pinger: SeatSlot
    number: PingNumber
    kind: PingKind
    place: Point
    ends: Tick  # one that is withdrawn has ended already
    target: Slot | None = None
    archetype: Annotated[int, msgspec.Meta(ge=0, lt=MAX_SPECIES)] = 0  # of the target, which may be withheld
    suit: Suit = Suit.NONE
    in_sight: bool = False  # of the pinger, so `place` is where the target is now
    answers: Annotated[list[tuple[SeatSlot, bool]], msgspec.Meta(max_length=MAX_ANSWERS)] = []  # is that bot coming?


class TeamPings(Message, frozen=True):
    """The pings of the client's team that are new or have changed."""

    changed: Annotated[list[PingState], msgspec.Meta(max_length=MAX_SEATS)]
