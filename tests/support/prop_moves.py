"""Which traversal move each prop is made for, as the shared step finds it."""

from functools import cache

import numpy as np

from game.core.vec import Y_AXIS, Z_AXIS
from game.planet.biome import Prop, load_biome
from game.planet.catalogue import catalogue_of, placed
from game.planet.layout import PropLayout
from game.planet.rng import Rng
from game.planet.traces import Capsule, sweep
from game.sim.net_state import MoveMode
from game.tuning.traversal import MoveKind
from tests.support.scenes import RADIUS, Stage


def corners_of_each(catalogue, placements):
    """The collision triangles of each placement. `collision_mesh` would go through the whole catalogue for each."""
    return [placed(catalogue.models[row["model"][0]].collision, row) for row in np.split(placements, len(placements))]


@cache
def move_over(biome, name):
    """The move with which a runner meets a prop along its depth, if any."""
    stage, catalogue = Stage(), catalogue_of(biome, True)
    plan = PropLayout(np.array((0.0, 0.0, RADIUS)), np.array((0.0, 1.0, 0.0)))
    stage.parts += corners_of_each(catalogue, plan.place([Prop(name, (0.0, 0.0))], catalogue, Rng(1)))
    puppet = stage.puppet(0.0, -5.0)
    for _ in range(90):
        chest = puppet.position + Z_AXIS * 0.7
        if sweep(puppet.collision, Capsule(chest, chest + Z_AXIS * 0.9, 0.1), Y_AXIS * 0.9).hit:
            puppet.press("jump")
        puppet.step(forward=1.0)
        if puppet.me.mode == MoveMode.TRAVERSE:
            return MoveKind(puppet.me.traversal.kind).name.lower()
    return None


def props_for(planet, *moves):
    """The placements of the props that every arena of its biome has for those moves."""
    biome = planet.spec.biome
    everywhere = set.intersection(*({prop.model for prop in arena.props} for arena in load_biome(biome).arenas))
    names = [name for name in everywhere if move_over(biome, name) in moves]
    return planet.placements[np.isin(np.array(catalogue_of(biome, True).names)[planet.placements["model"]], names)]
