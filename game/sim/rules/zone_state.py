"""The state of a capture zone. Its place is the planet's zone of the same number."""

from typing import Annotated

from game.core.kernels import Bits

FULL_PROGRESS = 1_000_000
NO_TEAM = 0
MAX_GUARDS = 15


class Zone:
    progress: Annotated[int, Bits(20)]  # of the claimant, up to FULL_PROGRESS
    contested: Annotated[int, Bits(1)]  # a player in it is opposed by another or by guards, so progress is frozen
    claimant: Annotated[int, Bits(8)]  # the team that is taking it
    owner: Annotated[int, Bits(8)]
    dormant: Annotated[int, Bits(1)]  # an arena that cannot be captured now
    guards: Annotated[int, Bits(4)]  # the creatures in it, up to MAX_GUARDS
