"""What the player's presses add up to. It knows no window, so a gamepad can feed it too."""

import math
from dataclasses import dataclass

from game.client.controls import Control, Controls
from game.protocol.expedition import Choose
from game.view.input.bindings import PICKS, Action, Bindings, Pick, Step, Switch

_RESUMING_KEY = "mouse1"


@dataclass(slots=True)
class Panels:
    """Which of the window's own panels are open."""

    menu: bool = False  # the mouse is free, and keys do not reach the game
    scoreboard: bool = False
    help: bool = False
    map: bool = False
    net_graph: bool = False


class Hands:
    def __init__(self, bindings: Bindings) -> None:
        self.panels = Panels()
        self.playing = False
        self.quit = False
        self.offer: list[str] = []  # the upgrades to pick from
        self._bindings = bindings
        self._down: dict[str, list[Action]] = {}
        self._pressed: list[Action] = []

    def press(self, key: str) -> None:
        if key in self._down:  # the keyboard repeats a held key
            return
        actions = self._bindings.actions_of(key)
        if self.playing and not self.panels.menu:
            self._down[key] = actions
            self._press_in_play(actions)
        else:
            self._down[key] = []
            self._press_in_menu(key, actions)

    def release(self, key: str) -> None:
        self._down.pop(key, None)

    def lose_focus(self) -> None:
        """Releases go to another window from now on, so forget every key."""
        self._open_menu()
        self._down.clear()

    def take_controls(self, counts_right: float, counts_down: float) -> Controls:
        """All since the last call, given how far the mouse has moved."""
        held = {action for actions in self._down.values() for action in actions}
        pressed, self._pressed = self._pressed, []
        steps = held.union(pressed)  # a tap within one slow frame still moves
        self.panels.scoreboard = Switch.SCOREBOARD in held

        mouse = self._bindings.mouse
        turn = math.radians(mouse.degrees_per_count) * (mouse.aiming_share if Control.AIM in held else 1.0)
        return Controls(
            forward=float((Step.FORWARD in steps) - (Step.BACK in steps)),
            right=float((Step.RIGHT in steps) - (Step.LEFT in steps)),
            turn_right=counts_right * turn,
            turn_up=counts_down * (turn if mouse.invert else -turn),
            held={action for action in held if isinstance(action, Control)},
            pressed={action for action in pressed if isinstance(action, Control)},
            weapon=next((action.value for action in reversed(pressed) if isinstance(action, Pick)), None),
            orders=[Choose(key) for pick, key in zip(PICKS, self.offer, strict=False) if pick in pressed][:1],
        )

    def _press_in_play(self, actions: list[Action]) -> None:
        self._pressed += actions
        self.panels.help ^= Switch.HELP in actions
        self.panels.map ^= Switch.MAP in actions
        self.panels.net_graph ^= Switch.NET_GRAPH in actions
        if Switch.MENU in actions:
            self._open_menu()

    def _press_in_menu(self, key: str, actions: list[Action]) -> None:
        if key == _RESUMING_KEY or Switch.MENU in actions:
            self.panels.menu = False

    def _open_menu(self) -> None:
        self.panels.menu = True
        self._down = {key: [] for key in self._down}
        self._pressed.clear()
