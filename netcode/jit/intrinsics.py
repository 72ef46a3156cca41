"""Processor intrinsics for kernels. Outside kernels each has a plain Python equivalent."""

from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import intrinsic

from netcode.jit.decorators import extend

_CACHE_LINE = 64
_TO_READ, _TO_KEEP, _AS_DATA = (ir.IntType(32)(hint) for hint in (0, 3, 1))


def lowest_bit(bits: int) -> int:
    """The index of the lowest set bit (count trailing zeros). `bits` must not be zero."""
    return int(bits & -bits).bit_length() - 1


def prefetch(row: object) -> None:
    """Start fetching a record from memory, and do not wait. Several then arrive in the time of one."""


@intrinsic  # type: ignore[untyped-decorator]
def _prefetch(_typing: Any, record: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        start = builder.bitcast(arguments[0], cgutils.voidptr_t)
        signature = ir.FunctionType(ir.VoidType(), [start.type, _TO_READ.type, _TO_KEEP.type, _AS_DATA.type])
        instruction = builder.module.declare_intrinsic("llvm.prefetch", [start.type], signature)
        for offset in (*range(0, record.size, _CACHE_LINE), record.size - 1):
            builder.call(instruction, [builder.gep(start, [cgutils.intp_t(offset)]), _TO_READ, _TO_KEEP, _AS_DATA])

    return types.void(record), generate


extend(lowest_bit)(lambda bits: lambda bits: trailing_zeros(bits))
extend(prefetch)(lambda row: lambda row: _prefetch(row))
