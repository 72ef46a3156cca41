"""What a prop is made of, and the motifs that props share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from game.core.arrays import circle
from game.core.shapes import Point2, Shape, box, join, lathe, loft, polygon, prism
from game.planet.models.paints import PAINT
from game.planet.planet import Surface

FOUNDATION = 1.6  # how far props reach below the ground, so that no slope leaves a gap


@dataclass(frozen=True)
class PropModel:
    collision: Shape  # closed, and tagged with surfaces
    trim: Shape = field(default_factory=join)  # drawn only: it lies flat on the collision mesh
    anchor: float | None = None  # the height, on its axis, at which to aim the cable
    toughness: float = 0.0  # a factor on the health of cover; 0 if shots do not break it
    topples: bool = False  # in a quake. For a prop of 9 m or more, on a stem that can be run along


PropKinds = dict[str, Callable[[], list[PropModel]]]
"""What builds the variants of each prop. A server checks the names in every biome at its start, and builds none."""


def enlarged(model: PropModel, wider: float, taller: float, anchor: float | None = None) -> PropModel:
    """A giant copy, whose foundation is no deeper. Shots do not break it, but one with an anchor can topple."""

    def grown(shape: Shape) -> Shape:
        factors = np.where(shape.corners[..., 2:] < 0.0, (wider, wider, 1.0), (wider, wider, taller))
        return replace(shape, corners=shape.corners * factors)

    return PropModel(grown(model.collision), grown(model.trim), anchor, topples=anchor is not None)


def column(profile: Sequence[Point2], sides: int, colours: Sequence[int], surface: Surface) -> Shape:
    """A lathed shape, extended down to its foundation. `colours` has one for each step of the profile."""
    footing = [(0.0, -FOUNDATION), (profile[0][0], -FOUNDATION)]
    return lathe([*footing, *profile], sides, [colours[0], colours[0], *colours]).tagged(surface)


def block(width: float, depth: float, height: float, colour: int, surface: Surface) -> Shape:
    """A box that stands on the ground, extended down to its foundation."""
    return box(width, depth, height + FOUNDATION).moved(0, 0, (height - FOUNDATION) / 2).painted(colour).tagged(surface)


def band(width: float, depth: float, bottom: float, top: float) -> Shape:
    """A stripe of trim round a `block`."""
    x, y = width / 2 + PAINT, depth / 2 + PAINT
    return loft(np.array([[(-x, -y, z), (x, -y, z), (x, y, z), (-x, y, z)] for z in (bottom, top)]))


def profiled(outline: Sequence[Point2], width: float) -> Shape:
    """A (y, z) outline, extruded along x."""
    return prism(outline, -width / 2, width / 2).turned("x", 90).turned("z", 90)


def disc(radius: float, sides: int = 8) -> Shape:
    cosines, sines = circle(np.arange(sides) / sides)
    return polygon(list(zip(cosines * radius, sines * radius, strict=True)))


def rectangle(width: float, height: float) -> Shape:
    x, y = width / 2, height / 2
    return polygon([(-x, -y), (x, -y), (x, y), (-x, y)])


def on_front(motif: Shape, depth: float, height: float, coats: int = 1) -> Shape:
    """A flat motif, stood up at `height` on the -y side of a box. More coats put it over other motifs."""
    return motif.turned("x", 90).moved(0, -depth / 2 - PAINT * coats, height)


def on_both_sides(motif: Shape, depth: float, height: float, coats: int = 1) -> Shape:
    front = on_front(motif, depth, height, coats)
    return join(front, front.turned("z", 180))


def on_all_sides(motif: Shape, width: float, depth: float, height: float, coats: int = 1) -> Shape:
    return join(on_both_sides(motif, depth, height, coats), on_both_sides(motif, width, height, coats).turned("z", 90))
