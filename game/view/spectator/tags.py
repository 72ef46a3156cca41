"""Numbers, names and cargo over the players' heads, large enough for a projector."""

from typing import NamedTuple

import numpy as np

from game.client.frame import Scene
from game.client.spectator.state import CameraKind, SpectatorState
from game.core.scalars import ramp
from game.core.vec import Vec3, length, unit, vec
from game.planet.traces import ray
from game.sim.net_state import VITALITY_STEPS, Archetype, MoveMode
from game.view.hud.drawing import symbols
from game.view.hud.drawing.canvas import CENTRE, Canvas
from game.view.hud.drawing.style import CREAM, NIGHT, PANEL, faded, team_ink, team_tint
from game.view.hud.drawing.widgets import SMALL, bar
from game.view.render.palette import CARGO, RICH_CARGO

_HEAD, _ABOVE_HEAD = 1.7, 2.35
_NEAR, _FAR = 40.0, 60.0  # over this distance a tag loses its health bar
_HIDDEN_OPACITY = 0.7
_CARGO_STEP = 10  # the quantisation step of the net state's `cargo`
_LINE = 20.0
_MOST_PLATES = 24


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
        place = canvas.project(feet + unit(feet) * _ABOVE_HEAD)
        if slot not in scene.players or not place or not (0 < place[0] < canvas.width and 0 < place[1] < canvas.height):
            continue
        hidden = _is_hidden(scene, spectator, feet)
        if spectator.prefs.outlines or not hidden:
            distance = length(feet - eye)
            tags.append(
                SpectatorTag(distance, slot, *place, hidden, team, vitality / VITALITY_STEPS, cargo * _CARGO_STEP)
            )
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
        cargo = str(tag.cargo) if prefs.cargo and tag.cargo else ""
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
