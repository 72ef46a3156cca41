"""Each character's model, by its key in assets/cast/characters.toml."""

from collections.abc import Callable
from functools import cache

from game.core.shapes import Shape, join
from game.tuning.skeleton import Part
from game.view.characters.cast.caterpillar import caterpillar
from game.view.characters.cast.cheshire_cat import cheshire_cat
from game.view.characters.cast.clothes import Costume
from game.view.characters.cast.dodo import dodo
from game.view.characters.cast.dormouse import dormouse
from game.view.characters.cast.hats import HAT_MODELS
from game.view.characters.cast.hatter import hatter
from game.view.characters.cast.mock_turtle import mock_turtle
from game.view.characters.cast.queen import queen
from game.view.characters.cast.rabbits import march_hare, white_rabbit
from game.view.characters.cast.tweedle import tweedle
from game.view.characters.models.astronaut import alice


def _alice() -> Costume:
    return Costume(alice(), 0.18, 0.03)


COSTUMES: dict[str, Callable[[], Costume]] = {
    "alice": _alice,
    "hatter": hatter,
    "white_rabbit": white_rabbit,
    "cheshire_cat": cheshire_cat,
    "queen": queen,
    "march_hare": march_hare,
    "dormouse": dormouse,
    "dodo": dodo,
    "caterpillar": caterpillar,
    "mock_turtle": mock_turtle,
    "tweedle": tweedle,
}


@cache
def costume_of(character: str) -> Costume:
    """A character that was added to the data without a model looks like Alice."""
    return COSTUMES.get(character, _alice)()


def costume_mesh(character: str) -> Shape:
    """Each triangle is tagged with its part."""
    return join(*(shape.tagged(part) for part, shape in costume_of(character).parts.items()))


@cache
def hat_mesh(hat: str) -> Shape:
    """Empty for a bare head."""
    return HAT_MODELS.get(hat, join)().tagged(Part.HEAD)
