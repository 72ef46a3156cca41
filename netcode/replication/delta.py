"""Delta compression: a row of integers, coded as its difference from a baseline that both ends have.

A row is the number of fields up to the last one that changed, then for each of those a changed bit and,
if set, a sign, the size of the difference in bits, and the difference without its leading 1.
"""

from netcode.jit.decorators import checked_kernel, inline
from netcode.jit.records import Array, Table
from netcode.replication.bits import bit_length, read_bits, write_bits
from netcode.replication.fields import Field

_BATCH_BITS = 40  # bits of short codes that are batched into one write
_NARROW = 6  # up to this width, the value itself is shorter than any difference


@inline
def _wrapped(value: int, width: int, signed: bool) -> int:
    if width == 64:
        return value
    value &= (1 << width) - 1
    return value - (1 << width) if signed and value >> (width - 1) else value


@checked_kernel
def write_row(buffer: Array, cursor: int, fields: Table[Field], row: Array, baseline: Array) -> int:
    count = len(fields)
    while count > 0 and row[count - 1] == baseline[count - 1]:
        count -= 1
    pending, width = count, bit_length(len(fields))
    for index in range(count):
        field = fields[index]
        difference = _wrapped(row[index] - baseline[index], field.width, True)
        if difference == 0 and width < _BATCH_BITS:
            width += 1
            continue
        cursor = write_bits(buffer, cursor, pending, width)
        pending, width = 1 if difference else 0, 1
        if difference and field.width <= _NARROW:
            pending, width = _wrapped(row[index], field.width, False) << 1 | 1, field.width + 1
        elif difference:
            magnitude = difference - 1 if difference > 0 else ~difference
            size = bit_length(magnitude)
            pending, width = size << 2 | (2 if difference < 0 else 0) | 1, field.size_bits + 2
            if size > _BATCH_BITS:
                cursor = write_bits(buffer, write_bits(buffer, cursor, pending, width), magnitude, size - 1)
                pending = width = 0
            elif size > 1:
                pending, width = pending | _wrapped(magnitude, size - 1, False) << width, width + size - 1
    return write_bits(buffer, cursor, pending, width)


@checked_kernel
def read_row(buffer: Array, cursor: int, fields: Table[Field], row: Array, baseline: Array) -> int:
    """Whatever the buffer holds, each value comes out within its field's width."""
    count, cursor = read_bits(buffer, cursor, bit_length(len(fields)))
    for index in range(len(fields)):
        field, value, changed = fields[index], baseline[index], 0
        if index < count:
            changed, cursor = read_bits(buffer, cursor, 1)
        if changed and field.width <= _NARROW:
            value, cursor = read_bits(buffer, cursor, field.width)
        elif changed:
            prefix, cursor = read_bits(buffer, cursor, field.size_bits + 1)
            size, magnitude = prefix >> 1, 0
            if size:
                magnitude, cursor = read_bits(buffer, cursor, size - 1)
                magnitude |= 1 << (size - 1)
            value += ~magnitude if prefix & 1 else magnitude + 1
        row[index] = _wrapped(value, field.width, field.signed)
    return cursor


@checked_kernel
def write_chain(buffer: Array, cursor: int, fields: Table[Field], rows: Array, order: Array, blank: Array) -> int:
    """Write the rows listed in `order`, each against the one before, while they fit. A chain needs no acks."""
    return write_counted_chain(buffer, cursor, fields, rows, order, blank)[0]


@checked_kernel
def write_counted_chain(
    buffer: Array, cursor: int, fields: Table[Field], rows: Array, order: Array, blank: Array
) -> tuple[int, int]:
    """Returns the new cursor, and how many rows fitted."""
    baseline, count = blank, 0
    for index in order:
        end = write_row(buffer, write_bits(buffer, cursor, 1, 1), fields, rows[index], baseline)
        if end >= 8 * len(buffer):
            break
        cursor, baseline, count = end, rows[index], count + 1
    return write_bits(buffer, cursor, 0, 1), count


@checked_kernel
def read_chain(buffer: Array, cursor: int, fields: Table[Field], rows: Array, blank: Array) -> tuple[int, int]:
    """Returns the number of rows, or -1 if there are more than `rows` can take, and the new cursor."""
    count = 0
    more, cursor = read_bits(buffer, cursor, 1)
    while more:
        if count == len(rows):
            return -1, cursor
        cursor = read_row(buffer, cursor, fields, rows[count], rows[count - 1] if count else blank)
        count += 1
        more, cursor = read_bits(buffer, cursor, 1)
    return count, cursor
