"""Ember's props that are each sized for one traversal move, when met along y."""

from game.core.shapes import Shape, join, lathe, polygon
from game.planet.models.model import (
    FOUNDATION,
    PropKinds,
    PropModel,
    block,
    column,
    disc,
    on_both_sides,
    profiled,
    rectangle,
)
from game.planet.models.nature import weathered
from game.planet.models.paints import BASALT, FIRE, GOLD, IRON, PAINT
from game.planet.planet import Surface
from game.planet.rng import Rng

_COPPER = 0xB87048


def basalt_step() -> PropModel:
    """Step up."""
    return PropModel(weathered(join(_prism(1.3, 0.45), _prism(0.7, 0.2).moved(1.6, 0.4, 0)), Rng(1)))


def grate() -> PropModel:
    """Hurdle."""
    plate = block(2.6, 0.28, 1.0, IRON, Surface.STONE)
    firedog = column([(0.2, 1.0), (0.08, 1.15), (0.22, 1.35), (0.0, 1.7)], 4, [GOLD] * 3, Surface.STONE)
    slots = join(*(rectangle(0.14, 0.6).moved(0.3 * slot, 0, 0) for slot in range(-3, 4))).painted(FIRE, 0.3)
    solid = join(plate, firedog.moved(-1.35, 0, 0), firedog.moved(1.35, 0, 0))
    return PropModel(solid, on_both_sides(slots, 0.28, 0.52), toughness=1.5)


def ingot() -> PropModel:
    """Vault."""
    outline = [(-0.56, -FOUNDATION), (0.56, -FOUNDATION), (0.5, 0.0), (0.42, 1.0), (-0.42, 1.0), (-0.5, 0.0)]
    bar = profiled(outline, 3.0)
    bar.corners[..., 0] *= 1.1 - 0.14 * bar.corners[..., 2]
    stamp = join(rectangle(1.7, 0.5).painted(_COPPER), disc(0.18, 4).painted(FIRE, 0.3).moved(0, 0, PAINT))
    return PropModel(weathered(bar.painted(GOLD), Rng(2)).tagged(Surface.STONE), stamp.moved(0, 0, 1.0 + PAINT))


def cog() -> PropModel:
    """Mantle."""
    wheel = column([(1.4, 1.0), (1.0, 1.0), (0.4, 1.0), (0.0, 1.0)], 8, [_COPPER, IRON, GOLD], Surface.STONE)
    tooth = block(0.6, 0.55, 0.98, _COPPER, Surface.STONE).moved(1.5, 0, 0)
    return PropModel(join(wheel, *(tooth.turned("z", 45 + 90 * side) for side in range(4))))


def basalt_columns() -> PropModel:
    """Climb."""
    sides = _prism(0.62, 2.9).moved(1.45, 0.3, 0), _prism(0.6, 1.3).moved(-1.45, -0.3, 0)
    return PropModel(weathered(join(_prism(1.25, 2.0), *sides), Rng(3)))


def kiln() -> PropModel:
    """Catch from a jump."""
    courses = [(1.55, 0.0), (1.55, 1.9), (1.55, 2.2), (1.55, 3.0), (1.0, 3.0), (0.0, 3.0)]
    oven = column(courses, 8, [0x904838, IRON, 0x904838, IRON, BASALT], Surface.STONE)
    mouth = polygon([(-0.45, 0.0), (0.45, 0.0), (0.45, 0.7), (0.0, 1.1), (-0.45, 0.7)]).painted(FIRE, 0.4)
    mouths = on_both_sides(mouth, 2.865, 0.4)
    return PropModel(weathered(oven, Rng(4)), join(mouths, mouths.turned("z", 90)))


def flue() -> PropModel:
    """Slide under."""
    pipe = lathe([(0.0, -1.9), (0.55, -1.9), (0.55, -0.2), (0.55, 0.2), (0.55, 1.9), (0.0, 1.9)], 8)
    pipe = pipe.painted(_COPPER).painted(FIRE, 0.25, where=abs(pipe.centres[:, 2]) < 0.2)
    riser = column([(0.62, 2.2), (0.75, 2.3), (0.0, 2.6)], 6, [GOLD, IRON], Surface.STONE)
    riser = riser.painted(IRON, where=riser.centres[:, 2] < 2.0)
    across = pipe.turned("y", 90).moved(0, 0, 1.57).tagged(Surface.STONE)
    return PropModel(join(across, riser.moved(-1.9, 0, 0), riser.moved(1.9, 0, 0)))


def ember_obstacles() -> PropKinds:
    return {
        "basalt_step": lambda: [basalt_step()],
        "grate": lambda: [grate()],
        "ingot": lambda: [ingot()],
        "cog": lambda: [cog()],
        "basalt_columns": lambda: [basalt_columns()],
        "kiln": lambda: [kiln()],
        "flue": lambda: [flue()],
    }


def _prism(radius: float, height: float) -> Shape:
    """One column of basalt, with a flat side towards y."""
    shaft = column([(radius, height), (0.0, height)], 6, [BASALT], Surface.STONE).turned("z", 90)
    return shaft.painted(0x8A7088, where=shaft.centres[:, 2] > height - 0.01)
