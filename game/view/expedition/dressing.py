"""Each biome's cosmetic clutter and weather. The values are explained in assets/planets/dressing.toml."""

from functools import cache
from typing import Literal

import assets
from game.planet.biome import Colour
from game.tuning.files import Count, Positive, Section, load

Kind = Literal[
    "tuft", "flower", "bluebell", "fern", "toadstool", "puffball", "thorn",
    "pebble", "card", "icicles", "snowdrift", "coal",
]  # fmt: skip


class Motes(Section, frozen=True):
    number: Count
    colour: Colour
    brightness: Positive
    radius: Positive
    rise: float


class Dressing(Section, frozen=True):
    litter: dict[Kind, Positive]
    motes: Motes


@cache
def dressing_of(biome: str) -> Dressing:
    dressings = load(assets.ROOT / "planets" / "dressing.toml", dict[str, Dressing])
    return dressings.get(biome, dressings["meadow"])
