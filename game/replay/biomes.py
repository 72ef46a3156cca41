"""Stores how a biome looks and sounds. A field that `Biome` gains is stored too, unless it is listed here."""

from msgspec import structs

from game.planet.biome import Biome, biome_or_default
from game.replay.config_codec import pack_config, unpack_config

_ONLY_FOR_GENERATION = {"size", "relief", "anchors", "cover", "arenas", "props"}  # the triangles hold their result


def pack_biome(biome: Biome) -> bytes:
    return pack_config({key: value for key, value in structs.asdict(biome).items() if key not in _ONLY_FOR_GENERATION})


def unpack_biome(data: bytes, name: str) -> Biome:
    """Today's biome of that name supplies whatever is missing, except a landform: that is the triangles' own."""
    return unpack_config(data, structs.replace(biome_or_default(name), landform=[]), exact=True)
