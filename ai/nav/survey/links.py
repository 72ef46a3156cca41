"""Tests the links between nodes. A traversal is a link only if the players' own movement code begins it."""

import math

from ai.nav.clearance import (
    CRUISE_HEIGHT,
    fuel_needed,
    is_clear_above,
    is_walkable,
    jump_height,
    jump_length,
    level_distance,
)
from ai.nav.graph import NO_NODE, Edge, Grid, Node, gather
from ai.nav.survey.nodes import FLAT_TOP, STAND_OFF
from game.core.kernels import Array, Table, inline, long_kernel
from game.core.vec import X_AXIS, ZERO, Vec3, cross, dot, length, lerp, store, tangent, unit, vec
from game.planet.bvh import CollisionWorld
from game.planet.planet import is_ground
from game.planet.traces import ray
from game.sim.ai_debug import LinkKind
from game.sim.character.intent import Intent
from game.sim.character.probe_result import ProbeResult
from game.sim.character.state import Character
from game.sim.character.traversal import begin_traversal
from game.sim.net_state import MoveMode
from game.tuning.species import MAX_SPECIES, SpeciesTable
from game.tuning.traversal import MoveKind
from game.tuning.tuning import Tuning

SECTORS = 6
NO_LINK = -1
GAP_RISE = 1.0  # a jump across a gap gains no more height; one that gains more catches a ledge

_APPROACH_SPEED = 3.0
_PERCH_HEIGHT = 7.0
_TOP_INSET = 1.1
_BANK_DEPTH = 0.9  # a bank of the ground leans back, so its brink lies so far behind its face
_DROP_REACH = 5.0
_RAMP = 0.7  # the steepest rise that is walked, for each metre
_FUEL_FRACTION = 0.75  # of a tank, at most, for one link


@long_kernel
def try_traversals(
    starts: Table[Node],
    ends: Table[Node],
    links: Array,
    walker: Character,
    probe: ProbeResult,
    tuning: Tuning,
    collision: CollisionWorld,
) -> None:
    """Walk `walker` at the obstacle beside each of `starts`, and note the link and its end.

    Where no move applies, the end is whatever lies on top, for those who can fly.
    """
    movement = tuning.movement
    apex = jump_height(movement.air)
    for index in range(len(starts)):
        feet, inward, end = vec(starts[index].position), vec(starts[index].inward), ends[index]
        up, links[index], end.elevated = unit(feet), NO_LINK, True
        above = feet + inward * (STAND_OFF + _TOP_INSET)
        top = ray(collision, above + up * _PERCH_HEIGHT, above + up * apex)
        store(end.position, top.point if top.hit else ZERO)
        if not _has_ledge(collision, feet, inward, apex + tuning.traversal.max_height):
            continue
        # With the jump key, then by walking into it, then from the top of a jump.
        for attempt in range(3):
            close = inward * (STAND_OFF - movement.hull.radius - 0.1)
            store(walker.position, feet + (close if attempt else ZERO) + up * (0.8 * apex if attempt == 2 else 0.0))
            store(walker.velocity, inward * _APPROACH_SPEED)
            walker.mode = MoveMode.AIR.value if attempt == 2 else MoveMode.GROUND.value
            walker.height, walker.jump_buffer = movement.hull.stand_height, 0 if attempt else 1
            intent = Intent(inward, inward, ZERO, 0, 0, False, False)
            begin_traversal(walker, intent, movement, tuning.traversal, collision, probe)
            if walker.mode != MoveMode.TRAVERSE:
                continue
            kind = walker.traversal.kind
            if kind == MoveKind.HURDLE or kind == MoveKind.VAULT or kind == MoveKind.SLIDE_UNDER:
                links[index], end.elevated = LinkKind.VAULT.value, False
                store(end.position, vec(walker.traversal.end))
            else:
                links[index] = (LinkKind.MANTLE.value, LinkKind.WALK.value, LinkKind.JUMP.value)[attempt]
                inset = min(probe.depth / 2, _TOP_INSET)
                store(end.position, vec(probe.front_ledge) + vec(probe.inward) * inset)
            break


@inline
def _has_ledge(collision: CollisionWorld, feet: Vec3, inward: Vec3, height: float) -> bool:
    """Whether the obstacle has a flat top below `height`. Two rays spare most walls the players' whole probe."""
    up = unit(feet)
    for depth in (0.1, _BANK_DEPTH):
        brink = feet + inward * (STAND_OFF + depth)
        ledge = ray(collision, brink + up * height, brink)
        if dot(ledge.normal, up) >= FLAT_TOP and (depth == 0.1 or is_ground(ledge.surface)):
            return True
    return False


@long_kernel
def nearest_all_round(grid: Grid, sources: Array, reach: float, nearest: Array) -> None:
    """For each source, the nearest point of `grid` in each direction: few edges, and no long way round."""
    for row in range(len(sources)):
        here = vec(grid.points[sources[row]])
        ahead = tangent(X_AXIS, unit(here))
        right = cross(ahead, unit(here))
        for index in range(gather(grid, here, reach)):
            other = grid.nearby[index]
            offset = vec(grid.points[other]) - here
            turns = math.atan2(dot(offset, right), dot(offset, ahead)) / (2.0 * math.pi) + 1.0
            sector = int(turns * SECTORS) % SECTORS
            best = nearest[row, sector]
            if other != sources[row] and (best == NO_NODE or length(offset) < length(vec(grid.points[best]) - here)):
                nearest[row, sector] = other


@long_kernel
def try_edges(edges: Table[Edge], nodes: Table[Node], tuning: Tuning, collision: CollisionWorld) -> None:
    """Give each edge the plainest link that works, or NO_LINK."""
    hull, air = tuning.movement.hull, tuning.movement.air
    apex, jump_reach = jump_height(air), jump_length(air, 0.9 * tuning.movement.run.speed)
    for edge in edges:
        first, second = nodes[edge.start], nodes[edge.end]
        start, end = vec(first.position), vec(second.position)
        rise, distance = length(end) - length(start), level_distance(start, end)
        edge.link = NO_LINK
        if not (first.elevated or second.elevated) or (
            abs(rise) < _RAMP * distance and _is_floored(collision, start, end)
        ):
            if is_walkable(collision, hull, start, end):
                edge.link = LinkKind.WALK
                continue
            if first.elevated == second.elevated:
                continue
        if first.elevated and not second.elevated:
            is_below = rise < hull.step_height  # the ground beside a low top can be a step higher
            if is_below and distance < _DROP_REACH and is_clear_above(collision, hull, start, end, 0.05):
                edge.link = LinkKind.DROP
        elif first.elevated and rise < GAP_RISE and distance < jump_reach:
            if is_clear_above(collision, hull, start, end, apex - max(rise, 0.0)):
                edge.link = LinkKind.JUMP
        elif _any_can_boost(tuning.species, start, end) and is_clear_above(collision, hull, start, end, CRUISE_HEIGHT):
            edge.link = LinkKind.BOOST


@inline
def _any_can_boost(species: SpeciesTable, start: Vec3, end: Vec3) -> bool:
    for archetype in range(MAX_SPECIES):
        booster = species.rows[archetype].booster
        if fuel_needed(booster, start, end) < _FUEL_FRACTION * booster.fuel_seconds:
            return True
    return False


@inline
def _is_floored(collision: CollisionWorld, start: Vec3, end: Vec3) -> bool:
    steps, half = int(length(end - start) / 0.5) + 1, unit(start) * 0.3
    for step in range(1, steps):
        point = lerp(start, end, step / steps)
        if not ray(collision, point + half, point - half).hit:
            return False
    return True
