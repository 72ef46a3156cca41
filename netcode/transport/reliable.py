"""Reliable ordered messages: a stream of size-prefixed messages, cut into numbered fragments.

A fragment is cut to the room that its first packet has left, so a long message spans many and
many short ones share one. It is sent again until any packet that carried it is acknowledged.
"""

from collections.abc import Sequence
from contextlib import suppress
from struct import Struct

from netcode.transport.packets import FRAGMENT_BITS, FRAGMENT_HEADER, MAX_FRAGMENTS, Dropped, Fragment
from netcode.transport.sequence import unwrap

WINDOW = 128  # fragments from the oldest unacknowledged one; bounds the receiver's memory
BURST = MAX_FRAGMENTS  # fragments between acks: more would overrun the 33 packets that one ack covers
MAX_BACKLOG = 2 * 1024 * 1024
MAX_UNREAD = 1024 * 1024
MAX_TAKEN = 256  # messages in one call, so that a flood of tiny ones cannot hold up a tick or a frame

_SIZE = Struct("<I")
_SMALLEST_CUT = 64  # bytes; a smaller fragment is not worth a place in the window


class BacklogFull(Exception):
    """The peer takes messages more slowly than they are queued."""


class MessageTooLong(Exception):
    """The peer has announced a message over the limit."""


class MessageSender:
    __slots__ = ("_credit", "_in_flight", "_next_number", "_uncut", "backlog")

    def __init__(self, first_number: int = 0) -> None:
        self.backlog = 0  # bytes queued or unacknowledged
        self._uncut = bytearray()
        self._in_flight: dict[int, tuple[bytes, float]] = {}  # oldest first: data, time last sent
        self._next_number = first_number
        self._credit = BURST

    def queue(self, message: bytes) -> None:
        size = _SIZE.size + len(message)
        if self.backlog + size > MAX_BACKLOG:
            raise BacklogFull
        self._uncut += _SIZE.pack(len(message)) + message
        self.backlog += size

    def take(self, room: int, now: float, resend_after: float) -> list[Fragment]:
        """Returns the fragments for a packet with `room` bytes to spare: retransmissions first, then a new one."""
        fragments: list[Fragment] = []
        for number, (data, sent_at) in self._in_flight.items():
            if len(fragments) == self._credit:
                break
            if now - sent_at >= resend_after and FRAGMENT_HEADER.size + len(data) <= room:
                room -= FRAGMENT_HEADER.size + len(data)
                fragments.append((number, data))
        if len(fragments) < self._credit and self._can_cut(size := room - FRAGMENT_HEADER.size):
            fragments.append((self._next_number, bytes(self._uncut[:size])))
            del self._uncut[:size]
            self._next_number += 1
        for number, data in fragments:
            self._in_flight[number] = (data, now)
        self._credit -= len(fragments)
        return fragments

    def acknowledge(self, fragments: Sequence[Fragment]) -> None:
        """A packet has been acknowledged; it carried these fragments, or none."""
        self._credit = BURST
        for number, data in fragments:
            if self._in_flight.pop(number, None):
                self.backlog -= len(data)

    def _can_cut(self, size: int) -> bool:
        if not self._uncut or size < min(len(self._uncut), _SMALLEST_CUT):
            return False
        oldest = next(iter(self._in_flight), self._next_number)
        return self._next_number - oldest < WINDOW


class MessageReceiver:
    __slots__ = ("_early", "_limit", "_messages", "_next_number", "_stream", "_unread")

    def __init__(self, limit: int, first_number: int = 0) -> None:
        self._limit = limit
        self._next_number = first_number
        self._early: dict[int, bytes] = {}
        self._stream = bytearray()
        self._messages: list[bytes] = []
        self._unread = 0

    def receive(self, fragments: Sequence[Fragment]) -> None:
        """Takes all of a packet's fragments, or drops the packet so that it is not acknowledged."""
        if max(self._unread, len(self._stream)) >= MAX_UNREAD:
            raise Dropped("unread")
        numbered = {unwrap(low, FRAGMENT_BITS, self._next_number): data for low, data in fragments}
        if any(number >= self._next_number + WINDOW for number in numbered):
            raise Dropped("malformed")
        self._early.update((number, data) for number, data in numbered.items() if number >= self._next_number)
        while self._next_number in self._early:
            self._stream += self._early.pop(self._next_number)
            self._next_number += 1
        self._split_stream()

    def take(self) -> list[bytes]:
        messages, self._messages, self._unread = self._messages, [], 0
        if len(messages) == MAX_TAKEN:
            with suppress(MessageTooLong):  # it stays at the front, where the next fragment finds it
                self._split_stream()
        return messages

    def _split_stream(self) -> None:
        stream = self._stream
        while len(stream) >= _SIZE.size and len(self._messages) < MAX_TAKEN:
            (size,) = _SIZE.unpack_from(stream)
            if size > self._limit:
                raise MessageTooLong(f"A message of {size:,} bytes is over the limit of {self._limit:,}.")
            end = _SIZE.size + size
            if len(stream) < end:
                return
            self._messages.append(bytes(stream[_SIZE.size : end]))
            self._unread += end
            del stream[:end]
