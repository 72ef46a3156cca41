"""Randomness without state: the same integers give the same number on every machine.

These work alike on Python integers, on int64 arrays and in kernels.
"""

from typing import TypeVar

from game.core.kernels import Array, inline

Integers = TypeVar("Integers", int, Array)

_MASK = 0xFFFF_FFFF
_MULTIPLIER = 0x045D_9F3B  # under 2^31, so that no product overflows 64 bits


@inline
def scramble(value: Integers) -> Integers:
    """A well-mixed 32-bit hash."""
    value = (value + 0x9E37_79B9) & _MASK
    for _ in range(2):
        value ^= value >> 16
        value *= _MULTIPLIER
        value &= _MASK
    return value ^ (value >> 16)  # type: ignore[no-any-return, unused-ignore]


@inline
def combine(seed: Integers, value: Integers) -> Integers:
    """A 32-bit hash of two integers. Nest calls for more."""
    return scramble(scramble(seed) ^ value)


@inline
def hash01(seed: int, value: int) -> float:
    """A number from 0 up to 1."""
    return combine(seed, value) / (_MASK + 1.0)
