"""Lengths of time, as people type and read them."""

import math
import re

_UNITS = {"week": 604_800, "day": 86_400, "hour": 3_600, "minute": 60, "second": 1}
_SHORT = {"wk": "week", "hr": "hour"}
_PART = r"(\d{1,6}(?:[.,]\d{1,2})?) ?([a-z]+) ?"
_LONGEST = 10 * 365 * _UNITS["day"]


def duration_in(text: str) -> float | None:
    """The seconds in `10m`, `1.5 hours` or `1h 30min`. None for anything else, such as a number with no unit."""
    text, seconds = text.strip().lower(), 0.0
    if not re.fullmatch(f"(?:{_PART}){{1,5}}", text):
        return None
    for number, unit in re.findall(_PART, text):
        stem = unit.removesuffix("s") if len(unit) > 2 else unit
        size = next((size for name, size in _UNITS.items() if name.startswith(_SHORT.get(stem, stem))), None)
        if size is None:
            return None
        seconds += float(number.replace(",", ".")) * size
    return seconds if 0 < seconds <= _LONGEST else None


def in_words(seconds: float) -> str:
    """Rounded up, in the largest unit of which there are nearly two."""
    seconds = max(round(seconds), 1)
    name = next((name for name in ("day", "hour", "minute") if seconds > 1.9 * _UNITS[name]), "second")
    name = next((whole for whole, size in _UNITS.items() if size == seconds), name)
    count = math.ceil(seconds / _UNITS[name])
    return f"{count} {name}{'s' * (count != 1)}"
