"""The china and silver of the sea of tea."""

import numpy as np

from game.core.arrays import circle
from game.core.shapes import Shape, box, icosphere, join, lathe, loft, prism
from game.planet.models.model import PropKinds, PropModel, column, enlarged, on_both_sides, rectangle
from game.planet.models.paints import BEACON, CRIMSON, GOLD, IVORY, LAMPLIGHT, PLUM, ROSE, TEAL
from game.planet.planet import Surface

_SILVER = 0xB8BCD8
_TEA = 0x8A4A30


def teacup(paint: int) -> PropModel:
    profile = [(1.0, 0.2), (1.42, 0.8), (1.53, 1.3), (1.58, 1.75), (1.6, 1.9), (1.45, 1.9), (0.0, 1.84)]
    cup = column(profile, 10, [IVORY, IVORY, paint, GOLD, GOLD, _TEA], Surface.CHINA)
    return PropModel(join(cup, _handle(0.5, 0.12).painted(GOLD).moved(1.6, 0, 1.15)), toughness=1.0)


def teapot(paint: int) -> PropModel:
    belly = [(1.1, 0.15), (1.6, 0.9), (1.65, 1.7), (1.2, 2.5), (0.8, 2.65), (0.15, 3.0), (0.28, 3.25), (0.0, 3.42)]
    pot = column(belly, 10, [IVORY, paint, IVORY, GOLD, paint, GOLD, GOLD], Surface.CHINA)
    spout = lathe([(0.0, 0.0), (0.5, 0.0), (0.2, 1.7), (0.0, 1.7)], 5).painted(IVORY).tagged(Surface.CHINA)
    handle = _handle(0.65, 0.14).painted(GOLD).moved(1.55, 0, 1.8)
    return PropModel(join(pot, spout.turned("y", -40).moved(-1.15, 0, 1.4), handle), toughness=2.5)


def spoon() -> PropModel:
    """It stands on its handle, and holds the cable by its bowl."""
    handle = column([(0.95, 0.4), (0.7, 3.0), (0.42, 10.8), (0.0, 11.4)], 6, [_SILVER] * 3, Surface.STONE)
    bowl = lathe([(0.0, 10.2), (1.5, 11.4), (2.1, 13.2), (1.5, 15.0), (0.0, 15.9)], 8).scaled(1.0, 0.3, 1.0)
    return PropModel(
        join(handle.scaled(1.0, 0.6, 1.0), bowl.painted(_SILVER, 0.03).tagged(Surface.STONE)), anchor=13.0, topples=True
    )


def tea_bag(label: int) -> PropModel:
    """It hangs above z = 0, from its label. The lamp at its tip tells players that the cable will hold."""
    bag = prism([(-1.3, 0.7), (1.3, 0.7), (1.3, 3.1), (0.5, 3.9), (-0.5, 3.9), (-1.3, 3.1)], -0.45, 0.45).turned(
        "x", 90
    )
    string = lathe([(0.0, 3.8), (0.07, 3.9), (0.07, 6.2), (0.0, 6.3)], 3)
    tag = box(1.3, 0.12, 1.3).turned("y", 45).moved(0, 0, 6.9).painted(label)
    lamp = icosphere(0).scaled(0.55, 0.55, 0.7).moved(0, 0, 0.4).painted(LAMPLIGHT, 0.55)
    leaves = on_both_sides(rectangle(2.2, 1.2).painted(_TEA), 0.9, 1.5)
    return PropModel(join(join(bag, string).painted(IVORY), tag, lamp).tagged(Surface.CARD), leaves, 0.8)


def tea_caddy(paint: int) -> PropModel:
    """Catch from a jump."""
    profile = [(1.5, 0.4), (1.5, 0.6), (1.5, 2.3), (1.5, 2.5), (1.5, 3.0), (0.0, 3.0)]
    return PropModel(column(profile, 8, [GOLD, paint, GOLD, IVORY, paint], Surface.STONE))


def samovar() -> PropModel:
    urn = [
        (2.3, 0.4),
        (0.9, 1.6),
        (0.9, 3.6),
        (2.5, 5.4),
        (2.9, 8.0),
        (2.9, 8.6),
        (1.9, 10.6),
        (1.1, 11.2),
        (0.0, 11.2),
    ]
    body = column(urn, 10, [GOLD, GOLD, GOLD, _SILVER, CRIMSON, _SILVER, GOLD, GOLD], Surface.STONE)
    handles = (_handle(1.0, 0.2).painted(GOLD).moved(side * 2.9, 0, 8.4) for side in (-1, 1))
    pot = _without_foundation(teapot(TEAL).collision).moved(0, 0, 11.1)
    return PropModel(join(body, *handles, pot, _beacon(14.7)), anchor=12.6)


def cup_tower() -> PropModel:
    """Cups, each balanced in the one below."""
    cups = [teacup(TEAL).collision.scaled(1.3, 1.3, 1.0)]
    for level, paint in enumerate((ROSE, PLUM, GOLD, TEAL)):
        cup = _without_foundation(teacup(paint).collision).scaled(1.6).turned("y", 7.0 if level % 2 else -7.0)
        cups.append(cup.turned("z", 140 * level).moved(0, 0, 1.6 + 2.9 * level))
    return PropModel(join(*cups, _beacon(13.8)), anchor=12.2, topples=True)


def crockery() -> PropKinds:
    return {
        "teacup": lambda: [teacup(TEAL), teacup(ROSE)],
        "teapot": lambda: [teapot(TEAL), teapot(PLUM)],
        "giant_teacup": lambda: [enlarged(teacup(paint), 2.1, 2.4) for paint in (TEAL, ROSE, PLUM)],
        "giant_teapot": lambda: [enlarged(teapot(paint), 2.1, 2.4) for paint in (TEAL, ROSE)],
        "tea_caddy": lambda: [tea_caddy(TEAL), tea_caddy(CRIMSON)],
        "spoon": lambda: [spoon()],
        "tea_bag": lambda: [tea_bag(CRIMSON), tea_bag(TEAL)],
        "samovar": lambda: [samovar()],
        "cup_tower": lambda: [cup_tower()],
    }


def _beacon(height: float) -> Shape:
    return icosphere(1).scaled(0.7).moved(0, 0, height).painted(LAMPLIGHT, BEACON).tagged(Surface.CHINA)


def _without_foundation(shape: Shape) -> Shape:
    """For something that is stacked on another."""
    corners = shape.corners.copy()
    corners[..., 2] = np.maximum(corners[..., 2], 0.0)
    return Shape(corners, shape.colours, shape.tags)


def _handle(radius: float, thickness: float) -> Shape:
    """A closed loop, upright in the x-z plane."""
    (cosines, sines), (outward, sideways) = circle(np.arange(8)[:, np.newaxis] % 7 / 7), circle(np.arange(3) / 3)
    reach = radius + outward * thickness
    rings = np.stack(np.broadcast_arrays(reach * cosines, sideways * thickness, reach * sines), axis=-1)
    return loft(rings).tagged(Surface.CHINA)
