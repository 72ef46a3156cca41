"""The number that both ends must share: a hash of the wire's layout, so that nobody has to remember to raise it."""

import hashlib
import json
import struct
from enum import EnumType
from types import ModuleType
from typing import Any, cast

import msgspec

from game.core.kernels import Array, dtype_of
from game.planet import planet
from game.protocol import commands, events, messages, pins, snapshot
from game.sim import command, limits, net_state
from game.sim import events as sim_events
from game.sim.birds import sample
from game.sim.boss import sample as boss_sample
from game.sim.character import state
from game.sim.rules import zone_state
from game.tuning import skeleton, traversal
from netcode.replication import baselines, delta, entities, fields
from netcode.transport import disconnect, packets

REVISION = 2
"""Raise it when code changes what the same layout means: a codec, say, or the step that clients predict."""

# Not `Advert`, which every version reads.
MESSAGES = messages.Greeting | messages.FromClient | messages.FromServer
RECORDS = (
    command.Command, state.Character, net_state.NetState, net_state.Bone, zone_state.Zone,
    sample.RackSample, sample.BirdSample, boss_sample.BossSample, events.WireEvent, pins.Pin,
)  # fmt: skip
# Their integer constants, headers and enums count: the quantisation steps, and what the numbers in a record mean.
MODULES = (
    packets, disconnect, delta, entities, baselines, commands, events, pins, snapshot,
    command, sim_events, limits, net_state, sample, boss_sample, state, zone_state, planet, skeleton, traversal,
)  # fmt: skip


def protocol_of(message_types: Any, records: tuple[type, ...], modules: tuple[ModuleType, ...]) -> int:
    """64 bits, as in the handshake's header."""
    layout = (
        REVISION,
        _described(msgspec.inspect.type_info(message_types)),
        [(dtype_of(record).descr, cast(Array, fields.fields_of(record)).tolist()) for record in records],
        [_constants(module) for module in modules],
    )
    return int.from_bytes(hashlib.sha256(json.dumps(layout, sort_keys=True).encode()).digest()[:8])


def _constants(module: ModuleType) -> dict[str, object]:
    return {
        name: _described(value)
        for name, value in vars(module).items()
        if (name.isupper() and isinstance(value, int | struct.Struct))
        or (isinstance(value, EnumType) and value.__members__)
    }


def _described(part: Any) -> object:
    """Plain data, without what differs between Python versions or with the order of imports."""
    match part:
        case EnumType():
            return {name: member.value for name, member in cast(Any, part).__members__.items()}
        case struct.Struct():
            return part.format
        case msgspec.inspect.StructType():
            return part.tag, part.array_like, [(field.encode_name, _described(field.type)) for field in part.fields]
        case msgspec.inspect.UnionType():  # `typing` caches `A | B` and `B | A` as one
            return sorted(json.dumps(_described(option), sort_keys=True) for option in part.types)
        case msgspec.inspect.Type():
            details = msgspec.structs.asdict(part)
            return type(part).__name__, {key: _described(value) for key, value in details.items() if value is not None}
        case tuple():
            return [_described(item) for item in part]
        case int():  # and bounds of 0 and 0.0
            return float(part)
    return part


PROTOCOL = protocol_of(MESSAGES, RECORDS, MODULES)
