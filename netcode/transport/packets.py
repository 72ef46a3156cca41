"""The layout of every datagram. docs/transport.md describes the same bytes in prose."""

from collections.abc import Sequence
from enum import IntEnum
from struct import Struct
from typing import NamedTuple

MAX_DATAGRAM = 1200
MAX_GREETING = 512
MAX_DESCRIPTION = 312
MAGIC = b"WFNC"
WIRE_VERSION = 1


class Dropped(Exception):
    """Raised to discard a datagram. `cause` is the key under which it is counted."""

    def __init__(self, cause: str) -> None:
        self.cause = cause


class PacketKind(IntEnum):
    """A datagram's first byte."""

    HELLO = 1
    MISMATCH = 2
    COOKIE = 3
    OFFER = 4
    REPLY = 5
    PROOF = 6
    RETRY = 7
    DATA = 8
    CLOSE = 9
    SEARCH = 10
    ADVERT = 11
    PATH_CHALLENGE = 12
    PATH_RESPONSE = 13


_SEALED_KINDS = frozenset((PacketKind.DATA, PacketKind.CLOSE, PacketKind.PATH_CHALLENGE, PacketKind.PATH_RESPONSE))


def is_sealed(datagram: bytes) -> bool:
    """Whether a datagram belongs to a connection rather than a handshake. Drops impossible sizes."""
    if len(datagram) > MAX_DATAGRAM:
        raise Dropped("oversized")
    if not datagram:
        raise Dropped("malformed")
    return datagram[0] in _SEALED_KINDS


# Handshake and discovery packets. Their header never changes, so that any two versions can tell that they differ.

HANDSHAKE_HEADER = Struct("<B4sBQQ")  # kind, magic, wire version, protocol, attempt
KEY_SIZE = 32
TAG_SIZE = 16
COOKIE_SIZE = 16
SERVER_ID_SIZE = 8
_ADVERT_SIZE = SERVER_ID_SIZE + MAX_DESCRIPTION
_REPLY_SIZE = 2 * KEY_SIZE + 2 * TAG_SIZE
_PROOF_SIZE = KEY_SIZE + 2 * TAG_SIZE

# The least and most bytes after the header. Each request is padded to the size of its answer,
# so that a spoofed source address gains an attacker no amplification.
_BODY_SIZES: dict[int, tuple[int, int]] = {
    PacketKind.HELLO: (COOKIE_SIZE, COOKIE_SIZE),
    PacketKind.MISMATCH: (0, 0),
    PacketKind.COOKIE: (COOKIE_SIZE, COOKIE_SIZE),
    PacketKind.OFFER: (_REPLY_SIZE, _REPLY_SIZE),
    PacketKind.REPLY: (_REPLY_SIZE, _REPLY_SIZE),
    PacketKind.PROOF: (_PROOF_SIZE, _PROOF_SIZE + MAX_GREETING),
    PacketKind.RETRY: (0, 0),
    PacketKind.SEARCH: (_ADVERT_SIZE, _ADVERT_SIZE),
    PacketKind.ADVERT: (SERVER_ID_SIZE, _ADVERT_SIZE),
}


class HandshakePacket(NamedTuple):
    """One datagram of a handshake or a search. `attempt` is the client's random ID for it, which answers echo."""

    kind: PacketKind
    protocol: int
    attempt: int
    body: bytes = b""
    wire_version: int = WIRE_VERSION

    def pack(self) -> bytes:
        least, _ = _BODY_SIZES[self.kind]
        header = HANDSHAKE_HEADER.pack(self.kind, MAGIC, self.wire_version, self.protocol, self.attempt)
        return header + self.body.ljust(least, b"\0")

    def speaks(self, protocol: int) -> bool:
        return self.protocol == protocol and self.wire_version == WIRE_VERSION


def unpack_handshake(datagram: bytes) -> HandshakePacket:
    if len(datagram) < HANDSHAKE_HEADER.size:
        raise Dropped("malformed")
    kind, magic, wire_version, protocol, attempt = HANDSHAKE_HEADER.unpack_from(datagram)
    if magic != MAGIC or kind not in _BODY_SIZES:
        raise Dropped("malformed")
    body = datagram[HANDSHAKE_HEADER.size :]
    least, most = _BODY_SIZES[kind]
    if wire_version == WIRE_VERSION and not least <= len(body) <= most:
        raise Dropped("malformed")
    return HandshakePacket(PacketKind(kind), protocol, attempt, body, wire_version)


# Sealed packets: a header in the clear, then an encrypted body and its tag.

SEALED_HEADER = Struct("<BI")  # kind, low bits of the sequence number
SEQUENCE_BITS = 32
CONNECTION_ID_SIZE = 4  # it follows the header in a client's packets only, since only a client's address may change
CONNECTION_ID = slice(SEALED_HEADER.size, SEALED_HEADER.size + CONNECTION_ID_SIZE)
CHALLENGE_SIZE = 8

# flags, newest packet seen, the 32 before it, the echoed packet's age, its hold in ms, payload size
DATA_HEADER = Struct("<BHIBBH")
HAS_ACK = 1
HAS_ECHO = 2
HAS_PAYLOAD = 4
ACK_BITS = 16

FRAGMENT_HEADER = Struct("<HH")  # low bits of the fragment's number, its size
FRAGMENT_BITS = 16
MAX_FRAGMENTS = 16  # in one packet

MAX_PAYLOAD = MAX_DATAGRAM - SEALED_HEADER.size - DATA_HEADER.size - TAG_SIZE  # from a server

Fragment = tuple[int, bytes]


def pack_fragments(fragments: Sequence[Fragment]) -> bytes:
    low_bits = (1 << FRAGMENT_BITS) - 1
    return b"".join([FRAGMENT_HEADER.pack(number & low_bits, len(data)) + data for number, data in fragments])


def unpack_fragments(body: bytes, offset: int) -> list[Fragment]:
    """The fragments from `offset` to the end, each with the low bits of its number."""
    fragments: list[Fragment] = []
    while offset < len(body):
        start = offset + FRAGMENT_HEADER.size
        if start > len(body) or len(fragments) == MAX_FRAGMENTS:
            raise Dropped("malformed")
        low, size = FRAGMENT_HEADER.unpack_from(body, offset)
        offset = start + size
        if size == 0 or offset > len(body):
            raise Dropped("malformed")
        fragments.append((low, body[start:offset]))
    return fragments
