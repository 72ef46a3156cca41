"""Stateless cookies, as in DTLS: a peer proves that its source address is real before the server stores anything."""

import hmac
import secrets

from netcode.transport.packets import COOKIE_SIZE
from netcode.transport.udp import Address

PERIOD = 10.0


class Cookies:
    """A cookie is valid for one address and attempt, in the period in which it was made and the next."""

    def __init__(self) -> None:
        self._secret = secrets.token_bytes(32)

    def make(self, address: Address, attempt: int, now: float) -> bytes:
        return self._sign(address, attempt, int(now // PERIOD))

    def accepts(self, cookie: bytes, address: Address, attempt: int, now: float) -> bool:
        period = int(now // PERIOD)
        return any(hmac.compare_digest(cookie, self._sign(address, attempt, period - age)) for age in (0, 1))

    def _sign(self, address: Address, attempt: int, period: int) -> bytes:
        claim = repr((address, attempt, period)).encode()
        return hmac.digest(self._secret, claim, "sha256")[:COOKIE_SIZE]
