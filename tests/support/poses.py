"""Poses as the server has them."""

from game.sim.lag_compensation.history import bones_at


def pose_now(world, slot):
    """A character's bodies in the last tick, relative to its root."""
    return bones_at(world.combat.history, world.tick, slot, world.packed_tuning, world.planet.collision)
