"""Notices tricks in the net states that are drawn, so they need no events, and the player's own show without lag."""

import numpy as np

from game.client.frame import Scene
from game.sim.limits import MAX_CHARACTERS
from game.sim.net_state import TRICK_CYCLE
from game.sim.posed_character import PosedCharacter


class TrickWatcher:
    def __init__(self) -> None:
        self._counts = np.full(MAX_CHARACTERS, -1)  # by slot, with the generation; -1 if it was not there

    def performers(self, scene: Scene) -> list[PosedCharacter]:
        """Those who have done a trick since the last call. Coming into view, or back to life, is none."""
        states, slots = scene.characters["net_state"], scene.characters["slot"] % MAX_CHARACTERS
        before, counts = self._counts[slots], states["generation"] * TRICK_CYCLE + states["tricks"]
        self._counts.fill(-1)
        self._counts[slots] = counts
        changed = np.flatnonzero(before != counts).tolist()
        return [scene.characters[row] for row in changed if before[row] // TRICK_CYCLE == states["generation"][row]]
