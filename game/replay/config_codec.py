"""Tuning, rules and biomes, stored by name so that they outlive changes to their structs."""

import math
from enum import Enum
from typing import Any, TypeVar

import msgspec
from msgspec import Struct, structs

from game.replay.container import Damaged

S = TypeVar("S", bound=Struct)


def pack_config(section: Struct) -> bytes:
    return msgspec.msgpack.encode(_plain(section))


def unpack_config(data: bytes, today: S) -> S:
    """`today`, with every stored value that still has a place in it and is still allowed there."""
    try:
        stored = msgspec.msgpack.decode(data)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError, TypeError):
        raise Damaged("its tuning cannot be read") from None
    revived: S = _revived(stored, today)
    return revived


def _plain(value: Any) -> Any:
    if isinstance(value, Struct):
        value = structs.asdict(value)
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return value.name.lower() if isinstance(value, Enum) else value


def _revived(stored: Any, today: Any) -> Any:
    """Only the struct that holds the result can tell whether it is valid."""
    if isinstance(today, Struct):
        return _section(stored, today) if isinstance(stored, dict) else today
    if isinstance(today, Enum):
        return next((member for member in type(today) if member.name.lower() == stored), today)
    if isinstance(today, dict) and isinstance(stored, dict) and today:
        return {key: _revived(item, today.get(key, next(iter(today.values())))) for key, item in stored.items()}
    if isinstance(today, list | tuple) and isinstance(stored, list) and today:
        items = stored[:256]
        return type(today)(_revived(item, today[min(index, len(today) - 1)]) for index, item in enumerate(items))
    is_scalar = isinstance(stored, int | str) or (isinstance(stored, float) and math.isfinite(stored))
    return stored if is_scalar else today


def _section(stored: dict[str, Any], today: S) -> S:
    changes = {name: _revived(stored[name], value) for name, value in structs.asdict(today).items() if name in stored}
    if (whole := _changed(today, changes)) is not None:
        return whole
    for name, value in changes.items():
        today = _changed(today, {name: value}) or today
    return today


def _changed(section: S, changes: dict[str, Any]) -> S | None:
    """None if the section's own checks refuse the changes."""
    try:
        return msgspec.convert(msgspec.to_builtins(structs.replace(section, **changes)), type(section))
    except (ValueError, TypeError, msgspec.ValidationError):
        return None
