"""A stand-in for a gamepad, with Panda3D's own handles for its buttons and axes."""

from types import SimpleNamespace

from panda3d.core import GamepadButton, InputDevice


class Pad:
    connected = True

    def __init__(self, *pressed, **axes):
        self.buttons = [SimpleNamespace(handle=getattr(GamepadButton, name)(), pressed=True) for name in pressed]
        self._axes = {getattr(InputDevice.Axis, name): value for name, value in axes.items()}

    def poll(self):
        pass

    def find_axis(self, axis):
        return SimpleNamespace(value=self._axes.get(axis, 0.0))
