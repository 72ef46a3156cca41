"""Which key does what. The defaults are in assets/controls.toml."""

from enum import Enum, auto
from pathlib import Path
from typing import Literal

from panda3d.core import ButtonHandle, ButtonRegistry

import assets
from game.client.prediction.controls import Control
from game.client.settings.preferences import Keymap, Preferences
from game.client.spectator.input import SpectatorAction
from game.core.reading.structs import load
from game.core.reading.words import suggestion
from game.tuning.files import Positive, Section

DEFAULTS = assets.ROOT / "controls.toml"


class MoveKey(Enum):
    FORWARD = auto()
    LEFT = auto()
    BACK = auto()
    RIGHT = auto()


class WeaponKey(Enum):
    """A weapon, by its index in the weapon table."""

    WEAPON_1, WEAPON_2, WEAPON_3, WEAPON_4, WEAPON_5, WEAPON_6, WEAPON_7, WEAPON_8 = range(8)


class PanelKey(Enum):
    """Actions that the window handles itself, without the client."""

    SCOREBOARD = auto()
    HELP = auto()
    NET_GRAPH = auto()
    MENU = auto()
    MAP = auto()
    SCREENSHOT = auto()
    CHAT = auto()
    TEAM_CHAT = auto()
    PICK_1 = auto()  # of the upgrades on offer
    PICK_2 = auto()
    PICK_3 = auto()
    DECLINE = auto()


PICKS = PanelKey.PICK_1, PanelKey.PICK_2, PanelKey.PICK_3
OFFER_KEYS = *PICKS, PanelKey.DECLINE


class SpectatorKey(Enum):
    """Actions that the window handles for a spectator."""

    HIDE_HUD = auto()
    SHOW_NAMES = auto()
    SHOW_CARGO = auto()
    SHOW_OUTLINES = auto()
    WATCH_PANEL = auto()


class ReplayKey(Enum):
    PAUSE_REPLAY = auto()
    SLOWER = auto()
    FASTER = auto()
    SEEK_BACK = auto()
    SEEK_ON = auto()
    FRAME_BACK = auto()
    FRAME_ON = auto()
    PREVIOUS_MARK = auto()
    NEXT_MARK = auto()
    TO_START = auto()
    TO_END = auto()
    STRETCH_FROM = auto()
    STRETCH_TO = auto()
    CLEAR_STRETCH = auto()
    EXPORT = auto()


Action = Control | MoveKey | WeaponKey | PanelKey | SpectatorAction | SpectatorKey | ReplayKey
Labels = dict[Action, str]  # what to call each action's first key on the screen

ACTIONS: dict[str, Action] = {
    action.name.lower(): action
    for action in list[Action]([*Control, *MoveKey, *WeaponKey, *PanelKey, *SpectatorAction, *SpectatorKey, *ReplayKey])
}


RESERVED = ("escape", "start")  # they always open the menu, so that no choice of keys can lock a player in
_KEY_NAMES = "Keys have names like a, 1, f1, space, lshift, lcontrol, arrow_up, mouse1 and wheel_up."
PAD_BUTTONS = {
    "face_a": "A",
    "face_b": "B",
    "face_x": "X",
    "face_y": "Y",
    "lshoulder": "LB",
    "rshoulder": "RB",
    "ltrigger": "LT",
    "rtrigger": "RT",
    "lstick": "L3",
    "rstick": "R3",
    "dpad_left": "Pad ←",
    "dpad_up": "Pad ↑",
    "dpad_right": "Pad →",
    "dpad_down": "Pad ↓",
    "back": "Back",
    "start": "Start",
}


class Turning(Section, frozen=True):
    mouse_degrees_per_count: Positive
    stick_degrees_per_second: Positive


class Scrolling(Section, frozen=True):
    notch_gap_seconds: Positive
    swipe_repeat_seconds: Positive
    swipe_zoom_seconds: Positive


class Bindings(Section, frozen=True):
    version: Literal[1]
    turning: Turning
    scrolling: Scrolling
    keys: Keymap
    pad: Keymap

    def __post_init__(self) -> None:
        for keymap, exists, kind in ((self.keys, is_key, "key"), (self.pad, PAD_BUTTONS.__contains__, "button")):
            for name, keys in keymap.items():
                if name not in ACTIONS:
                    raise ValueError(f"There is no action called `{name}`. {suggestion(name, ACTIONS)}")
                for key in keys:
                    if not exists(key):
                        advice = _KEY_NAMES if kind == "key" else f"Write one of {', '.join(PAD_BUTTONS)}."
                        raise ValueError(f"`{name}` names the {kind} {key!r}, and there is no such {kind}. {advice}")

    def keys_of(self, action: Action) -> list[str]:
        return self.keys.get(action.name.lower(), [])

    def buttons_of(self, action: Action) -> list[str]:
        return self.pad.get(action.name.lower(), [])

    def actions_of(self, key: str) -> list[Action]:
        """The actions that are bound to a key or to a gamepad's button."""
        if key in RESERVED:
            return [PanelKey.MENU]
        return [ACTIONS[name] for keymap in (self.keys, self.pad) for name, keys in keymap.items() if key in keys]

    def chosen(self, preferences: Preferences) -> "Bindings":
        """These defaults, overridden by the player's bindings. Raises ValueError if one of those is invalid."""
        keys, pad = _overlaid(self.keys, preferences.keys), _overlaid(self.pad, preferences.pad)
        return Bindings(self.version, self.turning, self.scrolling, keys, pad)


def load_bindings(path: Path = DEFAULTS) -> Bindings:
    return load(path, Bindings)


def is_key(name: str) -> bool:
    return name not in PAD_BUTTONS and ButtonRegistry.ptr().find_button(name) != ButtonHandle.none()


def clash(name: str, other: str) -> bool:
    """Whether two actions may not share a key. A play-only action may share one with a spectator-only action.

    A gamepad has no button to spare, so the ping may share one with a pick, and the map with declining. Those two are
    of use only during an offer.
    """
    actions = {ACTIONS.get(name), ACTIONS.get(other)}
    take_turns = Control.PING in actions and not actions.isdisjoint(PICKS)
    take_turns |= actions == {PanelKey.MAP, PanelKey.DECLINE}
    return not take_turns and {_mode_of(name), _mode_of(other)} != {"playing", "watching"}


def _mode_of(name: str) -> str:
    action = ACTIONS.get(name)
    if isinstance(action, SpectatorAction | SpectatorKey | ReplayKey):
        return "watching"
    is_for_playing = isinstance(action, Control | WeaponKey) or action in OFFER_KEYS
    return "playing" if is_for_playing and action not in (Control.NEXT_LINK, Control.TOGGLE_AUDIT) else "both"


def rebound(keymap: Keymap, name: str, place: int, key: str | None) -> Keymap:
    """Bind `key` at index `place` of an action's keys, or clear it if None. Its last owner gets the old key."""
    own = keymap.get(name, [])
    old = own[place : place + 1]
    if key in own and not old:
        return keymap

    def freed(other: str, keys: list[str]) -> list[str]:
        if key not in keys or not clash(name, other):
            return keys
        holders = [third for third, bound in keymap.items() if third not in (name, other) and set(old) & set(bound)]
        inherited = [] if any(clash(other, third) for third in holders) else old
        return [each for bound in keys for each in (inherited if bound == key else [bound])]

    swapped = {other: freed(other, keys) for other, keys in keymap.items()}
    own = swapped.get(name, [])
    return swapped | {name: own[:place] + ([key] if key else []) + own[place + 1 :]}


def _overlaid(defaults: Keymap, choices: Keymap) -> Keymap:
    """A default gives way where the player has another use for its key."""

    def is_taken(key: str, name: str) -> bool:
        return any(key in keys and clash(name, other) for other, keys in choices.items())

    return {name: [key for key in keys if not is_taken(key, name)] for name, keys in defaults.items()} | choices
