"""Turns a spectator's key presses and preferences into `SpectatorInput`."""

from collections.abc import Sequence

from game.client.prediction.controls import Controls
from game.client.settings.preferences import Preferences
from game.client.settings.store import Settings
from game.client.spectator.input import SpectatorAction, SpectatorInput, SpectatorPrefs
from game.view.input.bindings import Action, SpectatorKey

_PREFERENCES = {
    SpectatorKey.SHOW_NAMES: "show_names",
    SpectatorKey.SHOW_CARGO: "show_cargo",
    SpectatorKey.SHOW_OUTLINES: "show_outlines",
}


def prefs_of(chosen: Preferences, hud: bool) -> SpectatorPrefs:
    return SpectatorPrefs(
        position_smoothing=chosen.position_smoothing,
        rotation_smoothing=chosen.rotation_smoothing,
        zoom_smoothing=chosen.zoom_smoothing,
        speed=chosen.camera_speed,
        field_of_view=chosen.camera_field_of_view,
        hud=hud,
        names=chosen.show_names,
        cargo=chosen.show_cargo,
        outlines=chosen.show_outlines,
    )


def flip(settings: Settings, actions: Sequence[Action]) -> None:
    """Toggle the preference of each action that has one."""
    for name in (_PREFERENCES[action] for action in actions if action in _PREFERENCES):
        settings.change(**{name: not getattr(settings.current, name)})


def input_of(controls: Controls, held: set[Action], pressed: Sequence[Action], prefs: SpectatorPrefs) -> SpectatorInput:
    """A spectator moves and turns with the same keys and sticks as a player."""
    return SpectatorInput(
        controls.forward,
        controls.right,
        controls.turn_right,
        controls.turn_up,
        held={action for action in held.union(pressed) if isinstance(action, SpectatorAction)},
        pressed=[action for action in pressed if isinstance(action, SpectatorAction)],
        prefs=prefs,
    )
