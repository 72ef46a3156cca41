"""Makes a planet of each biome, to find the mistakes that only generation shows, and the line that has each."""

import hashlib

import msgspec
from msgspec.structs import asdict, replace

from game import VERSION
from game.core.errors import BadSettings
from game.core.reading.words import folded
from game.planet.biome import Biome, biome_names, biome_path, biome_tree, load_biome
from game.planet.catalogue import PropCatalogue
from game.planet.generate import FEWEST_SPAWNS, NO_ROOM, UnfitBiome, generate_from
from game.planet.planet import PlanetSpec
from game.planet.sizes import size_for
from netcode.cache import Cache

_SEATS = 0  # the smallest planet is the most cramped
_MARGIN = 2  # times the fewest spawns, since other seeds leave fewer than the one that is tried
_SHAPING_KEYS = "landform", "relief", "anchors", "cover", "arenas", "size"  # the likeliest culprits first


def try_biomes() -> None:
    """A planet takes about half a second, so a biome that has passed is remembered until it changes."""
    passed = Cache("biomes")
    for name in biome_names():
        biome = load_biome(name)
        entry = hashlib.sha256(msgspec.json.encode((VERSION, name, biome, size_for(_SEATS)))).hexdigest()[:16]
        if passed.read(entry) is not None:
            continue
        if problem := _problem_with(name, biome):
            raise _blamed(name, biome, problem)
        passed.write(entry, b"")


def _problem_with(name: str, biome: Biome) -> str:
    """Empty if there is none."""
    try:
        planet = generate_from(PlanetSpec(0, _SEATS, name), biome, PropCatalogue(biome, whole=False))
    except UnfitBiome as error:
        return error.problem
    except (ArithmeticError, AssertionError, LookupError, MemoryError, ValueError, BadSettings) as error:
        return f"it cannot be generated ({str(error) or type(error).__name__})"
    return NO_ROOM if len(planet.spawns) < _MARGIN * FEWEST_SPAWNS else ""


def _blamed(name: str, biome: Biome, problem: str) -> BadSettings:
    """The culprit is a value without which the planet is fine. Each is swapped in turn for another biome's."""
    other = next((other for other in (PlanetSpec(0).biome, *biome_names()) if other != name), name)
    tree, reference = biome_tree(name), replace(load_biome(other), landform=[])

    def cures(key: str, value: object) -> bool:
        return value != getattr(biome, key) and not _problem_with(name, replace(biome, **{key: value}))

    written = [key for key in _SHAPING_KEYS if folded(key) in tree.entries]
    for key in sorted(written, key=lambda key: tree[key].line.file != biome_path(name)):  # its base's come last
        own, usual = getattr(biome, key), getattr(reference, key)
        if cures(key, usual):
            culprit, place = tree[key], key
            for inner, value in asdict(usual).items() if isinstance(usual, msgspec.Struct) else ():
                if folded(inner) in culprit.entries and cures(key, replace(own, **{inner: value})):
                    culprit, place = culprit[inner], f"{key}.{inner}"
                    break
            return culprit.mistake(f"With this `{place}`, no planet can be played: {problem}.")
    return tree.mistake(f"No planet of this biome can be played: {problem}.")
