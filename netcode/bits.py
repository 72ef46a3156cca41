"""Integers of any width in a byte buffer, lowest bit first. A cursor counts bits."""

from netcode.jit import checked_kernel, inline
from netcode.records import Array


@inline
def bit_length(value: int) -> int:
    count = 0
    while value >> count:
        count += 1
    return count


@inline
def overran(buffer: Array, cursor: int) -> bool:
    return cursor > 8 * len(buffer)


@checked_kernel
def write_bits(buffer: Array, cursor: int, value: int, width: int) -> int:
    """Returns the new cursor. Bits past the end are counted but not stored; later bits of the last byte are cleared."""
    while width > 0:
        index, used = cursor >> 3, cursor & 7
        count = min(8 - used, width)
        if index < len(buffer):
            buffer[index] = (buffer[index] & ((1 << used) - 1)) | ((value & ((1 << count) - 1)) << used)
        value >>= count
        cursor += count
        width -= count
    return cursor


@checked_kernel
def read_bits(buffer: Array, cursor: int, width: int) -> tuple[int, int]:
    """Returns the value and the new cursor. Past the end it reads zeros: check `overran` once, afterwards."""
    value = done = 0
    while done < width:
        index, used = cursor >> 3, cursor & 7
        count = min(8 - used, width - done)
        if index < len(buffer):
            value |= ((int(buffer[index]) >> used) & ((1 << count) - 1)) << done
        cursor += count
        done += count
    return value, cursor
