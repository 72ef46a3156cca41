"""What each player wears, for kernels. It has a file of its own, so that changing a model recompiles none of them."""

import numpy as np

from game.sim.limits import MAX_CHARACTERS


class Worn:
    character: int  # its place in `CAST`
    hat: int  # and in `HATS`, from 1; 0 for none
    perch_ahead: float  # where the hat sits, from the middle of the head
    perch: float
    headroom: float


HEADROOM = np.zeros(MAX_CHARACTERS)
"""By slot, how far an outfit rises above a bare head. A crest, a crown and a name are raised by it.

`CharacterRenderer.show` rewrites it in place.
"""
