"""Teaches the keys: the list of them all, and tutorial hints, each of which goes for good once its key was used."""

from collections.abc import Callable
from dataclasses import dataclass

from game.client.expedition.pinning import own_pin
from game.client.frame import Scene
from game.client.prediction.controls import Control, Controls
from game.client.settings.store import Settings
from game.client.spectator.input import DIGITS, SpectatorAction
from game.sim.net_state import PinPhase
from game.view.hud.drawing.canvas import Canvas
from game.view.hud.drawing.style import MUTED, SHEET
from game.view.hud.drawing.widgets import SMALL, keycap, panel
from game.view.hud.lessons import Lessons
from game.view.hud.notices.board import Notice, Notices, Rank
from game.view.input.bindings import Action, Labels, MoveKey, PanelKey, WeaponKey
from game.view.input.labels import GROUPS, TITLES
from game.view.render.throttle import Throttle

_AT_ONCE = 3
_TIMEOUT = 40.0  # seconds on the screen, after which an ignored hint makes room for this run
_LONGEST_FRAME = 0.25

_LISTED = ("Moving", "Fighting", "Expedition", "Looking inside")
_WATCHING = ("Cameras", "Camera moves", "Whom to watch", "The picture")
_REPLAYING = ("Replays", "Stretches")
_COLUMN_WIDTH = 250.0


@dataclass(frozen=True)
class Hint:
    text: str
    actions: tuple[Action, ...]
    also: tuple[Action, ...] = ()  # these dismiss it too
    applies: Callable[[Scene], bool] = lambda _scene: True


def _on_foot(scene: Scene) -> bool:
    return not (scene.expedition and scene.expedition.dropping)


# By the name under which the settings remember them, the most urgent first.
HINTS = {
    "move": Hint("Move", tuple(MoveKey)),
    "fire": Hint("Fire", (Control.FIRE,), applies=_on_foot),
    "jump": Hint("Jump, vault, climb", (Control.JUMP,), applies=_on_foot),
    "sprint": Hint("Sprint", (Control.SPRINT,), applies=_on_foot),
    "aim": Hint("Aim", (Control.AIM,), applies=_on_foot),
    "cable": Hint("Fire the cable", (Control.CABLE,), applies=lambda scene: scene.hud.anchor_in_reach),
    "weapon": Hint("Next weapon", (Control.NEXT_WEAPON,), (Control.PREVIOUS_WEAPON, *WeaponKey), _on_foot),
    "map": Hint("Map", (PanelKey.MAP,), applies=lambda scene: scene.expedition is not None and _on_foot(scene)),
    "slide": Hint("Crouch; slide at speed", (Control.CROUCH,), applies=_on_foot),
    "help": Hint("All keys", (PanelKey.HELP,), applies=_on_foot),
}


class Hints:
    def __init__(self, settings: Settings) -> None:
        self._settings, self._lessons = settings, Lessons(settings)
        self._seconds_shown = dict.fromkeys(HINTS, 0.0)
        self._last, self._throttle = 0.0, Throttle(10)
        self._used: set[Action] = set()  # these two are as last watched
        self._scene: Scene | None = None
        self._names: list[str] = []
        self._row: list[tuple[str, str]] = []

    def watch(self, scene: Scene, used: set[Action], controls: Controls) -> None:
        used = used | {MoveKey.FORWARD} if controls.forward or controls.right else used  # a stick presses no key
        if not used or (used == self._used and scene is self._scene):
            return
        self._used, self._scene = used, scene
        before = self._settings.current.hints_obeyed
        used_up = [name for name, hint in self._due(scene).items() if not used.isdisjoint(hint.actions + hint.also)]
        if used_up:
            self._settings.change(hints_obeyed=before + used_up)
            self._seconds_shown |= dict.fromkeys(used_up, 0.0)
            self._throttle.make_due()

    def follow(self, notices: Notices, scene: Scene, labels: Labels, now: float) -> None:
        if (
            scene.expedition and scene.expedition.inventory_update.inventory.awaits_choice
        ):  # its cards are enough to read
            return
        elapsed, self._last = min(now - self._last, _LONGEST_FRAME), now
        if self._throttle.is_due(now):
            self._names = [name for name in self._due(scene) if self._seconds_shown[name] < _TIMEOUT][:_AT_ONCE]
            self._row = [(_keys_of(HINTS[name], labels), HINTS[name].text) for name in self._names]
        if self._row and notices.hold(Notice(Rank.HINT, keys=tuple(self._row))):
            for name in self._names:
                self._seconds_shown[name] += elapsed
        if _is_playing(scene) and _on_foot(scene):
            self._lessons.follow(notices, scene, labels, now, elapsed)
        else:
            self._lessons.put_aside()

    def _due(self, scene: Scene) -> dict[str, Hint]:
        if not _is_playing(scene):
            return {}
        used_up = self._settings.current.hints_obeyed
        return {name: hint for name, hint in HINTS.items() if name not in used_up and hint.applies(scene)}


def _is_playing(scene: Scene) -> bool:
    expedition = scene.expedition
    round_over = expedition and (expedition.aboard or expedition.burst is not None)
    is_held = scene.hud.bleed_seconds is not None or own_pin(scene)[0] != PinPhase.FREE
    return not round_over and scene.hud.respawn_seconds is None and not is_held


def _keys_of(hint: Hint, labels: Labels) -> str:
    return " ".join(dict.fromkeys(labels[action] for action in hint.actions))


def draw_help(canvas: Canvas, labels: Labels, watching: bool = False, replaying: bool = False) -> None:
    columns = _spectator_columns(labels) if watching else {heading: _rows(heading, labels) for heading in _LISTED}
    if replaying:
        columns["The picture"][-1] = labels[Control.TOGGLE_AUDIT], TITLES[Control.TOGGLE_AUDIT]  # in place of the chat
        columns["Cameras"][-1:] = columns.pop("Whom to watch")  # and of the player's own view
        columns |= {heading: _rows(heading, labels) for heading in _REPLAYING}
    step = min(_COLUMN_WIDTH, (canvas.width - 40) / len(columns))
    width, height = step * len(columns) + 24, 70 + 32 * max(map(len, columns.values()))
    left, top = (canvas.width - width) / 2, (canvas.height - height) / 2
    panel(canvas, left, top, width, height, ground=SHEET)
    for column, (heading, rows) in enumerate(columns.items()):
        x = left + 26 + step * column
        canvas.text(x, top + 30, heading.upper(), SMALL, MUTED)
        for row, (key, title) in enumerate(rows):
            y = top + 66 + 32 * row
            canvas.text(x + keycap(canvas, x, y, key) + 10, y, title, SMALL)


def _rows(heading: str, labels: Labels) -> list[tuple[str, str]]:
    return [(labels[action], title) for action, title in GROUPS[heading].items() if action not in DIGITS]


def _spectator_columns(labels: Labels) -> dict[str, list[tuple[str, str]]]:
    columns = {heading: _rows(heading, labels) for heading in _WATCHING}
    columns["Camera moves"][:0] = [(labels[step], TITLES[step]) for step in MoveKey]
    digits = f"{labels[SpectatorAction.DIGIT_1]} … {labels[SpectatorAction.DIGIT_0]}"
    columns["Whom to watch"].append((digits, "By number"))
    columns["The picture"] += [(labels[key], TITLES[key]) for key in (PanelKey.MAP, PanelKey.SCOREBOARD, PanelKey.CHAT)]
    return columns
