"""Gamepads, read once a frame. Any that is plugged in plays, and one that is pulled out lets go of everything."""

import math
from collections.abc import Sequence
from typing import Any

from panda3d.core import InputDevice

from game.view.input.bindings import PAD_BUTTONS
from game.view.input.hands import Hands, Stick

# The stubs take the members of these enumerations for integers.
_Axis: Any = InputDevice.Axis
GAMEPAD: Any = InputDevice.DeviceClass.gamepad

_PRESSED, _RELEASED = 0.5, 0.35  # an axis as a button; they differ, or a trembling finger would chatter
_FULL = 0.95  # worn sticks do not reach the rim
_AXES_AS_BUTTONS = {
    "ltrigger": (_Axis.left_trigger, 1),
    "rtrigger": (_Axis.right_trigger, 1),
    "stick_right": (_Axis.left_x, 1),
    "stick_left": (_Axis.left_x, -1),
    "stick_up": (_Axis.left_y, 1),
    "stick_down": (_Axis.left_y, -1),
}


class Gamepads:
    def __init__(self, hands: Hands) -> None:
        self._hands = hands
        self._down: set[str] = set()
        self._has_pads = False

    def read(self, pads: Sequence[InputDevice]) -> None:
        had_pads, self._has_pads = self._has_pads, bool(pads)
        if not (pads or had_pads):
            return
        hands, down = self._hands, set[str]()
        hands.walking = hands.looking = Stick()
        for pad in pads:
            pad.poll()
            down.update(self._buttons(pad))
            hands.walking = max(hands.walking, self._stick(pad, _Axis.left_x, _Axis.left_y), key=Stick.push)
            hands.looking = max(hands.looking, self._stick(pad, _Axis.right_x, _Axis.right_y), key=Stick.push)
        for button in sorted(self._down - down):
            hands.release(button)
        for button in sorted(down - self._down):
            hands.press(button)
        if down - self._down or hands.walking.push() or hands.looking.push():
            hands.on_pad = True
        self._down = down

    def _buttons(self, pad: InputDevice) -> set[str]:
        down = {button.handle.name for button in pad.buttons if button.pressed} & PAD_BUTTONS.keys()
        for name, (axis, sign) in _AXES_AS_BUTTONS.items():
            if pad.find_axis(axis).value * sign > (_RELEASED if name in self._down else _PRESSED):
                down.add(name)
        return down

    def _stick(self, pad: InputDevice, across: InputDevice.Axis, along: InputDevice.Axis) -> Stick:
        """The dead zone is round and the rest is stretched over it, so directions stay true and slow stays possible."""
        right, up, dead = pad.find_axis(across).value, pad.find_axis(along).value, self._hands.preferences.dead_zone
        push = math.hypot(right, up)
        if push <= dead:
            return Stick()
        stretch = min((push - dead) / (_FULL - dead), 1.0) / push
        return Stick(right * stretch, up * stretch)
