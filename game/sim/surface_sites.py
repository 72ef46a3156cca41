"""Finds the places on a planet that are made of one surface, such as its geysers, from its triangles alone."""

from typing import NamedTuple

import numpy as np

from game.core.arrays import centres, lengths, units
from game.core.kernels import Array
from game.planet.planet import Planet, Surface


class SurfaceSites(NamedTuple):
    positions: Array
    pieces: Array


def prop_tops(planet: Planet, surface: Surface) -> SurfaceSites:
    """The middle of the top of each prop's part of that surface."""
    mesh = planet.props
    triangles = np.flatnonzero(mesh.surfaces == surface)
    pieces, corners = mesh.pieces[triangles], mesh.corners[triangles].astype(np.float64)
    # One part's triangles lie together in the mesh.
    firsts = np.flatnonzero((np.diff(triangles, prepend=-2) > 1) | (np.diff(pieces, prepend=-1) != 0))
    heights = np.maximum.reduceat(lengths(corners).max(axis=1), firsts)
    return SurfaceSites(units(np.add.reduceat(centres(corners), firsts)) * heights[:, np.newaxis], pieces[firsts])


def ground_samples(planet: Planet, surface: Surface, spacing: float) -> SurfaceSites:
    """Points on the terrain of that surface, about `spacing` apart."""
    triangles = np.flatnonzero(planet.terrain.surfaces == surface)
    middles = centres(planet.terrain.corners[triangles].astype(np.float64))
    cells = np.floor(middles / spacing).astype(np.int64) @ np.array((1 << 40, 1 << 20, 1))
    _, kept = np.unique(cells, return_index=True)  # of rows, it would hold the GIL for several frames
    return SurfaceSites(middles[kept], planet.terrain.pieces[triangles[kept]])


def pocket_mouths(planet: Planet) -> SurfaceSites:
    """The middle of each pocket, level with its rim. Each lies in one plate."""
    sunk = planet.terrain.surfaces == Surface.POCKET
    corners, (plates, pocket_of) = (
        planet.terrain.corners[sunk],
        np.unique(planet.terrain.pieces[sunk], return_inverse=True),
    )
    weighted = centres(corners) * np.linalg.det(corners.astype(np.float64))[:, np.newaxis]
    middles = np.stack([np.bincount(pocket_of, weighted[:, axis]) for axis in range(3)], axis=1)
    return SurfaceSites(units(middles) * planet.radius, plates)
