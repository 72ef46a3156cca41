"""What a spectator sees over the scene: tags over the players' heads, large enough for a projector; a name; keys."""

import math
from typing import NamedTuple

import numpy as np

from game.client.frame import Scene
from game.client.spectator.input import SpectatorAction
from game.client.spectator.state import CameraKind, SpectatorState
from game.core.scalars import ramp
from game.core.vec import Vec3, length, unit, vec
from game.planet.traces import ray
from game.sim.net_state import VITALITY_STEPS, Archetype, MoveMode
from game.view.characters.worn import HEADROOM
from game.view.hud.drawing import symbols
from game.view.hud.drawing.canvas import CENTRE, RIGHT, Canvas
from game.view.hud.drawing.style import CREAM, GOLD, MUTED, NIGHT, PANEL, faded, team_ink, team_tint
from game.view.hud.drawing.widgets import LARGE, MARGIN, NORMAL, SMALL, amount_text, bar, keycap, pill
from game.view.hud.layout import (
    GAP,
)
from game.view.hud.notices.board import Notice, Notices, Rank
from game.view.input.bindings import Labels, MoveKey, PanelKey, SpectatorKey
from game.view.render.palette import CARGO, RICH_CARGO

_HEAD, _ABOVE_HEAD = 1.7, 2.35
_NEAR, _FAR = 40.0, 60.0  # over this distance a tag loses its health bar
_HIDDEN_OPACITY = 0.7
_LINE = 20.0
_MOST_PLATES = 24

_KEYS_SECONDS = 9.0
_HIDDEN_SECONDS = 2.0
_KEYS_TOP, _KEY_ROW = 280.0, 27.0  # under the map and the feed
_PLATE_HEIGHT = 40.0


class SpectatorTag(NamedTuple):
    distance: float
    slot: int
    x: float
    y: float
    hidden: bool
    team: int
    vitality: float
    cargo: int


def tags_of(canvas: Canvas, scene: Scene, spectator: SpectatorState) -> list[SpectatorTag]:
    """The tags of the players on screen, the nearest first. Occluded players have one only if outlines are on."""
    eye, net_states, tags = scene.viewpoint.position, scene.characters["net_state"], []
    rows = np.flatnonzero((net_states["archetype"] == Archetype.PLAYER) & (net_states["mode"] != MoveMode.DEAD))
    columns = [scene.characters["slot"], scene.characters["root"]]
    columns += [net_states["team"], net_states["vitality"], net_states["cargo"]]
    for slot, root, team, vitality, cargo in zip(*(column[rows].tolist() for column in columns), strict=True):
        feet = vec(root)
        place = canvas.project(feet + unit(feet) * (_ABOVE_HEAD + float(HEADROOM[slot])))
        if slot not in scene.players or not place or not (0 < place[0] < canvas.width and 0 < place[1] < canvas.height):
            continue
        hidden = _is_hidden(scene, spectator, feet)
        if spectator.prefs.outlines or not hidden:
            facts = hidden, team, vitality / VITALITY_STEPS, cargo
            tags.append(SpectatorTag(length(feet - eye), slot, *place, *facts))
    return sorted(tags)


def draw_tags(canvas: Canvas, scene: Scene, spectator: SpectatorState) -> None:
    """A plate that would cover a nearer one shrinks to its number."""
    prefs, taken = spectator.prefs, list[tuple[float, float, float]]()
    if not (prefs.names or prefs.cargo):
        return
    for tag in tags_of(canvas, scene, spectator):
        if tag.slot == spectator.subject and spectator.camera == CameraKind.FOLLOW:
            continue
        opacity = _HIDDEN_OPACITY if tag.hidden else 1.0
        name = canvas.shortened(scene.players[tag.slot].name, SMALL, 150) if prefs.names else ""
        cargo = amount_text(tag.cargo) if prefs.cargo and tag.cargo else ""
        width = _plate_width(canvas, name, cargo)
        covers = any(abs(tag.x - x) < (width + span) / 2 and abs(tag.y - y) < _LINE for x, y, span in taken)
        if covers or len(taken) >= _MOST_PLATES:
            if name:
                canvas.stamp(number_badge, tag.x, tag.y - 2, tag.slot, tag.team, opacity=opacity * 0.8)
        elif name or cargo:
            taken.append((tag.x, tag.y, width))
            rich = bool(scene.expedition and tag.cargo >= scene.expedition.rules.expedition.banking.marked_from)
            canvas.stamp(_paint_plate, tag.x, tag.y - 18, tag.slot, tag.team, name, cargo, rich, opacity=opacity)
            if name and (bar_opacity := opacity * (1.0 - ramp(tag.distance, _NEAR, _FAR))):
                canvas.stamp(_paint_vitality, tag.x, tag.y, tag.team, tag.vitality, opacity=bar_opacity)


def number_badge(canvas: Canvas, x: float, y: float, slot: int, team: int) -> None:
    """The number that picks a player."""
    canvas.dot(x, y, 10, team_ink(team))
    canvas.text(x, y, str(slot + 1), 13 if slot < 99 else 10, NIGHT, CENTRE)


def _plate_width(canvas: Canvas, name: str, cargo: str) -> float:
    return (canvas.width_of(name, SMALL) + 30 if name else 4) + (canvas.width_of(cargo, SMALL) + 24 if cargo else 0)


def _paint_plate(canvas: Canvas, x: float, y: float, slot: int, team: int, name: str, cargo: str, rich: bool) -> None:
    width = _plate_width(canvas, name, cargo)
    x -= width / 2
    canvas.box(x, y - _LINE / 2, width, _LINE, faded(PANEL, 0.8), corner=10)
    if name:
        number_badge(canvas, x + 10, y, slot, team)
        x += 24 + canvas.text(x + 24, y, name, SMALL, CREAM)
    if cargo:
        ink = RICH_CARGO if rich else CARGO
        symbols.crystal_sign(canvas, x + 12, y, 5.5, ink)
        canvas.text(x + 21, y, cargo, SMALL, ink)


def _paint_vitality(canvas: Canvas, x: float, y: float, team: int, vitality: float) -> None:
    bar(canvas, x - 22, y - 4, 44, 4, vitality, team_tint(team))


def _is_hidden(scene: Scene, spectator: SpectatorState, feet: Vec3) -> bool:
    """From space only the planet itself hides a player: a mushroom would make their tag flicker."""
    eye, head = scene.viewpoint.position, feet + unit(feet) * _HEAD
    if spectator.camera == CameraKind.PLANET:
        return length(eye - head) ** 2 > length(eye) ** 2 - scene.planet.radius**2
    return ray(scene.planet.collision, eye, head).hit


class SpectatorKeys:
    """The keys that change the camera and the player. They are listed at the window's edge, clear of the subject.

    They show when a camera is first used, and not at each later change: a caster's audience sees them too.
    """

    def __init__(self) -> None:
        self._first_used: dict[CameraKind, float] = {}
        self._hud_shown_at = -math.inf

    def draw(
        self, canvas: Canvas, notices: Notices, scene: Scene, spectator: SpectatorState, labels: Labels, now: float
    ) -> None:
        camera = spectator.camera
        if not spectator.prefs.hud:
            if now < self._hud_shown_at + _HIDDEN_SECONDS:
                notices.hold(Notice(Rank.SYSTEM, keys=((labels[SpectatorKey.HIDE_HUD], "Show the HUD"),)))
            return
        self._hud_shown_at = now
        if camera is None:
            if spectator.roster and scene.hud.respawn_seconds is None:  # a dead player's card has this key
                notices.hold(Notice(Rank.HINT, keys=((labels[SpectatorAction.NEXT_PLAYER], "Watch a player"),)))
            return
        if spectator.respawn_seconds is not None:
            notices.hold(Notice(Rank.NEWS, f"You are back in {math.ceil(spectator.respawn_seconds)}", colour=GOLD))
        age = now - self._first_used.setdefault(camera, now)
        if (opacity := min(2.0 * (_KEYS_SECONDS - age), 1.0)) > 0.0:
            canvas.stamp(paint_key_list, canvas.width - MARGIN, _KEYS_TOP, _hints(spectator, labels), opacity=opacity)
        if camera in (CameraKind.FREE, CameraKind.PLANET):
            canvas.ring(canvas.width / 2, canvas.height / 2, 4, 1.2, faded(CREAM, 0.6))  # what a click picks


def paint_key_list(
    canvas: Canvas, edge: float, top: float, keys: tuple[tuple[str, str], ...], align: float = RIGHT
) -> None:
    """A key on each row, with what it does. `align` says which of the list's sides is at `edge`."""
    keys = tuple((key, what) for key, what in keys if key)
    key_width = max((max(canvas.width_of(key, SMALL) + 12, 22) for key, _ in keys), default=0.0)
    width = key_width + max((canvas.width_of(what, SMALL) for _, what in keys), default=0.0) + 28
    left = edge - width * align
    canvas.box(left, top, width, _KEY_ROW * len(keys) + 10, faded(PANEL, 0.75), corner=12)
    for row, (key, what) in enumerate(keys):
        y = top + 5 + _KEY_ROW * (row + 0.5)
        keycap(canvas, left + 8, y, key)
        canvas.text(left + key_width + 16, y, what, SMALL)


def draw_subject(canvas: Canvas, scene: Scene, spectator: SpectatorState, bottom: float) -> float:
    """The camera and the player that it follows, in the objective line's place. Returns where the next part goes."""
    x, y, camera = canvas.width / 2, bottom - _PLATE_HEIGHT / 2, spectator.camera.value if spectator.camera else ""
    player = scene.players.get(spectator.subject) if spectator.subject is not None else None
    if player is None:
        pill(canvas, x, y, camera, NORMAL, CREAM)
    else:
        canvas.stamp(_paint_subject, x, y, player.slot, player.team, player.name, camera.upper())
    return bottom - _PLATE_HEIGHT - GAP


def _paint_subject(canvas: Canvas, x: float, y: float, slot: int, team: int, name: str, camera: str) -> None:
    name = canvas.shortened(name, LARGE, 270)
    width = canvas.width_of(name, LARGE) + canvas.width_of(camera, 13) + 76
    left = x - width / 2
    canvas.box(left, y - _PLATE_HEIGHT / 2, width, _PLATE_HEIGHT, PANEL, corner=20)
    number_badge(canvas, left + 22, y, slot, team)
    canvas.text(left + 40, y, name, LARGE, CREAM)
    canvas.text(left + width - 18, y + 1, camera, 13, MUTED, RIGHT)


def _hints(spectator: SpectatorState, labels: Labels) -> tuple[tuple[str, str], ...]:
    players = f"{labels[SpectatorAction.PREVIOUS_PLAYER]} / {labels[SpectatorAction.NEXT_PLAYER]}", "Player"
    unused = [kind for kind in spectator.cameras if kind != spectator.camera]
    cameras = [(labels[SpectatorAction[f"{kind.name}_CAMERA"]], kind.value) for kind in unused]
    cameras += [(labels[SpectatorAction.OWN_CAMERA], "Your own view")] * spectator.seated
    others = [players, (labels[SpectatorKey.WATCH_PANEL], "Players and settings"), (labels[PanelKey.HELP], "All keys")]
    if spectator.camera == CameraKind.FREE:
        steps = dict.fromkeys(labels[step] for step in MoveKey)  # a stick is all four
        vertical = f"{labels[SpectatorAction.RISE]} / {labels[SpectatorAction.SINK]}"
        others[:1] = [(" ".join(steps), "Fly"), (vertical, "Up, down")]
    return *cameras, *others
