"""Writing that hangs in the world: names over heads, and the damage that the player deals."""

from collections import deque
from dataclasses import dataclass

from game.client.frame import Scene
from game.core.vec import Vec3, length, unit, vec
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
    shown, figures = scene.characters, scene.characters["figure"]
    columns = (
        shown["slot"],
        shown["bodies"]["position"][:, Part.HEAD],
        *(figures[f] for f in ("mode", "team", "vitality")),
    )
    for slot, head, mode, team, vitality in zip(*(column.tolist() for column in columns), strict=True):
        if slot == scene.slot or slot not in scene.hud.names_in_sight or mode == Mode.DEAD:
            continue
        point = vec(head) + unit(vec(head)) * _ABOVE_HEAD
        opacity = (_FADE_TO - length(point - scene.viewpoint.position)) / (_FADE_TO - _FADE_FROM)
        if opacity > 0.0 and (place := canvas.project(point)):
            x, y = place
            bar(canvas, x - 22, y - 6, 44, 4, vitality / BLEND_STEPS, faded(team_tint(team), opacity))
            if slot in scene.players:
                team_sign(canvas, x - 31, y - 4, 4.5, team, opacity)
            if slot in scene.players or team == NPC_TEAM:
                name = canvas.shortened(name_of(scene, slot), SMALL, 160)
                canvas.text(x, y - 18, name, SMALL, faded(team_ink(team), opacity), CENTRE)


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
        for number in self._numbers:
            age = (now - number.born) / _NUMBER_SECONDS
            if age < 1.0 and (place := canvas.project(number.position)):
                colour = faded(GOLD if number.headshot else CREAM, 3.0 * (1.0 - age))
                canvas.text(place[0] + 34, place[1] - 24 - 30 * age, f"{number.amount:.0f}", NORMAL, colour)
