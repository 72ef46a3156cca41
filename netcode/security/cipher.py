"""Encrypts (seals) and decrypts (opens) packets with ChaCha20-Poly1305, in any order and each at most once."""

from struct import Struct
from typing import NamedTuple

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

from netcode.transport.packets import SEALED_HEADER, SEQUENCE_BITS, TAG_SIZE, Dropped
from netcode.transport.sequence import unwrap

REPLAY_WINDOW = 256

_NONCE = Struct("<4xQ")  # the layout that Noise gives its counter
_WINDOW_MASK = (1 << REPLAY_WINDOW) - 1
_SEQUENCE_MASK = (1 << SEQUENCE_BITS) - 1


class Replayed(Dropped):
    """The packet is authentic, but not new."""

    def __init__(self) -> None:
        super().__init__("replayed")


class Keys(NamedTuple):
    """The session keys from a finished handshake, and the peer's public key."""

    sending: bytes
    receiving: bytes
    peer: bytes
    handshake_hash: bytes = b""  # the same at both ends, and on no other connection
    sending_id: bytes = b""  # the connection ID, at the end whose packets carry it
    receiving_id: bytes = b""  # the same, at the other end


class Sealer:
    """Encrypts outgoing packets. It owns the sequence number, so that no nonce is used twice."""

    __slots__ = ("_connection_id", "_encrypt", "newest")

    def __init__(self, key: bytes, first_sequence: int = 0, connection_id: bytes = b"") -> None:
        self._connection_id = connection_id
        self._encrypt = ChaCha20Poly1305(key).encrypt
        self.newest = first_sequence - 1

    def seal(self, kind: int, body: bytes) -> bytes:
        self.newest = sequence = self.newest + 1
        header = SEALED_HEADER.pack(kind, sequence & _SEQUENCE_MASK) + self._connection_id
        return header + self._encrypt(_NONCE.pack(sequence), body, header)


class Opener:
    """Decrypts. Bit n of `seen` means that packet `newest - n` was accepted: both replay window and ack bits."""

    __slots__ = ("_decrypt", "_header_size", "newest", "seen")

    def __init__(self, key: bytes, first_sequence: int = 0, connection_id: bytes = b"") -> None:
        self._header_size = SEALED_HEADER.size + len(connection_id)
        self._decrypt = ChaCha20Poly1305(key).decrypt
        self.newest = first_sequence - 1
        self.seen = 0

    def open(self, datagram: bytes) -> tuple[int, int, bytes]:
        """Returns the kind, sequence number and body of an authentic, new packet, without moving the window."""
        header_size = self._header_size
        if len(datagram) < header_size + TAG_SIZE:
            raise Dropped("malformed")
        kind, low = SEALED_HEADER.unpack_from(datagram)
        sequence = self.newest + 1  # as it nearly always is
        if low != sequence and (sequence := unwrap(low, SEQUENCE_BITS, self.newest)) < 0:
            raise Dropped("forged")
        try:
            body = self._decrypt(_NONCE.pack(sequence), datagram[header_size:], datagram[:header_size])
        except InvalidTag:
            raise Dropped("forged") from None
        age = self.newest - sequence
        if age >= 0 and (age >= REPLAY_WINDOW or self.seen >> age & 1):
            raise Replayed
        return kind, sequence, body

    def accept(self, sequence: int) -> None:
        """Record a packet that `open` returned. From now on it is acknowledged, and a copy is a replay."""
        ahead = sequence - self.newest
        if ahead <= 0:
            self.seen |= 1 << -ahead
        else:
            self.newest = sequence
            self.seen = (self.seen << ahead | 1) & _WINDOW_MASK if ahead < REPLAY_WINDOW else 1
