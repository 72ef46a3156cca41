"""Reads TOML files, in whichever encoding an editor saved them, and validates them into structs."""

import difflib
import json
import math
import re
import tomllib
from collections.abc import Callable, Iterator
from enum import IntEnum
from functools import cache
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec

from game.core.errors import BadSettings

T = TypeVar("T")

MAX_FILE_BYTES = 1_000_000
MAX_SIZE = 5.0  # metres. The cost of a trace grows with the size of the shape, and a server chooses it for its clients
_MAX_DEPTH = 32

Positive = Annotated[float, msgspec.Meta(ge=1e-4, le=1e6)]  # safe to divide by
NonNegative = Annotated[float, msgspec.Meta(ge=0, le=1e6)]
Size = Annotated[float, msgspec.Meta(ge=0.01, le=MAX_SIZE)]
Margin = Annotated[float, msgspec.Meta(ge=0, le=MAX_SIZE)]
Share = Annotated[float, msgspec.Meta(ge=0, le=1)]
Count = Annotated[int, msgspec.Meta(ge=0, le=1_000_000)]


class Section(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A TOML table. A misspelt key is an error, never a silent default."""


def load(path: Path, schema: type[T]) -> T:
    """Read and validate one file."""
    return validate(read_toml(path), schema, str(path))


def read_text(path: Path) -> str:
    """A file that a person may have edited: UTF-8 with or without a byte-order mark, or UTF-16."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise BadSettings(f"{path} cannot be read: {error.strerror}.") from None
    if len(data) > MAX_FILE_BYTES:
        raise BadSettings(f"{path} is larger than 1 MB, which is too large for a settings file.")
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise BadSettings(f"{path}, line {line}, is not UTF-8 text. Save the file as UTF-8.") from None


def read_toml(path: Path) -> dict[str, Any]:
    try:
        table = tomllib.loads(read_text(path))
        _check_extent(table)
    except tomllib.TOMLDecodeError as error:
        raise BadSettings(f"{path} is not valid TOML: {error}.") from None
    except RecursionError:
        raise BadSettings(f"{path} has lists or tables that are nested too deeply.") from None
    except ValueError:
        raise BadSettings(f"{path} has a number with too many digits.") from None
    return table


def _check_extent(data: object, depth: int = 0) -> None:
    """Reject deep nesting and huge integers with the parser's own errors. Its limits are too wide for later code."""
    if depth > _MAX_DEPTH:
        raise RecursionError
    if isinstance(data, int) and data.bit_length() > 64:
        raise ValueError
    if isinstance(data, dict | list):
        for item in data.values() if isinstance(data, dict) else data:
            _check_extent(item, depth + 1)


def validate(data: object, schema: type[T], origin: str) -> T:
    """Convert plain data to `schema`, or say what is wrong with it and where it came from."""
    try:
        return msgspec.convert(_prepared(data, _shape_of(schema), "$"), schema)
    except msgspec.ValidationError as error:
        problem = str(error).replace("`$.", "`")
        if unknown := re.search(r"unknown field `(.*?)`", problem):
            nearest = difflib.get_close_matches(unknown[1], set(_keys(_shape_of(schema))), n=1)
            problem += f". Did you mean `{nearest[0]}`?" if nearest else ""
        raise BadSettings(f"{origin}: {problem}") from None


_shape_of: Callable[[Any], object] = cache(msgspec.inspect.type_info)


def _prepared(data: object, shape: Any, place: str) -> object:
    """`data` with the names of integer enum members turned into their values. Refuses `nan` and `inf`."""
    if isinstance(data, float) and not math.isfinite(data):
        raise msgspec.ValidationError(f"Expected a finite number - at `{place}`")
    if isinstance(data, str) and isinstance(shape, msgspec.inspect.EnumType) and issubclass(shape.cls, IntEnum):
        members = {member.name.lower(): member.value for member in shape.cls}
        if data not in members:
            raise msgspec.ValidationError(f"Expected one of {', '.join(members)}, got {data!r} - at `{place}`")
        return members[data]
    if isinstance(data, list):
        item_shape = getattr(shape, "item_type", None)
        return [_prepared(item, item_shape, f"{place}[{index}]") for index, item in enumerate(data)]
    if isinstance(data, dict):
        fields = {field.encode_name: field.type for field in getattr(shape, "fields", ())}
        other = getattr(shape, "value_type", None)
        return {key: _prepared(value, fields.get(key, other), f"{place}.{key}") for key, value in data.items()}
    return data


def _keys(info: object) -> Iterator[str]:
    for field in getattr(info, "fields", ()):
        yield field.encode_name
        yield from _keys(field.type)
    for container in ("item_type", "value_type"):
        if hasattr(info, container):
            yield from _keys(getattr(info, container))
