"""One end of an encrypted connection: unreliable payloads, reliable ordered messages and acks."""

from collections.abc import Sequence
from math import inf

from netcode.security.cipher import REPLAY_WINDOW, Keys, Opener, Replayed, Sealer
from netcode.transport.ack_tracker import MAX_HOLD, AckTracker, ConnectionStats
from netcode.transport.disconnect import Disconnect, DisconnectCause, pack_notice, unpack_notice
from netcode.transport.migration import PathValidator
from netcode.transport.packets import (
    ACK_BITS,
    CHALLENGE_SIZE,
    DATA_HEADER,
    HAS_ACK,
    HAS_ECHO,
    HAS_PAYLOAD,
    MAX_PAYLOAD,
    Dropped,
    Fragment,
    PacketKind,
    pack_fragments,
    unpack_fragments,
)
from netcode.transport.reliable import BURST, BacklogFull, MessageReceiver, MessageSender, MessageTooLong
from netcode.transport.udp import Address, Port

__all__ = [
    "MAX_CLIENT_MESSAGE",
    "MAX_PAYLOAD",
    "MAX_SERVER_MESSAGE",
    "TIMEOUT",
    "Connection",
    "ConnectionStats",
    "DisconnectCause",
]

MAX_SERVER_MESSAGE = 256 * 1024
MAX_CLIENT_MESSAGE = 4 * 1024
TIMEOUT = 15.0
KEEP_ALIVE = 0.1
ACK_DELAY = 0.04  # a little over one packet interval at 30 Hz, so that acks usually piggyback on payloads
CLOSE_COPIES = 3
MAX_INBOX = 1024
ACKED_PAYLOADS = 62  # bits in `Connection.acked`, which leaves a kernel room to shift it

_DATA, _CLOSE = PacketKind.DATA.value, PacketKind.CLOSE.value  # a plain int is quicker on the per-packet path
_DATA_HEADER_SIZE = DATA_HEADER.size
_ACK_MASK = (1 << ACK_BITS) - 1
_EARLIER_MASK = (1 << 32) - 1
_ACKED_MASK = (1 << ACKED_PAYLOADS) - 1


class Connection:
    """Made and fed by a `Listener` or a `Dialer`. Its owner sends, flushes and drains it every tick."""

    __slots__ = (
        "_ack_tracker",
        "_arrivals",
        "_heard_at",
        "_heard_here_at",
        "_incoming",
        "_last_ack",
        "_last_arrival",
        "_notice",
        "_opener",
        "_outgoing",
        "_path_validator",
        "_payloads",
        "_payloads_sent",
        "_port",
        "_sealer",
        "_send_by",
        "_sent_at",
        "_stalled",
        "acked",
        "address",
        "closed",
        "handshake_hash",
        "has_messages",
        "max_payload",
        "peer_key",
        "stats",
        "timeout",
    )

    def __init__(
        self, port: Port, address: Address, keys: Keys, message_limit: int, now: float, first_number: int = 0
    ) -> None:
        """`message_limit` is for messages received. Both ends must count from the same `first_number`."""
        self.address = address
        self.peer_key = keys.peer
        self.handshake_hash = keys.handshake_hash
        self.max_payload = MAX_PAYLOAD - len(keys.sending_id)
        self.closed: Disconnect | None = None
        self.stats = ConnectionStats()
        self.timeout = TIMEOUT  # seconds of silence after which it closes
        self.acked = 0  # bit n: the nth payload before the last one sent is known to have been delivered
        self.has_messages = False  # while it is false, `take_messages` has none
        self._port = port
        self._sealer = Sealer(keys.sending, first_number, keys.sending_id)
        self._opener = Opener(keys.receiving, first_number, keys.receiving_id)
        self._path_validator: PathValidator | None = None  # while packets come only from other addresses
        self._ack_tracker = AckTracker(self.stats)
        self._outgoing = MessageSender(first_number)
        self._incoming = MessageReceiver(message_limit, first_number)
        self._payloads: list[bytes] = []
        self._payloads_sent = 0
        self._last_ack = -1  # the ack and the ack bits that the peer sent last
        self._notice: bytes | None = None
        self._heard_here_at = -inf  # from `address`
        self._heard_at = now
        self._stalled = 0.0  # seconds since then in which this process was not running
        self._sent_at = -inf
        self._send_by = now
        self._arrivals = 0  # packets accepted since we last sent one
        self._last_arrival = 0

    @property
    def backlog(self) -> int:
        """The bytes of reliable messages that are queued or unacknowledged."""
        return self._outgoing.backlog

    def send(self, payload: bytes, now: float) -> None:
        """Send one packet, unless the connection is closed."""
        if len(payload) > self.max_payload:
            raise ValueError(f"A payload of {len(payload)} bytes is over the limit of {self.max_payload}.")
        if self.closed:
            return
        self._payloads_sent += 1
        self.acked = self.acked << 1 & _ACKED_MASK
        outgoing, room = self._outgoing, self.max_payload - len(payload)
        fragments = outgoing.take(room, now, self._ack_tracker.resend_after) if outgoing.backlog else ()
        self._send_data(payload, fragments, now)

    def send_message(self, data: bytes) -> None:
        """Queue a reliable ordered message for the next `send` or `flush`."""
        if self.closed:
            return
        try:
            self._outgoing.queue(data)
        except BacklogFull:
            text = "The connection is too slow for the messages waiting to be sent."
            self.end(Disconnect(DisconnectCause.BACKLOG_FULL, text), max(self._sent_at, self._heard_at))

    def flush(self, now: float) -> None:
        """Send the reliable data that is due, or else an ack or keep-alive if one is."""
        if self.closed:
            return
        outgoing = self._outgoing
        while outgoing.backlog and (fragments := outgoing.take(self.max_payload, now, self._ack_tracker.resend_after)):
            self._send_data(None, fragments, now)
        if now >= self._send_by:
            self._send_data(None, (), now)

    def take_payloads(self) -> list[bytes]:
        """The unreliable payloads received since the last call, in order of arrival."""
        payloads, self._payloads = self._payloads, []
        return payloads

    def take_messages(self) -> list[bytes]:
        messages = self._incoming.take()
        self.has_messages = bool(messages)  # there is a limit to what one call takes
        return messages

    def close(self, reason: str, now: float) -> None:
        """Tell the peer why. Queued messages get one last chance, but are no longer reliable."""
        if self._outgoing.backlog:
            self.flush(now)
        self.end(Disconnect(DisconnectCause.CLOSED_HERE, reason), now)

    def silence(self, now: float) -> float:
        """Seconds since the last packet from the peer, less any in which this process was stalled."""
        return now - self._heard_at - self._stalled

    # The rest is for the listener and the dialer.

    def receive(self, datagram: bytes, now: float, new_address: Address | None = None) -> None:
        """Take in a sealed datagram, or raise `Dropped`. A server gives its source, unless that is `address`."""
        try:
            kind, sequence, body = self._opener.open(datagram)
        except Replayed:
            if new_address is None:  # this may be the original, which a copy from elsewhere has overtaken
                self._heard_here_at, self._path_validator = now, None
            raise
        if kind == _DATA and not self.closed:
            self._receive_data(body, now)
        else:
            self._receive_control(kind, body, now, new_address)
        if new_address is None or new_address == self.address:
            # The peer is still where it was, so whatever came from elsewhere was a copy.
            self._heard_here_at, self._path_validator = now, None
        elif not self.closed:
            self._challenge(new_address, now)
        self._opener.accept(sequence)
        self._last_arrival = sequence
        self._heard_at = now
        self._stalled = 0.0
        self.stats.bytes_received += len(datagram)

    def discount_stall(self, seconds: float) -> None:
        """Leave a stall of this process out of the timeout, since it says nothing about the peer."""
        self._stalled += seconds

    def check_silence(self, now: float) -> None:
        if self.silence(now) >= self.timeout:
            text = f"The connection was lost: nothing got through for {self.timeout:.0f} seconds."
            self.end(Disconnect(DisconnectCause.TIMED_OUT, text), now)

    def end(self, closed: Disconnect, now: float) -> None:
        if self.closed:
            return
        self.closed = closed
        self._notice = pack_notice(closed)
        for _ in range(CLOSE_COPIES):
            self._transmit(_CLOSE, self._notice, self.address, now)

    def remind(self, now: float) -> None:
        """Resend a keep-alive or the close notice to a peer that seems to have missed it. It is rate-limited."""
        if now - self._sent_at < KEEP_ALIVE:
            return
        if self._notice is not None:
            self._transmit(_CLOSE, self._notice, self.address, now)
        elif not self.closed:
            self._send_data(None, (), now)

    def _send_data(self, payload: bytes | None, fragments: Sequence[Fragment], now: float) -> None:
        newest, seen = self._opener.newest, self._opener.seen
        flags = HAS_ACK if seen else 0
        echo_age = hold_ms = 0
        if self._arrivals:
            # Echo the packet that came last, not the highest: under reordering the highest
            # tends to be a quick one, and timing it would underestimate the RTT.
            self._arrivals = 0
            age, hold = newest - self._last_arrival, now - self._heard_at
            if age < REPLAY_WINDOW and 0 <= hold <= MAX_HOLD:
                flags |= HAS_ECHO
                echo_age, hold_ms = age, round(hold * 1000)
        if payload is None:
            payload = b""
            self._ack_tracker.record(now, None, fragments)
        else:
            flags |= HAS_PAYLOAD
            self._ack_tracker.record(now, self._payloads_sent, fragments)
        earlier = seen >> 1 & _EARLIER_MASK
        body = DATA_HEADER.pack(flags, newest & _ACK_MASK, earlier, echo_age, hold_ms, len(payload)) + payload
        if fragments:
            body += pack_fragments(fragments)
        self._transmit(_DATA, body, self.address, now)
        self._send_by = now + KEEP_ALIVE

    def _send_probe(self, kind: PacketKind, body: bytes, address: Address, now: float) -> None:
        self._ack_tracker.record(now, None, ())  # which counts sequence numbers, and this packet takes one
        self._transmit(kind, body, address, now)

    def _transmit(self, kind: int, body: bytes, address: Address, now: float) -> None:
        datagram = self._sealer.seal(kind, body)
        self._sent_at = now
        self.stats.bytes_sent += len(datagram)
        self._port.send(datagram, address, now)

    def _challenge(self, address: Address, now: float) -> None:
        self._path_validator = self._path_validator or PathValidator(self._heard_here_at)
        if challenge := self._path_validator.challenge_for(address, now):
            self._send_probe(PacketKind.PATH_CHALLENGE, challenge, address, now)

    def _receive_control(self, kind: int, body: bytes, now: float, new_address: Address | None) -> None:
        if kind == _CLOSE:
            self._notice = None  # the peer knows, and answering would never end
            self.closed = self.closed or unpack_notice(body)
        elif self.closed:
            self.remind(now)
        elif len(body) != CHALLENGE_SIZE:
            raise Dropped("malformed")
        elif kind == PacketKind.PATH_CHALLENGE:
            self._send_probe(PacketKind.PATH_RESPONSE, body, self.address, now)
        elif new_address and self._path_validator and self._path_validator.validates(new_address, body):
            self.address = new_address

    def _receive_data(self, body: bytes, now: float) -> None:
        """Every check that can drop the packet comes first, so that it is delivered whole or not at all."""
        size = len(body)
        if size < _DATA_HEADER_SIZE:
            raise Dropped("malformed")
        flags, ack, earlier, echo_age, hold_ms, payload_size = DATA_HEADER.unpack_from(body)
        payload_end = _DATA_HEADER_SIZE + payload_size
        if payload_end > size:
            raise Dropped("malformed")
        if flags & HAS_PAYLOAD and len(self._payloads) >= MAX_INBOX:
            raise Dropped("unread")
        if payload_end < size:
            self._receive_fragments(unpack_fragments(body, payload_end), now)
        if flags & HAS_PAYLOAD:
            self._payloads.append(body[_DATA_HEADER_SIZE:payload_end])
        # A client sends twice as often as the server, so half of its packets only repeat their acks.
        if flags & HAS_ACK and (flags & HAS_ECHO or earlier << ACK_BITS | ack != self._last_ack):
            self._last_ack = earlier << ACK_BITS | ack
            age = (self._sealer.newest - ack) & _ACK_MASK
            for _, number, fragments in self._ack_tracker.acknowledge(age, earlier):
                self._outgoing.acknowledge(fragments)
                if number is not None and self._payloads_sent - number < ACKED_PAYLOADS:
                    self.acked |= 1 << self._payloads_sent - number
            if flags & HAS_ECHO:
                self._ack_tracker.time_echo(age + echo_age, hold_ms / 1000, now)
        self._arrivals += 1
        if self._arrivals >= BURST:
            self._send_by = now

    def _receive_fragments(self, fragments: list[Fragment], now: float) -> None:
        try:
            self._incoming.receive(fragments)
        except MessageTooLong as error:
            self.end(Disconnect(DisconnectCause.MESSAGE_TOO_LONG, str(error)), now)
        self.has_messages = True
        self._send_by = min(self._send_by, now + ACK_DELAY)
