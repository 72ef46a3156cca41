"""Connection migration, as in QUIC: a server follows a client to a new address, once it has validated that path.

An authentic packet does not prove where its sender is, since anyone who saw it can send a copy from elsewhere.
So the server sends a random challenge to the new address, and moves only when the response comes back from there.
"""

import secrets

from netcode.transport.packets import CHALLENGE_SIZE
from netcode.transport.udp import Address

CHALLENGE_INTERVAL = 0.15  # longer than a keep-alive's, so that there is no challenge while the old path works
MAX_CANDIDATES = 4


class PathValidator:
    """It lasts until the peer is heard at its old address again."""

    def __init__(self, last_heard_at: float) -> None:
        self._challenges: dict[Address, bytes] = {}  # oldest first
        self._next_challenge_at = last_heard_at + CHALLENGE_INTERVAL

    def challenge_for(self, address: Address, now: float) -> bytes | None:
        """What to send to an address from which a packet has come, or None if it is too soon."""
        if now < self._next_challenge_at:
            return None
        self._next_challenge_at = now + CHALLENGE_INTERVAL
        challenge = self._challenges.setdefault(address, secrets.token_bytes(CHALLENGE_SIZE))
        if len(self._challenges) > MAX_CANDIDATES:
            del self._challenges[next(iter(self._challenges))]
        return challenge

    def validates(self, address: Address, response: bytes) -> bool:
        return self._challenges.get(address) == response
