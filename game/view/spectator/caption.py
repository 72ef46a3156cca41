"""The spectator's caption: the camera, the player that it follows, and the keys that change them."""

import math

from game.client.frame import Scene
from game.client.spectator.input import SpectatorAction
from game.client.spectator.state import CameraKind, SpectatorState
from game.view.hud.drawing.canvas import CENTRE, Canvas
from game.view.hud.drawing.style import CREAM, GOLD, MUTED, PANEL, faded
from game.view.hud.drawing.widgets import LARGE, NORMAL, key_hints, pill
from game.view.input.bindings import Labels, MoveKey, PanelKey, SpectatorKey
from game.view.spectator.tags import number_badge

_KEYS_SECONDS = 9.0
_HIDDEN_SECONDS = 2.0
# From the bottom of the window, and what must be cleared there.
_LOWEST, _UPGRADES, _TIMELINE, _OFFER = 36.0, 72.0, 116.0, 236.0


class Caption:
    """The keys show when a camera is first used, and not at each later change: a caster's audience sees them too."""

    def __init__(self) -> None:
        self._first_used: dict[CameraKind, float] = {}
        self._hud_shown_at = -math.inf

    def draw(self, canvas: Canvas, scene: Scene, spectator: SpectatorState, labels: Labels, now: float) -> None:
        x, y, camera = canvas.width / 2, canvas.height - _clearance(scene, spectator), spectator.camera
        if not spectator.prefs.hud:
            if (left := self._hud_shown_at + _HIDDEN_SECONDS - now) > 0.0:
                key_hints(canvas, x, y, [(labels[SpectatorKey.HIDE_HUD], "Show the HUD")], min(3.0 * left, 1.0))
            return
        self._hud_shown_at = now
        if camera is None:
            if spectator.roster:
                key_hints(canvas, x, y, [(labels[SpectatorAction.NEXT_PLAYER], "Watch a player")])
            return
        _draw_name(canvas, scene, spectator, camera, x, y)
        if spectator.respawn_seconds is not None:
            pill(canvas, x, 196, f"You are back in {math.ceil(spectator.respawn_seconds)}", NORMAL, GOLD)
        age = now - self._first_used.setdefault(camera, now)
        opacity = min(2.0 * (_KEYS_SECONDS - age), 1.0)
        death_panel_shows = spectator.personal and scene.hud.respawn_seconds is not None  # where the hints would be
        if opacity > 0.0 and not death_panel_shows:
            for row, hints in enumerate(reversed(_hints(spectator, labels))):
                key_hints(canvas, x, y - 43 - 39 * row, hints, opacity)
        if camera in (CameraKind.FREE, CameraKind.PLANET):
            canvas.ring(x, canvas.height / 2, 4, 1.2, faded(CREAM, 0.6))  # what a click picks


def _clearance(scene: Scene, spectator: SpectatorState) -> float:
    offer = spectator.personal and scene.expedition and scene.expedition.inventory_update.inventory.offer
    return _OFFER if offer else _TIMELINE if not spectator.live else _UPGRADES if spectator.personal else _LOWEST


def _draw_name(canvas: Canvas, scene: Scene, spectator: SpectatorState, camera: CameraKind, x: float, y: float) -> None:
    player = scene.players.get(spectator.subject) if spectator.subject is not None else None
    if player is None:
        pill(canvas, x, y, camera.value, NORMAL, CREAM)
        return
    name, kind = canvas.shortened(player.name, LARGE, 300), camera.value.upper()
    width = canvas.width_of(name, LARGE) + canvas.width_of(kind, 13) + 76
    left = x - width / 2
    canvas.box(left, y - 20, width, 40, PANEL, corner=20)
    number_badge(canvas, left + 22, y, player.slot, player.team)
    canvas.text(left + 40, y, name, LARGE, CREAM)
    canvas.text(left + width - 18 - canvas.width_of(kind, 13) / 2, y + 1, kind, 13, MUTED, CENTRE)


def _hints(spectator: SpectatorState, labels: Labels) -> list[list[tuple[str, str]]]:
    players = f"{labels[SpectatorAction.PREVIOUS_PLAYER]} / {labels[SpectatorAction.NEXT_PLAYER]}", "Player"
    unused = [kind for kind in spectator.cameras if kind != spectator.camera]
    cameras = [(labels[SpectatorAction[f"{kind.name}_CAMERA"]], kind.value) for kind in unused]
    cameras += [(labels[SpectatorAction.OWN_CAMERA], "Your own view")] * spectator.seated
    others = [players, (labels[SpectatorKey.WATCH_PANEL], "Players and settings"), (labels[PanelKey.HELP], "All keys")]
    if spectator.camera == CameraKind.FREE:
        steps = dict.fromkeys(labels[step] for step in MoveKey)  # a stick is all four
        vertical = f"{labels[SpectatorAction.RISE]} / {labels[SpectatorAction.SINK]}"
        others[:1] = [(" ".join(steps), "Fly"), (vertical, "Up, down")]
    return [cameras, others]
