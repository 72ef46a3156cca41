"""Writing that hangs in the world: names over heads, and the damage that the player deals."""

import math
from collections import deque
from dataclasses import dataclass

from game.client.frame import Scene
from game.core.vec import Vec3, vec
from game.sim.events import Event, EventKind, Mark
from game.sim.figure import BLEND_STEPS, NPC_TEAM, Mode
from game.tuning.skeleton import Part
from game.view.hud.canvas import CENTRE, Canvas
from game.view.hud.style import CREAM, GOLD, faded, team_ink, team_tint
from game.view.hud.symbols import team_sign
from game.view.hud.widgets import NORMAL, SMALL, bar, name_of

_ABOVE_HEAD = 0.58  # clear of a crest
_FADE_FROM, _FADE_TO = 35.0, 50.0
_NUMBER_SECONDS = 0.9


def draw_name_tags(canvas: Canvas, scene: Scene) -> None:
    if not scene.hud.names_in_sight:
        return
    shown, figures, eye = scene.characters, scene.characters["figure"], scene.viewpoint.position
    slots, heads = shown["slot"].tolist(), shown["bodies"]["position"][:, Part.HEAD.value]
    modes, teams, vitalities = figures["mode"].item, figures["team"].item, figures["vitality"].item
    for slot in scene.hud.names_in_sight:
        if slot == scene.slot or slot not in slots or modes(row := slots.index(slot)) == Mode.DEAD:
            continue
        x, y, z, _ = heads[row].tolist()
        lift = 1.0 + _ABOVE_HEAD / (math.hypot(x, y, z) or 1.0)
        point = Vec3(x * lift, y * lift, z * lift)
        opacity = min((_FADE_TO - math.dist(point, eye)) / (_FADE_TO - _FADE_FROM), 1.0)
        if opacity > 0.0 and (place := canvas.project(point)):
            team, is_player = teams(row), slot in scene.players
            name = name_of(scene, slot) if is_player or team == NPC_TEAM else ""
            canvas.stamp(_paint_tag, *place, name, team, is_player, opacity=opacity)
            canvas.stamp(_paint_vitality, *place, team, vitalities(row), opacity=opacity)


def _paint_tag(canvas: Canvas, x: float, y: float, name: str, team: int, is_player: bool) -> None:
    bar(canvas, x - 22, y - 6, 44, 4, 0.0, team_tint(team))
    if is_player:
        team_sign(canvas, x - 31, y - 4, 4.5, team)
    canvas.text(x, y - 18, canvas.shortened(name, SMALL, 160), SMALL, team_ink(team), CENTRE)


def _paint_vitality(canvas: Canvas, x: float, y: float, team: int, vitality: int) -> None:
    canvas.box(x - 22, y - 6, 44 * min(vitality / BLEND_STEPS, 1.0), 4, team_tint(team), corner=4)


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
        if event.kind != EventKind.HIT or event.marks & Mark.PREDICTED:
            return
        if event.actor != scene.slot or event.target == scene.slot or event.amount <= 0.0:
            return
        number = _Number(event.target, event.amount, vec(event.position), bool(event.marks & Mark.HEADSHOT), now)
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
                canvas.text(place[0] + 34, place[1] - 24 - 30 * age, f"{number.amount:.0f}", NORMAL, colour)
