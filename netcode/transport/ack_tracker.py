"""Tracks which sent packets were acknowledged, and estimates round-trip time (RTT), jitter and packet loss."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

from netcode.transport.packets import Fragment

LOST_AFTER = 2.0
MAX_HOLD = 0.25  # the longest ack delay that the peer may claim, in seconds

_RTT_SAMPLES = 16
_LOSS_SAMPLES = 200
_FIRST_RESEND = 0.5
_RESEND_MARGIN = 0.06  # the peer's ack delay, plus a tick

# When it was sent, the number of its payload if it had one, and its fragments.
Sent = tuple[float, int | None, Sequence[Fragment]]


@dataclass(slots=True)
class ConnectionStats:
    rtt: float = 0.0  # smoothed seconds; 0 until the first answer
    jitter: float = 0.0  # mean deviation of the round trip
    loss: float = 0.0  # the fraction of our recent packets that were never acknowledged
    bytes_sent: int = 0
    bytes_received: int = 0


class AckTracker:
    """Packets are indexed by age: 0 is the one sent last. Bit n of `_unacknowledged` is the packet of age n."""

    __slots__ = ("_rtt_samples", "_sent", "_stats", "_unacknowledged", "resend_after")

    def __init__(self, stats: ConnectionStats) -> None:
        self.resend_after = _FIRST_RESEND
        self._stats = stats
        self._sent: deque[Sent] = deque()
        self._unacknowledged = 0
        self._rtt_samples = 0

    def record(self, now: float, payload: int | None, fragments: Sequence[Fragment]) -> None:
        sent = self._sent
        sent.appendleft((now, payload, fragments))
        self._unacknowledged = self._unacknowledged << 1 | 1
        while now - sent[-1][0] > LOST_AFTER:
            sent.pop()
            lost = self._unacknowledged >> len(sent)
            if lost:
                self._unacknowledged ^= 1 << len(sent)
            self._stats.loss += (lost - self._stats.loss) / _LOSS_SAMPLES

    def acknowledge(self, age: int, earlier: int) -> list[Sent]:
        """Ack the packet of this age, and older ones by the bit mask `earlier`. Returns the new acks, oldest first."""
        if not 0 <= age < len(self._sent):
            return []
        fresh = self._unacknowledged & (earlier << 1 | 1) << age
        self._unacknowledged ^= fresh
        packets = []
        while fresh:
            oldest = fresh.bit_length() - 1
            fresh ^= 1 << oldest
            packets.append(self._sent[oldest])
        return packets

    def time_echo(self, age: int, hold: float, now: float) -> None:
        """Take an RTT sample: the peer answered the packet of this age `hold` seconds after it arrived."""
        if not 0 <= age < len(self._sent):
            return
        sample = max(0.0, now - self._sent[age][0] - min(hold, MAX_HOLD))
        if sample > LOST_AFTER:  # the answer waited in the socket while this process was not running
            return
        stats = self._stats
        error = sample - stats.rtt
        if self._rtt_samples < _RTT_SAMPLES:  # a plain mean at first, so that it settles quickly
            self._rtt_samples += 1
        stats.rtt += error / self._rtt_samples
        if self._rtt_samples > 1:
            stats.jitter += (abs(error) - stats.jitter) / self._rtt_samples
        self.resend_after = stats.rtt + 3 * stats.jitter + _RESEND_MARGIN
