"""Keeps a replay's planet as a live spectator had it: with the breaks that were known by then, and no later ones."""

from bisect import bisect_right

import numpy as np

from game.planet.breaking.breaks import break_pieces, mend
from game.planet.planet import Planet
from game.replay.contents import BreakNotice
from game.replay.pieces import check_numbers


class BreakPlayback:
    """Were all breaks applied at once, cover would show its cracks before the shot that made them."""

    def __init__(self, planet: Planet, notices: list[BreakNotice]) -> None:
        """`notices` are in the order of their moments."""
        self._planet, self._moments = planet, [notice.moment for notice in notices]
        self._ends = np.cumsum([0, *(len(notice.breaks) for notice in notices)]).tolist()
        self._breaks = np.array([row for notice in notices for row in notice.breaks], np.int64).reshape(-1, 2)
        check_numbers(self._breaks[:, 0], len(planet.pieces))
        self._applied = 0

    def reach(self, moment: int) -> None:
        """In either direction."""
        known = self._ends[bisect_right(self._moments, moment)]
        if known < self._applied:
            mend(self._planet)
            self._applied = 0
        if known > self._applied:
            pieces, ticks = self._breaks[self._applied : known].T
            break_pieces(self._planet, pieces, ticks)
            self._applied = known
