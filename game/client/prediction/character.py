"""Client-side prediction and server reconciliation of the player's own character.

Prediction (`step`): each command is simulated at once with the server's own `step_character`, so input has no lag.
So is a push from the others in that command's client view, and the shove of the player's own blast. The commands
and the states are kept in rings, by tick.

Reconciliation (`reconcile`): a snapshot brings the server's state for a past tick. If that differs from what was
predicted, it replaces the prediction, and the commands since are replayed from it. The jump in position becomes a
render offset that decays (`fade`), so the player sees a glide while the simulation is corrected at once.
"""

import math
from typing import NamedTuple

import numpy as np

from game.client.net.state_validation import is_valid_state
from game.core.kernels import Array, Table, kernel, new_row, new_table, words_of
from game.core.scalars import clamp
from game.core.vec import ZERO, Vec3, length, lerp, store, vec
from game.planet.bvh import CollisionWorld, at_tick
from game.sim.character.conditions.shoved import throw
from game.sim.character.pockets import same_side
from game.sim.character.probe_result import ProbeResult
from game.sim.character.quantise import quantise
from game.sim.character.separation import push_in_view
from game.sim.character.state import Character
from game.sim.character.step import step_character
from game.sim.combat.state import Combat
from game.sim.command import Command
from game.sim.lag_compensation.client_view import ClientView, claimed_view
from game.sim.lag_compensation.interpolation import blend_bones
from game.sim.net_state import Bone, NetState
from game.sim.pose.pose import pose
from game.sim.posed_character import PosedCharacter
from game.tuning.skeleton import PARTS
from game.tuning.tuning import Tuning
from netcode.replication.entities import RING

_NEGLIGIBLE = 1e-4  # metres; `sin` differs in its last bit between machines
_FADE_SECONDS = 0.1
_MAX_SMOOTHED = 3.0  # a larger correction is shown at once


class _Rings(NamedTuple):
    """By tick % RING. A state is drawn in several frames and again as the server ghost, but posed only once."""

    commands: Table[Command]  # blank where none was made, as the server's are
    states: Table[Character]
    state_words: Array  # the same memory
    net_states: Table[NetState]  # that `bones` were posed from, and a last row for scratch
    net_words: Array  # the same memory
    bones: Table[Bone]
    posed_ticks: Array  # for which `bones` were posed. A character that stands still has one net state, but breathes
    pushes: Array  # of the player's own blasts, after the step


class _Surroundings(NamedTuple):
    """What a step needs besides the character and its command."""

    slot: int
    combat: Combat  # for the samples of the others
    view: ClientView  # scratch
    probe_result: ProbeResult  # scratch


@kernel
def _pose_between(
    posed: PosedCharacter, rings: _Rings, tick: int, t: float, offset: Vec3, tuning: Tuning, collision: CollisionWorld
) -> float:
    """Pose the character the fraction `t` of the way from `tick - 1` to `tick`. Returns `t`, or 1 at a cut."""
    states, early, late = rings.states, (tick - 1) % RING, tick % RING
    for row, when in ((early, tick - 1), (late, tick)):
        quantise(states[row], tuning.match.health, rings.net_states[RING])
        for word in range(rings.net_words.shape[1]):
            if rings.net_words[row, word] != rings.net_words[RING, word] or rings.posed_ticks[row] != when:
                rings.net_states[row], rings.posed_ticks[row] = rings.net_states[RING], when
                pose(rings.net_states[row], tuning, at_tick(collision, when), rings.bones[row, :])
    is_same_life = states[early].generation == states[late].generation
    t = t if is_same_life and same_side(vec(states[early].position), vec(states[late].position)) else 1.0
    root = lerp(vec(states[early].position), vec(states[late].position), t) + offset
    posed.net_state, posed.extrapolated = rings.net_states[late], False
    store(posed.root, root)
    store(posed.smoothed, root)
    blend_bones(posed.bones[:], root, rings.bones[early, :], rings.bones[late, :], t)
    return t


@kernel
def _simulate(
    rings: _Rings, first: int, last: int, surroundings: _Surroundings, tuning: Tuning, collision: CollisionWorld
) -> bool:
    """Step from the state before tick `first` through tick `last`. Returns whether the last step attacks."""
    states, words, attacks = rings.states, rings.state_words, False
    slot, combat, view, probe_result = surroundings
    for tick in range(first, last + 1):
        states[tick % RING] = states[(tick - 1) % RING]
        claimed_view(view, rings.commands[tick % RING], tick)
        world = at_tick(collision, tick)
        push_in_view(states[tick % RING], slot, view, combat, tuning, world)
        attacks = step_character(states[tick % RING], rings.commands[tick % RING], tuning, world, probe_result)
        throw(states[tick % RING], vec(rings.pushes[tick % RING]))
        if not is_valid_state(words[tick % RING]):  # the server sent an absurd mix of values that are each in range
            states[tick % RING], attacks = states[(tick - 1) % RING], False
    return attacks


class Prediction:
    def __init__(
        self, state: Character, tick: int, slot: int, combat: Combat, packed_tuning: Tuning, collision: CollisionWorld
    ) -> None:
        self.tick = self.confirmed = tick  # the last that was predicted, and the last that the server has confirmed
        self.corrections = 0
        self.commands, self._states = new_table(Command, RING), new_table(Character, RING)
        self._states[(tick - 1) % RING] = self._states[tick % RING] = state
        quantised, bones = new_table(NetState, RING + 1), new_table(Bone, RING, PARTS)
        self._pushes, states = np.zeros((RING, 3)), self._states
        posed_ticks = np.zeros(RING, np.int64)
        self._rings = _Rings(
            self.commands, states, words_of(states), quantised, words_of(quantised), bones, posed_ticks, self._pushes
        )
        self._rings.net_words[:] = -1
        self._packed_tuning, self._collision = packed_tuning, collision
        self._render_offset = ZERO  # from the simulated position to the drawn one, left by corrections
        self._surroundings = _Surroundings(slot, combat, new_row(ClientView), new_row(ProbeResult))

    @property
    def state(self) -> Character:
        return self.state_at(self.tick)

    def state_at(self, tick: int) -> Character:
        """The state at one of the last RING ticks: the server's if it has arrived, or else the latest prediction."""
        return self._states[tick % RING]

    def step(self, command: Command) -> bool:
        """Predict one more tick. Returns whether it attacks."""
        self.tick += 1
        self.commands[self.tick % RING], self._pushes[self.tick % RING] = command, 0.0
        return self._simulate_from(self.tick)

    def shove(self, push: Vec3) -> None:
        """End the last predicted tick with a shove, which a replay of that tick repeats."""
        self._pushes[self.tick % RING] = push
        self._simulate_from(self.tick)

    def reconcile(self, state: Character, tick: int) -> None:
        """Take the server's `state` at `tick` and, if it was mispredicted, replay the commands since."""
        self.confirmed = tick
        before, generation = vec(self.state.position), self.state.generation
        predicted = self._rings.state_words[tick % RING].tobytes()
        self._states[tick % RING] = state
        if tick > self.tick:  # the client has stalled
            self.tick, self._states[(tick - 1) % RING] = tick, state
        elif predicted == self._rings.state_words[tick % RING].tobytes():
            return
        self._simulate_from(tick + 1)

        error = before - vec(self.state.position)
        if self.state.generation != generation:
            self._render_offset = ZERO
        elif length(error) > _NEGLIGIBLE:
            self.corrections += 1
            offset = self._render_offset + error
            self._render_offset = offset if length(offset) < _MAX_SMOOTHED else ZERO

    def fade(self, seconds: float) -> None:
        self._render_offset *= math.exp(-seconds / _FADE_SECONDS)

    def show(self, posed: PosedCharacter, time: float, faded: bool) -> tuple[Character, Character, float]:
        """Pose the prediction at `time`, in ticks. Returns the states around it, and the fraction between them."""
        late = int(clamp(math.floor(time) + 1, self.confirmed, self.tick))
        t, offset = clamp(time - (late - 1), 0.0, 1.0), self._render_offset if faded else ZERO
        t = _pose_between(posed, self._rings, late, t, offset, self._packed_tuning, self._collision)
        return self._states[(late - 1) % RING], self._states[late % RING], t

    def _simulate_from(self, first: int) -> bool:
        return _simulate(self._rings, first, self.tick, self._surroundings, self._packed_tuning, self._collision)
