"""Access control: checks bans and the password, and rate-limits wrong guesses."""

import hashlib
import hmac
import unicodedata

from game.protocol.party import WRONG_PASSWORD
from game.server.players.bans import Bans
from netcode.transport.connection import Connection
from netcode.transport.rate_limit import TokenBuckets

BANNED = "You are banned from this server."
TOO_MANY_GUESSES = "Too many wrong passwords have come from your address. Wait a few seconds, then try again."


class AccessControl:
    def __init__(self, password: str, bans: Bans) -> None:
        self._digest, self._bans = _digest_of(password) if password else None, bans
        self._guesses = TokenBuckets(per_second=0.2, burst=5)

    def refusal(self, connection: Connection, password: str, now: float) -> str | None:
        address = connection.address[0]
        if self._bans.cover(connection.peer_key, address):
            return BANNED
        if self._digest is None:
            return None
        if not password:
            return WRONG_PASSWORD  # a client that did not know it needs one has guessed nothing
        if not self._guesses.covers(address, now):
            return TOO_MANY_GUESSES  # even for the right password, or the reply would confirm a guess
        if hmac.compare_digest(_digest_of(password), self._digest):
            return None
        self._guesses.spend(address, now)
        return WRONG_PASSWORD


def _digest_of(password: str) -> bytes:
    """Digests have one length, so comparing them leaks none. NFC is needed as systems encode `ü` in two ways."""
    return hashlib.sha256(unicodedata.normalize("NFC", password).encode()).digest()
