"""The characters and the hats. They change only how a player is drawn, so every client reads its own files."""

import re

import assets
from game.core.reading.structs import load
from game.tuning.files import Count, Section

FOLDER = assets.ROOT / "cast"
NO_HAT = "none"


class CastMember(Section, frozen=True):
    name: str
    motto: str
    rivals: tuple[str, ...] = ()


class Hat(Section, frozen=True):
    name: str
    feat: str
    deed: str
    goal: Count
    at_once: bool = False


class _Characters(Section, frozen=True):
    characters: dict[str, CastMember]


class _Hats(Section, frozen=True):
    hats: dict[str, Hat]


CAST = load(FOLDER / "characters.toml", _Characters).characters
HATS = load(FOLDER / "hats.toml", _Hats).hats
DEFAULT_CHARACTER = next(iter(CAST))

_RIVALS = {name: key for key, member in CAST.items() for name in member.rivals}


def character_of_rival(name: str) -> str:
    """The character that a bot of this name looks like. A big game numbers its names, as in `Hatter 2`."""
    return _RIVALS.get(re.sub(r" [0-9]+$", "", name), DEFAULT_CHARACTER)
