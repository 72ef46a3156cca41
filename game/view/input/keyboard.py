"""Key, button and text events on their way to `InputMapper`, with each system's quirks taken out."""

from game.view.input.mapper import InputMapper
from game.view.input.systems.clipboard import PASTE, pasted

_SHIFTS = "lshift", "rshift"
_MACOS_SHORTCUTS = "lmeta", "rmeta", "lcontrol", "rcontrol"
_MODIFIERS = *_SHIFTS, *_MACOS_SHORTCUTS, "lalt", "ralt"
_SHIFTED_WHEEL = {"wheel_left": "wheel_up", "wheel_right": "wheel_down"}  # Shift turns the wheel sideways on macOS


class Keyboard:
    """Raw keys are physical positions. Buttons are keys as the layout names them, and the mouse's buttons."""

    def __init__(self, mapper: InputMapper, platform: str) -> None:
        self._mapper, self._platform = mapper, platform
        self._control_waits = False
        self._high_surrogate = ""

    def key_down(self, key: str) -> None:
        # Windows sends AltGr as the left Ctrl and then the right Alt, so Ctrl waits for the next event.
        self._control_waits &= key != "ralt"
        self.flush()
        if key == "lcontrol" and self._platform == "win32":
            self._control_waits = True
        else:
            self._mapper.press(key)

    def key_up(self, key: str) -> None:
        self.flush()
        self._mapper.release(key)

    def button_down(self, button: str) -> None:
        if button.startswith("wheel_"):
            sideways = self._platform == "darwin" and self._mapper.is_down(*_SHIFTS)
            self._mapper.wheel.scroll(_SHIFTED_WHEEL.get(button, button) if sideways else button)
        elif button.startswith("mouse"):
            self.key_down(button)

    def button_up(self, button: str) -> None:
        # A modifier's raw release can be lost: on Windows with both Shifts down, on macOS to a system shortcut.
        if button.startswith("mouse") or button in _MODIFIERS:
            self.key_up(button)

    def write(self, unit: str) -> None:
        """Windows and macOS send UTF-16, so a character outside the BMP comes as two surrogates."""
        high, self._high_surrogate = self._high_surrogate, unit if "\ud800" <= unit <= "\udbff" else ""
        text = (high + unit).encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
        if self._platform == "darwin" and self._mapper.is_down(*_MACOS_SHORTCUTS):  # a shortcut types no letter
            text = PASTE if text.lower() in ("v", PASTE) else ""
        for character in pasted() if text == PASTE and not self._mapper.steering else text:
            self._mapper.write(character)

    def flush(self) -> None:
        """Call it after a frame's events."""
        if self._control_waits:
            self._control_waits = False
            self._mapper.press("lcontrol")
