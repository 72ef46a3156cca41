"""Links that run across a spring or a geyser, and come down where its throw carries."""

import math

import numpy as np

from ai.nav.graph import NO_NODE, Edge, Grid, Node, add_piece, gather, new_grid
from ai.nav.survey.ground import link_up, toppled_world
from ai.nav.survey.links import NO_LINK
from ai.nav.survey.nodes import settled
from ai.nav.survey.survey import Survey, new_edges
from game.core.arrays import lengths
from game.core.kernels import Array, Table, inline, long_kernel, new_table
from game.core.vec import X_AXIS, Vec3, length, lerp, store, tangent, turned, unit, vec
from game.planet.bvh import CollisionWorld
from game.planet.planet import Surface
from game.planet.traces import Capsule, ray, sweep
from game.sim.ai_debug import LinkKind
from game.sim.character.footing import effect_of
from game.sim.surface_sites import prop_tops
from game.tuning.surfaces import SurfaceEffect
from game.tuning.tuning import Tuning

RUN_UP = 4.0  # metres from the start of a link to the middle of what throws

_LAUNCHERS = Surface.SPRING, Surface.VENT
_LOW = 1.2  # metres: a taller prop cannot be run onto
_HEADINGS = 8
_THROW_FRACTION = 0.85  # of the longest throw, which leaves a bot room to steer
_LANDING_REACH = 2.6  # from the ideal place to a node
_STEP = 0.25
_LEGS = 8  # straight ones, of the flight
_FLIGHT_RADIUS = 0.8  # room for a bot that is a little off its line


def add_launches(survey: Survey) -> None:
    """It also closes the ways onto tops that would throw a bot off again."""
    surfaces, planet = survey.tuning.surfaces, survey.planet
    survey.edges["link"][np.isin(survey.nodes["surface"][survey.edges["end"]], _LAUNCHERS)] = NO_LINK
    for surface in _LAUNCHERS:
        tops, effect = prop_tops(planet, surface), effect_of(surfaces, surface.value)
        low = survey.standing[tops.pieces] & (planet.pieces["height"][tops.pieces] < _LOW)
        low &= effect.launch_speed > 0.0 and effect.throw_speed > 0.0
        _add_from(survey, tops.positions[low].repeat(_HEADINGS, axis=0), effect)


def _add_from(survey: Survey, pads: Array, effect: SurfaceEffect) -> None:
    """`pads` has each top once for each heading. The kernels run even with none, so that the warm-up meets them."""
    nodes, tuning = survey.nodes, survey.tuning
    plain = ~nodes["elevated"] & (nodes["surface"] == Surface.GROUND) & ~nodes["inward"].any(axis=1)
    grid = new_grid(nodes["position"].copy(), np.flatnonzero(plain))
    starts, landings = new_table(Node, len(pads)), np.full(len(pads), NO_NODE, np.int64)
    _aim(starts, landings, pads, grid, effect, tuning, survey.intact)
    starts, landings = starts[landings != NO_NODE], landings[landings != NO_NODE]
    usable = settled(starts, survey.intact, survey.hull, survey.planet.radius)
    starts, landings = starts[usable], landings[usable]

    flights = new_edges(np.arange(len(starts)), landings, NO_LINK)
    _try_flights(flights, starts, nodes, effect, tuning, survey.intact, toppled_world(survey))
    flights = flights[flights["link"] != NO_LINK]
    metres = lengths(nodes["position"][flights["end"]] - starts["position"][flights["start"]])
    flights["start"] = survey.add_nodes(starts[flights["start"]])
    if len(flights):
        link_up(survey, flights["start"].copy(), survey.intact)

    run, quiet = tuning.movement.run, effect.rest_seconds + effect.warning_seconds
    mean_wait = quiet * quiet / (2.0 * (quiet + effect.eruption_seconds)) if quiet else 0.0
    flights["cost"] = (
        RUN_UP + (metres - RUN_UP) * (run.sprint_speed / max(effect.throw_speed, 1.0)) + mean_wait * run.speed
    )
    survey.add_edges(flights)


@inline
def felt_gravity(gravity: float, level_speed: float, radius: float) -> float:
    """Whoever flies round a small planet falls less quickly towards its ground."""
    return max(gravity - level_speed * level_speed / radius, 0.1 * gravity)


@inline
def seconds_aloft(climb: float, rise: float, gravity: float) -> float:
    """Until a body that goes up at `climb` comes down to `rise` above its start; to its apex if that is lower."""
    return (climb + math.sqrt(max(climb * climb - 2.0 * gravity * rise, 0.0))) / gravity


@long_kernel
def _aim(
    starts: Table[Node],
    landings: Array,
    pads: Array,
    grid: Grid,
    effect: SurfaceEffect,
    tuning: Tuning,
    collision: CollisionWorld,
) -> None:
    """Find a node to land on for each heading, and put the start in line with it and the pad."""
    for index in range(len(pads)):
        pad, speed = vec(pads[index]), effect.throw_speed * _THROW_FRACTION
        up, radius = unit(pad), length(pad)
        seconds = seconds_aloft(effect.launch_speed, 0.0, felt_gravity(tuning.movement.air.gravity, speed, radius))
        angle = min(speed * seconds / (radius + effect.launch_speed * seconds / 6.0), 1.0)
        way = turned(tangent(X_AXIS, up), up, math.tau * index / _HEADINGS)
        above = (up * math.cos(angle) + way * math.sin(angle)) * radius
        ideal, least = ray(collision, above * 0.9, above * 1.1).point, _LANDING_REACH
        for place in range(gather(grid, ideal, _LANDING_REACH)):
            landing = vec(grid.points[grid.nearby[place]])
            if length(landing - ideal) < least:
                landings[index], least = grid.nearby[place], length(landing - ideal)
                store(starts[index].position, pad - tangent(landing, up) * RUN_UP)


@long_kernel
def _try_flights(
    edges: Table[Edge],
    starts: Table[Node],
    nodes: Table[Node],
    effect: SurfaceEffect,
    tuning: Tuning,
    intact: CollisionWorld,
    toppled: CollisionWorld,
) -> None:
    for edge in edges:
        start, end = vec(starts[edge.start].position), vec(nodes[edge.end].position)
        up, feet = unit(start), start
        for step in range(1, int(RUN_UP / _STEP)):
            ahead = start + tangent(end, up) * (step * _STEP)
            floor = ray(intact, ahead + up * (2.0 * _LOW), ahead - up * _LOW)
            if not floor.hit or abs(length(floor.point) - length(feet)) > tuning.movement.hull.step_height:
                break
            add_piece(edge.conditions.needs, floor.piece)
            feet = floor.point
            if effect_of(tuning.surfaces, floor.surface).launch_speed > 0.0:
                if _is_flyable(intact, feet, end, effect, tuning) and _is_flyable(toppled, feet, end, effect, tuning):
                    edge.link = LinkKind.LAUNCH
                break


@inline
def _is_flyable(collision: CollisionWorld, start: Vec3, end: Vec3, effect: SurfaceEffect, tuning: Tuning) -> bool:
    rise, climb = length(end) - length(start), effect.launch_speed
    gravity = felt_gravity(tuning.movement.air.gravity, effect.throw_speed * _THROW_FRACTION, length(start))
    seconds = seconds_aloft(climb, rise, gravity)
    clear, before = length(end - start) < 0.95 * effect.throw_speed * seconds, start
    for leg in range(1, _LEGS + 1 if clear else 0):
        time = seconds * leg / _LEGS
        feet = unit(lerp(start, end, leg / _LEGS)) * (length(start) + (climb - 0.5 * gravity * time) * time)
        middle = before + unit(before) * (_FLIGHT_RADIUS + 0.5)
        clear = clear and not sweep(collision, Capsule(middle, middle, _FLIGHT_RADIUS), feet - before).hit
        before = feet
    return clear
