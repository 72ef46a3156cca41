"""Draws what only an expedition's ending has: the cake and its fireworks, flares, the boss that won, and the story."""

import math

import numpy as np

from game.client.frame import Scene, ShipPose
from game.client.travel.ending import CAKE, SHELL_SECONDS, Moment, Staging, has_won
from game.core.arrays import units
from game.core.hashing import hash01
from game.core.kernels import Array
from game.core.quat import oriented
from game.core.scalars import ramp, smoothstep
from game.core.shapes import icosphere
from game.core.vec import Vec3, unit
from game.protocol.expedition import Ending
from game.sim.expedition.fate import Fate
from game.sim.rules.teams import Sides, suit_of
from game.view.boss.body import BossFace
from game.view.effects.immediate_draw import GLOW, Brush, ImmediateDraw
from game.view.hud.drawing.canvas import CENTRE, Canvas
from game.view.hud.drawing.style import CREAM, CYAN, DANGER, GOLD, GOOD, MUTED, NIGHT, OMEN, brightened, faded
from game.view.hud.drawing.widgets import HUGE, NORMAL, SMALL
from game.view.render.geoms import Node, shape_node, stand
from game.view.travel import models

_LOSSES = {
    Fate.NO_FUEL: ("Out of fuel", "The ship has too little fuel to reach another planet."),
    Fate.NOBODY_ABOARD: ("Marooned", "The ship sails on with nobody at the wheel."),
    Fate.BOSS_ALIVE: ("Behind the eight ball", "The Eight Ball still rolls, and bars the way home."),
}
_COLOURS = np.array([brightened(colour, 1.5) for colour in (GOLD, DANGER, CYAN, GOOD, OMEN)])
_SPARKS = units(icosphere(1).centres)
_SHELL_LIFE, _RISE_SECONDS = 2.2, 0.9
_CONFETTI = np.random.default_rng(1).random((110, 4))
_FLARE_SECONDS = 4.0
_BOSS_PLACE, _BOSS_RISE, _BOSS_RADIUS = Vec3(17.0, 62.0, 7.0), 40.0, 15.0
_STREAK = Brush(tail=0.0, softness=0.6, light=0.6, least_pixels=1.2)
_STORY_WIDTH, _LINE_HEIGHT = 860.0, 24.0
_FIRST_LINE, _LINES_SHOWN_BY = 0.14, 0.62  # fractions of the scene


class EndingProps:
    def __init__(self, parent: Node) -> None:
        self._cake, self._boss = shape_node("cake", models.cake()), BossFace(parent)
        self._cake.reparent_to(parent)
        self.hide()

    def hide(self) -> None:
        self._cake.hide()
        self._boss.hide()

    def show(self, sketch: ImmediateDraw, moment: Moment, stage: ShipPose) -> None:
        """`stage` is the ship's pose outside the scene."""
        if moment.staging is Staging.FEAST:
            self._cake.show()
            stand(self._cake, stage.place(CAKE), stage.forward, stage.up)
            _draw_fireworks(sketch, stage, moment.seconds)
            _draw_confetti(sketch, stage, moment.seconds)
        elif moment.staging is Staging.STRANDED:
            _draw_flare(sketch, stage, moment.seconds)
        if moment.ending.fate is Fate.BOSS_ALIVE:
            risen = smoothstep(moment.progress, 0.0, 0.7)
            place = _BOSS_PLACE - Vec3(0.0, 0.0, _BOSS_RISE * (1.0 - risen))
            gaze = unit(Vec3(0.0, -1.0, 2.5 * (1.0 - risen) - 0.1))  # it rolls its eyes down to the crew
            top = Vec3(0.0, gaze.z, -gaze.y)
            self._boss.show(stage.place(place), _BOSS_RADIUS, oriented(stage.direction(top), stage.direction(gaze)))


def _placed(stage: ShipPose, points: Array) -> Array:
    axes = np.array([stage.direction(Vec3(*axis)) for axis in np.eye(3).tolist()])
    placed: Array = points @ axes + stage.position
    return placed


def _draw_fireworks(sketch: ImmediateDraw, stage: ShipPose, seconds: float) -> None:
    """Shell n bursts at n times SHELL_SECONDS, which is when it is heard."""
    first, last = math.ceil((seconds - _SHELL_LIFE) / SHELL_SECONDS), int((seconds + _RISE_SECONDS) / SHELL_SECONDS)
    for shell in range(first, last + 1):
        age, bearing = seconds - shell * SHELL_SECONDS, -1.35 + 1.75 * (shell * 0.618 % 1.0)
        reach, colour = 30.0 + 16.0 * hash01(shell + 9, 0), _COLOURS[shell % len(_COLOURS)]
        centre = Vec3(reach * math.sin(bearing), reach * math.cos(bearing), 6.0 + 10.0 * hash01(shell + 9, 1))
        if age < 0.0:
            rocket = centre - Vec3(0.0, 0.0, 26.0 * (age / _RISE_SECONDS) ** 2)
            sketch.line(stage.place(rocket), stage.place(rocket - Vec3(0.0, 0.0, 2.5)), 0.14, GOLD, _STREAK)
            continue
        heads, tails = (
            _placed(stage, _SPARKS * (8.0 * (1.0 - math.exp(-2.6 * time))) + centre - Vec3(0.0, 0.0, 0.8 * time**2))
            for time in (age, max(age - 0.45, 0.0))
        )
        fade = 1.0 - ramp(age, 0.4 * _SHELL_LIFE, _SHELL_LIFE)
        sketch.lines(heads, tails, 0.13, colour * (1.0, 1.0, 1.0, fade), _STREAK)
        sketch.dot(stage.place(centre), 7.0, faded(tuple(colour), 0.7 * (1.0 - ramp(age, 0.0, 0.35))), GLOW)


def _draw_confetti(sketch: ImmediateDraw, stage: ShipPose, seconds: float) -> None:
    across, along, phase, spin = _CONFETTI.T
    angle = seconds * (3.0 + 4.0 * spin) + 40.0 * phase
    height = 6.5 * ((phase - seconds * (0.12 + 0.08 * spin)) % 1.0)
    places = np.column_stack([(across - 0.5) * 9.0 + 0.2 * np.sin(0.4 * angle), (along - 0.5) * 6.0, height]) + CAKE
    half = 0.05 * np.column_stack([np.cos(angle), np.sin(0.7 * angle), np.sin(angle)])
    colours = _COLOURS[np.arange(len(places)) % len(_COLOURS)] * (0.65, 0.65, 0.65, 1.0)
    sketch.lines(_placed(stage, places - half), _placed(stage, places + half), 0.022, colours)


def _draw_flare(sketch: ImmediateDraw, stage: ShipPose, seconds: float) -> None:
    """A call for help that nobody answers."""
    number, age = divmod(seconds / _FLARE_SECONDS, 1.0)
    aside = 10.0 * (hash01(int(number), 2) - 0.5)
    head, tail = (
        stage.place(Vec3(aside * t, 9.0 + 12.0 * t, 4.0 + 44.0 * t * (1.0 - 0.75 * t)))
        for t in (age, max(age - 0.12, 0))
    )
    colour = faded(brightened(DANGER, 1.6), 3.0 * (1.0 - age))
    sketch.line(head, tail, 0.16, colour, _STREAK)
    sketch.dot(head, 1.5 + 0.2 * math.sin(40.0 * seconds), colour, GLOW)


def title_of(scene: Scene, ending: Ending) -> tuple[str, str]:
    """A headline, and a sentence under it."""
    assert scene.expedition
    if ending.fate.is_loss:
        return _LOSSES.get(ending.fate, _LOSSES[Fate.NO_FUEL])
    if scene.expedition.mode is Sides.CO_OPERATIVE:
        return "Home in time for tea", "The crew has won the expedition."
    winner = next((scene.players[slot] for slot in ending.winners if slot in scene.players), None)
    if winner is None:
        return "The expedition is over", "Nobody here takes the cake."
    is_own = scene.slot in ending.winners and not (scene.spectator and not scene.spectator.seated)
    if scene.expedition.mode is Sides.TEAMS:
        name = "Your team" if is_own else f"Team {suit_of(winner.team)}"
        return f"{name} takes the cake", f"{name} has won the expedition."
    if is_own:
        return "You take the cake", "You have won the expedition."
    return f"{winner.name} takes the cake", f"{winner.name} has won the expedition."


def draw_story(canvas: Canvas, scene: Scene, moment: Moment) -> None:
    """The verdict at the top of the window, and the story at its foot, a line at a time."""
    ending, x, width = moment.ending, canvas.width / 2, min(_STORY_WIDTH, canvas.width - 420)
    title, sentence = title_of(scene, ending)
    if ending.fate.is_loss:
        sentence += " The expedition is lost, but what you saved is safe."
    colour = GOLD if has_won(scene, ending) else DANGER if ending.fate.is_loss else CREAM
    canvas.box(0, 0, canvas.width, 104, faded(NIGHT, 0.72))
    shown = ramp(moment.seconds, 0.6, 1.4)
    canvas.text(x, 42, title, canvas.fitted(title, HUGE, canvas.width - 60), faded(colour, shown), CENTRE)
    canvas.text(x, 83, canvas.shortened(sentence, NORMAL, canvas.width - 40), NORMAL, faded(CREAM, shown), CENTRE)
    paragraphs = [canvas.wrapped(line, NORMAL, width)[:2] for line in ending.story]
    y = canvas.height - 48 - _LINE_HEIGHT * sum(map(len, paragraphs))
    canvas.box(0, y, canvas.width, canvas.height - y, faded(NIGHT, 0.72))
    canvas.text(x, y + 19, "THE SHIP'S LOG", SMALL, faded(MUTED, shown), CENTRE)
    y += 20
    for number, lines in enumerate(paragraphs):
        start = _FIRST_LINE + (_LINES_SHOWN_BY - _FIRST_LINE) * number / len(paragraphs)
        for line in lines:
            y += _LINE_HEIGHT
            canvas.text(x, y, line, NORMAL, faded(CREAM, ramp(moment.progress, start, start + 0.04)), CENTRE)
