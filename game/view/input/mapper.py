"""Turns key presses and mouse motion into `Controls` and UI events. It depends on no window and no device."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

from game.client.prediction.controls import Control, Controls
from game.client.settings.preferences import Preferences
from game.client.spectator.input import DIGITS, SpectatorAction, SpectatorInput
from game.client.spectator.state import SpectatorState
from game.core.scalars import clamp
from game.view.input import bindings
from game.view.input.bindings import OFFER_KEYS, Action, Bindings, MoveKey, PanelKey, ReplayKey, SpectatorKey, WeaponKey
from game.view.input.latches import Latches, toggled_controls
from game.view.input.picker import Picker
from game.view.input.ui_events import UiAction, UiEvent, UiEvents
from game.view.input.wheel import Wheel
from game.view.spectator.input import input_of, prefs_of

_LONGEST_FRAME = 0.25  # seconds of turning by stick: a hitch must not spin the view
_TOGGLES = PanelKey.SCREENSHOT, SpectatorKey.SHOW_NAMES, SpectatorKey.SHOW_CARGO, SpectatorKey.SHOW_OUTLINES
_NEED_A_CAMERA = {*DIGITS, SpectatorAction.PICK_PLAYER, SpectatorKey.HIDE_HUD, *_TOGGLES[1:]}
_ZOOMS = SpectatorAction.ZOOM_IN, SpectatorAction.ZOOM_OUT
_HELD_OVER = Control.SPRINT, Control.FIRE  # they may still be down when a dead player is back
_RESUMED = {*MoveKey, Control.SPRINT, Control.CROUCH, Control.AIM, Control.LEAN_LEFT, Control.LEAN_RIGHT}
_LEAVES_A_MENU = UiAction.ACCEPT, UiAction.BACK, UiAction.CLICK


class Stick(NamedTuple):
    right: float = 0.0
    up: float = 0.0

    def push(self) -> float:
        return math.hypot(self.right, self.up)


@dataclass(slots=True)
class Panels:
    """Which of the window's own panels are open."""

    menu: bool = False  # the mouse is free, and keys do not reach the game
    scoreboard: bool = False
    help: bool = False
    map: bool = False
    net_graph: bool = False
    chat: bool = False  # a line is being typed, and keys do not reach the game
    to_team: bool = False
    sidebar: bool = False  # a spectator's panel: the mouse is free, and keys that it does not use still work
    aboard: bool = False  # the ship's menu, which takes the HUD's place
    hud_hidden: bool = False  # a spectator has hidden the HUD
    picker: Picker = field(default_factory=Picker)  # of upgrades


class InputMapper:
    def __init__(self, bindings: Bindings) -> None:
        self.bindings, self.preferences = bindings, Preferences()
        self.panels, self.ui_events = Panels(), UiEvents()
        self.wheel = Wheel()
        self.playing = False  # there is a character to steer
        self.may_chat = False  # no menu but the intermission is in the way
        self.quit = False
        self.on_pad = False  # a gamepad was the last device used
        self.walking = self.looking = Stick()
        self.used: set[Action] = set()  # in the last controls
        self.spectator: SpectatorState | None = None  # in the frame on screen
        self.picked: int | None = None  # a slot, from the side panel
        self.toggled: list[Action] = []  # screenshots and a spectator's toggles, until the window takes them
        self.replay_keys: list[ReplayKey] = []  # presses for a replay, until the menus take them
        self.near_target = 0.0  # how near the crosshair is to a visible enemy, from 0 to 1
        self.on_cable = False
        self._latches = Latches()
        self._was_suppressed = False
        self._down: dict[str, list[Action]] = {}
        self._pressed: list[Action] = []
        self._sprinting = False
        self._just_opened_chat = False

    @property
    def steering(self) -> bool:
        """Keys go to the game, and not to a menu."""
        return self._in_game and not self.panels.sidebar

    @property
    def _in_game(self) -> bool:
        return self.playing and not (self.panels.menu or self.panels.chat)

    def watch(self, spectator: SpectatorState | None) -> None:
        """Call once a frame."""
        self.spectator = spectator
        if spectator or not self.playing:  # a new life begins with every latch open
            self._latches.release()
        self.panels.sidebar &= spectator is not None and self.playing

    def ask(self, action: SpectatorAction) -> None:
        """As if its key had been pressed."""
        self._pressed.append(action)

    def is_down(self, *keys: str) -> bool:
        """Whether any of the keys is down, even if it does not reach the game."""
        return any(key in self._down for key in keys)

    def press(self, key: str) -> None:
        if key in self._down:  # the keyboard repeats a held key
            return
        self.on_pad = key in bindings.PAD_BUTTONS
        self._just_opened_chat = self._open_chat(key)
        if self._just_opened_chat:
            self._down[key] = []
            return
        self._down[key] = actions = self._actions_of(key)
        if not self.steering:
            self.ui_events.press(key)
        self._pressed += actions
        self._sprinting |= self.on_pad and Control.SPRINT in actions
        self.panels.help ^= PanelKey.HELP in actions
        self.panels.map ^= PanelKey.MAP in actions
        self.panels.net_graph ^= PanelKey.NET_GRAPH in actions
        self.panels.hud_hidden ^= SpectatorKey.HIDE_HUD in actions
        self.toggled += [action for action in actions if action in _TOGGLES]
        self.replay_keys += [action for action in actions if isinstance(action, ReplayKey)]
        if SpectatorKey.WATCH_PANEL in actions:
            self.panels.sidebar ^= True
            self.ui_events.clear()
        if PanelKey.MENU in actions:
            self.panels.menu = True
            self._suppress_held_keys()

    def release(self, key: str) -> None:
        self._just_opened_chat = False
        self._down.pop(key, None)
        self.ui_events.release(key)

    def write(self, character: str) -> None:
        # Some systems send a key's letter after the key, and the chat's own key must not begin the line.
        if not (self.steering or self._just_opened_chat):
            self.ui_events.write(character)
        self._just_opened_chat = False

    def lose_focus(self) -> None:
        """Releases go to another window from now on, so forget every key."""
        self.panels.menu = True
        self._down.clear()
        self._suppress_held_keys()
        self.ui_events.clear()

    def take_controls(self, counts_right: float, counts_down: float, seconds: float = 0.0) -> Controls:
        """The input since the last call, given how far the mouse has moved and how much time has passed."""
        self._scroll(seconds)
        self._just_opened_chat = False
        prefs = prefs_of(self.preferences, hud=not self.panels.hud_hidden)
        if not self._in_game:
            self._suppress_held_keys()
            self.used, self.panels.scoreboard = set(), False
            return Controls(spectator=SpectatorInput(prefs=prefs))
        if self.panels.sidebar:
            self.walking = self.looking = Stick()  # they work the panel
        else:
            self.ui_events.clear()
        self._resume_held_keys()
        held = {action for actions in self._down.values() for action in actions}
        self._sprinting &= self.walking.push() > 0.0  # a stick is hard to keep pressed, so a click lasts until it rests
        held |= {Control.SPRINT} if self._sprinting else set()
        pressed, self._pressed = self._pressed, []
        if self.spectator is None:
            self._latches.apply(toggled_controls(self.preferences), held, pressed, self.on_cable)
        self.used = steps = held.union(pressed)  # a tap within one slow frame still moves
        self.panels.scoreboard = PanelKey.SCOREBOARD in held

        right, up = self._turn(counts_right, counts_down, min(seconds, _LONGEST_FRAME))
        scale = self.preferences.aiming_speed if Control.AIM in held else 1.0
        controls = Controls(
            forward=clamp((MoveKey.FORWARD in steps) - (MoveKey.BACK in steps) + self.walking.up, -1.0, 1.0),
            right=clamp((MoveKey.RIGHT in steps) - (MoveKey.LEFT in steps) + self.walking.right, -1.0, 1.0),
            turn_right=math.radians(right * scale),
            turn_up=math.radians(up * scale),
            held={action for action in held if isinstance(action, Control)},
            pressed={action for action in pressed if isinstance(action, Control)},
            weapon=next((action.value for action in reversed(pressed) if isinstance(action, WeaponKey)), None),
            orders=[*self.panels.picker.take_orders(pressed)],
            spectator=SpectatorInput(prefs=prefs),
        )
        if self.spectator:
            controls.spectator = input_of(controls, held, pressed, prefs)
        controls.spectator.player, self.picked = self.picked, None
        return controls

    def _scroll(self, seconds: float) -> None:
        key = self.wheel.key
        zooming = bool(key) and all(action in _ZOOMS for action in self._actions_of(key))
        if self.wheel.take_notch(seconds, self.bindings.scrolling, zooming):
            self.press(key)
            self.release(key)

    def _actions_of(self, key: str) -> list[Action]:
        """The key's bound actions that apply now."""
        spectator, actions = self.spectator, self.bindings.actions_of(key)
        if not self._in_game or (self.panels.sidebar and UiEvent(key).action):
            return [action for action in actions if action == PanelKey.SCREENSHOT and not self.ui_events.every_key]
        # An unseated spectator is shown the offer of the player whom they follow, and must not answer it.
        usable = self.panels.picker.keys if spectator is None or spectator.seated else ()
        closes_map = self.panels.map and PanelKey.MAP in actions
        if not closes_map and (answers := [action for action in actions if action in usable]):
            return [*answers]
        actions = [action for action in actions if action not in OFFER_KEYS]
        for_watching = [action for action in actions if isinstance(action, SpectatorAction | SpectatorKey | ReplayKey)]
        if spectator is None:
            return [action for action in actions if action not in for_watching]
        if spectator.camera is None:  # a dead player's digits still choose the next weapon
            if key in bindings.PAD_BUTTONS and Control.SWAP_SHOULDER in actions:  # a pad has no button to spare
                return [Control.TOGGLE_AUDIT]
            return [action for action in actions if action not in _NEED_A_CAMERA]
        return [action for action in actions if not for_watching or action in for_watching or action in _HELD_OVER]

    def _open_chat(self, key: str) -> bool:
        """In the intermission, a key that works its menu keeps that meaning."""
        panels, actions = self.panels, self.bindings.actions_of(key)
        free = self.may_chat and not (panels.chat or panels.menu) and (self.playing or UiEvent(key).action is None)
        if not (free and (PanelKey.CHAT in actions or PanelKey.TEAM_CHAT in actions)):
            return False
        panels.chat, panels.to_team = True, PanelKey.TEAM_CHAT in actions
        self._suppress_held_keys()
        self.ui_events.clear()
        return True

    def _turn(self, counts_right: float, counts_down: float, seconds: float) -> tuple[float, float]:
        """Degrees to the right and up. A stick's speed grows with the square of its push, which leaves room to aim."""
        turning, chosen = self.bindings.turning, self.preferences
        mouse = turning.mouse_degrees_per_count * chosen.mouse_speed
        stick = turning.stick_degrees_per_second * chosen.stick_speed * self.looking.push() * seconds
        stick *= 1.0 - chosen.stick_slowdown * self.near_target
        up = counts_down * (mouse if chosen.invert_mouse else -mouse)
        up += self.looking.up * (-stick if chosen.invert_stick else stick)
        return counts_right * mouse + self.looking.right * stick, up

    def _resume_held_keys(self) -> None:
        """After a menu, the chat or a flight, a key that is still down moves the player again. It fires nothing."""
        if self._was_suppressed:
            self._was_suppressed = False
            for key, actions in self._down.items():
                if not actions and UiEvent(key).action not in _LEAVES_A_MENU:
                    actions += [action for action in self._actions_of(key) if action in _RESUMED]

    def _suppress_held_keys(self) -> None:
        """Keys that are down stay down, but do nothing until they are pressed again, or resumed."""
        self._was_suppressed = True
        self._down = {key: [] for key in self._down}
        self._pressed.clear()
        self._sprinting = False
