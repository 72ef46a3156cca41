"""A gamepad's true buttons and axes, also where Panda3D misnames them. The corrections are in assets/gamepads.toml."""

from functools import cache
from typing import Literal, NamedTuple

from panda3d.core import InputDevice

import assets
from game.tuning.files import Section, load
from game.view.input.bindings import PAD_BUTTONS

AxisName = Literal["left_x", "left_y", "right_x", "right_y", "left_trigger", "right_trigger", "brake", "accelerator"]

_HAT_BUTTONS = 4  # Panda3D appends them to a pad's own buttons
_DIRECTIONS = ("up", "up right", "right", "down right", "down", "down left", "left", "up left")
_HAT_POSITIONS = [frozenset(f"dpad_{side}" for side in direction.split()) for direction in _DIRECTIONS]
_DPAD = frozenset[str]().union(*_HAT_POSITIONS)
# Read from 0, a hat that counts from 1 shows "up" at rest, each direction one step clockwise, and nothing for the last.
_HAT_FROM_ONE = dict(zip([*_HAT_POSITIONS, frozenset()], [frozenset[str](), *_HAT_POSITIONS], strict=True))


class AxisMapping(Section, frozen=True):
    source: AxisName
    rest: float
    full: float


class PadLayout(Section, frozen=True):
    vendor: int
    first_buttons: list[list[str]]
    buttons: list[str]
    axes: dict[AxisName, AxisMapping]
    hat_from_one: bool = False

    def fits(self, pad: InputDevice) -> bool:
        buttons, axes = [button.handle.name for button in pad.buttons], {state.axis.name for state in pad.axes}
        has_buttons = any(buttons[: len(first)] == first for first in self.first_buttons)
        has_axes = all(mapping.source in axes for mapping in self.axes.values())
        return pad.vendor_id == self.vendor and has_buttons and has_axes


class _Layouts(Section, frozen=True):
    version: Literal[1]
    layouts: dict[str, PadLayout]


class PadState(NamedTuple):
    buttons: set[str]  # those that are down
    axes: dict[str, float]  # sticks from -1 to 1, towards the right and up; triggers from 0 to 1


class MappedPad:
    def __init__(self, pad: InputDevice) -> None:
        self._pad = pad
        self._layout = layout = next((layout for layout in _load_layouts() if layout.fits(pad)), None)
        self._buttons = [button.handle.name.replace("hat_", "dpad_") for button in pad.buttons]
        if layout:
            own = len(self._buttons) - _HAT_BUTTONS
            self._buttons[:own] = (layout.buttons + [""] * own)[:own]
        # Panda3D's `find_axis` also takes the first axis of a name.
        self._axes = {state.axis.name: index for index, state in reversed(list(enumerate(pad.axes)))}

    def read(self) -> PadState | None:
        """None until the pad's first report. Before it every axis reads 0, which need not be its rest."""
        self._pad.poll()
        states = list(self._pad.axes)
        if not (any(state.known for state in states) or any(button.known for button in self._pad.buttons)):
            return None
        down = {name for name, button in zip(self._buttons, self._pad.buttons, strict=False) if button.pressed}
        axes = {name: states[index].value for name, index in self._axes.items() if states[index].known}
        if layout := self._layout:
            axes |= {
                name: (axes.get(mapping.source, mapping.rest) - mapping.rest) / (mapping.full - mapping.rest)
                for name, mapping in layout.axes.items()
            }
            if layout.hat_from_one:
                down = (down - _DPAD) | _HAT_FROM_ONE.get(_DPAD & down, frozenset())
        return PadState(down & PAD_BUTTONS.keys(), axes)


@cache
def _load_layouts() -> list[PadLayout]:
    return list(load(assets.ROOT / "gamepads.toml", _Layouts).layouts.values())
