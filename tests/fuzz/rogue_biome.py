"""Biome files with values at the edges of what is allowed. A server must refuse each at its start, or play on it."""

import random
import tempfile
from pathlib import Path

import msgspec
import tomlkit
from msgspec import inspect as shapes

from game.core.errors import BadSettings
from game.planet.biome import Biome, biome_names, load_biome
from game.planet.catalogue import catalogue_of, check_props
from game.planet.planet import PlanetSpec, Surface
from game.replay.contents import RoundHeader
from game.replay.planets import geometry_of, planet_from
from game.server.app.biome_trials import try_biomes
from game.sim.expedition.timeline import RoundPhase
from game.tuning.weapons import WeaponModel
from tests.fuzz.values import arbitrary, shape_of
from tests.support.biomes import added_biomes
from tests.support.bot_rounds import BotRound
from tests.support.tables import is_finite

SLOW_SECONDS = 30.0  # a trial makes a planet or several

_KEYS = ["size", "relief", "anchors", "cover", "arenas", "landform", "landform", "props", "twist"]
_ENUMS = {"surface": Surface, "weapons": WeaponModel}
_TICKS = 20  # in each phase


def warm_up():
    play(PlanetSpec(1))


def trial(seed):
    """Returns how many ticks were played."""
    dice = random.Random(seed)
    with tempfile.TemporaryDirectory() as folder, added_biomes(Path(folder), rogue=rogue_file(dice)):
        try:
            check_props("rogue")
            try_biomes()
        except BadSettings as refusal:
            if "rogue.toml" not in str(refusal):
                raise
            return 0
        return play(PlanetSpec(seed + 1, dice.choice([8, 8, 32]), "rogue"))


def rogue_file(dice):
    name = dice.choice(biome_names())
    values, words = msgspec.to_builtins(load_biome(name)), sorted(set(catalogue_of(name).names))
    fields = {field.name: field.type for field in shape_of(Biome).fields}
    for key in dice.choices(_KEYS, k=dice.choice([1, 2, 4])):
        values[key] = _changed(values[key], fields[key], dice, words)
    return tomlkit.dumps(_as_typed(values))


def play(spec):
    game = BotRound(spec, bots=4, seconds=60)
    for phase in RoundPhase:
        game.world.tick = max(game.expedition.timeline.begins(phase) - _TICKS // 2, game.world.tick)
        for _ in range(_TICKS):
            game.step()
    assert is_finite(game.world.characters)
    planet_from(geometry_of(game.world.planet), RoundHeader(spec.biome, 0, 0, 1, 0, 0, 1, b"", b""))
    return _TICKS * len(RoundPhase)


def _changed(value, shape, dice, words):
    """With one part of it drawn anew. That is mostly a single number or name."""
    if isinstance(shape, shapes.UnionType) and isinstance(value, dict):
        shape = next(kind for kind in shape.types if kind.tag == value["kind"])
    if not value or not isinstance(value, dict | list | tuple) or dice.random() < 0.2:
        return arbitrary(shape, dice, words)
    if isinstance(shape, shapes.StructType):
        field = dice.choice(shape.fields)
        return value | {field.name: _changed(value[field.name], field.type, dice, words)}
    if isinstance(shape, shapes.DictType):
        key = dice.choice(list(value))
        return value | {key: _changed(value[key], shape.value_type, dice, words)}
    index = dice.randrange(len(value))
    kind = shape.item_types[index] if isinstance(shape, shapes.TupleType) else shape.item_type
    return [*value[:index], _changed(value[index], kind, dice, words), *value[index + 1 :]]


def _as_typed(value, key=""):
    """TOML has no None, and a file names the members of enums."""
    if isinstance(value, dict):
        return {name: _as_typed(item, name) for name, item in value.items() if item is not None}
    if isinstance(value, list | tuple):
        return [_as_typed(item, key) for item in value]
    return _ENUMS[key](value).name.lower() if key in _ENUMS else value
