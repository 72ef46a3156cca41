"""What the quakes will do: which tall props topple, and where chasms open beneath them."""

import math
from typing import NamedTuple

import numpy as np

from game.core.arrays import dots, lengths, units
from game.core.kernels import Array, Table
from game.planet.breaking.plates import within
from game.planet.catalogue import PropCatalogue
from game.planet.landforms.sphere_grid import clearances, scattered
from game.planet.planet import Placement
from game.planet.rng import Rng
from game.planet.terrain import NO_PLATE, Ground

QUAKES = 3  # the first so many change the planet

_TOPPLE_AREA, _CHASM_AREA = 2800.0, 8500.0  # square metres for each
_JOINTS = 4  # a chasm falls in so many parts
_JOINT = 10.0  # metres
_WIDTH = 5.6  # at its widest, on a planet of 90 m: a sprinter can jump that
_LANE = 7.0  # the least ground between a chasm and a site or another chasm, so that no site is cut off


class Keep(NamedTuple):
    """Circles on which nothing may fall or open."""

    ups: Array
    reaches: Array


class Topple(NamedTuple):
    placement: int
    quake: int
    pivot: Array
    towards: Array  # level
    cosine: float  # of the angle by which it leans
    length: float
    width: float  # from its axis

    def footprint(self) -> Keep:
        ups = units(self.pivot + np.outer(np.arange(7) * (self.length / 6.0), self.towards))
        return Keep(ups, np.full(len(ups), self.width))


class Chasm(NamedTuple):
    quake: int
    joints: Array  # the directions of its ends and its bends
    width: float

    def footprint(self) -> Keep:
        ups = np.concatenate([self.joints, units(self.joints[1:] + self.joints[:-1])])
        return Keep(ups, np.full(len(ups), self.width / 2.0 + _JOINT / 8.0))

    def parts(self, ups: Array, radius: float) -> tuple[Array, Array]:
        """Which of some directions lie in it, and in which of its parts."""
        near = np.flatnonzero(within(ups, self.joints[_JOINTS // 2], (_JOINTS * _JOINT / 2 + self.width) / radius))
        starts, spans = self.joints[:-1, np.newaxis], (self.joints[1:] - self.joints[:-1])[:, np.newaxis]
        t = np.clip(dots(ups[near] - starts, spans) / dots(spans, spans), 0.0, 1.0)
        from_middle = np.abs((t + np.arange(_JOINTS)[:, np.newaxis]) * (2.0 / _JOINTS) - 1.0)
        halves = self.width / 2.0 * (1.0 - 0.6 * from_middle * from_middle)
        outside = lengths(ups[near] - starts - spans * t[..., np.newaxis]) * radius - halves
        inside = outside.min(axis=0) < 0.0
        return near[inside], outside.argmin(axis=0)[inside]


def plan_topples(ground: Ground, placements: Table[Placement], catalogue: PropCatalogue, keep: Keep) -> list[Topple]:
    rng, most = ground.rng.about("topples"), round(4.0 * math.pi * ground.radius * ground.radius / _TOPPLE_AREA)
    tall = np.flatnonzero(np.array([model.topples for model in catalogue.models])[placements["model"]])
    tall = tall[np.argsort(rng.about("order").between(0.0, 1.0, len(tall)), kind="stable")][: 3 * most]
    feet, scales = placements["position"][tall], placements["scale"][tall]
    girths, widths, shoulders, heights = (catalogue.builds[placements["model"][tall]] * scales[:, np.newaxis]).T
    ups = units(feet)
    towards = rng.about("towards").headings(ups)
    # Its foot sinks, so that it begins as a ramp, and it leans until its widest part has dug into the ground.
    pivots = feet - (towards + ups) * (0.4 * girths)[:, np.newaxis]
    rises = dots(ground.points(units(feet + towards * shoulders[:, np.newaxis])) - feet, ups)
    cosines = np.clip((rises + 0.6 * widths + 0.8 * girths) / shoulders, -0.3, 0.55)

    topples: list[Topple] = []
    for placement, pivot, way, cosine, length, width in zip(
        tall, pivots, towards, cosines, heights, widths, strict=True
    ):
        topple = Topple(placement, len(topples) % QUAKES + 1, pivot, way, cosine, length, width)
        ups, reaches = topple.footprint()
        if len(topples) < most and _is_clear(Keep(ups[2:], reaches[2:]), keep, ground.radius, 0.0):
            topples.append(topple)
            keep = together(keep, topple.footprint())
    return topples


def plan_chasms(ground: Ground, topples: list[Topple], keep: Keep) -> list[Chasm]:
    """Each opens under a toppling prop, which bridges it, for as long as there are props with room for that."""
    rng, radius = ground.rng.about("chasms"), ground.radius
    most, width = round(4.0 * math.pi * radius * radius / _CHASM_AREA), _WIDTH * math.sqrt(radius / 90.0)
    spanning = [topple for topple in topples if topple.length > width + 5.0]
    sites = [(units(prop.pivot + prop.towards * (width / 2.0 + 3.0)), prop.towards, prop.quake) for prop in spanning]
    others = scattered(rng, radius, 40.0)
    others = others[np.argsort(rng.about("order").between(0.0, 1.0, len(others)), kind="stable")]
    sites += zip(others, rng.about("across").headings(others), (np.arange(len(others)) % QUAKES + 1), strict=True)

    chasms: list[Chasm] = []
    for index, (up, across, quake) in enumerate(sites):
        if len(chasms) == most:
            break
        chasm = Chasm(int(quake), _joints(up, across, radius, rng.about(f"bends {index}")), width)
        if (
            _is_clear(chasm.footprint(), keep, radius, _LANE)
            and (ground.plates(chasm.footprint().ups) == NO_PLATE).all()
        ):
            chasms.append(chasm)
            keep = together(keep, chasm.footprint())
    return chasms


def together(*keeps: Keep) -> Keep:
    return Keep(*(np.concatenate(column) for column in zip(*keeps, strict=True)))


def _joints(up: Array, across: Array, radius: float, rng: Rng) -> Array:
    steps = np.arange(_JOINTS + 1) - _JOINTS // 2
    bends = rng.between(-3.0, 3.0, len(steps)) * np.minimum(np.abs(steps), 1.5)
    return units(up * radius + np.outer(steps * _JOINT, np.cross(across, up)) + np.outer(bends, across))


def _is_clear(circles: Keep, keep: Keep, radius: float, lane: float) -> bool:
    return bool((clearances(circles.ups, radius, *keep) > circles.reaches + lane).all())
