"""Re-exports what game code needs from `netcode.jit` in order to write kernels."""

from netcode.jit.decorators import checked_kernel, extend, inline, kernel, long_kernel, tick_kernel
from netcode.jit.intrinsics import lowest_bit, prefetch
from netcode.jit.records import (
    Array,
    ArrayLayout,
    Bits,
    Table,
    Vector,
    dtype_of,
    joined,
    new_row,
    new_table,
    sparse_table,
    words_of,
)

__all__ = [
    "Array",
    "ArrayLayout",
    "Bits",
    "Table",
    "Vector",
    "checked_kernel",
    "dtype_of",
    "extend",
    "inline",
    "joined",
    "kernel",
    "long_kernel",
    "lowest_bit",
    "new_row",
    "new_table",
    "prefetch",
    "sparse_table",
    "tick_kernel",
    "words_of",
]  # fmt: skip
