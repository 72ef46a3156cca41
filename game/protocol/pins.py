"""Map pins: where a team mate or a marked carrier is, at the map's precision, for a client that cannot see them."""

from typing import Annotated

from game.core.kernels import Bits, inline
from game.core.vec import Vec3

PIN_STEP = 2  # metres: one or two pixels of the large map
PIN_SNAPSHOTS = 6  # from one sample of a pin to the next


class Pin:
    x: Annotated[int, Bits(32, signed=True)]
    y: Annotated[int, Bits(32, signed=True)]
    z: Annotated[int, Bits(32, signed=True)]
    marked: Annotated[int, Bits(1)]  # by their cargo, the crown or a bounty
    downed: Annotated[int, Bits(8)]  # as in the net state
    team: Annotated[int, Bits(8)]  # 0 for no pin


@inline
def place_of(pin: Pin) -> Vec3:
    return Vec3(1.0 * pin.x, 1.0 * pin.y, 1.0 * pin.z) * (1.0 * PIN_STEP)
