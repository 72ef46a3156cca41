"""Sprint, crouch and aim for those who would rather press a key twice than hold it."""

from game.client.prediction.controls import Control
from game.client.settings.preferences import Preferences
from game.view.input.bindings import Action

# What else lets go of each, so that no latch stands in the way of what the player asks for next.
_ENDED_BY = {Control.CROUCH: (Control.SPRINT, Control.JUMP), Control.AIM: (Control.SPRINT,), Control.SPRINT: ()}


def toggled_controls(preferences: Preferences) -> set[Control]:
    modes = {
        Control.SPRINT: preferences.sprint_mode,
        Control.CROUCH: preferences.crouch_mode,
        Control.AIM: preferences.aim_mode,
    }
    return {control for control, mode in modes.items() if mode == "toggle"}


class Latches:
    def __init__(self) -> None:
        self._on: set[Control] = set()
        self._reeling = False  # on the cable, sprint's key reels, and the sprint itself waits for the ground

    def release(self) -> None:
        self._on.clear()
        self._reeling = False

    def apply(self, toggled: set[Control], held: set[Action], pressed: list[Action], on_cable: bool) -> None:
        """Change `held` and `pressed` into what they would be if each latch were a finger on its key."""
        self._on &= toggled
        self._reeling &= on_cable
        for action in list(pressed):
            if action == Control.SPRINT and on_cable:
                self._reeling ^= True
                continue
            ended = {control for control in self._on if action in _ENDED_BY[control]}
            self._on -= ended
            if isinstance(action, Control) and action in toggled:
                if action not in self._on:
                    self._on.add(action)
                elif not ended:
                    self._on.remove(action)
                    pressed.remove(action)  # or standing up would start a slide
        held -= toggled
        held |= self._on
        if on_cable and Control.SPRINT in toggled:
            held.discard(Control.SPRINT)
            held |= {Control.SPRINT} if self._reeling else set()
