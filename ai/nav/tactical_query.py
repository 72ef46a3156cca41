"""Choosing where to fight from: cover, a flank, high ground, or somewhere to dodge to."""

import math
from enum import IntEnum
from typing import NamedTuple

from ai.nav.clearance import CRUISE_HEIGHT, fuel_needed, is_clear, is_clear_above
from ai.nav.graph import NO_NODE, Graph, floor_of, gather
from ai.nav.known_ground import Access, KnownGround, access, is_sound
from ai.nav.regions import connects
from ai.nav.surface_costs import AVOIDED, surface_cost
from game.core.hashing import hash01
from game.core.kernels import Array, inline, kernel
from game.core.vec import ZERO, Vec3, cross, dot, length, tangent, unit, vec
from game.planet.breaking.pieces import BEDROCK
from game.planet.bvh import CollisionWorld
from game.planet.traces import ray
from game.sim.net_state import Archetype
from game.tuning.tuning import Tuning

_ELBOW_ROOM = 1.4  # between two claims
_NEAREST_THREAT = 4.0
_SHORTEST_FLIGHT = 4.0
_FLANK_COSINE = math.cos(math.radians(75.0))
_PEEK_STEPS = (0.0, 0.5, 1.0)


class Purpose(IntEnum):
    COVER = 0  # hidden, with a way to look out and fire
    SHELTER = 1  # hidden
    FLANK = 2  # in view of the threat, well aside of `front`
    PERCH = 3  # a top within a flight, in view of the threat
    DODGE = 4  # anywhere within a flight, in view of the threat
    COVERED_FLANK = 5  # both cover and a flank


class Need(NamedTuple):
    purpose: int
    place: Vec3  # of the seeker
    threat: Vec3  # its feet
    distance: float  # from the threat, ideally
    reach: float  # of the search: around the threat for a flank, else around the seeker
    front: Vec3 = ZERO  # where the threat is being engaged from
    archetype: int = Archetype.PLAYER.value
    fuel: float = 0.0
    seed: int = 0
    noticed: int = 0  # the tick up to which the seeker knows of warnings


class Spot(NamedTuple):
    node: int  # NO_NODE if there is none
    position: Vec3
    peek: Vec3  # where to stand to fire,
    lean: int  # and which way to lean there; to the right is positive
    floor: int  # a piece
    cover: int  # the piece that hides it, or BEDROCK


@inline
def _sees(collision: CollisionWorld, eye: Vec3, point: Vec3) -> bool:
    return not ray(collision, eye, point).hit


@kernel
def choose_spot(need: Need, start: int, graph: Graph, claims: Array, tuning: Tuning, ground: KnownGround) -> Spot:
    """The best unclaimed node with a way from `start`. Rays are spent only on one that would beat the best so far."""
    body, threat = tuning.bodies[need.archetype], tuning.bodies[Archetype.PLAYER.value]
    hull, stance, purpose = body.movement.hull, body.movement.stance, need.purpose
    collision, warnings = ground.collision, ground.warnings
    chest, threat_up = body.chest_height, unit(need.threat)
    eye = need.threat + threat_up * threat.chest_height
    low_chest = need.threat + threat_up * (threat.movement.hull.crouch_height * 0.7)
    booster = tuning.species.rows[need.archetype].booster
    peeks = purpose == Purpose.COVER or purpose == Purpose.COVERED_FLANK
    hides = peeks or purpose == Purpose.SHELTER
    flanks = purpose == Purpose.FLANK or purpose == Purpose.COVERED_FLANK
    flies = purpose == Purpose.PERCH or purpose == Purpose.DODGE
    best, least = Spot(NO_NODE, ZERO, ZERO, 0, BEDROCK, BEDROCK), math.inf
    for index in range(gather(graph.grid, need.threat if flanks else need.place, need.reach)):
        number = graph.grid.nearby[index]
        node = graph.nodes[number]
        feet = vec(node.position)
        up, way, distance = unit(feet), length(feet - need.place), length(need.threat - feet)
        cost = abs(distance - need.distance) + (4.0 * hash01(need.seed, number) if flies else way)
        if flanks:
            cost += abs(distance - need.distance)
        if cost >= least or distance < _NEAREST_THREAT or not connects(graph.regions, start, number, flies):
            continue
        towards = tangent(need.threat - feet, up)
        suits = not hides or dot(vec(node.inward), towards) > 0.3
        if flies:
            suits = node.elevated if purpose == Purpose.PERCH else way > _SHORTEST_FLIGHT
            suits = suits and way > 1.5 and fuel_needed(booster, need.place, feet) <= need.fuel
        elif flanks and suits:
            suits = dot(tangent(feet, threat_up), tangent(need.front, threat_up)) < _FLANK_COSINE and not node.elevated
        for claim in range(len(claims) if suits else 0):
            suits = suits and length(vec(claims[claim]) - feet) > _ELBOW_ROOM
        if not suits or access(warnings, node.conditions, need.noticed) != Access.OPEN:
            continue
        if surface_cost(node.surface, need.noticed, tuning) >= AVOIDED:
            continue

        peek, lean, right, cover = feet, 0, cross(towards, up), BEDROCK
        if hides:
            head, shoulder = feet + up * (hull.crouch_height - 0.08), right * (0.7 * hull.radius)
            for point in (head, head + shoulder - up * 0.15, head - shoulder - up * 0.15):
                if suits:
                    screen = ray(collision, point, eye)
                    suits, cover = screen.hit and is_sound(warnings, screen.piece, need.noticed), screen.piece
            if suits and peeks and not _sees(collision, feet + up * chest, eye):
                for step in _PEEK_STEPS:
                    for side in (1.0, -1.0):
                        stand = feet + right * (side * step)
                        muzzle = stand + up * chest + right * (side * 0.7 * stance.lean_reach)
                        if lean == 0 and _sees(collision, muzzle, eye) and is_clear(collision, hull, feet, stand):
                            peek, lean = stand, int(side)
                suits = lean != 0
        else:
            suits = _sees(collision, feet + up * chest, low_chest)
            suits = suits and (not flies or is_clear_above(collision, hull, need.place, feet, CRUISE_HEIGHT))
        if suits:
            best, least = Spot(number, feet, peek, lean, floor_of(node), cover), cost
    return best
