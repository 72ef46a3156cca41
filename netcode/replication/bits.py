"""A bit stream: integers of any width in a byte buffer, lowest bit first. A cursor counts bits."""

import numpy as np
from numba.cpython.unsafe.numbers import leading_zeros

from netcode.jit.decorators import checked_kernel, extend, inline, kernel
from netcode.jit.records import Array

_SHORT = 56  # this many bits always fit in eight bytes, whichever bit they start at


def bit_length(value: int) -> int:
    """`int.bit_length` for kernels too. `value` must not be negative."""
    return int(value).bit_length()


extend(bit_length)(lambda value: lambda value: 64 - leading_zeros(np.int64(value)))


@inline
def overran(buffer: Array, cursor: int) -> bool:
    return cursor > 8 * len(buffer)


@kernel
def _load_word(buffer: Array, index: int) -> int:
    """The caller has checked the bounds. With no check for each byte, this compiles to one load."""
    word = 0
    for byte in range(8):
        word |= int(buffer[index + byte]) << 8 * byte
    return word


@checked_kernel
def write_bits(buffer: Array, cursor: int, value: int, width: int) -> int:
    """Returns the new cursor. Bits past the end are counted but not stored. Bytes after the cursor are clobbered."""
    index, used = cursor >> 3, cursor & 7
    if 0 < width <= _SHORT and 0 <= index <= len(buffer) - 8:  # the fast path: one 64-bit store
        bits = (int(buffer[index]) & ((1 << used) - 1)) | (value & ((1 << width) - 1)) << used
        buffer[index : index + 8].view(np.int64)[0] = bits
        return cursor + width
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
def copy_bits(buffer: Array, cursor: int, source: Array, start: int, count: int) -> int:
    """Write the `count` bits that begin at bit `start` of `source`. Returns the new cursor."""
    for done in range(0, count, _SHORT):
        width = min(count - done, _SHORT)
        cursor = write_bits(buffer, cursor, read_bits(source, start + done, width)[0], width)
    return cursor


@checked_kernel
def read_bits(buffer: Array, cursor: int, width: int) -> tuple[int, int]:
    """Returns the value and the new cursor. Past the end it reads zeros: check `overran` once, afterwards."""
    value = done = 0
    index = cursor >> 3
    if 0 < width <= _SHORT and 0 <= index <= len(buffer) - 8:
        return _load_word(buffer, index) >> (cursor & 7) & ((1 << width) - 1), cursor + width
    while done < width:
        index, used = cursor >> 3, cursor & 7
        count = min(8 - used, width - done)
        if index < len(buffer):
            value |= ((int(buffer[index]) >> used) & ((1 << count) - 1)) << done
        cursor += count
        done += count
    return value, cursor
