"""What actions, keys and buttons are called on the screen. Actions are grouped as the lists of keys show them."""

from panda3d.core import ButtonHandle, ButtonMap

from game.client.prediction.controls import Control
from game.client.spectator.input import DIGITS, SpectatorAction
from game.view.input import bindings
from game.view.input.bindings import Action, Bindings, Labels, MoveKey, PanelKey, ReplayKey, SpectatorKey, WeaponKey

GROUPS: dict[str, dict[Action, str]] = {
    "Moving": {
        MoveKey.FORWARD: "Forward",
        MoveKey.LEFT: "Left",
        MoveKey.BACK: "Back",
        MoveKey.RIGHT: "Right",
        Control.JUMP: "Jump, vault, climb",
        Control.SPRINT: "Sprint; reel in",
        Control.CROUCH: "Crouch; slide",
        Control.CABLE: "Cable",
        Control.SWAP_SHOULDER: "Swap shoulder",
    },
    "Fighting": {
        Control.FIRE: "Fire",
        Control.AIM: "Aim",
        Control.RELOAD: "Reload",
        Control.NEXT_WEAPON: "Next weapon",
        Control.PREVIOUS_WEAPON: "Previous weapon",
        Control.LEAN_LEFT: "Lean left",
        Control.LEAN_RIGHT: "Lean right",
        Control.PING: "Ping for the team",
        Control.TOGGLE_AUDIT: "Shot audit",
    },
    "Expedition": {
        PanelKey.MAP: "Map",
        PanelKey.SCOREBOARD: "Scoreboard",
        PanelKey.PICK_1: "First upgrade",
        PanelKey.PICK_2: "Second upgrade",
        PanelKey.PICK_3: "Third upgrade",
        PanelKey.DECLINE: "Decline the offer",
        PanelKey.CHAT: "Chat",
        PanelKey.TEAM_CHAT: "Team chat",
        PanelKey.HELP: "List of keys",
        PanelKey.MENU: "Menu",
    },
    "Weapons": {pick: f"Weapon {pick.value + 1}" for pick in WeaponKey},
    "Looking inside": {
        Control.TOGGLE_GHOST: "Server ghost",
        Control.NEXT_LINK: "Simulated link",
        PanelKey.NET_GRAPH: "Net and frame graphs",
        Control.TOGGLE_PROBES: "Traversal probe",
        Control.NEXT_MIND: "A bot's mind",
        Control.TOGGLE_HITBOXES: "Hitboxes (range)",
        Control.NEXT_REWIND: "Rewind (range)",
        Control.TOGGLE_NEAR_MISS: "Near miss (range)",
        Control.TOGGLE_LEAD: "Lead (range)",
    },
    "Cameras": {
        SpectatorAction.DIRECTOR_CAMERA: "Director",
        SpectatorAction.FOLLOW_CAMERA: "Follow",
        SpectatorAction.ORBIT_CAMERA: "Orbit",
        SpectatorAction.FREE_CAMERA: "Free flight",
        SpectatorAction.PLANET_CAMERA: "Whole planet",
        SpectatorAction.NEXT_CAMERA: "Next camera",
        SpectatorAction.OWN_CAMERA: "Your own view",
    },
    "Camera moves": {
        SpectatorAction.RISE: "Up",
        SpectatorAction.SINK: "Down",
        SpectatorAction.HURRY: "Faster",
        SpectatorAction.ZOOM_IN: "Zoom in",
        SpectatorAction.ZOOM_OUT: "Zoom out",
    },
    "Whom to watch": {
        SpectatorAction.NEXT_PLAYER: "Next player",
        SpectatorAction.PREVIOUS_PLAYER: "Previous player",
        SpectatorAction.PICK_PLAYER: "Player ahead",
        SpectatorKey.WATCH_PANEL: "List and settings",
        SpectatorAction.DIGIT_0: "Digit 0",
    },
    "Players' numbers": {action: f"Digit {digit}" for action, digit in DIGITS.items() if digit},
    "The picture": {
        SpectatorKey.HIDE_HUD: "Hide the HUD",
        SpectatorKey.SHOW_NAMES: "Names",
        SpectatorKey.SHOW_CARGO: "Cargo",
        SpectatorKey.SHOW_OUTLINES: "Outlines",
        PanelKey.SCREENSHOT: "Screenshot",
    },
    "Replays": {
        ReplayKey.PAUSE_REPLAY: "Pause",
        ReplayKey.SLOWER: "Lower speed",
        ReplayKey.FASTER: "Higher speed",
        ReplayKey.SEEK_BACK: "5 s back",
        ReplayKey.SEEK_ON: "5 s on",
        ReplayKey.FRAME_BACK: "A frame back",
        ReplayKey.FRAME_ON: "A frame on",
        ReplayKey.PREVIOUS_MARK: "Previous mark",
        ReplayKey.NEXT_MARK: "Next mark",
    },
    "Stretches": {
        ReplayKey.TO_START: "To the start",
        ReplayKey.TO_END: "To the end",
        ReplayKey.STRETCH_FROM: "Stretch from here",
        ReplayKey.STRETCH_TO: "Stretch to here",
        ReplayKey.CLEAR_STRETCH: "Clear the stretch",
        ReplayKey.EXPORT: "Export",
    },
}
TITLES = {action: title for group in GROUPS.values() for action, title in group.items()}

_NAMES = bindings.PAD_BUTTONS | {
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


def label_keys(bound: Bindings, layout: ButtonMap | None = None, on_pad: bool = False) -> Labels:
    """Name each action's first key, or its button while the player uses a gamepad."""
    labels: Labels = {}
    for action in bindings.ACTIONS.values():
        buttons = bound.buttons_of(action) if on_pad else []
        if on_pad and not buttons and action == Control.TOGGLE_AUDIT:  # a dead player has no shoulder to swap
            buttons = bound.buttons_of(Control.SWAP_SHOULDER)
        keys = buttons or bound.keys_of(action) or ["no key"]
        labels[action] = "Left stick" if on_pad and isinstance(action, MoveKey) else label_of(keys[0], layout)
    return labels


def label_of(key: str, layout: ButtonMap | None) -> str:
    """The label that is printed on the key in this keyboard layout."""
    if layout is not None and len(key) == 1 and not key.isdigit():  # AZERTY prints its digits too, above & and é
        button = layout.get_mapped_button(key)  # none for a letter outside ASCII, and then it is named "none"
        key = layout.get_mapped_button_label(key) or (key if button == ButtonHandle.none() else button.name)
    return _NAMES.get(key) or key.replace("_", " ").capitalize()
