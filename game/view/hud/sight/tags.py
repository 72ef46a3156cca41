"""Text anchored in the world: name tags over heads, and damage numbers."""

from collections import deque
from dataclasses import dataclass
from typing import cast

import numpy as np

from game.client.frame import Scene
from game.core.kernels import Array, Table, inline, kernel, new_table
from game.core.scalars import mix, ramp
from game.core.vec import Vec3, length, unit, vec
from game.sim.combat.damage import did_damage
from game.sim.events import Event, EventFlag, EventKind
from game.sim.limits import MAX_CHARACTERS
from game.sim.net_state import NPC_TEAM, VITALITY_STEPS, MoveMode, scale_of
from game.sim.posed_character import PosedCharacter
from game.tuning.skeleton import Part
from game.view.characters.worn import HEADROOM
from game.view.elites.wearers import card_top
from game.view.hud.drawing.canvas import CENTRE, NEAREST, Canvas
from game.view.hud.drawing.style import CREAM, GOLD, faded, team_ink, team_tint
from game.view.hud.drawing.symbols import team_sign
from game.view.hud.drawing.widgets import NORMAL, SMALL, amount_text, bar, creature_name

_ABOVE_HEAD = 0.58  # clear of a crest
_REACH, _FADING_FRACTION = 50.0, 0.3  # a tag fades over the last part of its reach
_IN_WINDOW = 0.6  # from its middle, in widths or heights
_TAG_WIDTH, _TAG_HEIGHT = 0.07, 0.036  # of a usual one, as fractions of the window
_NUMBER_SECONDS = 0.9


class NameTag:
    slot: int
    team: int
    archetype: int
    suit: int
    vitality: int
    x: float  # in fractions of the window
    y: float
    opacity: float


_Axis = tuple[float, float, float, float]  # of clip space: a column of the projection


class NameTags:
    def __init__(self) -> None:
        self._tags = new_table(NameTag, MAX_CHARACTERS + 2)
        self._labels: dict[int, tuple[str, int, bool]] = {}  # by slot: the name, the team, and whether it is a player

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        if not scene.is_light:
            self._labels.clear()
        if not scene.hud.names_in_sight:
            return
        named, column = np.array(scene.hud.names_in_sight, np.int64), canvas.projection.get_col
        axes = cast(list[_Axis], [tuple(column(axis)) for axis in (0, 1, 3)])
        eye, reach = scene.viewpoint.position, min(scene.sight, _REACH)
        count = place_tags(self._tags, scene.characters, named, HEADROOM, eye, reach, *axes)
        for slot, team, archetype, suit, vitality, x, y, opacity in self._tags[:count].tolist():
            if not opacity or slot == scene.slot:
                continue
            if slot not in self._labels:
                player, is_npc = scene.players.get(slot), team == NPC_TEAM
                name = player.name if player else creature_name(scene, slot, archetype, suit) if is_npc else ""
                self._labels[slot] = name, team, player is not None
            x, y = x * canvas.width, y * canvas.height
            canvas.stamp(_paint_full_tag, x, y, *self._labels[slot], vitality, opacity=opacity)


@kernel
def place_tags(
    tags: Table[NameTag],
    characters: Table[PosedCharacter],
    named: Array,
    headroom: Array,
    eye: Vec3,
    reach: float,
    right: _Axis,
    up: _Axis,
    away: _Axis,
) -> int:
    """Returns how many of the `named` slots have a tag in the window."""
    count = 0
    for index in range(min(len(characters), len(tags) - 1)):
        posed, is_named = characters[index], False
        for slot in named:
            is_named |= slot == posed.slot
        if not is_named or posed.net_state.mode == MoveMode.DEAD:
            continue
        skull = posed.bones[Part.HEAD.value]
        head = vec(skull.position)
        lift = _ABOVE_HEAD * scale_of(skull) + headroom[posed.slot % len(headroom)]
        point, tag = head + unit(head) * lift, tags[count]
        if posed.net_state.suit:
            point = card_top(vec(posed.root), scale_of(skull), eye) + unit(head) * 0.1
        depth = _along(away, point)
        tag.x, tag.y = (1.0 + _along(right, point) / depth) / 2, (1.0 - _along(up, point) / depth) / 2
        tag.slot, tag.team, tag.vitality = posed.slot, posed.net_state.team, posed.net_state.vitality
        tag.archetype, tag.suit = posed.net_state.archetype, posed.net_state.suit
        tag.opacity = min((1.0 - length(point - eye) / reach) / _FADING_FRACTION, 1.0)
        count += depth > NEAREST and tag.opacity > 0.0 and max(abs(tag.x - 0.5), abs(tag.y - 0.5)) < _IN_WINDOW
    _thin_out(tags[:count], tags[count:])
    return count


@inline
def _thin_out(tags: Table[NameTag], spare: Table[NameTag]) -> None:
    """Of two that would overlap, the one further from the crosshair fades away."""
    for index in range(len(tags)):
        for later in range(index + 1, len(tags)):
            if _from_crosshair(tags[later]) < _from_crosshair(tags[index]):
                spare[0] = tags[index]
                tags[index] = tags[later]
                tags[later] = spare[0]
        tag = tags[index]
        for earlier in range(index):
            apart = max(abs(tag.x - tags[earlier].x) / _TAG_WIDTH, abs(tag.y - tags[earlier].y) / _TAG_HEIGHT)
            tag.opacity *= mix(1.0, ramp(apart, 0.75, 1.0), tags[earlier].opacity)


@inline
def _from_crosshair(tag: NameTag) -> float:
    return (tag.x - 0.5) ** 2 + (tag.y - 0.5) ** 2


@inline
def _along(axis: _Axis, point: Vec3) -> float:
    return axis[0] * point.x + axis[1] * point.y + axis[2] * point.z + axis[3]


def _paint_tag(canvas: Canvas, x: float, y: float, name: str, team: int, is_player: bool) -> None:
    bar(canvas, x - 22, y - 6, 44, 4, 0.0, team_tint(team))
    if is_player:
        team_sign(canvas, x - 31, y - 4, 4.5, team)
    canvas.text(x, y - 18, canvas.shortened(name, SMALL, 160), SMALL, team_ink(team), CENTRE)


def _paint_full_tag(canvas: Canvas, x: float, y: float, name: str, team: int, is_player: bool, vitality: int) -> None:
    canvas.stamp(_paint_tag, x, y, name, team, is_player)
    canvas.box(x - 22, y - 6, 44 * min(vitality / VITALITY_STEPS, 1.0), 4, team_tint(team), corner=4)


@dataclass(slots=True)
class _Number:
    target: int
    amount: float
    position: Vec3
    headshot: bool
    born: float


class DamageNumbers:
    """Only what the server has confirmed. Quick hits on one target add up."""

    def __init__(self) -> None:
        self._numbers: deque[_Number] = deque(maxlen=12)

    def note(self, scene: Scene, event: Event, now: float) -> None:
        if (
            event.kind not in (EventKind.HIT, EventKind.BOSS_HIT)
            or event.actor != scene.slot
            or event.target == scene.slot
        ):
            return
        if not did_damage(event):
            return
        number = _Number(event.target, event.damage, vec(event.position), bool(event.flags & EventFlag.HEADSHOT), now)
        for earlier in list(self._numbers):
            if earlier.target == event.target and now - earlier.born < _NUMBER_SECONDS / 2:
                number.amount += earlier.amount
                self._numbers.remove(earlier)
        self._numbers.append(number)

    def draw(self, canvas: Canvas, now: float) -> None:
        while self._numbers and now - self._numbers[0].born > _NUMBER_SECONDS:
            self._numbers.popleft()
        for number in self._numbers:
            age = (now - number.born) / _NUMBER_SECONDS
            if age < 1.0 and (place := canvas.project(number.position)):
                colour = faded(GOLD if number.headshot else CREAM, 3.0 * (1.0 - age))
                canvas.text(place[0] + 34, place[1] - 24 - 30 * age, amount_text(number.amount), NORMAL, colour)
