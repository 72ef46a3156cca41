"""Crystals lying on the planet."""

from enum import IntEnum

from game.core.kernels import Vector

MAX_PICKUPS = 2048


class Loot(IntEnum):
    CRYSTAL = 0
    RICH = 1  # those that appear when the ship lands
    DROPPED = 2  # someone's cargo


class Pickup:
    value: int  # 0 for a free row
    kind: int
    expires: int  # the tick at which it goes; 0 if it stays
    position: Vector  # on the ground
