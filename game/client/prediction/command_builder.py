"""Builds each tick's command from the controls."""

import math

from game.client.prediction.controls import Control, Controls
from game.core.kernels import kernel, new_row
from game.core.scalars import clamp
from game.core.vec import Y_AXIS, Z_AXIS, Vec3, carried, tangent, turned
from game.sim.character.pockets import same_side
from game.sim.command import STICK, Button, Command, point, pressed_again
from game.sim.lag_compensation.client_view import SUBTICKS, ClientView

MAX_PITCH = math.radians(82.0)
_FIRST_PITCH = math.radians(-10.0)  # on so small a planet, a level gaze shows little but sky
_DROP_PITCH = math.radians(-50.0)
_RISE_SECONDS = 0.18  # the time constant of the look up after a drop
_RISEN = math.radians(0.5)

_BUTTONS = {
    Control.FIRE: Button.FIRE,
    Control.JUMP: Button.JUMP,
    Control.SPRINT: Button.SPRINT,
    Control.CROUCH: Button.CROUCH,
    Control.AIM: Button.AIM,
    Control.LEAN_LEFT: Button.LEAN_LEFT,
    Control.LEAN_RIGHT: Button.LEAN_RIGHT,
}
_PRESSES = {
    Control.FIRE: "fire",
    Control.JUMP: "jump",
    Control.CROUCH: "crouch",
    Control.RELOAD: "reload",
    Control.CABLE: "cable",
}


@kernel
def set_aim_and_view(command: Command, look: Vec3, aim: Vec3, view: ClientView, tick: int) -> None:
    """The client view is for the server's lag compensation. It is clamped to the fields of the command for `tick`."""
    point(command, look, aim)
    command.view_age = min(max(tick * SUBTICKS - view.time, 0), 0xFFFF)
    command.newest_age = min(max(tick - view.newest, 0), 0xFF)
    command.arrived, command.lead = view.samples, view.lead


@kernel
def _turn(heading: Vec3, old_up: Vec3, up: Vec3, to_the_right: float) -> Vec3:
    """No turn from one side of the planet to the other is the shortest, so through a pocket the heading is kept."""
    heading = carried(heading, old_up, up) if same_side(old_up, up) else heading
    return turned(tangent(heading, up), up, -to_the_right)


class CommandBuilder:
    """Keeps the heading, which is the client's alone, and the command that the controls now amount to."""

    def __init__(self, weapons: int) -> None:
        self.command = new_row(Command)
        self._weapons, self._still_sprinting = weapons, False
        self._up, self._heading, self._pitch = Z_AXIS, Y_AXIS, 0.0
        self._will_look_ahead = False

    @property
    def look(self) -> Vec3:
        return self._heading * math.cos(self._pitch) + self._up * math.sin(self._pitch)

    def begin_life(self, generation: int, up: Vec3, heading: Vec3, dropping: bool) -> None:
        self.command.generation = generation
        self._up, self._heading, self._pitch = up, heading, _DROP_PITCH if dropping else _FIRST_PITCH
        self._will_look_ahead = dropping

    def look_ahead(self, controls: Controls, dropping: bool, elapsed: float) -> None:
        """Raise the gaze from the ground after a drop. It gives way to a player who aims, or looks further down."""
        if dropping or not self._will_look_ahead:
            return
        short = _FIRST_PITCH - self._pitch
        is_aiming = not controls.held.isdisjoint((Control.FIRE, Control.AIM))
        self._will_look_ahead = short > _RISEN and not is_aiming and controls.turn_up > -_RISEN
        if self._will_look_ahead:
            self._pitch -= short * math.expm1(-elapsed / _RISE_SECONDS)

    def carry(self, up: Vec3) -> None:
        """A sphere has no global yaw: the heading is carried along as up turns."""
        self._up, self._heading = up, _turn(self._heading, self._up, up, 0.0)

    def apply(self, controls: Controls, cabled: bool) -> None:
        self._heading = _turn(self._heading, self._up, self._up, float(controls.turn_right))
        self._pitch = clamp(self._pitch + controls.turn_up, -MAX_PITCH, MAX_PITCH)
        command = self.command
        command.forward = round(clamp(controls.forward, -1.0, 1.0) * STICK)
        command.right = round(clamp(controls.right, -1.0, 1.0) * STICK)
        command.buttons = sum(button for control in controls.held if (button := _BUTTONS.get(control)))
        # Sprint also reels. Whoever fires the cable at a sprint wants a swing, so that takes a fresh press.
        self._still_sprinting = Control.SPRINT in controls.held and (self._still_sprinting or not cabled)
        if cabled and self._still_sprinting:
            command.buttons &= ~Button.SPRINT
        for control in controls.pressed & _PRESSES.keys():
            setattr(command.presses, _PRESSES[control], pressed_again(getattr(command.presses, _PRESSES[control])))
        if controls.weapon is not None and 0 <= controls.weapon < self._weapons:
            command.weapon = controls.weapon
        if controls.pressed:
            step = (Control.NEXT_WEAPON in controls.pressed) - (Control.PREVIOUS_WEAPON in controls.pressed)
            command.weapon = (command.weapon + step) % self._weapons
