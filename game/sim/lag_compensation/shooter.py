"""Lag compensation for the shooter's own place, after a shove that their client has not yet heard of.

For one round trip such a client goes on predicting as if nothing had happened, and its shots leave from there. The
server finds that place as the client did: it replays the commands since the client's last confirmed state.
"""

from typing import NamedTuple

import numpy as np

from game.core.kernels import Array, Table, inline, sparse_table
from game.planet.bvh import CollisionWorld, at_tick, tick_of
from game.sim.character.probe_result import ProbeResult
from game.sim.character.state import Character
from game.sim.character.step import step_character
from game.sim.command import MAX_CONFIRMED_AGE, Command
from game.sim.limits import MAX_SEATS, ticks
from game.tuning.tuning import Tuning
from game.tuning.weapons import HitShape

_RING = MAX_CONFIRMED_AGE + 1


class ShooterHistory(NamedTuple):
    """By seat and `tick % _RING`, for human players."""

    ticks: Array
    states: Table[Character]  # before that tick's step. One more column is scratch
    commands: Table[Command]


def new_shooter_history() -> ShooterHistory:
    states, commands = sparse_table(Character, MAX_SEATS, _RING + 1), sparse_table(Command, MAX_SEATS, _RING)
    return ShooterHistory(np.zeros((MAX_SEATS, _RING), np.int64), states, commands)


@inline
def remember_shooter(history: ShooterHistory, slot: int, character: Character, command: Command, tick: int) -> None:
    if command.confirmed_age and slot < MAX_SEATS:
        history.ticks[slot, tick % _RING] = tick
        history.states[slot, tick % _RING], history.commands[slot, tick % _RING] = character, command


@inline
def rewind_shooter(
    history: ShooterHistory, slot: int, live: Character, probe: ProbeResult, tuning: Tuning, collision: CollisionWorld
) -> bool:
    """For a character that has just attacked. Returns whether to fire from `predicted_shooter` instead.

    The rewind's cap bounds how long a client can claim not to have heard. A blade cuts from where its wielder is.
    """
    tick = tick_of(collision)
    if slot >= MAX_SEATS or history.ticks[slot, tick % _RING] != tick:
        return False
    age = min(history.commands[slot, tick % _RING].confirmed_age, ticks(tuning.rewind.max_age_seconds))
    known = history.states[slot, (tick - age + 1) % _RING]
    if age < 2 or known.shoved.count == live.shoved.count or known.generation != live.generation:
        return False
    if tuning.weapons.weapons[live.arms.weapon].shape == HitShape.BLADE:
        return False
    history.states[slot, _RING], attacks = known, False
    predicted = predicted_shooter(history, slot)
    for past in range(tick - age + 1, tick + 1):
        if history.ticks[slot, past % _RING] != past:
            return False
        command = history.commands[slot, past % _RING]
        attacks = step_character(predicted, command, tuning, at_tick(collision, past), probe)
    return attacks and predicted.arms.shots == live.arms.shots and predicted.arms.weapon == live.arms.weapon


@inline
def predicted_shooter(history: ShooterHistory, slot: int) -> Character:
    predicted: Character = history.states[slot, _RING]
    return predicted
