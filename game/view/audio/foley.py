"""The sounds that characters make. They are derived from changes in net states, and so cost no bandwidth."""

from collections import namedtuple
from typing import cast

from game.client.frame import Scene
from game.client.surroundings import surface_under
from game.core.kernels import Array, Table, dtype_of, inline, kernel, new_table
from game.core.vec import Vec3, dot, length, unit, vec
from game.planet.planet import Surface
from game.sim.limits import MAX_CHARACTERS
from game.sim.net_state import BLEND_STEPS, PHASE_STEPS, Action, MoveMode, NetState, Signal, grip_of, velocity_of
from game.sim.posed_character import PosedCharacter
from game.view.audio.mixer import Mixer

ACTIONS = {Action.RELOAD: "reload", Action.DRAW: "draw", Action.WIND_UP: "blade_wind_up"}
SIGNALS = {
    Signal.WARNING: "warning",
    Signal.WIND_UP: "droid_wind_up",
    Signal.EXPOSED: "droid_exposed",
    Signal.SPOTTED: "call_spotted",
    Signal.TAKING_COVER: "call_taking_cover",
    Signal.FLANKING: "call_flanking",
    Signal.SUPPRESSING: "call_suppressing",
    Signal.SEARCHING: "call_searching",
    Signal.FALLING_BACK: "call_falling_back",
}

STEPS: dict[int, str] = {Surface.ICE: "step_ice", Surface.TEA: "step_tea"}
LAUNCHES: dict[int, str] = {Surface.SPRING: "bounce", Surface.VENT: "geyser_throw"}

_DOWN, _ALOFT = (MoveMode.GROUND, MoveMode.SLIDE), (MoveMode.AIR, MoveMode.SWING)
EARSHOT = 55.0  # characters further from the camera are not looked at
_HEEL_STRIKE = 0.1  # of a cycle, before the foot is under the body
_RUN = 7.5
_RISING = 2.5  # faster than this, leaving the ground is a jump
_THROWN = 10.0  # a sudden gain of more upward speed than a jump gives
_LAUNCH_DEPTH = 2.5  # metres that a launched character may have risen before it is heard
_WIND_FROM, _WIND_FULL = 12.0, 26.0
_REEL_FROM, _REEL_FULL = 2.0, 20.0


# A net state as a plain tuple, whose fields Python reads far faster than a record's.
_State = namedtuple("_State", dtype_of(NetState).names)  # type: ignore[misc,arg-type]


class LastHeard:
    """A character's net state, and the frame in which it was last in earshot."""

    frame: int
    net_state: NetState


class Change:
    """A character that may make a sound."""

    row: int
    before: NetState
    after: NetState


@kernel
def list_audible(
    changes: Table[Change],
    last: Table[LastHeard],
    characters: Table[PosedCharacter],
    ear: Vec3,
    earshot: float,
    own_slot: int,
    frame: int,
) -> int:
    """Write a change for each of the few characters that may make a sound. Returns how many there are."""
    count = 0
    for index in range(min(len(characters), len(changes))):
        posed = characters[index]
        if not 0 <= posed.slot < len(last) or length(vec(posed.root) - ear) >= earshot:
            continue
        old, new, heard = last[posed.slot].net_state, posed.net_state, last[posed.slot]
        before = old.mode, old.action, old.signal, old.cabled, old.weapon
        changed = before != (new.mode, new.action, new.signal, new.cabled, new.weapon)
        rushing = posed.slot == own_slot and length(velocity_of(new)) > _WIND_FROM
        lasting = rushing or new.cabled != 0 or new.signal == Signal.BOOSTING or new.mode == MoveMode.SLIDE
        is_known = heard.frame == frame - 1 and old.generation == new.generation and new.mode != MoveMode.DEAD
        if is_known and (
            changed or lasting or _has_stepped(old.gait, new.gait) or _is_thrown(old, new, vec(posed.root))
        ):
            changes[count].row, changes[count].before, changes[count].after = index, old, new
            count += 1
        heard.frame, heard.net_state = frame, new
    return count


class Foley:
    def __init__(self, mixer: Mixer) -> None:
        self._mixer = mixer
        self._last = new_table(LastHeard, MAX_CHARACTERS)  # by slot
        self._frame = 1
        self._changes = new_table(Change, MAX_CHARACTERS + 1)
        self._interrupted: dict[int, int] = {}  # by slot: the signal that its last warning cut into

    def follow(self, scene: Scene) -> None:
        posed, ear = scene.characters, scene.viewpoint.position
        self._frame += 1
        count = list_audible(self._changes, self._last, posed, ear, EARSHOT, scene.slot, self._frame)
        for row, *states in cast(Array, self._changes)[:count].tolist():
            before, state = (cast(NetState, _State._make(fields)) for fields in states)
            slot, feet = posed["slot"].item(row), vec(posed["root"][row])
            place = None if slot == scene.slot else feet
            self._move(before, state, scene, feet, place)
            self._act(before, state, slot, place)
            self._sustain(state, scene, slot, feet, place)

    def _move(self, before: NetState, state: NetState, scene: Scene, feet: Vec3, place: Vec3 | None) -> None:
        play = self._mixer.play
        if _is_thrown(before, state, feet) and (launch := LAUNCHES.get(surface_under(scene, feet, _LAUNCH_DEPTH))):
            play(launch, place)
        elif state.mode == before.mode:
            if state.mode == MoveMode.GROUND and _has_stepped(before.gait, state.gait):
                gain = min(length(velocity_of(state)) / _RUN, 1.0) * (1.0 - 0.6 * state.crouch / BLEND_STEPS)
                step = self._mixer.known(scene.tuning.species.of(state.archetype).step_sound, "step")
                play(STEPS.get(surface_under(scene, feet), step) if step == "step" else step, place, gain)
        elif state.mode == MoveMode.TRAVERSE:
            play("traverse", place)
        elif before.mode in _ALOFT and state.mode in _DOWN:
            play("land", place, min(max(-dot(velocity_of(before), unit(feet)) / 12.0, 0.25), 1.0))
        elif before.mode in _DOWN and state.mode in _ALOFT and dot(velocity_of(state), unit(feet)) > _RISING:
            play("jump", place)

    def _act(self, before: NetState, state: NetState, slot: int, place: Vec3 | None) -> None:
        play = self._mixer.play
        if state.action != before.action or state.weapon != before.weapon:
            if state.action in ACTIONS:
                play(ACTIONS[Action(state.action)], place)
            elif before.action == Action.RELOAD:
                play("reloaded", place)
        if state.cabled != before.cabled:
            play("cable_fire" if state.cabled else "cable_release", place)
        if state.signal != before.signal and state.signal in SIGNALS:
            self._signal(before.signal, Signal(state.signal), slot, place)

    def _signal(self, before: int, signal: Signal, slot: int, place: Vec3 | None) -> None:
        if signal == Signal.WARNING:
            self._interrupted[slot] = before
        if before != Signal.WARNING or signal != self._interrupted.get(slot):
            voice = 2.0 * (slot % 3 - 1) if signal >= Signal.SPOTTED else 0.0  # a squad has three voices
            self._mixer.play(SIGNALS[signal], place, semitones=voice)

    def _sustain(self, state: NetState, scene: Scene, slot: int, feet: Vec3, place: Vec3 | None) -> None:
        hold = self._mixer.hold
        if state.signal == Signal.BOOSTING:
            hold("droid_thrust", slot, place)
        if state.mode == MoveMode.SLIDE:
            sound = "slide_ice" if surface_under(scene, feet) == Surface.ICE else "slide"
            hold(sound, slot, place, min(length(velocity_of(state)) / _RUN, 1.0))
        if state.cabled and (closing := dot(velocity_of(state), unit(grip_of(state) - feet))) > _REEL_FROM:
            hold("cable_reel", slot, place, semitones=7.0 * min(closing / _REEL_FULL, 1.0))
        if place is None and (speed := length(velocity_of(state))) > _WIND_FROM:
            rush = min((speed - _WIND_FROM) / (_WIND_FULL - _WIND_FROM), 1.0)
            hold("wind", slot, None, rush, 6.0 * rush)


@inline
def _is_thrown(before: NetState, state: NetState, feet: Vec3) -> bool:
    """A bounce touches down for one tick, which a snapshot may miss, so the modes cannot tell."""
    up = unit(feet)
    return dot(velocity_of(state), up) > _THROWN + max(dot(velocity_of(before), up), 0.0)


@inline
def _has_stepped(before: int, gait: int) -> bool:
    """A correction may turn the gait back a little, which is no step."""
    start, advance = before / PHASE_STEPS + _HEEL_STRIKE, (gait - before) % PHASE_STEPS / PHASE_STEPS
    return advance < 0.75 and int(2.0 * (start + advance)) > int(2.0 * start)
