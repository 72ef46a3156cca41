"""Self-describing tables, which a later release can read into its own records, field by field."""

from collections.abc import Callable, Mapping, Sequence
from enum import IntEnum
from typing import Annotated

import msgspec
import numpy as np
from msgspec import Meta

from game.core.kernels import Array, Table, dtype_of, new_table
from game.replay.container import Damaged
from game.replay.rows import NO_SOURCE, CodecState, ColumnLimits, ColumnSource, read_sample, translate, write_sample
from netcode.replication.delta import read_chain, write_chain
from netcode.replication.fields import Field, fields_of

Name = Annotated[str, Meta(max_length=64)]

_WIDEST_CODE = 16
_ROW_BITS, _FIELD_BITS = 32, 8  # the most that the codec adds to each


class Column(msgspec.Struct, frozen=True, omit_defaults=True):
    name: Name
    width: Annotated[int, Meta(ge=1, le=32)]
    signed: bool = False
    steps: Annotated[float, Meta(ge=1e-3, le=1e6)] = 1.0  # in one unit of what it measures
    pace: Annotated[int, Meta(ge=0, lt=2**32)] = 0  # see `ColumnLimits`
    codes: Annotated[dict[Name, Annotated[int, Meta(ge=0, lt=2**32)]], Meta(max_length=256)] = {}  # what values mean
    flags: bool = False  # the codes are bits

    def __post_init__(self) -> None:
        if self.codes and (self.signed or self.pace or self.width > _WIDEST_CODE):
            raise ValueError(f"`{self.name}` cannot have codes")

    @property
    def bounds(self) -> tuple[int, int]:
        low = -(1 << self.width - 1) if self.signed else 0
        return low, low + (1 << self.width) - 1


class Schema(msgspec.Struct, frozen=True):
    rows: Annotated[int, Meta(ge=1, le=16384)]  # of a table; the most there can be, of a list
    every: Annotated[int, Meta(ge=1, le=60)]  # ticks from one sample to the next
    columns: Annotated[list[Column], Meta(min_length=1, max_length=256)]

    def __post_init__(self) -> None:
        if self.rows * len(self.columns) > 1 << 19:
            raise ValueError("a table is too large")


def columns_of(
    declaration: type,
    prefix: str = "",
    steps: Mapping[str, float] = {},
    paces: Mapping[str, int] = {},
    codes: Mapping[str, type[IntEnum]] = {},
    flags: Sequence[str] = (),
    stored_names: Mapping[str, str] = {},
) -> list[Column]:
    """The columns of a record whose fields all declare `Bits`. A mapping's key is field names, separated by spaces."""
    names = dtype_of(declaration).names or ()
    step_of, pace_of, kind_of = (
        {name: note for key, note in notes.items() for name in key.split()} for notes in (steps, paces, codes)
    )
    assert {*step_of, *pace_of, *kind_of, *flags} <= set(names), "a note names no field"
    return [
        Column(
            prefix + stored_names.get(name, name),
            int(field.width),
            bool(field.signed),
            float(step_of.get(name, 1.0)),  # type: ignore[arg-type]
            pace_of.get(name, 0),  # type: ignore[arg-type]
            {member.name.lower(): member.value for member in kind_of.get(name, ())},  # type: ignore[union-attr]
            name in flags,
        )
        for name, field in zip(names, fields_of(declaration), strict=True)
    ]


def _translator(stored: Schema, wanted: Schema, highest: Mapping[str, int] = {}) -> Callable[[Array, Array], None]:
    """A function that fills this release's rows from stored ones. A missing field or an unknown code becomes zero.

    `highest` gives upper bounds for the fields that are used as indices.
    """
    places = {column.name: index for index, column in enumerate(stored.columns)}
    sources, codes = new_table(ColumnSource, len(wanted.columns)), np.zeros(0, np.int64)
    for index, column in enumerate(wanted.columns):
        place, (low, high), first_code = places.get(column.name, NO_SOURCE), column.bounds, NO_SOURCE
        old = stored.columns[place]
        if column.codes and not old.codes:
            place = NO_SOURCE
        elif column.codes and place != NO_SOURCE:
            first_code, codes = len(codes), np.concatenate([codes, _recoded(old, column)])
        sources[index] = place, column.steps / old.steps, first_code, low, min(high, highest.get(column.name, high))
    return lambda rows, stored_rows: translate(rows, stored_rows, sources, codes)


def _recoded(old: Column, new: Column) -> Array:
    values = np.arange(1 << old.width)
    codes = np.zeros_like(values)
    for name, value in old.codes.items():
        codes[values & value != 0 if old.flags else values == value] |= new.codes.get(name, 0)
    return codes


class TableWriter:
    def __init__(self, schema: Schema, ticks: int) -> None:
        """`ticks` is the most that will be recorded between two calls of `take`."""
        self.every, self._state = schema.every, _new_state(schema)
        self._buffer, self._cursor = _room_for(schema, schema.rows * (ticks // schema.every + 1)), 0

    def add(self, rows: Array) -> None:
        self._cursor = write_sample(self._buffer, self._cursor, self._state, rows)

    def take(self) -> bytes:
        """Returns the samples added so far. The next sample is a keyframe."""
        data, self._cursor = self._buffer[: (self._cursor + 7) // 8].tobytes(), 0
        self._state.rows[:] = self._state.predicted[:] = 0
        return data


class TableReader:
    def __init__(self, stored: Schema, wanted: Schema, highest: Mapping[str, int] = {}) -> None:
        self.every, self._state = stored.every, _new_state(stored)
        self._translate = _translator(stored, wanted, highest)
        self.begin(b"")

    def begin(self, data: bytes) -> None:
        self._data, self._cursor = np.frombuffer(data, np.uint8), 0
        self._state.rows[:] = self._state.predicted[:] = 0

    def advance(self) -> None:
        self._cursor = read_sample(self._data, self._cursor, self._state)
        if self._cursor < 0:
            raise Damaged("a snapshot cannot be decoded")

    def copy_to(self, rows: Array) -> None:
        """Copy out the sample that was read last, converted to this release's columns."""
        self._translate(rows, self._state.rows)


def pack_list(schema: Schema, rows: Array) -> bytes:
    """Rows that have no slots, each coded against the one before."""
    buffer, blank = _room_for(schema, len(rows)), np.zeros(len(schema.columns), np.int64)
    return buffer[: (write_chain(buffer, 0, _fields(schema), rows, np.arange(len(rows)), blank) + 7) // 8].tobytes()


class ListReader:
    def __init__(self, stored: Schema, wanted: Schema) -> None:
        self._fields, self._width = _fields(stored), len(wanted.columns)
        self._rows = np.zeros((stored.rows, len(stored.columns)), np.int64)
        self._translate = _translator(stored, wanted)

    def read(self, data: bytes) -> Array:
        blank = np.zeros(len(self._fields), np.int64)
        count, cursor = read_chain(np.frombuffer(data, np.uint8), 0, self._fields, self._rows, blank)
        if count < 0 or cursor > 8 * len(data):
            raise Damaged("its events cannot be decoded")
        rows = np.zeros((count, self._width), np.int64)
        self._translate(rows, self._rows)
        return rows


def _fields(schema: Schema) -> Table[Field]:
    fields = new_table(Field, len(schema.columns))
    for index, column in enumerate(schema.columns):
        fields[index] = column.width, column.signed, (column.width - 1).bit_length()
    return fields


def _new_state(schema: Schema) -> CodecState:
    limits = new_table(ColumnLimits, len(schema.columns))
    for index, column in enumerate(schema.columns):
        limits[index] = *column.bounds, column.pace
    rows = np.zeros((schema.rows, len(limits)), np.int64)
    return CodecState(_fields(schema), limits, rows, rows.copy(), rows[0].copy())


def _room_for(schema: Schema, rows: int) -> Array:
    row_bits = _ROW_BITS + sum(column.width + _FIELD_BITS for column in schema.columns)
    return np.zeros(rows * row_bits // 8 + 1, np.uint8)
