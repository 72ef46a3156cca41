"""Cuts the ground into plates, and finds the edges between them."""

from typing import NamedTuple

import numpy as np

from game.core.arrays import dots
from game.core.kernels import Array, long_kernel
from game.core.vec import dot, vec

_MIXER = np.uint64(0x9E3779B97F4A7C15)


class Borders(NamedTuple):
    """The edges of triangles that have another plate on their other side. Each edge is here twice, once for a side."""

    starts: Array  # (n, 3); the plate is to the left, seen from above
    ends: Array
    plates: Array
    neighbours: Array


def adjacent_triangles(corners: Array) -> Array:
    """[triangle, n] -> the triangle beyond the edge that starts at its nth corner. The surface must be closed."""
    names = np.zeros(corners.shape[:2], np.uint64)  # a hash of each corner's bits
    for bits in np.moveaxis((corners + np.float32(0.0)).view(np.uint32), 2, 0):
        names = (names ^ bits) * _MIXER
        names ^= names >> np.uint64(29)
    edges = (names + np.roll(names, -1, axis=1)).ravel()  # the same from either side
    one, other = np.argsort(edges).reshape(-1, 2).T
    if (edges[one] != edges[other]).any():
        raise ValueError("the ground is not a closed surface")
    adjacent = np.empty(len(edges), np.int64)
    adjacent[one], adjacent[other] = other // 3, one // 3
    return adjacent.reshape(-1, 3)


def nearest_seeds(ups: Array, seeds: Array) -> Array:
    """A Voronoi diagram: a label for each direction, which it shares with those that are nearest to the same seed."""
    labels = np.empty(len(ups), np.int64)
    _label_by_nearest(labels, ups, seeds[np.argsort(seeds[:, 2], kind="stable")])
    return labels


def within(ups: Array, up: Array, chord: float) -> Array:
    near: Array = dots(ups, up) > 1.0 - chord * chord / 2.0
    return near


def plates_from(labels: Array, ragged: Array, adjacent: Array) -> Array:
    """Number the connected areas of one label, from 1. First, the `ragged` triangles lose their saw teeth."""
    plates = np.zeros(len(labels), np.int64)
    _number_areas(plates, labels.copy(), ragged, adjacent, np.empty(len(labels), np.int64))
    return plates


def borders_of(corners: Array, plates: Array, adjacent: Array) -> Borders:
    triangles, edges = np.nonzero(plates[adjacent] != plates[:, np.newaxis])
    starts, ends = corners[triangles, edges], corners[triangles, (edges + 1) % 3]
    return Borders(starts, ends, plates[triangles], plates[adjacent[triangles, edges]])


@long_kernel
def _label_by_nearest(labels: Array, ups: Array, seeds: Array) -> None:
    """The seeds are sorted by z, so the search stops where z alone is too far off."""
    nearest = 0
    for index in range(len(ups)):
        up, start = vec(ups[index]), nearest  # the last triangle was probably close by
        least = dot(vec(seeds[start]) - up, vec(seeds[start]) - up)
        for step in (1, -1):
            seed = start + step
            while 0 <= seed < len(seeds):
                offset = vec(seeds[seed]) - up
                if offset.z * step > 0.0 and offset.z * offset.z > least:
                    break
                if dot(offset, offset) < least:
                    least, nearest = dot(offset, offset), seed
                seed += step
        labels[index] = nearest


@long_kernel
def _number_areas(plates: Array, labels: Array, ragged: Array, adjacent: Array, stack: Array) -> None:
    for triangle in range(len(labels)):
        a, b, c = labels[adjacent[triangle, 0]], labels[adjacent[triangle, 1]], labels[adjacent[triangle, 2]]
        if ragged[triangle] and (a - b) * (a - c) * (b - c) == 0:  # two of its neighbours agree
            labels[triangle] = b if b == c else a
    count = 0
    for first in range(len(labels)):
        if plates[first]:
            continue
        count += 1
        plates[first], stack[0], waiting = count, first, 1
        while waiting:
            waiting -= 1
            triangle = stack[waiting]
            for edge in range(3):
                other = adjacent[triangle, edge]
                if not plates[other] and labels[other] == labels[first]:
                    plates[other], stack[waiting] = count, other
                    waiting += 1
