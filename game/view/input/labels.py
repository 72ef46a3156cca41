"""What keys are called on the screen."""

from panda3d.core import ButtonMap

from game.view.input.bindings import ACTIONS, Bindings, Labels

_NAMES = {
    "mouse1": "Left click",
    "mouse2": "Middle click",
    "mouse3": "Right click",
    "wheel_up": "Wheel",
    "wheel_down": "Wheel",
    "lshift": "Shift",
    "rshift": "Shift",
    "lcontrol": "Ctrl",
    "rcontrol": "Ctrl",
    "escape": "Esc",
}


def label_keys(bindings: Bindings, layout: ButtonMap | None = None) -> Labels:
    """Name each action's first key by what is printed on it in this keyboard layout."""
    return {action: _label((bindings.keys_of(action) or ["no key"])[0], layout) for action in ACTIONS.values()}


def _label(key: str, layout: ButtonMap | None) -> str:
    if layout is not None and len(key) == 1 and not key.isdigit():  # AZERTY prints its digits too, above & and é
        key = layout.get_mapped_button_label(key) or layout.get_mapped_button(key).name or key
    return _NAMES.get(key) or key.replace("_", " ").capitalize()
