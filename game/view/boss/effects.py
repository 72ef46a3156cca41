"""The boss's warnings on the ground, the way to its pocket, and its dust, sparks and fireworks."""

import math

from game.client.frame import Scene
from game.core.scalars import ramp
from game.core.vec import Vec3, length, lerp, tangent, unit, vec
from game.planet.planet import Planet
from game.sim.boss.sample import EIGHT, SHELL, WEAK_POINTS, WEAK_RADIUS, Stance
from game.sim.boss.seen import SeenBoss
from game.sim.events import Event, EventKind
from game.tuning.npcs.boss import BossRules
from game.view.boss.body import BossBody
from game.view.boss.lanes import Crust, draw_lane
from game.view.characters.birds import paint_of
from game.view.effects.immediate_draw import GLOW, Brush, ImmediateDraw
from game.view.effects.particles import Particles, Spray
from game.view.effects.rings import GroundRings
from game.view.hud.drawing.style import CREAM, GOLD, OMEN, WHITE, brightened, colour_of, faded
from game.view.render.context import RenderContext
from game.view.render.throttle import Throttle

_RED, _CHALK, _GOLD = (1.4, 0.07, 0.1, 1.0), (0.55, 0.85, 1.3, 0.85), brightened(GOLD, 1.4)
_VIOLET = brightened(OMEN, 1.4)  # for the pocket, since a golden beam is the ship's
_DUST = colour_of(0xD8CCE0, 0.5)
_POCKET_RING = 5.0
_EFFECTS_WITHIN = 90.0

_BEAM = Brush(tail=0.0, softness=1.0, light=0.5, least_pixels=3.0)
_GUIDE = Brush(least_pixels=1.6)
_SPARK, _SMOKE = Brush(tail=0.2, light=0.4), Brush(softness=1.0)
_SPARKS = Spray(7, 0.35, 0.022, scatter=8.0, thrust=7.0, fall=4.0, streak=0.04, brush=_SPARK)
_GLINT = Spray(1, 0.08, 0.35, brush=GLOW)
_WAKE = Spray(4, 1.0, 0.7, scatter=4.0, thrust=3.0, growth=2.4, spread=1.6, brush=_SMOKE)
_GRIT = Spray(8, 0.7, 0.05, scatter=9.0, thrust=16.0, fall=5.0, streak=0.05, spread=1.0, brush=_SPARK)
_CLOUD = Spray(24, 1.4, 0.9, scatter=20.0, thrust=2.0, growth=2.2, spread=2.0, brush=_SMOKE)
_FEATHERS = Spray(32, 2.2, 0.16, scatter=16.0, fall=1.6, growth=0.6, streak=0.12, spread=0.5, brush=Brush(tail=0.35))
_SHARDS = Spray(48, 1.6, 0.2, scatter=34.0, thrust=10.0, fall=6.0, streak=0.03, spread=2.5)
_POP = Spray(1, 0.2, 2.0, brush=GLOW)
_FOUNTAIN = Spray(40, 3.2, 0.2, scatter=42.0, thrust=62.0, fall=4.5, streak=0.1, spread=2.0, brush=_SPARK)


class BossEffects:
    def __init__(self, context: RenderContext, particles: Particles) -> None:
        self._body, self._particles, self._throttle = BossBody(context), particles, Throttle(20)
        self._crust: tuple[Planet, Crust] | None = None
        self._last: SeenBoss | None = None
        self._rings = GroundRings()

    def note(self, event: Event, now: float) -> None:
        self._body.note(event, now)
        emit, position, direction = self._particles.emit, vec(event.position), vec(event.direction)
        if event.kind == EventKind.BOSS_HIT:
            colour = brightened(CREAM if event.part == SHELL else paint_of(event.part), 1.5)
            emit(_SPARKS, colour, position, now, -direction)
            emit(_GLINT, colour, position - direction * 0.3, now)
        elif event.kind == EventKind.BOSS_KILL and event.part != EIGHT:
            emit(_POP, brightened(CREAM, 1.5), position, now)
            emit(_FEATHERS, CREAM, position, now)
            emit(_FEATHERS, brightened(paint_of(event.part), 1.3), position, now)

    def draw(self, sketch: ImmediateDraw, scene: Scene, now: float) -> None:
        self._body.show(scene, now)
        boss, before, self._last = scene.boss, self._last, scene.boss
        if boss is None or scene.expedition is None:
            return
        planet = scene.planet
        if self._crust is None or self._crust[0] is not planet:
            self._crust = planet, (planet.collision, planet.pieces["kind"].copy(), float(planet.radius))
        _draw_marks(sketch, self._rings, scene, boss, scene.expedition.rules.boss, self._crust[1], now)
        if before and length(boss.centre - scene.viewpoint.position) < _EFFECTS_WITHIN:
            self._follow(before, boss, now)

    def _follow(self, before: SeenBoss, boss: SeenBoss, now: float) -> None:
        emit, wave, up, stance = self._particles.emit, self._particles.wave, unit(boss.centre), boss.stance
        has_changed = stance != before.stance
        if stance == Stance.HATCHING and before.progress < 0.45 <= boss.progress and not has_changed:
            emit(_SHARDS, colour_of(0x1C1826), boss.centre, now, up)
            emit(_SHARDS, brightened(OMEN, 1.5), boss.centre, now, up)
            wave(boss.centre, up, 26.0, brightened(OMEN, 1.5), now, 1.1)
        elif has_changed and stance in (Stance.CHARGING, Stance.LAPPING, Stance.LEAPING, Stance.STUNNED):
            emit(_CLOUD, _DUST, boss.foot, now, up)
            wave(boss.foot + up * 0.3, up, 3.0 * boss.radius, _GOLD if stance == Stance.STUNNED else WHITE, now, 0.5)
        elif stance == Stance.POTTED and before.stance == Stance.FALLING:
            mouth = up * (length(before.mark) - 3.0)
            for number in range(WEAK_POINTS + 1):
                emit(_FOUNTAIN, brightened(paint_of(number), 1.6), mouth, now, up)
            emit(_POP._replace(radius=9.0, seconds=0.5), _GOLD, mouth + up * 4.0, now)
            wave(mouth + up * 4.0, up, 40.0, _GOLD, now, 1.4)
        is_revving = stance == Stance.WINDING and boss.progress > 0.6
        if (is_revving or stance in (Stance.CHARGING, Stance.LAPPING)) and self._throttle.is_due(now):
            emit(_WAKE, _DUST, boss.foot + up * 0.5, now, up)
            emit(_GRIT, _GOLD, boss.foot, now, unit(up * 0.7 - boss.heading))


def _draw_marks(
    sketch: ImmediateDraw, rings: GroundRings, scene: Scene, boss: SeenBoss, rules: BossRules, crust: Crust, now: float
) -> None:
    eye, stance, up = scene.viewpoint.position, boss.stance, unit(boss.centre)
    if lane := boss.lane:
        left = (1.0 - boss.progress) * rules.phases[boss.phase].aim_seconds
        colour = _CHALK if stance == Stance.AIMING and left > rules.charge.locked_seconds else _RED
        way = boss.centre, boss.heading, lane, boss.radius
        draw_lane(sketch.strokes, sketch.discs, crust, *way, eye, colour, math.fmod(now * 2.5, 1.0))
    elif stance == Stance.LEAPING:
        rings.draw(sketch, scene, "reach", boss.mark, rules.leap.radius, _RED, 1.0)
        rings.draw(sketch, scene, "closing", boss.mark, rules.leap.radius * (1.0 - boss.progress), _GOLD, 0.0)
        sketch.disc(boss.mark + unit(boss.mark) * 0.4, unit(boss.mark), rules.leap.radius, faded(_RED, 0.4))
    elif stance == Stance.LOOSE:
        _draw_pocket(sketch, boss, eye, now)
    elif stance == Stance.ASLEEP:
        top = boss.centre + up * (1.5 * boss.radius)
        sketch.line(top, top + up * 70.0, 0.7, faded(brightened(OMEN, 1.2), 0.55), _BEAM)
    if stance == Stance.STUNNED:
        for point in boss.weak_points.values():
            towards, size = unit(eye - point), boss.radius * WEAK_RADIUS
            sketch.disc(point + towards * size, towards, size * (1.5 + 0.12 * math.sin(now * 10.0)), _GOLD, 0.8)


def _draw_pocket(sketch: ImmediateDraw, boss: SeenBoss, eye: Vec3, now: float) -> None:
    """A beam over the pocket, a dotted line to it, and on the shell the spot that sends it along that line."""
    up, above = unit(boss.centre), unit(boss.mark)
    sketch.disc(boss.mark + above * 0.6, above, _POCKET_RING, _VIOLET, 0.85)
    sketch.line(boss.mark - above * 8.0, boss.mark + above * 60.0, 2.2, _VIOLET, _BEAM)
    dots = min(max(round(length(boss.mark - boss.foot) / 1.6), 1), 40)
    for index in range(dots):
        t = (index + math.fmod(now * 2.0, 1.0)) / dots
        height = length(boss.foot) * (1.0 - t) + length(boss.mark) * t + 0.9
        sketch.dot(unit(lerp(boss.foot, boss.mark, t)) * height, 0.16, _VIOLET, _GUIDE)
    outwards = tangent(boss.centre - boss.mark, up)
    spot, pulse = boss.centre + outwards * (boss.radius + 0.05), math.fmod(now * 1.5, 1.0)
    sketch.disc(spot, outwards, 0.5, brightened(_CHALK, 1.2), 0.6)
    sketch.disc(spot, outwards, 1.6 - pulse, faded(_CHALK, pulse * ramp(length(eye - spot), 2.0, 5.0)), 0.85)
