"""The names of planets, from the words in assets/planets/names.toml."""

from functools import cache
from typing import Annotated

from msgspec import Meta

import assets
from game.core.hashing import combine
from game.core.reading.structs import load
from game.planet.planet import PlanetSpec
from game.planet.rng import Rng
from game.tuning.files import Section

Words = Annotated[list[str], Meta(min_length=1)]


class NameParts(Section, frozen=True):
    beginnings: Words
    endings: Words
    forms: Words  # `{}` stands for the beginning and the ending


@cache
def name_parts() -> NameParts:
    return load(assets.ROOT / "planets" / "names.toml", NameParts)


def planet_name(spec: PlanetSpec) -> str:
    """It follows from the seed alone, so it is neither sent nor recorded."""
    parts, seed = name_parts(), Rng(spec.seed).about("name").seed
    lists = parts.beginnings, parts.endings, parts.forms
    beginning, ending, form = (words[combine(seed, index) % len(words)] for index, words in enumerate(lists))
    return form.replace("{}", beginning + ending)
