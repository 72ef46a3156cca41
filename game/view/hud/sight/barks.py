"""Grunts' barks, as speech bubbles. A nearby grunt's bark shows even when the grunt is out of sight."""

import math

from game.client.frame import Scene
from game.core.vec import unit, vec
from game.sim.net_state import MoveMode, Signal
from game.tuning.skeleton import Part
from game.view.elites.wearers import card_top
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
_WIDEST, _HEIGHT = 120.0, 24.0  # of a bubble


class Barks:
    def __init__(self) -> None:
        self._barking: set[tuple[int, int]] = set()  # the (slot, signal) pairs at the last poll
        self._throttle = Throttle(15)
        self._said: dict[int, tuple[str, float]] = {}  # by slot: what, and when

    def draw(self, canvas: Canvas, scene: Scene, now: float) -> None:
        if self._throttle.is_due(now):
            self._listen(scene, now)
        posed, slots = scene.characters, scene.characters["slot"].tolist() if self._said else []
        taken: list[tuple[float, float]] = []
        for slot, (words, said_at) in self._said.items():
            if slot not in slots:
                continue
            row = slots.index(slot)
            is_near = math.dist(posed["root"][row].tolist(), posed["root"][0].tolist()) < _EARSHOT
            if (is_near or slot in scene.hud.names_in_sight) and posed[row].net_state.mode != MoveMode.DEAD:
                head, opacity = vec(posed[row].bones[Part.HEAD].position), min(4.0 * (said_at + _SECONDS - now), 1.0)
                point, net_state = head + unit(head) * _ABOVE_HEAD, posed[row].net_state
                if net_state.suit:
                    scale = scene.tuning.bodies[net_state.archetype].scale
                    point = card_top(vec(posed[row].root), scale, scene.viewpoint.position)
                if (place := canvas.project(point)) and not any(_overlap(place, other) for other in taken):
                    taken.append(place)
                    canvas.stamp(_draw_tag, place[0], place[1] - _ABOVE_NAME, words, opacity=opacity)

    def _listen(self, scene: Scene, now: float) -> None:
        signals = zip(scene.characters["slot"].tolist(), scene.characters["net_state"]["signal"].tolist(), strict=True)
        barking = {(slot, signal) for slot, signal in signals if signal in WORDS}
        self._said = {slot: said for slot, said in self._said.items() if now - said[1] < _SECONDS}
        self._said |= {slot: (WORDS[signal], now) for slot, signal in barking - self._barking}
        self._barking = barking


def _overlap(one: tuple[float, float], other: tuple[float, float]) -> bool:
    return abs(one[0] - other[0]) < _WIDEST and abs(one[1] - other[1]) < _HEIGHT


def _draw_tag(canvas: Canvas, x: float, y: float, words: str) -> None:
    width, paper = canvas.width_of(words, SMALL) + 18, CREAM
    canvas.box(x - width / 2, y - _HEIGHT / 2, width, _HEIGHT, paper, corner=9)
    canvas.arrow(x, y + 15, 10, math.pi, paper)
    canvas.text(x, y, words, SMALL, NIGHT, CENTRE)
