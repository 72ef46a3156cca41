"""Which camera is on whom, and the keys that change it."""

import math

from game.client.frame import Scene
from game.client.watching.cues import Cue
from game.client.watching.viewing import CameraKind, Viewing
from game.view.hud.canvas import CENTRE, Canvas
from game.view.hud.style import CREAM, GOLD, MUTED, PANEL, faded
from game.view.hud.widgets import LARGE, NORMAL, key_hints, pill
from game.view.input.bindings import Labels, Show, Step, Switch
from game.view.watching.tags import number_badge

_KEYS_SECONDS = 10.0  # after a change of camera
_HIDDEN_SECONDS = 2.0
_ABOVE_BOTTOM = 112.0  # clear of the upgrades and of a recording's timeline


class Caption:
    def __init__(self) -> None:
        self._state: tuple[CameraKind | None, bool] | None = None
        self._since, self._drawn_at = 0.0, -math.inf

    def draw(self, canvas: Canvas, scene: Scene, viewing: Viewing, labels: Labels, now: float) -> None:
        state = viewing.camera, viewing.taste.hud
        if state != self._state or now - self._drawn_at > _KEYS_SECONDS:
            self._state, self._since = state, now
        age, self._drawn_at = now - self._since, now
        x, y = canvas.width / 2, canvas.height - _ABOVE_BOTTOM
        if not viewing.taste.hud:
            if age < _HIDDEN_SECONDS:
                key_hints(canvas, x, y, [(labels[Show.HIDE_HUD], "Show the HUD")], 3.0 * (_HIDDEN_SECONDS - age))
            return
        if scene.journey and viewing.personal and scene.journey.statement.purse.offer:  # its cards are here
            y -= 132
        if viewing.camera is None:
            if viewing.roster:
                key_hints(canvas, x, y, [(labels[Cue.NEXT_PLAYER], "Watch a player")])
            return
        _draw_plate(canvas, scene, viewing, viewing.camera, x, y)
        if viewing.respawn_seconds is not None:
            pill(canvas, x, 196, f"You are back in {math.ceil(viewing.respawn_seconds)}", NORMAL, GOLD)
        if (opacity := min(2.0 * (_KEYS_SECONDS - age), 1.0)) > 0.0:
            rows = _hints(viewing, labels)
            for row, hints in enumerate(rows):
                key_hints(canvas, x, y - 46 - 40 * (len(rows) - 1 - row), hints, opacity)
        if viewing.camera in (CameraKind.FREE, CameraKind.PLANET) and opacity > 0.0:
            canvas.ring(x, canvas.height / 2, 5, 1.5, faded(CREAM, 0.7 * opacity))  # what a click picks


def _draw_plate(canvas: Canvas, scene: Scene, viewing: Viewing, camera: CameraKind, x: float, y: float) -> None:
    player = scene.players.get(viewing.subject) if viewing.subject is not None else None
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


def _hints(viewing: Viewing, labels: Labels) -> list[list[tuple[str, str]]]:
    players = f"{labels[Cue.PREVIOUS_PLAYER]} / {labels[Cue.NEXT_PLAYER]}", "Player"
    cameras = [(labels[Cue[f"{kind.name}_CAMERA"]], kind.value) for kind in viewing.cameras if kind != viewing.camera]
    cameras += [(labels[Cue.OWN_CAMERA], "Your own view")] * viewing.seated
    others = [players, (labels[Show.WATCH_PANEL], "Players and settings"), (labels[Switch.HELP], "All keys")]
    if viewing.camera == CameraKind.FREE:
        steps = dict.fromkeys(labels[step] for step in Step)  # a stick is all four
        others[:1] = [(" ".join(steps), "Fly"), (f"{labels[Cue.RISE]} / {labels[Cue.SINK]}", "Up, down")]
    return [cameras, others]
