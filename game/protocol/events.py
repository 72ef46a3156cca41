"""Quantises game events for the wire, and reads them back."""

from typing import Annotated

import numpy as np

from game.core.directions import decode_direction, encode_direction
from game.core.kernels import Array, Bits, Table, checked_kernel, kernel, new_table, words_of
from game.core.vec import Vec3, limited, store, vec
from game.sim.events import Event, is_of, kinds_with
from game.sim.limits import MAX_AMOUNT
from game.tuning.npcs.elites import SUIT_BITS
from game.tuning.species import SPECIES_BITS
from netcode.replication.delta import read_chain
from netcode.replication.fields import fields_of

MAX_EXPENDABLE = 1024  # in one packet or message
MAX_PACKED = MAX_EXPENDABLE + 3072  # with the other kinds: a tick has fewer, even if everyone takes every zone

POSITION_STEPS = 64
DIRECTION_BITS = 13
AMOUNT_STEPS = 4
_FURTHEST = 3e7  # metres; beyond what the fastest bullet flies
_SHOT_BITS = 12
SHOT_CYCLE = 1 << _SHOT_BITS

_SURFACE, _HEAD_START = map(kinds_with, ("surface", "head_start"))
_RADIUS, _CARGO, _SECONDS, _CHAIN = map(kinds_with, ("radius", "cargo", "seconds", "chain"))


class WireEvent:
    """A kind has at most one of the fields that share `part`, and one of those that share `amount`."""

    kind: Annotated[int, Bits(6)]
    x: Annotated[int, Bits(32, signed=True)]
    y: Annotated[int, Bits(32, signed=True)]
    z: Annotated[int, Bits(32, signed=True)]
    direction_u: Annotated[int, Bits(DIRECTION_BITS, signed=True)]
    direction_v: Annotated[int, Bits(DIRECTION_BITS, signed=True)]
    actor: Annotated[int, Bits(9)]  # plus one, so that nobody is zero
    shot: Annotated[int, Bits(_SHOT_BITS)]
    flags: Annotated[int, Bits(16)]
    part: Annotated[int, Bits(5)]
    weapon: Annotated[int, Bits(3)]
    target: Annotated[int, Bits(10)]  # plus one
    amount: Annotated[int, Bits(32)]
    species: Annotated[int, Bits(SPECIES_BITS)]
    suit: Annotated[int, Bits(SUIT_BITS)]


FIELDS = fields_of(WireEvent)
MAX_EVENT_BYTES = int(FIELDS["width"].sum()) // 8 + len(FIELDS)  # a field's code adds less than a byte
BLANK = np.zeros(len(FIELDS), np.int64)


@kernel
def quantise(events: Table[Event], wire: Table[WireEvent]) -> None:
    for index in range(len(events)):
        event, row = events[index], wire[index]
        place = limited(vec(event.position), _FURTHEST) * (1.0 * POSITION_STEPS)
        row.x, row.y, row.z = round(place.x), round(place.y), round(place.z)
        row.direction_u, row.direction_v = encode_direction(vec(event.direction), DIRECTION_BITS)
        row.kind, row.actor, row.target, row.weapon = event.kind, event.actor + 1, event.target + 1, event.weapon
        row.shot, row.flags, row.species, row.suit = event.shot % SHOT_CYCLE, event.flags, event.species, event.suit
        row.part = event.part + event.surface + event.head_start
        amount = min(event.damage + event.radius + event.cargo + event.seconds + event.chain, 1.0 * MAX_AMOUNT)
        row.amount = max(round(amount * AMOUNT_STEPS), 1) if amount > 0.0 else 0  # a little is never sent as nothing


@checked_kernel
def restore(wire: Table[WireEvent], events: Table[Event]) -> None:
    for index in range(len(events)):
        event, row = events[index], wire[index]
        store(event.position, Vec3(row.x / POSITION_STEPS, row.y / POSITION_STEPS, row.z / POSITION_STEPS))
        store(event.direction, decode_direction(row.direction_u, row.direction_v, DIRECTION_BITS))
        event.kind, event.actor, event.target, event.weapon = row.kind, row.actor - 1, row.target - 1, row.weapon
        event.shot, event.flags, amount = row.shot, row.flags, row.amount / AMOUNT_STEPS
        event.species, event.suit = row.species, row.suit
        event.surface = row.part if is_of(event, _SURFACE) else 0
        event.head_start = row.part if is_of(event, _HEAD_START) else 0
        event.part = 0 if is_of(event, _SURFACE | _HEAD_START) else row.part
        event.radius = amount if is_of(event, _RADIUS) else 0.0
        event.cargo = round(amount) if is_of(event, _CARGO) else 0
        event.seconds = amount if is_of(event, _SECONDS) else 0.0
        event.chain = round(amount) if is_of(event, _CHAIN) else 0
        event.damage = 0.0 if is_of(event, _RADIUS | _CARGO | _SECONDS | _CHAIN) else amount


class EventReader:
    def __init__(self) -> None:
        self._wire = new_table(WireEvent, MAX_PACKED)
        self._words = words_of(self._wire)

    def read(self, data: Array, cursor: int) -> Table[Event] | None:
        """Decode the chain of events at bit `cursor`. Returns None if it is damaged."""
        count, cursor = read_chain(data, cursor, FIELDS, self._words, BLANK)
        if count < 0 or cursor > 8 * len(data):
            return None
        events = new_table(Event, count)
        restore(self._wire, events)
        return events
