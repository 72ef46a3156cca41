"""From a recipe to a planet."""

import zlib

import numpy as np

from game.core.arrays import lengths, units
from game.core.kernels import Array, Table, new_table
from game.core.shapes import box, join
from game.core.vec import ZERO, vec
from game.planet.biome import load_biome
from game.planet.bvh import Solid, build_solid
from game.planet.dice import Dice, spiral
from game.planet.planet import Mesh, Planet, Recipe, Site, Surface
from game.planet.terrain import Clearing, Ground
from game.planet.traces import ray

_SIZES = ((8, 90.0, 3), (16, 110.0, 4), (32, 130.0, 5), (128, 180.0, 8))


def generate(recipe: Recipe) -> Planet:
    """The same recipe gives the same planet on every machine."""
    palette, dice = load_biome(recipe.biome).palette, Dice(recipe.seed)
    radius, zone_count = next((radius, zones) for seats, radius, zones in _SIZES if recipe.seats <= seats)
    zone_ups = spiral(zone_count)
    ground = Ground(dice, radius, tuple(Clearing(up, 12.0, 0.5) for up in zone_ups))
    terrain = ground.mesh(palette)
    ups = spiral(640)
    ups = ups[(lengths(ups[:, np.newaxis] - zone_ups) * radius > 12.0).all(axis=1)]
    block = box(2.0, 2.0, 4.0).painted(palette.rock).tagged(Surface.STONE)
    blocks = join(
        *(
            block.mapped(np.cross(heading, up), heading, up).moved(*point)
            for up, heading, point in zip(ups[::2], dice.headings(ups), ground.points(ups[::2]), strict=False)
            for heading in [units(np.cross(up, heading))]
        )
    )
    props = Mesh(blocks.corners.astype(np.float32), blocks.colours, blocks.tags)
    corners = np.concatenate([terrain.corners, props.corners])
    solid = build_solid(corners, np.concatenate([terrain.surfaces, props.surfaces]))
    zones = _sites(solid, radius, zone_ups[: 0 if recipe.practice else None], dice)
    return Planet(
        recipe, radius, terrain, props, solid, zones, _sites(solid, radius, ups[1::2], dice), zlib.crc32(corners)
    )


def _sites(solid: Solid, radius: float, ups: Array, dice: Dice) -> Table[Site]:
    sites = new_table(Site, len(ups))
    sites["heading"] = dice.headings(ups)
    for site, up in zip(sites, ups.tolist(), strict=True):
        site.position[:] = ray(solid, vec(up) * (radius + 8.0), ZERO).point
    return sites
