"""Measures the obstacle ahead with rays, and chooses the traversal move (hurdle, vault, mantle or climb) for it."""

import math

from game.core.kernels import inline
from game.core.vec import Vec3, dot, flat, length, store, tangent, unit, vec
from game.planet.bvh import CollisionWorld
from game.planet.traces import Capsule, Trace, ray, sweep
from game.sim.character.hull import is_floor
from game.sim.character.probe_result import MAX_PROBE_RAYS, ProbeResult, ProbeVerdict
from game.tuning.movement import Hull
from game.tuning.traversal import MAX_MOVES, Interval, MoveKind, Traversal

_FEELER_RADIUS = 0.2  # slimmer than the hull, which slides past a corner that it only clips
_RUNG = 0.25  # between the rays that climb a face, and between those that cross a top
_INSET = 0.05  # the thinnest thing that has a top
_FOOTHOLD = 0.45  # a top must begin so near to the face


@inline
def probe_obstacle(
    probe: ProbeResult,
    collision: CollisionWorld,
    hull: Hull,
    tuning: Traversal,
    feet: Vec3,
    approach: Vec3,
    reach: float,
) -> None:
    """Fill in the measures, the table's row and a verdict. The caller has set `speed` and `airborne`.

    CHOSEN is provisional: whether there is room is known once the move is planned.
    """
    probe.ray_count, probe.verdict = 0, ProbeVerdict.NO_OBSTACLE
    probe.height = probe.depth = probe.drop = probe.gap = probe.headroom = 0.0
    face = _find_face(probe, collision, hull, feet, approach, reach)
    if not face.hit:
        return
    up = unit(face.point)
    inward = -tangent(face.normal, up)
    store(probe.inward, inward)
    store(probe.front_ledge, face.point)
    store(probe.back_ledge, face.point)
    probe.distance = dot(face.point - feet, inward) - hull.radius
    probe.angle_degrees = math.degrees(math.acos(max(min(dot(approach, inward), 1.0), -1.0)))
    if probe.angle_degrees > tuning.max_angle_degrees:
        probe.verdict = ProbeVerdict.GLANCING
        return

    # Heights count from the obstacle's foot, so that a slope before it does not change the choice.
    outside = face.point - inward * hull.radius
    floor = length(feet)
    if not probe.airborne:
        foot = _cast(probe, collision, outside, up * (floor - 2.0 * hull.step_height))
        floor = length(foot.point) if foot.hit else floor

    passable = not probe.airborne and _measure_gap(probe, collision, hull, face.point, floor)
    if not passable and not _measure_ledge(probe, collision, hull, tuning, face.point, floor):
        probe.verdict = ProbeVerdict.NO_LEDGE
        return
    _measure_depth(probe, collision, tuning, -1.0 if passable else 1.0)
    behind = vec(probe.back_ledge) + inward * (hull.radius + _INSET)
    probe.drop = floor - length(_cast(probe, collision, behind, unit(behind) * (floor - tuning.max_drop)).point)
    _choose(probe, tuning)


@inline
def _cast(probe: ProbeResult, collision: CollisionWorld, start: Vec3, end: Vec3) -> Trace:
    """Cast a ray, and record it for the debug overlay."""
    trace = ray(collision, start, end)
    if probe.ray_count < MAX_PROBE_RAYS:
        noted = probe.rays[probe.ray_count]
        probe.ray_count += 1
        store(noted.start, start)
        store(noted.end, trace.point)
        noted.hit = trace.hit
    return trace


@inline
def _find_face(
    probe: ProbeResult, collision: CollisionWorld, hull: Hull, feet: Vec3, approach: Vec3, reach: float
) -> Trace:
    """The steep face ahead. A sweep cannot miss a thin bar; a ray then tells the face from its rounded edge."""
    up = unit(feet)
    bottom, top = feet + up * (hull.step_height + _FEELER_RADIUS), feet + up * (hull.stand_height - _FEELER_RADIUS)
    path = approach * (reach + 2.0 * (hull.radius - _FEELER_RADIUS))
    for _ in range(3):
        contact = sweep(collision, Capsule(bottom, top, _FEELER_RADIUS), path)
        if not contact.hit:
            break
        bottom, top, path = (
            bottom + path * contact.fraction,
            top + path * contact.fraction,
            path * (1.0 - contact.fraction),
        )
        towards = tangent(contact.point - bottom, up)
        for offset in (-0.02, 0.02):
            target = contact.point + up * offset
            face = _cast(probe, collision, target - towards * _FEELER_RADIUS, target + towards * _FEELER_RADIUS)
            if face.hit and abs(dot(face.normal, up)) < hull.min_ground_slope_cosine:
                return face
        if dot(contact.normal, up) <= 0.0:
            break
        bottom, top = bottom + up * hull.step_height, top + up * hull.step_height  # rising ground: follow it
    return Trace(False, 1.0, feet, up, 0, 0)


@inline
def _measure_gap(probe: ProbeResult, collision: CollisionWorld, hull: Hull, face: Vec3, floor: float) -> bool:
    """Whether there is a way under the obstacle."""
    inward = vec(probe.inward)
    knee = floor + hull.step_height + _INSET
    if length(face) - floor < hull.slide_height:
        return False
    under = unit(face + inward * _INSET) * knee
    if _cast(probe, collision, unit(face - inward * hull.radius) * knee, under + inward * _FOOTHOLD).hit:
        return False
    ceiling = _cast(probe, collision, under, unit(under) * (floor + hull.stand_height))
    probe.gap = length(ceiling.point) - floor if ceiling.hit else 0.0
    store(probe.front_ledge, ceiling.point - inward * _INSET)
    return probe.gap > hull.slide_height


@inline
def _measure_ledge(
    probe: ProbeResult, collision: CollisionWorld, hull: Hull, tuning: Traversal, face: Vec3, floor: float
) -> bool:
    """Climb the face rung by rung from outside, so that no ray starts inside a wall, and find the top."""
    inward, up = vec(probe.inward), unit(face)
    while length(face) - floor < tuning.max_height:
        level = face + up * _RUNG
        outside = level - inward * hull.radius
        rung = _cast(probe, collision, outside, level + inward * _FOOTHOLD)
        if rung.hit and not is_floor(rung, hull):
            face = rung.point
            continue
        for inset in (_INSET, _FOOTHOLD / 2, _FOOTHOLD - _INSET):
            above = level + inward * inset
            top = _cast(probe, collision, above, above - up * (_RUNG + _INSET))
            if is_floor(top, hull):
                store(probe.front_ledge, top.point - inward * _INSET)
                probe.height = length(top.point) - floor
                sky = _cast(probe, collision, top.point + up * _INSET, top.point + up * hull.stand_height)
                probe.headroom = length(sky.point - top.point)
                return True
        break
    return False


@inline
def _measure_depth(probe: ProbeResult, collision: CollisionWorld, tuning: Traversal, side: float) -> None:
    """Follow the top (`side` 1) or the underside (`side` -1) to its back ledge."""
    inward, front = vec(probe.inward), vec(probe.front_ledge)
    clear = unit(front) * (side * _RUNG)
    here = front + inward * _INSET
    probe.depth = tuning.max_depth
    while dot(here - front, inward) < tuning.max_depth:
        ahead = here + inward * _RUNG
        if _cast(probe, collision, here + clear, ahead + clear).hit:
            break  # it runs into something taller, and so has no back ledge
        surface = _cast(probe, collision, ahead + clear, ahead - clear)
        if not surface.hit:
            just_within = clear * -0.1
            back = _cast(probe, collision, ahead + just_within, here + just_within)
            here = back.point - just_within
            probe.depth = length(flat(here - front, unit(front)))
            break
        here = surface.point
    store(probe.back_ledge, here)


@inline
def _within(span: Interval, value: float) -> bool:
    return span.low <= max(value, 0.0) < span.high


@inline
def _choose(probe: ProbeResult, tuning: Traversal) -> None:
    probe.verdict = ProbeVerdict.NO_MOVE
    for row in range(MAX_MOVES):
        move = tuning.moves[row]
        if (
            move.airborne == probe.airborne
            and _within(move.gap, probe.gap)
            and _within(move.height, probe.height)
            and _within(move.depth, probe.depth)
            and _within(move.drop, probe.drop)
            and _within(move.speed, probe.speed)
        ):
            probe.row = row
            if move.kind != MoveKind.NONE:
                probe.verdict = ProbeVerdict.CHOSEN
            return
