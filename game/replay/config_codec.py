"""Tuning, rules and biomes, stored by name so that they outlive changes to their structs."""

import math
from contextlib import suppress
from enum import Enum
from typing import Any, TypeVar

import msgspec
from msgspec import Struct, structs

from game.replay.container import Damaged

S = TypeVar("S", bound=Struct)


def pack_config(section: Struct | dict[str, object]) -> bytes:
    return msgspec.msgpack.encode(_plain(section))


def unpack_config(data: bytes, current: S, exact: bool = False) -> S:
    """Returns this release's `current` values, overridden by every stored one that still exists and is valid.

    With `exact`, a field of `current` that is valid as it is stored takes nothing from today's. That keeps lists that
    are empty today, and lists of tables of several kinds.
    """
    try:
        stored = msgspec.msgpack.decode(data)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError, TypeError):
        raise Damaged("its tuning cannot be read") from None
    restored: S = _restored(stored, current)
    for name in stored.keys() & current.__struct_fields__ if exact and isinstance(stored, dict) else ():
        with suppress(ValueError, TypeError, RecursionError, msgspec.MsgspecError):
            # Through JSON, which has no NaN or infinity.
            text = msgspec.json.encode(msgspec.to_builtins(restored) | {name: stored[name]})
            restored = msgspec.json.decode(text, type=type(current))
    return restored


def _plain(value: Any) -> Any:
    if isinstance(value, Struct):
        tag_field, tag = value.__struct_config__.tag_field, value.__struct_config__.tag
        value = structs.asdict(value) | ({tag_field: tag} if tag_field else {})
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return value.name.lower() if isinstance(value, Enum) else value


def _restored(stored: Any, current: Any) -> Any:
    """Convert `stored` to the type of `current`. Only the struct that holds the result can validate it."""
    if isinstance(current, Struct):
        return _section(stored, current) if isinstance(stored, dict) else current
    if isinstance(current, Enum):
        return next((member for member in type(current) if member.name.lower() == stored), current)
    if isinstance(current, dict) and isinstance(stored, dict) and current:
        return {key: _restored(item, current.get(key, next(iter(current.values())))) for key, item in stored.items()}
    if isinstance(current, list | tuple) and isinstance(stored, list) and current:
        items = stored[:256]
        return type(current)(_restored(item, current[min(index, len(current) - 1)]) for index, item in enumerate(items))
    is_scalar = isinstance(stored, int | str) or (isinstance(stored, float) and math.isfinite(stored))
    return stored if is_scalar else current


def _section(stored: dict[str, Any], current: S) -> S:
    changes = {key: _restored(stored[key], value) for key, value in structs.asdict(current).items() if key in stored}
    if (whole := _changed(current, changes)) is not None:
        return whole
    for name, value in changes.items():
        current = _changed(current, {name: value}) or current
    return current


def _changed(section: S, changes: dict[str, Any]) -> S | None:
    """None if the section's own checks refuse the changes."""
    try:
        return msgspec.convert(msgspec.to_builtins(structs.replace(section, **changes)), type(section))
    except (ValueError, TypeError, msgspec.ValidationError):
        return None
