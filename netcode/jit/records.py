"""Tables of records, declared as annotated classes.

The class is never instantiated. It gives the layout to numpy and the field names to the type checker:

    class Bullet:
        position: Vector
        age: float

    bullets = new_table(Bullet, 512)     # bullets[3].age in a kernel, bullets["age"] in numpy

`int` and `float` are 64 bits wide, so that a kernel meets neither overflow nor a second signature.
`str` fields have no place in a kernel and are left out.
"""

import enum
import math
import mmap
import struct
import typing
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from operator import itemgetter
from typing import Annotated, Any, Protocol, TypeVar, cast, overload

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")

Array = NDArray[Any]

_NUMBERS = "b", "i", "f"  # numpy's kinds


@dataclass(frozen=True)
class ArrayLayout:
    """Annotates a field with its numpy type (or record class) and shape."""

    base: Any
    shape: tuple[int, ...] = ()


@dataclass(frozen=True)
class Bits:
    """Annotates an integer field with its width on the wire."""

    width: int
    signed: bool = False


Vector = Annotated[Array, ArrayLayout("f8", (3,))]


class Table(Protocol[T]):
    """A numpy record array, as the type checker should see it."""

    @overload
    def __getitem__(self, key: int | tuple[int, ...], /) -> T: ...
    @overload
    def __getitem__(self, key: str, /) -> Array: ...
    @overload
    def __getitem__(self, key: slice | Array | tuple[int, slice] | tuple[int, int, slice], /) -> "Table[T]": ...
    def __setitem__(self, key: Any, value: Any, /) -> None: ...
    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[T]: ...
    def copy(self) -> "Table[T]": ...
    def tolist(self) -> list[tuple[Any, ...]]: ...
    def tobytes(self) -> bytes: ...
    def view(self, dtype: Any, /) -> Array: ...


@cache
def dtype_of(declaration: type) -> np.dtype[Any]:
    """The numpy type of a declared record. Its rows have their fields as attributes outside kernels too."""
    hints = typing.get_type_hints(declaration, include_extras=True)
    formats = {name: np.dtype(_field_type(hint)) for name, hint in hints.items() if hint is not str}
    # Every field starts on a 64-bit word. Numpy's own `align` is lost when records are nested.
    *offsets, size = accumulate((-(-field.itemsize // 8) * 8 for field in formats.values()), initial=0)
    fields = np.dtype({"names": list(formats), "formats": list(formats.values()), "offsets": offsets, "itemsize": size})
    # `np.record` would do, but takes several times as long to find a field.
    accessors = {name: _accessor(name, formats[name], offset) for name, offset in zip(formats, offsets, strict=True)}
    row_class = type(declaration.__name__, (np.void,), {"__slots__": (), **accessors})
    return np.dtype((row_class, fields))


def _accessor(name: str, field: np.dtype[Any], offset: int) -> property:
    """Numbers are read from the row's bytes, which takes numpy several times as long.

    They come out as Python's own: numpy's are slow at arithmetic, and very slow to compare with an enum.
    """
    unpack = struct.Struct(field.char).unpack_from if field.kind in _NUMBERS else None
    read = (lambda row: unpack(row, offset)[0]) if unpack else itemgetter(name)
    return property(read, lambda row, value: row.__setitem__(name, value))


def new_table(declaration: type[T], *shape: int) -> Table[T]:
    """A table of zeroed rows."""
    return cast(Table[T], np.zeros(shape, dtype_of(declaration)))  # type: ignore[arg-type]


def sparse_table(declaration: type[T], *shape: int) -> Table[T]:
    """A large table that is filled gradually. Numpy would ask for huge pages, and each would cost memory and a tick."""
    dtype = dtype_of(declaration)  # type: ignore[arg-type]
    memory = mmap.mmap(-1, dtype.itemsize * math.prod(shape), access=mmap.ACCESS_COPY)
    return cast(Table[T], np.ndarray(shape, dtype, memory))


def new_row(declaration: type[T], **fields: Any) -> T:
    """A single row, zero but for `fields`. Kernels receive rows by reference."""
    row = new_table(declaration, 1)[0]
    for name, value in fields.items():
        cast(Any, row)[name] = value
    return row


def joined(*tables: Table[T]) -> Table[T]:
    """Concatenate tables. Numpy's own concatenation would repack the fields."""
    rows = [np.ascontiguousarray(cast(Array, table)).view(np.uint8) for table in tables]
    return cast(Table[T], np.concatenate(rows).view(cast(Array, tables[0]).dtype))


def words_of(table: Table[T]) -> Array:
    """The same memory, with each row seen as 64-bit integers along a new last axis."""
    return cast(Array, table)[..., np.newaxis].view(np.int64)


def _field_type(hint: Any) -> tuple[Any, tuple[int, ...]]:
    if typing.get_origin(hint) is Annotated:
        hint, *notes = typing.get_args(hint)
        for note in notes:
            if isinstance(note, ArrayLayout):
                return (dtype_of(note.base) if isinstance(note.base, type) else note.base), note.shape
    if hint is bool:
        return "?", ()
    if hint is int or issubclass(hint, enum.IntEnum):
        return "i8", ()
    return ("f8" if hint is float else dtype_of(hint)), ()
