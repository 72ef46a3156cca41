"""Ember's spires, geysers, bones and landmarks."""

import numpy as np

from game.core.arrays import circle
from game.core.shapes import Shape, box, icosphere, join, lathe, loft, polygon, prism
from game.planet.biome import Palette
from game.planet.models.model import FOUNDATION, PropKinds, PropModel, column, on_both_sides
from game.planet.models.nature import roughened, weathered
from game.planet.models.paints import BASALT, CRIMSON, FIRE, GOLD, IRON, IVORY, LAMPLIGHT, PAINT
from game.planet.planet import Surface
from game.planet.rng import Rng

_SULPHUR = 0xE0C860
_BRICK = 0x904838


def spire(rock: int, height: float, width: float, lean: float, rng: Rng) -> PropModel:
    """A horn of rock with a seam of fire. A great one carries a lamp, which tells players that the cable will hold."""
    outline = [(1.0, 0.0), (0.66, 0.2), (0.62, 0.23), (0.5, 0.5), (0.62, 0.58), (0.3, 0.78), (0.0, 1.0)]
    horn = column([(width * r, height * z) for r, z in outline], 5, [rock] * 6, Surface.STONE)
    horn = horn.painted(FIRE, 0.3, where=(horn.centres[:, 2] > 0.2 * height) & (horn.centres[:, 2] < 0.23 * height))
    is_great = height > 12.0
    horn = weathered(roughened(horn, rng, 0.16 * width), rng)
    if is_great:
        lamp = icosphere(0).scaled(0.85, 0.85, 0.6).moved(0, 0, 0.8 * height).painted(LAMPLIGHT, 0.55)
        return PropModel(join(horn, lamp.tagged(Surface.STONE)), anchor=0.72 * height, topples=True)
    rise = np.maximum(horn.corners[..., 2], 0.0) / height
    horn.corners[..., 0] += lean * rise * rise
    return PropModel(horn)


def geyser(rock: int) -> PropModel:
    """A mound that can be run onto. Its whole top is the vent."""
    skirt = [(3.5, -0.7), (2.5, 0.2), (1.9, 0.55), (0.0, 0.3)]
    mound = column(skirt, 9, [rock, 0xB08868, rock], Surface.STONE)
    mouth = lathe([(0.0, 0.2), (1.85, 0.5), (1.8, 0.57), (1.1, 0.55), (0.6, 0.5), (0.0, 0.5)], 9)
    spans = np.abs(mouth.corners[..., :2]).max(axis=(1, 2))
    mouth = mouth.painted(_SULPHUR).painted(0x48D8C8, 0.14, where=spans < 1.2)
    mouth = weathered(mouth, Rng(0))
    return PropModel(join(mound, mouth.tagged(Surface.VENT)))


def obsidian(outline: list[tuple[float, float]]) -> PropModel:
    """Full-height cover: a blade of black glass."""
    blade = prism([(0.0, -FOUNDATION), (1.6, -FOUNDATION), *outline, (-1.6, -FOUNDATION)], -0.16, 0.16).turned("x", 90)
    vein = polygon([(-0.1, 0.0), (0.1, 0.0), (0.3, 1.1), (0.2, 1.1)]).painted(FIRE, 0.35)
    veins = join(vein, vein.turned("z", 45).moved(0.25, 1.05, 0), vein.scaled(0.8).turned("z", -25).moved(0.2, 0.9, 0))
    return PropModel(blade.painted(0x302448).tagged(Surface.CHINA), on_both_sides(veins, 0.32, 0.0), toughness=0.8)


def ribs() -> PropModel:
    """What is left of a Jabberwock: two pairs, to run between."""
    path = np.array([(2.2, -FOUNDATION), (2.5, 0.8), (2.3, 2.6), (1.5, 4.1), (0.4, 4.8)])
    girths, (cosines, sines) = np.array([0.34, 0.3, 0.26, 0.2, 0.0])[:, np.newaxis], circle(np.arange(4) / 4)
    rings = np.stack(np.broadcast_arrays(path[:, :1] + girths * cosines, girths * sines, path[:, 1:]), axis=-1)
    foot = np.broadcast_to((path[0, 0], 0.0, path[0, 1]), (1, 4, 3))
    rib = loft(np.concatenate([foot, rings])).painted(IVORY).tagged(Surface.STONE)
    pair = join(rib, rib.turned("z", 180))
    return PropModel(weathered(join(pair.moved(0, -0.9, 0), pair.scaled(0.9, 1.0, 0.85).moved(0, 0.9, 0)), Rng(1)))


def burnt_tree(rng: Rng, height: float) -> PropModel:
    trunk = column([(0.55, 0.0), (0.3, 0.9), (0.22, 0.6 * height), (0.0, height)], 5, [IRON] * 3, Surface.FUNGUS)
    limb = lathe([(0.0, 0.0), (0.16, 0.1), (0.07, 1.7), (0.0, 2.3)], 3).painted(IRON)
    limb = limb.painted(FIRE, 0.4, where=limb.centres[:, 2] > 1.7)
    turns = rng.between(-25.0, 25.0, 4)
    limbs = (limb.turned("y", 55 - 8 * n).moved(0, 0, 2.2 + 0.5 * n).turned("z", 140 * n + turns[n]) for n in range(4))
    return PropModel(join(trunk, join(*limbs).tagged(Surface.FUNGUS)), toughness=1.0)


def cauldron(brew: int) -> PropModel:
    outline = [(1.15, 0.0), (1.15, 0.25), (1.35, 0.6), (1.35, 1.35), (1.1, 1.7), (1.3, 1.9), (1.05, 1.9), (0.0, 1.85)]
    pot = column(outline, 7, [FIRE, IRON, IRON, IRON, GOLD, GOLD, brew], Surface.STONE)
    heights = pot.centres[:, 2]
    pot = pot.painted(brew, 0.25, where=np.arange(len(pot)) >= len(pot) - 7)
    return PropModel(pot.painted(FIRE, 0.3, where=(heights > 0.0) & (heights < 0.25)), toughness=2.0)


def brazier() -> PropModel:
    """It hangs above z = 0. The lamp at its tip tells players that the cable will hold."""
    outline = [(0.0, 0.8), (0.5, 1.0), (0.8, 1.9), (2.3, 2.8), (2.6, 3.4), (2.1, 3.4), (0.0, 3.2)]
    bowl = lathe(outline, 6, [IRON, GOLD, IRON, GOLD, IRON, FIRE])
    bowl = bowl.painted(FIRE, 0.4, where=np.arange(len(bowl)) >= len(bowl) - 6)
    horn = lathe([(0.0, 0.0), (0.3, 0.3), (0.0, 1.9)], 3).painted(IRON).turned("y", 22).moved(2.1, 0, 3.0)
    lamp = icosphere(0).scaled(0.6, 0.6, 0.75).moved(0, 0, 0.6).painted(LAMPLIGHT, 0.55)
    fire = _flame(1.3, 3.1).painted(FIRE, 0.45)
    whole = join(bowl, lamp, fire, *(horn.turned("z", 60 * side) for side in range(6)))
    return PropModel(whole.tagged(Surface.STONE), anchor=0.8)


def chimney() -> PropModel:
    stack = [
        (2.4, 0.0),
        (2.4, 1.8),
        (1.7, 2.6),
        (1.5, 7.0),
        (1.5, 7.5),
        (1.3, 12.4),
        (1.9, 13.0),
        (1.9, 13.8),
        (0, 13.8),
    ]
    tower = column(stack, 8, [IRON, IRON, _BRICK, GOLD, _BRICK, IRON, IRON, IRON], Surface.STONE)
    return PropModel(join(weathered(tower, Rng(2)), _flame(1.3, 13.7)), anchor=12.6, topples=True)


def vorpal_sword() -> PropModel:
    stone = column([(2.4, 0.0), (2.0, 1.1), (0.0, 1.6)], 6, [BASALT] * 2, Surface.STONE)
    blade = lathe([(0.0, 0.5), (1.0, 1.4), (1.5, 11.0), (0.0, 11.0)], 4).turned("z", 45).scaled(1.0, 0.4, 1.0)
    guard = prism([(0, -0.5), (2.9, 0.1), (3.1, 1.0), (0, 0.5), (-3.1, 1.0), (-2.9, 0.1)], -0.5, 0.5).turned("x", 90)
    grip = box(0.75, 0.75, 3.4).moved(0, 0, 13.0).painted(CRIMSON)
    pommel = icosphere(0).scaled(0.9).moved(0, 0, 15.1).painted(LAMPLIGHT, 0.45)
    sword = join(blade.painted(0xD0D0E8), guard.moved(0, 0, 11.2).painted(GOLD), grip, pommel)
    return PropModel(join(stone, sword.tagged(Surface.STONE)), anchor=11.3, topples=True)


def great_candle() -> PropModel:
    stick = [
        (2.4, 0.0),
        (2.3, 0.5),
        (0.9, 1.4),
        (1.3, 2.6),
        (0.8, 3.6),
        (2.2, 4.6),
        (1.25, 4.6),
        (1.2, 12.6),
        (0, 12.4),
    ]
    candle = column(stick, 10, [GOLD] * 6 + [IVORY] * 2, Surface.STONE)
    drip = lathe([(0.0, -2.4), (0.3, -1.9), (0.3, -0.2), (0.0, 0.1)], 4).painted(IVORY, 0.05).tagged(Surface.STONE)
    drips = (drip.scaled(1, 1, 0.6 + 0.3 * n).moved(1.2, 0, 12.6).turned("z", 137 * n) for n in range(5))
    return PropModel(join(candle, *drips, _flame(0.9, 12.4)), anchor=11.6, topples=True)


def ember(palette: Palette) -> PropKinds:
    brew, rock = palette.caps[0], palette.rock
    spires = (5.0, 1.2, 0.9), (7.5, 1.5, -1.4), (9.0, 1.6, 1.8), (3.6, 1.3, -0.5)
    blades = [(1.5, 2.2), (0.7, 3.9), (0.0, 2.7), (-0.9, 3.2), (-1.5, 1.9)], [(1.7, 3.3), (0.3, 2.6), (-1.3, 3.7)]
    return {
        "spire": lambda: [spire(rock, *size, Rng(index)) for index, size in enumerate(spires)],
        "great_spire": lambda: [spire(rock, 20.0, 2.5, 0.0, Rng(0)), spire(rock, 17.5, 2.3, 0.0, Rng(1))],
        "geyser": lambda: [geyser(rock)],
        "obsidian": lambda: [obsidian(outline) for outline in blades],
        "ribs": lambda: [ribs()],
        "burnt_tree": lambda: [burnt_tree(Rng(0), 5.2), burnt_tree(Rng(1), 6.2)],
        "cauldron": lambda: [cauldron(brew), cauldron(FIRE)],
        "brazier": lambda: [brazier()],
        "chimney": lambda: [chimney()],
        "vorpal_sword": lambda: [vorpal_sword()],
        "great_candle": lambda: [great_candle()],
    }


def _flame(width: float, foot: float) -> Shape:
    flame = lathe([(0.0, 0.0), (1.0, 0.9), (0.6, 2.0), (0.0, 3.4)], 5).scaled(width, width, 1.0)
    return flame.painted(LAMPLIGHT, 0.55).moved(0, 0, foot + PAINT).tagged(Surface.STONE)
