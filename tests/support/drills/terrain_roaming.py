"""Random input among pieces that come and go, with a referee on every tick."""

import random
from collections import Counter

import numpy as np

from game.core.vec import length, unit, vec
from game.planet.breaking.breaks import BREAK_TICKS, break_pieces, break_tick, of_kind
from game.planet.breaking.pieces import PieceKind
from game.planet.bvh import FOREVER
from game.planet.planet import PlanetSpec
from game.server.round import new_world
from game.sim.expedition.mode import ExpeditionMode
from game.sim.limits import ticks
from game.sim.net_state import MoveMode
from tests.support.drills.movement_roaming import Wanderer
from tests.support.drills.terrain_referee import BreakingReferee
from tests.support.scenes import TUNING
from tests.support.stepper import RULES

_VISIT_TICKS = 180
_REACH = 13.0  # metres: a swing between two breaks, and the slant of the referee's lines to the sky
_TELEPORT = 25.0  # metres in a tick: only a pocket moves anyone so far


def scheduled_world(seed, biome, seats=8):
    """At the first tick of a round of the usual length."""
    world = new_world(PlanetSpec(seed, seats, biome), TUNING)
    world.begin(ExpeditionMode(), RULES, 0, ticks(TUNING.match.round_seconds))
    return world


def lying_on(piece, share):
    """A point under a fallen prop, so far along it."""
    return vec(piece.centre + np.cross(piece.axis, unit(vec(piece.centre))) * (piece.height * share))


def roam(world, count, seed=1, stale_ticks=0):
    """Counts of the ticks `inside` what exists, and of what the input met. `stale_ticks` makes the control."""
    planet, luck, counts = world.planet, random.Random(seed), Counter()
    referee, schedule = BreakingReferee(planet), planet.collision.states.copy()
    while counts["ticks"] < count:
        planet.collision.states[:] = schedule
        place, tick = _trouble(planet, luck)
        first = tick - luck.randint(1, 20)
        planet.collision.present[0].tick = first - stale_ticks
        wanderer = Wanderer(planet, np.array(place), luck)
        wanderer.packed_tuning = world.packed_tuning
        referee.show(planet, first, wanderer.position, _REACH)
        if length(wanderer.position) > planet.radius - 10.0:
            _visit(planet, referee, wanderer, range(first + 1, first + _VISIT_TICKS), stale_ticks, counts)
    return counts


def _trouble(planet, luck):
    """A place, and the tick at which a prop falls on it or its ground goes. The props around it go at random."""
    pieces, states = planet.pieces, planet.collision.states
    fallen, plates = of_kind(planet, PieceKind.FALLEN), of_kind(planet, PieceKind.PLATE)
    fallen = fallen[states["appears"][fallen] < states["goes"][fallen]]
    plates, standing = plates[states["goes"][plates] < FOREVER], planet.placements["position"]
    while True:
        if luck.random() < 0.5:
            piece = luck.choice(fallen)
            place, tick = lying_on(pieces[piece], luck.uniform(0.1, 1.0)), states[piece].appears
        else:
            piece = luck.choice(plates)
            place, tick = vec(pieces[piece].centre), states[piece].goes
        near = planet.placements["piece"][np.linalg.norm(standing - place, axis=1) < 20.0]
        if len(near):
            break
    doomed = np.array([piece for piece in near if not pieces[piece].quake and luck.random() < 0.5], np.int64)
    break_pieces(planet, doomed, np.array([break_tick(tick + luck.randrange(_VISIT_TICKS)) for _ in doomed], np.int64))
    return place, tick


def _visit(planet, referee, wanderer, visit, stale_ticks, counts):
    """It ends early at the core, where the character would die."""
    me = wanderer.me
    for tick in visit:
        before, mode, cabled, caught = wanderer.position, me.mode, me.cable.attached, False
        if tick % BREAK_TICKS == 0:
            referee.show(planet, tick, before, _REACH)
            caught = referee.hull_inside(before, me.height)
        planet.collision.present[0].tick = tick - stale_ticks
        wanderer.wander()
        feet = wanderer.position
        if jumped := length(feet - before) > _TELEPORT:
            referee.show(planet, tick, feet, _REACH)
        # Whoever a piece has appeared on must pass through its surface to get out.
        crossed = not (caught or jumped) and referee.passed_through(before, feet)
        counts["inside"] += referee.hull_inside(feet, me.height) or crossed
        counts.update(ticks=1, caught=caught, below_ground=length(feet) < planet.radius - 8.0)
        counts["dropped"] += tick % BREAK_TICKS == 0 and mode == MoveMode.GROUND and me.mode == MoveMode.AIR
        counts["swinging"] += cabled
        if length(feet) < planet.core + 2.0:
            return
