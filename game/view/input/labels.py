"""What keys and buttons are called on the screen."""

from panda3d.core import ButtonHandle, ButtonMap

from game.view.input.bindings import ACTIONS, PAD_BUTTONS, Bindings, Labels, MoveKey

_NAMES = PAD_BUTTONS | {
    "mouse1": "Left click",
    "mouse2": "Middle click",
    "mouse3": "Right click",
    "mouse4": "Mouse 4",
    "mouse5": "Mouse 5",
    "wheel_up": "Wheel ↑",
    "wheel_down": "Wheel ↓",
    "arrow_up": "↑",
    "arrow_down": "↓",
    "arrow_left": "←",
    "arrow_right": "→",
    "lshift": "Shift",
    "rshift": "Right Shift",
    "lcontrol": "Ctrl",
    "rcontrol": "Right Ctrl",
    "lalt": "Alt",
    "ralt": "Right Alt",
    "escape": "Esc",
}


def label_keys(bindings: Bindings, layout: ButtonMap | None = None, on_pad: bool = False) -> Labels:
    """Name each action's first key, or its button while the player uses a gamepad."""
    labels: Labels = {}
    for action in ACTIONS.values():
        keys = (bindings.buttons_of(action) if on_pad else []) or bindings.keys_of(action) or ["no key"]
        labels[action] = "Left stick" if on_pad and isinstance(action, MoveKey) else label_of(keys[0], layout)
    return labels


def label_of(key: str, layout: ButtonMap | None) -> str:
    """The label that is printed on the key in this keyboard layout."""
    if layout is not None and len(key) == 1 and not key.isdigit():  # AZERTY prints its digits too, above & and é
        button = layout.get_mapped_button(key)  # none for a letter outside ASCII, and then it is named "none"
        key = layout.get_mapped_button_label(key) or (key if button == ButtonHandle.none() else button.name)
    return _NAMES.get(key) or key.replace("_", " ").capitalize()
