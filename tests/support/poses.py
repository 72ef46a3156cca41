"""Poses as the server has them."""

from game.sim.lag_compensation.history import bodies_at


def pose_now(world, slot):
    """A character's bodies in the last tick, relative to its root."""
    return bodies_at(world.combat.history, world.tick, slot, world.tuned, world.planet.solid)
