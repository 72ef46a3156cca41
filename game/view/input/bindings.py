"""Which key does what. The defaults are in assets/controls.toml."""

import difflib
from enum import Enum, auto
from pathlib import Path
from typing import Literal

from panda3d.core import ButtonHandle, ButtonRegistry

import assets
from game.client.controls import Control
from game.tuning.files import Positive, Section, load

DEFAULTS = assets.ROOT / "controls.toml"


class Step(Enum):
    FORWARD = auto()
    LEFT = auto()
    BACK = auto()
    RIGHT = auto()


class Pick(Enum):
    """A weapon, by its place in the arsenal."""

    WEAPON_1, WEAPON_2, WEAPON_3, WEAPON_4, WEAPON_5, WEAPON_6, WEAPON_7, WEAPON_8 = range(8)


class Switch(Enum):
    """What the window does by itself, without the client."""

    SCOREBOARD = auto()
    HELP = auto()
    NET_GRAPH = auto()
    MENU = auto()
    MAP = auto()
    PICK_1 = auto()  # of the upgrades on offer
    PICK_2 = auto()
    PICK_3 = auto()


PICKS = Switch.PICK_1, Switch.PICK_2, Switch.PICK_3


Action = Control | Step | Pick | Switch
Labels = dict[Action, str]  # what to call each action's first key on the screen

ACTIONS: dict[str, Action] = {action.name.lower(): action for action in list[Action]([*Control, *Step, *Pick, *Switch])}


class MouseSettings(Section, frozen=True):
    degrees_per_count: Positive
    aiming_share: Positive
    invert: bool


class Bindings(Section, frozen=True):
    version: Literal[1]
    mouse: MouseSettings
    keys: dict[str, list[str]]

    def __post_init__(self) -> None:
        for name, keys in self.keys.items():
            if name not in ACTIONS:
                nearest = difflib.get_close_matches(name, ACTIONS, n=1, cutoff=0.0)[0]
                raise ValueError(f"There is no action called `{name}`. Did you mean `{nearest}`?")
            for key in keys:
                if ButtonRegistry.ptr().find_button(key) == ButtonHandle.none():
                    raise ValueError(f"`{name}` names the key {key!r}, and there is no such key")

    def keys_of(self, action: Action) -> list[str]:
        return self.keys.get(action.name.lower(), [])

    def actions_of(self, key: str) -> list[Action]:
        return [ACTIONS[name] for name, keys in self.keys.items() if key in keys]


def load_bindings(path: Path = DEFAULTS) -> Bindings:
    return load(path, Bindings)
