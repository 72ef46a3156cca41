"""Third-person aim: the camera picks a point, and the shot goes from the character to that point."""

from game.core.geometry import MISS, nearest_fraction
from game.core.kernels import Table, inline, kernel
from game.core.vec import Vec3, dot, length, lerp, vec
from game.planet.bvh import CollisionWorld
from game.planet.traces import ray
from game.sim.combat.hits import first_hitbox
from game.sim.net_state import MoveMode
from game.sim.posed_character import PosedCharacter
from game.tuning.skeleton import Part
from game.tuning.tuning import Tuning

_REACH = 150.0
_BITE = 0.03  # into what is under the crosshair, so that the shot does not merely graze it
_LEADING = 1.5  # a crosshair so near to someone is taken to be leading them
_BLOCKED_BY = 0.5


@kernel
def aim_point(
    others: Table[PosedCharacter],
    tuning: Tuning,
    collision: CollisionWorld,
    camera: Vec3,
    forward: Vec3,
    chest: Vec3,
) -> Vec3:
    """What is under the crosshair, beyond the player: whatever stands between camera and player is ignored.

    A player who leads a running target points at the sky or a far wall, and a shot at that would pass a shoulder's
    width off the crosshair. So with someone near the line, the shot meets the line at their distance.
    """
    start = camera + forward * max(dot(chest - camera, forward), 0.0)
    end = ray(collision, start, start + forward * _REACH).point
    exact, beside, least = MISS, 1.0, _LEADING
    for index in range(len(others)):
        middle = vec(others[index].bones[Part.CHEST.value].position)
        t = nearest_fraction(start, end, middle)
        distance = length(lerp(start, end, t) - middle)
        net_state = others[index].net_state
        if net_state.mode == MoveMode.DEAD or distance > tuning.bodies[net_state.archetype].reach:
            continue
        exact = min(exact, first_hitbox(others[index], tuning, start, end, 0.0)[0])
        if distance < least and length(end - start) * t > 2.0 * _LEADING:
            beside, least = t, distance
    return lerp(start, end, beside if exact == MISS else exact) + forward * _BITE


@inline
def shot_end(collision: CollisionWorld, chest: Vec3, aim: Vec3) -> Vec3:
    """`aim`, unless a shot would stop short. On a small planet the camera often sees what the muzzle cannot reach."""
    trace = ray(collision, chest, aim)
    return trace.point if trace.hit and length(aim - trace.point) > _BLOCKED_BY else aim
