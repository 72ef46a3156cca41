"""Chooses the clips that a net state is playing, and samples their tracks."""

from typing import NamedTuple

from game.core.kernels import inline
from game.core.scalars import smoothstep
from game.core.vec import Vec3, lerp
from game.sim.net_state import BLEND_STEPS, PHASE_STEPS, MoveMode, NetState, Signal, is_npc
from game.sim.pose import clips, leaps
from game.sim.pose.keyframes import FRAMES, Clip, Track, bake
from game.sim.pose.moves import MOVES
from game.tuning.traversal import MoveKind

_ACTION_CODES = 8  # all that the field can hold, whether or not it means anything
_STILL = Clip()

_SLIDE = 0
_DEATH = 1
_CRAWL = 2
_SLUMP = 3
_PROWL = 4
_PINNED = 5
_FIRST_LEAP = 6
_FIRST_ACTION = _FIRST_LEAP + len(leaps.LEAPS)
_FIRST_MOVE = _FIRST_ACTION + _ACTION_CODES
_BAKED = bake(
    [
        clips.SLIDE,
        clips.DEATH,
        clips.CRAWL,
        clips.SLUMP,
        leaps.PROWL,
        leaps.PINNED,
        *leaps.LEAPS,
        *(clips.HANDLING.get(code, _STILL) for code in range(_ACTION_CODES)),
        *(variant for kind in MoveKind for variant in MOVES.get(kind, (_STILL, _STILL))),
    ]
)


class ClipTime(NamedTuple):
    """A moment in a clip."""

    clip: int
    frame: int
    t: float  # of the way to the next frame
    strength: float  # a factor on the clip's weights


@inline
def body_time(net_state: NetState) -> ClipTime:
    if Signal.COILING <= net_state.signal <= Signal.RECOVERING and net_state.mode != MoveMode.DEAD:
        clip = _FIRST_LEAP + 2 * (net_state.signal - Signal.COILING.value) + (1 if net_state.prone else 0)
        return _clip_time(clip, net_state.action_progress, 1.0)
    if net_state.prone and is_npc(net_state.archetype) and net_state.mode != MoveMode.DEAD:
        return _clip_time(_PROWL, net_state.gait, 1.0)
    if net_state.supine and net_state.mode != MoveMode.TRAVERSE:
        strength = smoothstep(net_state.supine / BLEND_STEPS, 0.0, 1.0)
        if net_state.mode == MoveMode.DEAD:
            return _clip_time(_DEATH, PHASE_STEPS, strength)
        return _clip_time(_PINNED, net_state.action_progress, strength)
    if net_state.prone and net_state.mode != MoveMode.TRAVERSE:
        strength = smoothstep(net_state.prone / BLEND_STEPS, 0.0, 1.0)
        if net_state.mode == MoveMode.DEAD:
            return _clip_time(_SLUMP, net_state.progress, strength)
        return _clip_time(_CRAWL, net_state.gait, strength)
    clip = _SLIDE
    if net_state.mode == MoveMode.DEAD:
        clip = _DEATH
    elif net_state.mode == MoveMode.TRAVERSE:
        clip = _FIRST_MOVE + 2 * net_state.move + net_state.running
    return _clip_time(clip, net_state.progress, 1.0)


@inline
def handling_time(net_state: NetState) -> ClipTime:
    return _clip_time(_FIRST_ACTION + net_state.action, net_state.action_progress, 1.0)


@inline
def _clip_time(clip: int, progress: int, strength: float) -> ClipTime:
    progress = min(max(progress, 0), PHASE_STEPS)  # a player's own state is predicted, so no codec bounded it
    frames = progress * (FRAMES - 1) / PHASE_STEPS
    frame = min(int(frames), FRAMES - 2)
    return ClipTime(clip, frame, frames - frame, strength)


@inline
def played(time: ClipTime, track: Track) -> Vec3:
    return lerp(_key(time.clip, time.frame, track), _key(time.clip, time.frame + 1, track), time.t)


@inline
def weight(time: ClipTime, track: Track) -> float:
    return played(time, track).x * time.strength


@inline
def _key(clip: int, frame: int, track: Track) -> Vec3:
    return Vec3(_BAKED[clip, frame, track, 0], _BAKED[clip, frame, track, 1], _BAKED[clip, frame, track, 2])
