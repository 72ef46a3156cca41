"""Decides which frames are full and which are light.

Between two snapshots the others only move: whatever else there is to know of them changes when the view time reaches
the next one. That frame is full. The frames in between are light, and skip all that looks for such changes.
"""

from game.sim.lag_compensation.client_view import SUBTICKS, ClientView
from game.sim.limits import SNAPSHOT_TICKS

_LONGEST_GAP = 0.045  # seconds between full frames, while the view time is slowed or stands still


class Cadence:
    def __init__(self) -> None:
        self._snapshot: int | None = None  # the tick of the last that the view time has reached
        self._seconds = 0.0  # since the last full frame

    def make_full(self) -> None:
        """Make the next frame full."""
        self._snapshot = None

    def is_light(self, view: ClientView, elapsed: float) -> bool:
        """Call it once a frame. `elapsed` is real time."""
        tick = view.time // SUBTICKS
        snapshot = tick - (tick - view.newest) % view.spacing
        self._seconds += elapsed
        is_same = self._snapshot is not None and 0 <= snapshot - self._snapshot < SNAPSHOT_TICKS
        if is_same and self._seconds < _LONGEST_GAP:
            return True
        self._snapshot, self._seconds = snapshot, 0.0
        return False
