"""The server ghost: where the server has the player now. It shows by itself on a link that lags, or by its key."""

import math

from game.client.net.snapshot_stream import SessionState
from game.client.prediction.character import Prediction
from game.core.kernels import Table, new_table
from game.core.scalars import approach, mix, smoothstep
from game.core.vec import Vec3
from game.sim.posed_character import PosedCharacter

_LAG_MS = 45.0, 60.0  # it comes at the higher, and goes at the lower, so that it does not flicker
_APART = 0.2, 0.7  # metres from the player, over which it comes into view
_FADE_SECONDS, _SMOOTHING_SECONDS = 0.4, 1.0


class ServerGhost:
    def __init__(self, slot: int, session: SessionState) -> None:
        self._session, self._posed = session, new_table(PosedCharacter, 1)
        self._posed[0].slot = slot
        self._lag_ms, self._is_lagging, self._presence = 0.0, False, 0.0

    @property
    def is_wanted(self) -> bool:
        return self._session.ghost and (self._session.ghost_asked or self._is_lagging)

    def toggle(self) -> None:
        self._session.ghost = self._session.ghost_asked = not self.is_wanted
        self._presence = float(self.is_wanted)

    def follow_link(self, ping_ms: float, elapsed: float) -> None:
        """A packet waits for the next frame at each end of its trip, which a slow computer would mistake for lag."""
        self._lag_ms = mix(ping_ms - 1500.0 * elapsed, self._lag_ms, math.exp(-elapsed / _SMOOTHING_SECONDS))
        self._is_lagging = self._lag_ms > _LAG_MS[not self._is_lagging]
        self._presence = approach(self._presence, float(self.is_wanted), elapsed / _FADE_SECONDS)

    def show(
        self, prediction: Prediction, server_time: float, feet: Vec3, is_afoot: bool
    ) -> tuple[Table[PosedCharacter], float]:
        """Its row, if any, and its opacity. It is posed from the prediction: the newest snapshot is out of date."""
        if not (is_afoot and self._session.ghost and self._presence):
            return self._posed[:0], 0.0
        prediction.show(self._posed[0], server_time, faded=False)
        return self._posed, self._presence * smoothstep(math.dist(self._posed["root"][0].tolist(), feet), *_APART)
