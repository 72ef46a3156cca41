"""Tells the server where a spectator is looking, so that it can judge relevancy from there."""

import math

from game.core.vec import Vec3, length
from game.protocol.messages import encode
from game.protocol.party import SpectateTarget
from netcode.transport.connection import Connection

_LEAST_SECONDS = 0.25  # the server drops what comes too fast
_LEAST_MOVE = 4.0


class ViewSync:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._sent: tuple[int | None, Vec3] | None = None
        self._sent_at = -math.inf

    def tell(self, subject: int | None, eye: Vec3, now: float) -> None:
        """Call once a frame."""
        sent = self._sent
        has_changed = sent is None or sent[0] != subject or (subject is None and length(eye - sent[1]) >= _LEAST_MOVE)
        if has_changed and now - self._sent_at >= _LEAST_SECONDS:
            self._connection.send_message(encode(SpectateTarget(subject, (eye.x, eye.y, eye.z))))
            self._sent, self._sent_at = (subject, eye), now

    def forget(self) -> None:
        """Forget the last report, as the server does when a player respawns."""
        self._sent = None
