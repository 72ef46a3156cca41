"""Biomes: one file each in assets/planets/biomes."""

from functools import cache
from typing import Annotated

import msgspec

import assets
from game.core.errors import Failure
from game.tuning.biome_modifiers import BiomeModifiers
from game.tuning.files import Section, load

FOLDER = assets.ROOT / "planets" / "biomes"

Colour = Annotated[int, msgspec.Meta(ge=0, le=0xFFFFFF)]


class Palette(Section, frozen=True):
    ground: tuple[Colour, Colour]  # mixed by noise
    rock: Colour
    grass: Colour
    hedge: Colour
    floor: tuple[Colour, Colour]  # the squares of arenas
    caps: tuple[Colour, Colour]  # of mushrooms, and the paint on other props


class SkyColours(Section, frozen=True):
    zenith: Colour
    middle: Colour
    horizon: Colour
    ambient: Colour  # the light in the shade
    sun: Colour


class Biome(Section, frozen=True):
    palette: Palette
    sky: SkyColours
    twist: BiomeModifiers = BiomeModifiers()


def biome_names() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.toml"))


@cache
def load_biome(name: str) -> Biome:
    if name not in biome_names():
        raise Failure(f"There is no biome called {name!r}. The biomes are {', '.join(biome_names())}.")
    return load(FOLDER / f"{name}.toml", Biome)
