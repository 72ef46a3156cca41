"""Low-poly models, built from a few primitives. The same calls give the same bits on every machine.

    stem = lathe([(0, 0), (0.3, 0), (0.2, 1), (0, 1)], sides=6).painted(0xF4E6C8)
    cap = icosphere(1).scaled(0.8, 0.8, 0.4).moved(0, 0, 1).painted(0xF0456B, glow=0.2)
    mushroom = join(stem, cap).turned("y", 10)

Axes are x right, y forward and z up. Colours are sRGB, written 0xRRGGBB.
"""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from game.core.arrays import along_axes, centres, circle, dots, units
from game.core.kernels import Array

Point2 = tuple[float, float]


@dataclass(frozen=True)
class Shape:
    """Loose flat-shaded triangles, wound anticlockwise from outside. Every method returns a new shape."""

    corners: Array  # (n, 3, 3) float64
    colours: Array  # (n, 4) uint8: sRGB, and how much the triangle glows
    tags: Array  # (n,) integers for the caller's use: a surface, a body part

    def __len__(self) -> int:
        return len(self.corners)

    @property
    def centres(self) -> Array:
        return centres(self.corners)

    def moved(self, x: float, y: float, z: float) -> "Shape":
        return replace(self, corners=self.corners + np.array((x, y, z)))

    def scaled(self, x: float, y: float | None = None, z: float | None = None) -> "Shape":
        """Scaled along each axis, or evenly by one factor. A negative factor mirrors."""
        return self.mapped(*np.diag((x, x if y is None else y, x if z is None else z)))

    def turned(self, axis: Literal["x", "y", "z"], degrees: float) -> "Shape":
        """Turned anticlockwise around an axis through the origin."""
        cosine, sine = circle(degrees / 360.0)
        first, second = {"x": (1, 2), "y": (2, 0), "z": (0, 1)}[axis]
        axes = np.eye(3)
        axes[first, [first, second]] = cosine, sine
        axes[second, [first, second]] = -sine, cosine
        return self.mapped(*axes)

    def mapped(self, right: Array, forward: Array, up: Array) -> "Shape":
        """With its x, y and z axes laid along three vectors."""
        corners = along_axes(self.corners, right, forward, up)
        mirrored = dots(np.cross(right, forward), up) < 0.0
        return replace(self, corners=corners[:, ::-1] if mirrored else corners)

    def painted(self, colour: int, glow: float = 0.0, where: Array | None = None) -> "Shape":
        """In one colour, glowing by 0 to 1. `where` picks triangles, as in `shape.centres[:, 2] > 1`."""
        colours = self.colours.copy()
        colours[slice(None) if where is None else where] = (*channels(colour), round(glow * 255))
        return replace(self, colours=colours)

    def tagged(self, tag: int) -> "Shape":
        return replace(self, tags=np.full(len(self), tag))

    def only(self, where: Array) -> "Shape":
        return Shape(self.corners[where], self.colours[where], self.tags[where])


def channels(colour: int) -> tuple[int, int, int]:
    return colour >> 16, colour >> 8 & 0xFF, colour & 0xFF


def triangles(corners: Array) -> Shape:
    """A white shape from anything that can be read as (n, 3, 3) corners."""
    corners = np.asarray(corners, np.float64).reshape(-1, 3, 3)
    white = np.array((255, 255, 255, 0), np.uint8)
    return Shape(corners, np.tile(white, (len(corners), 1)), np.zeros(len(corners), int))


def join(*shapes: Shape) -> Shape:
    shapes = shapes or (triangles(np.empty(0)),)
    return Shape(
        np.concatenate([shape.corners for shape in shapes]),
        np.concatenate([shape.colours for shape in shapes]),
        np.concatenate([shape.tags for shape in shapes]),
    )


def loft(rings: Array) -> Shape:
    """A skin over (rings, sides, 3) points. Rings run upwards, each anticlockwise seen from above.

    A ring may shrink to a point. Each triangle is tagged with the number of the ring beneath it.
    """
    following = np.roll(rings, -1, axis=1)
    halves = (rings[:-1], following[:-1], following[1:], rings[:-1], following[1:], rings[1:])
    skin = triangles(np.stack(halves, axis=2))
    skin = replace(skin, tags=np.arange(len(skin)) // (2 * rings.shape[1]))
    return skin.only((skin.corners != np.roll(skin.corners, 1, axis=1)).any(axis=2).all(axis=1))


def lathe(profile: Sequence[Point2], sides: int = 8, colours: Sequence[int] = ()) -> Shape:
    """A (radius, z) profile spun around z, with a flat side towards +x. `colours` has one for each step.

    The profile runs up the outside. Start and end it at radius 0 for a closed solid.
    """
    radii, heights = np.array(profile, np.float64).T[..., np.newaxis]
    cosines, sines = circle((np.arange(sides) + 0.5) / sides)
    shape = loft(np.stack(np.broadcast_arrays(radii * cosines, radii * sines, heights), axis=-1))
    for step, colour in enumerate(colours):
        shape = shape.painted(colour, where=shape.tags == step)
    return shape.tagged(0)


def polygon(outline: Sequence[Point2]) -> Shape:
    """A flat face at z = 0, seen from above. The outline runs anticlockwise, all in sight of its first point."""
    first, *others = ((x, y, 0.0) for x, y in outline)
    return triangles(np.array([(first, *edge) for edge in itertools.pairwise(others)]))


def prism(outline: Sequence[Point2], bottom: float, top: float) -> Shape:
    """A `polygon`, extruded between two heights."""
    walls = loft(np.array([[(x, y, z) for x, y in outline] for z in (bottom, top)]))
    lid = polygon(outline)
    return join(lid.scaled(1, 1, -1).moved(0, 0, bottom), walls, lid.moved(0, 0, top))


def box(width: float, depth: float, height: float) -> Shape:
    """A box around the origin."""
    x, y = width / 2, depth / 2
    return prism([(-x, -y), (x, -y), (x, y), (-x, y)], -height / 2, height / 2)


def icosphere(subdivisions: int = 1) -> Shape:
    """A ball of radius 1 around the origin, with 20 * 4^subdivisions triangles."""
    points, faces = icosphere_grid(subdivisions)
    return triangles(points[faces])


def icosphere_grid(subdivisions: int) -> tuple[Array, Array]:
    """The shared points of an icosphere, and each triangle's three indices into them."""
    golden = (1.0 + math.sqrt(5.0)) / 2.0
    rectangle = np.array([(0.0, short, long) for short in (-1.0, 1.0) for long in (-golden, golden)])
    points = units(np.concatenate([np.roll(rectangle, shift, axis=1) for shift in range(3)]))
    faces = np.array(list(itertools.permutations(range(len(points)), 3)))
    a, b, c = points[faces].transpose(1, 0, 2)
    neighbours = (dots(a, b) > 0.0) & (dots(b, c) > 0.0) & (dots(c, a) > 0.0)
    faces = faces[neighbours & (dots(np.cross(a, b), c) > 0.0) & (faces.argmin(axis=1) == 0)]
    for _ in range(subdivisions):
        ends = np.roll(faces, -1, axis=1)
        keys = np.minimum(faces, ends).astype(np.int64) * len(points) + np.maximum(faces, ends)
        edges, edge_of = np.unique(keys, return_inverse=True)
        middles = edge_of.reshape(-1, 3) + len(points)
        points = np.concatenate([points, units(points[edges // len(points)] + points[edges % len(points)])])
        tips = np.stack([faces, middles, np.roll(middles, 1, axis=1)], axis=2)
        faces = np.concatenate([tips, middles[:, np.newaxis]], axis=1).reshape(-1, 3)
    return points, faces
