"""Stand-ins for gamepads, with Panda3D's own handles for their buttons and axes."""

from types import SimpleNamespace

from panda3d.core import ButtonHandle, GamepadButton, InputDevice

XBOX_BUTTONS = "face_a face_b face_x face_y lshoulder rshoulder back start lstick rstick"
DPAD = "dpad_left dpad_right dpad_down dpad_up"
CENTRED = dict.fromkeys(("left_x", "left_y", "right_x", "right_y", "left_trigger", "right_trigger"), 0.0)


class Device:
    """What Panda3D reports of a pad. `buttons` are its names for them, in order, with "none" for one without."""

    connected = True

    def __init__(self, buttons=f"{XBOX_BUTTONS} {DPAD}", rest=CENTRED, vendor_id=0x1234):
        self.vendor_id, self._rest = vendor_id, rest
        handles = [getattr(GamepadButton, name, ButtonHandle.none)() for name in buttons.split()]
        self.buttons = [SimpleNamespace(handle=handle, pressed=False, known=False) for handle in handles]
        self.axes = [SimpleNamespace(axis=getattr(InputDevice.Axis, name), value=0.0, known=False) for name in rest]

    def report(self, *pressed, **axes):
        """Buttons by their index or by Panda3D's name. All else rests."""
        for index, button in enumerate(self.buttons):
            button.pressed, button.known = index in pressed or button.handle.name in pressed, True
        for state in self.axes:
            state.value, state.known = (self._rest | axes)[state.axis.name], True
        return self

    def poll(self):
        pass


class Pad(Device):
    """A pad that Panda3D reads correctly. It rests while it is plugged in, and is then held as given."""

    def __init__(self, *pressed, **axes):
        super().__init__()
        self._reports = [((), {}), (pressed, axes)]

    def poll(self):
        if self._reports:
            pressed, axes = self._reports.pop(0)
            self.report(*pressed, **axes)
