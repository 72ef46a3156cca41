"""A ring buffer of each character's recent net states and bones, for interpolation and lag compensation.

The server has every tick; a client has the snapshots that arrived.
"""

import math
from typing import NamedTuple

import numpy as np

from game.core.kernels import Array, Table, Vector, inline, kernel, new_table, sparse_table
from game.core.vec import Vec3, highest, length, lowest, store, vec
from game.planet.bvh import CollisionWorld, at_tick
from game.sim.limits import MAX_CHARACTERS
from game.sim.net_state import Bone, NetState, root_of, velocity_of
from game.sim.pose.pose import pose
from game.tuning.skeleton import PARTS
from game.tuning.tuning import Tuning
from netcode.replication.entities import RING, Stream, new_stream

_ERA = 80  # ticks; longer than any view and its samples reach back


class Box:
    low: Vector
    high: Vector


class PoseTrack:
    """Broad-phase bounds of a character's recent history, in two eras so that old places drop out unsearched."""

    era: int
    recent: Box
    whole: Box  # this era and the one before


class History(NamedTuple):
    net_states: Table[NetState]  # [tick % RING, slot]
    bones: Table[Bone]  # [tick % RING, slot, part]; valid after `pose_once`
    posed: Array  # [tick % RING, slot] -> whether the bones have been computed for that net state
    tracks: Table[PoseTrack]


def new_history() -> tuple[History, Stream]:
    """A history, and the replication stream that shares its net states."""
    stream, net_states = new_stream(NetState, MAX_CHARACTERS)
    tracks = new_table(PoseTrack, MAX_CHARACTERS)
    tracks["era"] = -_ERA
    bones, posed = sparse_table(Bone, RING, MAX_CHARACTERS, PARTS), np.zeros((RING, MAX_CHARACTERS), np.bool_)
    return History(net_states, bones, posed, tracks), stream


@inline
def _enclose(box: Box, low: Vec3, high: Vec3) -> None:
    store(box.low, lowest(vec(box.low), low))
    store(box.high, highest(vec(box.high), high))


@kernel
def pose_once(history: History, tick: int, slot: int, tuning: Tuning, collision: CollisionWorld) -> None:
    """A pose depends only on its net state and the world of its tick, so it can wait to be drawn or shot at."""
    if not history.posed[tick % RING, slot]:
        history.posed[tick % RING, slot] = True
        bones = history.bones[tick % RING, slot, :]
        pose(history.net_states[tick % RING, slot], tuning, at_tick(collision, tick), bones)


def bones_at(history: History, tick: int, slot: int, tuning: Tuning, collision: CollisionWorld) -> Table[Bone]:
    """The bones at `tick`, relative to the root."""
    pose_once(history, tick, slot, tuning, collision)
    return history.bones[tick % RING, slot, :]


@kernel
def record(history: History, tick: int, slot: int, tuning: Tuning) -> None:
    """Call after storing a net state for `tick`: it invalidates the cached pose and grows the bounds."""
    net_state, track = history.net_states[tick % RING, slot], history.tracks[slot]
    history.posed[tick % RING, slot] = False
    if tick // _ERA > track.era:
        far = Vec3(math.inf, math.inf, math.inf)
        follows = tick // _ERA == track.era + 1
        store(track.whole.low, vec(track.recent.low) if follows else far)
        store(track.whole.high, vec(track.recent.high) if follows else -far)
        store(track.recent.low, far)
        store(track.recent.high, -far)
        track.era = tick // _ERA
    reach = tuning.bodies[net_state.archetype].reach
    reach += length(velocity_of(net_state)) * tuning.rewind.max_extrapolation_seconds
    low, high = root_of(net_state) - Vec3(reach, reach, reach), root_of(net_state) + Vec3(reach, reach, reach)
    _enclose(track.recent, low, high)
    _enclose(track.whole, low, high)


@inline
def may_have_been_near(track: PoseTrack, low: Vec3, high: Vec3) -> bool:
    size = lowest(vec(track.whole.high), high) - highest(vec(track.whole.low), low)
    return track.era >= 0 and min(size.x, size.y, size.z) >= 0.0


@kernel
def record_snapshot(history: History, tick: int, ticks: Array, tuning: Tuning) -> None:
    """Record every net state that `ticks`, the stream's stamps, shows to have arrived for `tick`."""
    for slot in range(MAX_CHARACTERS):
        if ticks[tick % RING, slot] == tick and history.net_states[tick % RING, slot].archetype:
            record(history, tick, slot, tuning)
