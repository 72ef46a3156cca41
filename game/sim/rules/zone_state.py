"""The state of a capture zone. Its place is the planet's zone of the same number."""

from typing import Annotated

from game.core.kernels import Bits

FULL_PROGRESS = 1_000_000
NO_TEAM = 0


class Zone:
    progress: Annotated[int, Bits(20)]  # of the claimant, up to FULL_PROGRESS
    contested: Annotated[int, Bits(1)]  # opposing teams stand in it, so progress is frozen
    claimant: Annotated[int, Bits(8)]  # the team that is taking it
    owner: Annotated[int, Bits(8)]
    dormant: Annotated[int, Bits(1)]  # an arena that cannot be captured now
