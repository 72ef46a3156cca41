"""Biomes: one file each in assets/planets/biomes, where meadow.toml explains the values."""

from functools import cache
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, field

import assets
from game.core.errors import Failure
from game.core.reading.folders import names_in
from game.core.reading.nodes import Node
from game.core.reading.structs import convert
from game.core.reading.toml_file import merged, read_toml
from game.core.reading.words import folded, matching
from game.planet.landforms.settings import AnyFeature, Colour, Weights
from game.planet.planet import PlanetSpec, Surface
from game.tuning.files import NonNegative, Positive, Section, Share
from game.tuning.modifiers import Modifiers

FOLDER = assets.ROOT / "planets" / "biomes"
MUSIC_FOLDER = assets.ROOT / "sounds" / "music"
MAX_RELIEF = 8.0  # metres above the radius. A prop that is placed any higher is taken to float

Spacing = Annotated[float, Meta(ge=5, le=100)]
Extent = Annotated[float, Meta(ge=0.01, le=40)]
Offset = Annotated[float, Meta(ge=-200, le=200)]
_NOT_EMPTY = Meta(min_length=1)
ClutterKind = Literal[
    "tuft", "flower", "bluebell", "fern", "toadstool", "puffball", "thorn",
    "pebble", "card", "icicles", "snowdrift", "coal", "chessman", "tea_leaf", "crumb", "chalk_dust", "marble",
]  # fmt: skip

SkyFeatureKind = Literal[  # each is a shader in assets/shaders/skies
    "ringed_planet", "grin", "aurora", "halo", "eclipse", "smoke",
    "clock", "chequered_moon", "teapot", "eight_ball", "rack",
]  # fmt: skip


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


class SkyFeature(Section, frozen=True):
    """Something in the sky. Angles are in degrees."""

    kind: SkyFeatureKind
    bearing: Annotated[float, Meta(ge=-360, le=360)]  # to the left of the sun
    elevation: Annotated[float, Meta(ge=-30, le=90)]
    height: Annotated[float, Meta(ge=1, le=90)]
    tilt: Annotated[float, Meta(ge=-180, le=180)] = 0.0  # anticlockwise


class BiomeSky(SkyColours, frozen=True):
    features: Annotated[tuple[SkyFeature, ...], Meta(max_length=8)] = (SkyFeature("ringed_planet", 99, 11, 19.5, 16),)


class ReliefLayer(Section, frozen=True):
    width: Annotated[float, Meta(ge=1, le=1000)]
    height: NonNegative
    form: Literal["hills", "ridges", "peaks", "pits", "terraces"] = "hills"


class Anchors(Section, frozen=True):
    floating: str
    rooted: str
    rooted_share: Share
    chain_spacing: Spacing
    spacing: Spacing
    lift: tuple[Extent, Extent]


class Region(Section, frozen=True):
    name: str
    props: Annotated[Weights, _NOT_EMPTY]
    elevation: tuple[float, float] = (-MAX_RELIEF, MAX_RELIEF)  # the lowest and highest ground that it may have
    share: Share = 1.0  # of its places that get a prop

    def __post_init__(self) -> None:
        if self.elevation[0] > self.elevation[1]:
            raise ValueError("`elevation` must give the lowest ground first, and then the highest")


class Cover(Section, frozen=True):
    spacing: Spacing
    region_width: Spacing
    varied: list[str]
    regions: Annotated[list[Region], _NOT_EMPTY]


class Prop(Section, frozen=True):
    model: str
    at: tuple[Offset, Offset]  # metres to the right and ahead
    turn: float = 0.0  # degrees anticlockwise
    lift: Annotated[float, Meta(ge=0, le=100)] = 0.0  # metres above the ground


class Arena(Section, frozen=True):
    name: str
    props: Annotated[list[Prop], _NOT_EMPTY]


class LathedProp(Section, frozen=True):
    outline: Annotated[list[tuple[Extent, Extent]], _NOT_EMPTY]  # radius and height, from the ground up
    sides: Annotated[int, Meta(ge=3, le=32)]
    colour: Colour
    surface: Surface = Surface.STONE
    anchor: Extent | None = None


class Clutter(Section, frozen=True):
    kind: ClutterKind
    area: Annotated[float, Meta(ge=1, le=1000)]


class Motes(Section, frozen=True):
    number: Annotated[int, Meta(ge=1, le=10_000)]
    colour: Colour
    brightness: Positive
    radius: Positive
    rise: float


class Biome(Section, frozen=True):
    size: Annotated[float, Meta(ge=0.7, le=1.5)]
    relief: Annotated[list[ReliefLayer], _NOT_EMPTY]
    clutter: Annotated[list[Clutter], _NOT_EMPTY]
    motes: Motes
    palette: Palette
    sky: BiomeSky
    anchors: Anchors
    cover: Cover
    arenas: Annotated[list[Arena], _NOT_EMPTY]
    landform: list[AnyFeature] = field(default_factory=list)
    props: dict[str, LathedProp] = field(default_factory=dict)
    paving: Literal["squares", "spokes", "rings", "doily", "baulk"] = "squares"  # of an arena's floor
    music: str = "meadow"
    emblem: Annotated[str, Meta(max_length=2)] = ""  # a symbol, for the star map
    twist: Modifiers = Modifiers()

    def __post_init__(self) -> None:
        if sum(layer.height for layer in self.relief) >= MAX_RELIEF:
            raise ValueError(f"The heights in `relief` must add up to less than {MAX_RELIEF:g} m")
        if matching(self.music, music_names()) is None:
            raise ValueError(f"`music` must be one of {', '.join(music_names())}")


def music_names() -> list[str]:
    return names_in(MUSIC_FOLDER)


def biome_names() -> list[str]:
    return names_in(FOLDER)


def biome_path(name: str) -> Path:
    return FOLDER / f"{name}.toml"


@cache
def load_biome(name: str) -> Biome:
    if name not in biome_names():
        raise Failure(f"There is no biome called {name!r}. The biomes are {', '.join(biome_names())}.")
    return convert(biome_tree(name), Biome)


def biome_tree(name: str, derived: tuple[str, ...] = ()) -> Node:
    """A biome's file on top of its base's. `derived` names the biomes that are being loaded on top of this one."""
    file = read_toml(biome_path(name))
    if (base := file.entries.pop(folded("based_on"), None)) is None:
        return file
    others = [other for other in biome_names() if other not in (name, *derived)]
    if (base_name := matching(base.word(), others)) is None:
        raise base.mistake(f"`based_on` must be a biome that does not lead back to this one: {', '.join(others)}.")
    beneath = biome_tree(base_name, (name, *derived))
    convert(beneath, Biome)  # so that a mistake in the base is blamed on the base
    if folded("relief") in file.entries:  # a file that shapes its own ground does not want its base's mazes or lakes
        beneath.entries.pop(folded("landform"), None)
    return merged(beneath, file)


def biome_or_default(name: str) -> Biome:
    """A replay may come from a game with other biomes."""
    return load_biome(name if name in biome_names() else PlanetSpec(0).biome)
