"""Cover that is shot away or smashed. It cracks first, so that every client knows of its break in time."""

import numpy as np

from game.core.arrays import lengths
from game.core.vec import Vec3
from game.planet.breaking.breaks import break_pieces, break_tick
from game.planet.breaking.damage import RUINED
from game.planet.breaking.pieces import PieceKind
from game.sim.limits import ticks
from game.sim.world import World
from game.tuning.expedition import Cover

_LARGEST_SMASHED = 8.0  # metres high. A meteor leaves a taller prop standing, unless it can topple


def give_health(world: World, rules: Cover) -> None:
    world.planet.collision.states["health"] = world.planet.pieces["toughness"] * rules.health


def crack_ruined(world: World, rules: Cover) -> None:
    collision = world.planet.collision
    ruined, collision.present[0].ruined = np.flatnonzero(collision.states["health"] == RUINED), False
    collision.states["health"][ruined] = 0.0
    break_pieces(world.planet, ruined, earliest_break(world, rules))


def smash(world: World, rules: Cover, place: Vec3, radius: float, tick: int) -> None:
    """Have the props and the brittle plates within `radius` of `place` break at `tick`, or as soon as they can."""
    pieces = world.planet.pieces
    gives = (pieces["kind"] == PieceKind.PROP) & ((pieces["height"] < _LARGEST_SMASHED) | (pieces["quake"] > 0))
    near = lengths(pieces["centre"] - place) < radius + pieces["radius"] / 2.0
    smashed = np.flatnonzero(near & (gives | (pieces["toughness"] > 0.0)))
    break_pieces(world.planet, smashed, max(tick, earliest_break(world, rules)))


def earliest_break(world: World, rules: Cover) -> int:
    """The first tick that no client can have predicted, or been rewound to, before it hears of the break."""
    return break_tick(world.tick + ticks(max(rules.crumble_seconds, world.tuning.rewind.max_age_seconds)))
