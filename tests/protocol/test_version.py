"""The protocol's number follows the wire's layout, and nothing else."""

import subprocess
import sys
from enum import IntEnum
from struct import Struct
from typing import Annotated

import msgspec
import pytest

from game.core.kernels import Bits
from game.protocol import snapshot
from game.protocol.advert import Advert
from game.protocol.message import Message
from game.protocol.version import MESSAGES, MODULES, PROTOCOL, RECORDS, protocol_of
from game.sim import net_state
from netcode.transport import packets
from tests.support.programs import PATIENCE, ROOT


def test_each_change_to_a_message_gives_another_number():
    def message(name="Wave", **fields):
        return msgspec.defstruct(name, list(fields.items()), bases=(Message,), frozen=True)

    variants = [
        message(hand=int),
        message("Bow", hand=int),
        message(foot=int),
        message(hand=float),
        message(hand=Annotated[int, msgspec.Meta(le=1)]),
        message(hand=int, times=int),
        message(hand=IntEnum("Hand", {"LEFT": 0, "RIGHT": 1})),
        message(hand=IntEnum("Hand", {"LEFT": 1, "RIGHT": 0})),
        message(hand=list[msgspec.defstruct("Finger", [("length", int)])] | None),
        message(hand=list[msgspec.defstruct("Finger", [("width", int)])] | None),
    ]
    assert len({protocol_of(variant, (), ()) for variant in variants}) == len(variants)


def test_each_change_to_a_record_gives_another_number():
    four, five, signed = (Annotated[int, bits] for bits in (Bits(4), Bits(5), Bits(4, signed=True)))
    variants = [{"x": four}, {"x": five}, {"x": signed}, {"x": int}, {"x": float}]
    variants += [{"x": four, "y": four}, {"y": four, "x": four}]
    records = [type("Row", (), {"__annotations__": fields}) for fields in variants]
    assert len({protocol_of(None, (record,), ()) for record in records}) == len(variants)


@pytest.mark.parametrize(
    ("module", "name", "value"),
    [
        (net_state, "POSITION_STEPS", 256),
        (net_state, "Action", IntEnum("Action", [member.name for member in net_state.Action])),  # from 1
        (snapshot, "_HEADER", Struct("<BIbb")),
        (packets, "DATA_HEADER", Struct("<BHIBB")),
    ],
)
def test_a_changed_step_enum_or_header_gives_another_number(monkeypatch, module, name, value):
    monkeypatch.setattr(module, name, value)
    assert protocol_of(MESSAGES, RECORDS, MODULES) != PROTOCOL


def test_the_order_of_a_union_and_the_spelling_of_a_bound_do_not_count():
    whole, decimal = (list[Annotated[float, msgspec.Meta(ge=least), object()]] for least in (0, 0.0))
    assert protocol_of(whole | str, (), ()) == protocol_of(str | decimal, (), ())


def test_another_process_gets_the_same_number():
    script = "from game.protocol.version import PROTOCOL; print(PROTOCOL)"
    assert int(subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, timeout=PATIENCE)) == PROTOCOL


def test_the_last_release_reads_our_handshakes_and_adverts_and_we_read_its():
    def hello(protocol):
        return b"\x01WFNC\x01" + protocol.to_bytes(8, "little") + (7).to_bytes(8, "little") + bytes(16)

    assert packets.HandshakePacket(packets.PacketKind.HELLO, PROTOCOL, 7).pack() == hello(PROTOCOL)
    theirs = packets.unpack_handshake(hello(2))
    assert (theirs.speaks(2), theirs.speaks(PROTOCOL)) == (True, False)
    advert, packed = Advert("A", 1, 2, 8, "B", "ffa", True), b"\x98\xa6Advert\xa1A\x01\x02\x08\xa1B\xa3ffa\xc3"
    assert (advert.pack(), Advert.unpack(packed)) == (packed, advert)
