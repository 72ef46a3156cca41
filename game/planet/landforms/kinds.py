"""Lays a biome's features over its ground."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from game.planet.landforms import settings
from game.planet.landforms.chutes import Chutes
from game.planet.landforms.craters import Craters
from game.planet.landforms.islands import Islands
from game.planet.landforms.lakes import Lakes
from game.planet.landforms.mazes import Mazes
from game.planet.landforms.pockets import Pockets
from game.planet.landforms.squares import Squares
from game.planet.terrain import Feature, Ground

_FEATURES: dict[type[settings.FeatureSettings], Callable[[Any, Ground], Feature]] = {
    settings.MazesSettings: Mazes,
    settings.ChutesSettings: Chutes,
    settings.LakesSettings: Lakes,
    settings.CratersSettings: Craters,
    settings.SquaresSettings: Squares,
    settings.IslandsSettings: Islands,
    settings.PocketsSettings: Pockets,
}


def with_landform(ground: Ground, landform: list[settings.AnyFeature]) -> Ground:
    """Each feature is laid out on the ground that those before it have made."""
    for table in landform:
        feature = _FEATURES[type(table)](table, ground)
        ground = replace(ground, features=(*ground.features, feature))
    return ground
