"""What grunts call to each other, as speech tags. One that is out of sight but near can be overheard."""

import math

from game.client.frame import Scene
from game.core.vec import unit, vec
from game.sim.net_state import MoveMode, Signal
from game.tuning.skeleton import Part
from game.view.hud.drawing.canvas import CENTRE, Canvas
from game.view.hud.drawing.style import CREAM, NIGHT
from game.view.hud.drawing.widgets import SMALL
from game.view.render.throttle import Throttle

WORDS = {
    Signal.SPOTTED: "There!",
    Signal.TAKING_COVER: "Take cover!",
    Signal.FLANKING: "Going round!",
    Signal.SUPPRESSING: "Covering fire!",
    Signal.SEARCHING: "Where now?",
    Signal.FALLING_BACK: "Fall back!",
}

_SECONDS = 1.8
_EARSHOT = 18.0  # metres from the player
_ABOVE_HEAD = 0.45
_ABOVE_NAME = 46.0


class Barks:
    def __init__(self) -> None:
        self._calling: set[tuple[int, int]] = set()  # slots and signals, when last listened to
        self._beat = Throttle(15)
        self._said: dict[int, tuple[str, float]] = {}  # by slot: what, and when

    def draw(self, canvas: Canvas, scene: Scene, now: float) -> None:
        if self._beat.is_due(now):
            self._listen(scene, now)
        shown, slots = scene.characters, scene.characters["slot"].tolist() if self._said else []
        for slot, (words, moment) in self._said.items():
            if slot not in slots:
                continue
            row = slots.index(slot)
            is_near = math.dist(shown["root"][row].tolist(), shown["root"][0].tolist()) < _EARSHOT
            if (is_near or slot in scene.hud.names_in_sight) and shown[row].net_state.mode != MoveMode.DEAD:
                head, opacity = vec(shown[row].bones[Part.HEAD].position), min(4.0 * (moment + _SECONDS - now), 1.0)
                if place := canvas.project(head + unit(head) * _ABOVE_HEAD):
                    canvas.stamp(_draw_tag, place[0], place[1] - _ABOVE_NAME, words, opacity=opacity)

    def _listen(self, scene: Scene, now: float) -> None:
        signals = zip(scene.characters["slot"].tolist(), scene.characters["net_state"]["signal"].tolist(), strict=True)
        calling = {(slot, signal) for slot, signal in signals if signal in WORDS}
        self._said = {slot: said for slot, said in self._said.items() if now - said[1] < _SECONDS}
        self._said |= {slot: (WORDS[signal], now) for slot, signal in calling - self._calling}
        self._calling = calling


def _draw_tag(canvas: Canvas, x: float, y: float, words: str) -> None:
    width, paper = canvas.width_of(words, SMALL) + 18, CREAM
    canvas.box(x - width / 2, y - 12, width, 24, paper, corner=9)
    canvas.arrow(x, y + 15, 10, math.pi, paper)
    canvas.text(x, y, words, SMALL, NIGHT, CENTRE)
