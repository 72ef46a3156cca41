"""Decodes a command into world-space directions and buffered key presses for the character that it drives."""

from typing import NamedTuple

from game.core.directions import decode_direction
from game.core.kernels import inline
from game.core.vec import ZERO, Vec3, cross, limited, tangent, unit, vec
from game.sim.character.state import Character, LeapPhase
from game.sim.command import LOOK_BITS, STICK, Command, aim_of
from game.sim.limits import ticks
from game.sim.net_state import MoveMode
from game.tuning.movement import Movement


class Intent(NamedTuple):
    heading: Vec3
    wish: Vec3  # level, and no longer than 1
    aim: Vec3
    buttons: int
    weapon: int
    reload: bool
    cable: bool


@inline
def gaze(character: Character) -> Vec3:
    return decode_direction(character.look_u, character.look_v, LOOK_BITS)


@inline
def heading_of(character: Character) -> Vec3:
    return tangent(gaze(character), unit(vec(character.position)))


@inline
def _buffered(waiting: int, pressed: bool, buffer_ticks: int) -> int:
    return buffer_ticks + 1 if pressed else max(waiting - 1, 0)


@inline
def read_command(character: Character, command: Command, movement: Movement) -> Intent:
    """Turn the character to the command's look and buffer its presses. The dead, and the just respawned, ignore it."""
    obeyed = command.generation == character.generation and character.mode != MoveMode.DEAD
    seen, presses, arms = character.presses, command.presses, character.arms
    buffer_ticks = ticks(movement.air.buffer_seconds)
    character.jump_buffer = _buffered(character.jump_buffer, obeyed and presses.jump != seen.jump, buffer_ticks)
    character.crouch_buffer = _buffered(character.crouch_buffer, obeyed and presses.crouch != seen.crouch, buffer_ticks)
    arms.trigger_buffer = _buffered(arms.trigger_buffer, obeyed and presses.fire != seen.fire, buffer_ticks)
    reload, cable = presses.reload != seen.reload, presses.cable != seen.cable
    seen.jump, seen.crouch, seen.fire = presses.jump, presses.crouch, presses.fire
    seen.reload, seen.cable = presses.reload, presses.cable
    if not obeyed:
        return Intent(heading_of(character), ZERO, ZERO, 0, arms.weapon, False, False)

    if not character.pinned and character.leap.phase <= LeapPhase.COILING:  # otherwise the body cannot turn
        character.look_u, character.look_v = command.look_u, command.look_v
    heading = heading_of(character)
    right = cross(heading, unit(vec(character.position)))
    wish = limited(heading * (command.forward / STICK) + right * (command.right / STICK), 1.0)
    return Intent(heading, wish, aim_of(command), command.buttons, command.weapon, reload, cable)
