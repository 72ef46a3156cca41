"""Draws the boss, and its weak points as the birds that circle it. The balls that are drawn are those that are hit."""

import math

import numpy as np

from game.client.frame import Scene
from game.core.quat import Quat
from game.core.scalars import approach, ramp
from game.core.vec import ZERO, Vec3, cross, unit
from game.sim.boss.sample import SHELL, WEAK_POINTS, WEAK_RADIUS, Stance
from game.sim.boss.seen import SeenBoss
from game.sim.events import Event, EventKind
from game.view.boss.model import boss_mesh
from game.view.characters.birds import bird_mesh, paint_of
from game.view.effects.batch import Batch
from game.view.render.context import RenderContext
from game.view.render.geoms import Node, shape_geom
from game.view.render.shaders import load_shader

_ROW_FLOATS = 20
_FLASH_SECONDS = 0.12
_MOOD_SECONDS = 0.25
_FLUTTER = 5.0, 0.0, 0.0, 0.0  # a bird's manner

# By stance: how awake, angry and dizzy it looks, and the size of its crown.
_CALM, _ANGRY, _BEATEN = (1.0, 0.0, 0.0, 1.0), (1.0, 1.0, 0.0, 1.0), (0.0, 0.0, 0.0, 0.0)
_MOODS = {
    Stance.ASLEEP: (0.0, 0.0, 0.0, 1.0),
    Stance.HATCHING: _CALM,
    Stance.STALKING: _CALM,
    Stance.STUNNED: (1.0, 0.0, 1.0, 1.0),
    Stance.LOOSE: _BEATEN,
    Stance.FALLING: (1.0, 0.0, 1.0, 0.0),
}


def drawn_balls(boss: SeenBoss) -> dict[int, tuple[float, float, float, float]]:
    """The centre and the radius of each part, as the shaders are given them."""
    birds = {number: (*point, boss.radius * WEAK_RADIUS) for number, point in boss.weak_points.items()}
    return {SHELL: (*boss.centre, boss.radius), **birds}


def _shell_batch(parent: Node) -> Batch:
    mesh = boss_mesh()
    geom = shape_geom(mesh, part=mesh.tags, side=np.sign(mesh.centres[:, 0]))
    return Batch(parent, geom, load_shader("boss.vert", "boss.frag"), 1, _ROW_FLOATS)


class BossFace:
    """Its grinning shell alone, for the ending. Its wings and its crown need a planet to stand upright on."""

    def __init__(self, parent: Node) -> None:
        self._shell = _shell_batch(parent)

    def hide(self) -> None:
        self._shell.flush()

    def show(self, centre: Vec3, radius: float, rotation: Quat) -> None:
        self._shell.add(*centre, radius, *rotation, *ZERO, 0.0, *_ANGRY[:3], 0.0, 0.0, 0.0, 0.0, 0.0)
        self._shell.flush()


class BossBody:
    def __init__(self, context: RenderContext) -> None:
        self._shell, bird = _shell_batch(context.scene), bird_mesh()
        geom = shape_geom(bird, part=bird.tags, side=np.sign(bird.centres[:, 0]))
        self._birds = Batch(context.scene, geom, load_shader("bird.vert", "bird.frag"), WEAK_POINTS)
        self._hit_at: dict[int, float] = {}  # by part
        self._mood: tuple[float, ...] = _MOODS[Stance.ASLEEP]
        self._now = -math.inf

    def note(self, event: Event, now: float) -> None:
        if event.kind == EventKind.BOSS_HIT:
            self._hit_at[event.part] = now

    def show(self, scene: Scene, now: float) -> None:
        if (boss := scene.boss) and boss.stance != Stance.POTTED:
            self._add(boss, now)
        self._shell.flush()
        self._birds.flush()

    def _add(self, boss: SeenBoss, now: float) -> None:
        is_stirring = boss.stance == Stance.HATCHING and boss.progress < 0.45
        wanted = _MOODS.get(Stance.ASLEEP if is_stirring else boss.stance, _ANGRY)
        step, self._now = max(now - self._now, 0.0) / _MOOD_SECONDS, now
        self._mood = tuple(approach(value, goal, step) for value, goal in zip(self._mood, wanted, strict=True))
        *mood, crown = self._mood
        wear = 1.0 - sum(boss.healths) / WEAK_POINTS
        if boss.stance == Stance.HATCHING:  # its shell cracks all over, and heals
            wear = ramp(boss.progress, 0.0, 0.4) * (1.0 - ramp(boss.progress, 0.5, 0.9))
        balls = drawn_balls(boss)
        bearing = *balls[SHELL], *boss.rotation, *boss.heading, boss.wings
        self._shell.add(*bearing, *mood, wear, self._flash(SHELL, now), crown, 0.0, 0.0)
        for number, point in boss.weak_points.items():
            facing = unit(cross(unit(point), point - boss.centre) + (point - boss.centre) * 0.5)
            coat = *paint_of(number)[:3], self._flash(number, now)
            self._birds.add(*balls[number], *facing, number, *_FLUTTER, *coat)

    def _flash(self, part: int, now: float) -> float:
        return 0.45 * (1.0 - ramp(now - self._hit_at.get(part, -math.inf), 0.0, _FLASH_SECONDS))
