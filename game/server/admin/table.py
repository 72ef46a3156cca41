"""What a row of the console's table of commands is."""

from collections.abc import Callable
from typing import NamedTuple


class Refused(Exception):
    """A command cannot be obeyed. The text is the answer."""


class Command(NamedTuple):
    usage: str  # the word, then the words that may follow it with | between them, or PLACEHOLDERS
    meaning: str
    run: Callable[[str], list[str]]  # from the rest of the line to the reply
    is_raw: bool = False  # it is given that as it was typed, and cleans whatever it repeats
