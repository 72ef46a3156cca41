"""Telling the server where a watcher looks, so that it sends what matters there."""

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
        self._told: tuple[int | None, Vec3] | None = None
        self._told_at = -math.inf

    def tell(self, subject: int | None, eye: Vec3, now: float) -> None:
        """Call once a frame."""
        told = self._told
        is_news = told is None or told[0] != subject or (subject is None and length(eye - told[1]) >= _LEAST_MOVE)
        if is_news and now - self._told_at >= _LEAST_SECONDS:
            self._connection.send_message(encode(SpectateTarget(subject, (eye.x, eye.y, eye.z))))
            self._told, self._told_at = (subject, eye), now

    def forget(self) -> None:
        """As the server does when a player respawns."""
        self._told = None
