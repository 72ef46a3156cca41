"""Sequence number wraparound: counters grow for ever in memory, and only their low bits are sent."""


def unwrap(low: int, bits: int, near: int) -> int:
    """The integer with these low bits that is nearest to `near`; of two equally near, the earlier."""
    half = 1 << (bits - 1)
    return near + ((low - near + half) & (2 * half - 1)) - half
