"""Animates the crew: they walk to their stations, turn, duck, cheer and leap overboard. None of it is replicated."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from game.client.frame import CrewMember, ShipPose
from game.client.travel.ship import DIP
from game.core.directions import encode_direction
from game.core.kernels import Table, new_table
from game.core.scalars import clamp, ramp
from game.core.vec import ZERO, Vec3, length, limited, store
from game.planet.bvh import CollisionWorld, at_tick, build_collision
from game.sim.limits import MAX_SEATS, ticks
from game.sim.net_state import (
    BLEND_STEPS,
    DIRECTION_BITS,
    PHASE_STEPS,
    VELOCITY_STEPS,
    Action,
    Archetype,
    MoveMode,
    NetState,
)
from game.sim.posed_character import PosedCharacter
from game.tuning.tuning import Tuning, packed
from game.view.travel.crew_pose import pose_crew
from game.view.travel.models import DOOR

_WALKING_SPEED, _STRIDE = 6.5, 2.6
_TURNING = 7.0  # the fraction of the way that is left, in a second
_LONGEST_FRAME = 0.1
_HOP_SECONDS, _HOP_HEIGHT = 0.55, 0.55
_ADRIFT = Vec3(0.0, 30.0, -22.0)  # from where a lifeboat is hauled in
_LEAP_STAGGER = 0.45


class Acting(NamedTuple):
    """What the crew are doing."""

    facing: Vec3 | None = None  # a place in the ship's axes; None to look over the bow
    ducking: float = 0.0
    cheering: Collection[int] = ()  # slots
    hauled: float = 1.0  # how far the lifeboats have come in
    leapt: float = 0.0  # seconds ago
    grieving: Collection[int] = ()  # slots. They hang their heads, and some sink to their knees
    engine: float = 1.0  # how strongly the ship's own runs
    is_adrift: bool = False  # the lifeboats have no ropes


@dataclass(slots=True)
class _Actor:
    place: Vec3
    yaw: float = 0.0  # clockwise from the bow
    walked: float = 0.0


@cache
def no_ground() -> CollisionWorld:
    return build_collision(np.eye(3, dtype=np.float32)[np.newaxis], np.zeros(1, np.int64))


def afloat(member: CrewMember, hauled: float, now: float) -> Vec3:
    """Where a lifeboat is, in the ship's axes."""
    bob = Vec3(0.15 * math.sin(now * 0.9 + member.slot), 0.0, 0.2 * math.sin(now * 1.3 + 2.0 * member.slot))
    return member.station + bob + (_ADRIFT + Vec3(member.station.x * 2.0, 0.0, 0.0)) * (1.0 - hauled) ** 3


class Crew:
    def __init__(self) -> None:
        self._posed = new_table(PosedCharacter, MAX_SEATS)
        self._actors: dict[int, _Actor] | None = None  # by slot; None until the deck has been seen
        self._tuning: tuple[Tuning, Tuning] | None = None  # and packed
        self._now = 0.0

    def forget(self) -> None:
        """Whoever is shown next stands at their station at once."""
        self._actors = None

    def act(
        self, members: Sequence[CrewMember], acting: Acting, ship: ShipPose, tuning: Tuning, now: float
    ) -> Table[PosedCharacter]:
        """A row for each member."""
        elapsed, self._now = clamp(now - self._now, 0.0, _LONGEST_FRAME), now
        known, self._actors = self._actors, {}
        posed = self._posed[: len(members)]
        for row, member in zip(posed, members, strict=True):
            actor = (known or {}).get(member.slot) or _Actor(member.station if known is None else DOOR)
            self._actors[member.slot] = actor
            row.slot, row.net_state.team, row.net_state.archetype = member.slot, member.team, Archetype.PLAYER
            store(row.root, ship.place(_animate(row.net_state, actor, member, acting, elapsed, now)))
        if self._tuning is None or self._tuning[0] is not tuning:
            self._tuning = tuning, packed(tuning)
        pose_crew(posed, ship.forward, ship.up, self._tuning[1], at_tick(no_ground(), ticks(now)))  # to breathe
        return posed


def _animate(state: NetState, actor: _Actor, member: CrewMember, acting: Acting, elapsed: float, now: float) -> Vec3:
    """Returns where the feet are, in the ship's axes."""
    luck, velocity = member.slot * 0.618 % 1.0, ZERO
    if member.in_tow:
        actor.place = afloat(member, acting.hauled, now)
    else:
        velocity = limited((member.station - actor.place) * 6.0, _WALKING_SPEED)
        actor.place += velocity * elapsed
        actor.walked += length(velocity) * elapsed
    falling = max(acting.leapt - _LEAP_STAGGER * luck, 0.0)
    gaze = velocity if length(velocity) > 1.0 else acting.facing - actor.place if acting.facing else Vec3(0.0, 1.0, 0.0)
    yaw = math.atan2(gaze.x, gaze.y) + 0.3 * math.sin(now * (0.4 + 0.3 * luck) + 9.0 * luck)
    actor.yaw += math.remainder(yaw - actor.yaw, math.tau) * min(_TURNING * elapsed, 1.0)

    hop = (now / _HOP_SECONDS + luck) % 1.0 if member.slot in acting.cheering and not member.in_tow else 0.0
    lift = 4.0 * _HOP_HEIGHT * hop * (1.0 - hop)
    airborne = max(ramp(lift, 0.0, 0.25), ramp(falling, 0.0, 0.15))
    is_grieving = member.slot in acting.grieving
    pitch = -0.9 if is_grieving else -0.3 if member.in_tow else 0.3 if hop else -0.1
    look = Vec3(math.sin(actor.yaw) * math.cos(pitch), math.cos(actor.yaw) * math.cos(pitch), math.sin(pitch))
    state.look_u, state.look_v = encode_direction(look, DIRECTION_BITS)
    state.velocity_x, state.velocity_y = round(velocity.x * VELOCITY_STEPS), round(velocity.y * VELOCITY_STEPS)
    state.gait = round(actor.walked / _STRIDE % 1.0 * PHASE_STEPS)
    state.mode, state.airborne = MoveMode.AIR if airborne else MoveMode.GROUND, round(airborne * BLEND_STEPS)
    state.crouch = round(clamp(acting.ducking * (1.0 + luck), 0.0, 1.0) * BLEND_STEPS)
    state.prone = BLEND_STEPS if is_grieving and not member.in_tow and luck < 0.5 else 0
    state.action, state.action_progress = Action.DRAW, 0  # the weapon is lowered
    return actor.place + Vec3(0.0, 0.0, lift) + _leap(falling, member.station.x)


def _leap(seconds: float, side: float) -> Vec3:
    """Up over the rail, and then ever faster towards the planet."""
    fallen = 6.0 * seconds + 7.0 * seconds**2
    arc = 2.8 * (1.0 - math.exp(-6.0 * seconds))
    return Vec3(side * seconds * 2.5, fallen * math.cos(DIP), arc - fallen * math.sin(DIP))
