"""The AI debug overlay: what one bot can see and hear, what it remembers, and where it is going."""

import math

import numpy as np

from game.client.frame import Scene
from game.core.arrays import units
from game.core.kernels import Array
from game.core.vec import X_AXIS, Vec3, cross, length, tangent, unit
from game.sim.ai_debug import AiDebugState, LinkKind, RememberedContact
from game.view.effects.batch import Colour
from game.view.effects.immediate_draw import PEN, ImmediateDraw
from game.view.hud.drawing import style
from game.view.hud.drawing.canvas import Canvas
from game.view.hud.drawing.style import CREAM, CYAN, DANGER, GOLD, GOOD, MUTED, ORANGE, SHIELD, WHITE, YELLOW, faded
from game.view.hud.drawing.widgets import NORMAL, SMALL, name_of, panel, pill

WIDTH, HEIGHT = 330.0, 190.0
LINK_COLOURS = {
    LinkKind.WALK: WHITE,
    LinkKind.VAULT: YELLOW,
    LinkKind.MANTLE: ORANGE,
    LinkKind.JUMP: CYAN,
    LinkKind.DROP: style.colour_of(0xC080FF),
    LinkKind.POCKET: style.colour_of(0xFFC860),
    LinkKind.LEAP: style.colour_of(0x60FF90),
    LinkKind.LAUNCH: style.colour_of(0xFF8080),
    LinkKind.SLIDE: style.colour_of(0x80B0FF),
    LinkKind.BOOST: style.colour_of(0xFF60C8),
}

_BOLD = PEN._replace(least_pixels=1.3)
_SEGMENTS = 48
_NEAR_RIM = 3.0  # metres from the eye: the cone's far rim is mostly off screen
_LIFT = 0.15  # of what lies on the ground
_CHARACTER_HEIGHT = 1.8


def draw_ai_state(sketch: ImmediateDraw, canvas: Canvas, x: float, y: float, scene: Scene, bot: AiDebugState) -> None:
    """Draw it in the world, and as a panel at (x, y)."""
    eye = Vec3(*bot.eye)
    feet = eye - unit(eye) * (_CHARACTER_HEIGHT - 0.2)
    _draw_sight(sketch, bot)
    _draw_hearing(sketch, feet, bot.hearing_range)
    _draw_path(sketch, canvas, feet, bot)
    for memory in bot.memories:
        _draw_memory(sketch, canvas, eye, memory, name_of(scene, memory.slot))
    if bot.cover is not None:
        cover = _lifted(Vec3(*bot.cover))
        sketch.disc(cover, unit(cover), 0.8, GOOD, 0.6)
        sketch.line(cover, cover + unit(cover), 0.03, GOOD, _BOLD)
        _label(canvas, cover + unit(cover), "cover", GOOD)
    _draw_panel(canvas, x, y, name_of(scene, bot.slot), bot)


def _draw_sight(sketch: ImmediateDraw, bot: AiDebugState) -> None:
    eye, gaze = Vec3(*bot.eye), unit(Vec3(*bot.gaze))
    edges = _cone(gaze, math.radians(bot.sight_degrees / 2))
    for reach in (min(_NEAR_RIM, bot.sight_range), bot.sight_range):
        _draw_loop(sketch, edges * reach + eye, GOLD)
    spokes = edges[:: _SEGMENTS // 8]
    sketch.lines(np.broadcast_to(eye, spokes.shape), spokes * bot.sight_range + eye, 0.008, faded(GOLD, 0.55))
    sketch.line(eye, eye + gaze * min(_NEAR_RIM, bot.sight_range), 0.02, GOLD, _BOLD)


def _draw_hearing(sketch: ImmediateDraw, feet: Vec3, reach: float) -> None:
    """Where the sphere of hearing meets ground as high as the bot's."""
    radius = max(length(feet), 1.0)
    _draw_loop(sketch, _cone(unit(feet), 2.0 * math.asin(min(reach / (2.0 * radius), 1.0))) * radius, SHIELD)


def _draw_path(sketch: ImmediateDraw, canvas: Canvas, feet: Vec3, bot: AiDebugState) -> None:
    start = _lifted(feet)
    for waypoint in bot.path:
        end, colour = _lifted(Vec3(*waypoint.position)), LINK_COLOURS[waypoint.link]
        sketch.line(start, end, 0.025, colour, _BOLD)
        sketch.dot(end, 0.09, colour, _BOLD)
        if waypoint.link != LinkKind.WALK:
            _label(canvas, (start + end) * 0.5, waypoint.link.name.lower(), colour)
        start = end


def _draw_memory(sketch: ImmediateDraw, canvas: Canvas, eye: Vec3, memory: RememberedContact, name: str) -> None:
    """The less sure the bot is, the wider and fainter the ring."""
    feet = _lifted(Vec3(*memory.position))
    up, colour = unit(feet), faded(DANGER if memory.in_sight else ORANGE, 0.35 + 0.65 * memory.confidence)
    head = feet + up * _CHARACTER_HEIGHT
    sketch.disc(feet, up, 0.6 + 2.0 * (1.0 - memory.confidence), colour, 0.75)
    sketch.line(feet, head, 0.01, colour, _BOLD)
    if memory.in_sight:
        sketch.line(eye, head - up * 0.5, 0.008, colour)
    _label(canvas, head, f"{canvas.shortened(name, SMALL, 110)} {memory.confidence:.0%}", CREAM)


def _draw_panel(canvas: Canvas, x: float, y: float, name: str, bot: AiDebugState) -> None:
    panel(canvas, x, y, WIDTH, HEIGHT, f"Mind of {canvas.shortened(name, SMALL, 150)}, slot {bot.slot}")
    for row, line in enumerate(canvas.wrapped(bot.state, NORMAL, WIDTH - 32)[:3]):
        canvas.text(x + 16, y + 46 + 21 * row, line, NORMAL)
    seen = sum(memory.in_sight for memory in bot.memories)
    facts = (
        (GOLD, f"Sees {bot.sight_range:.0f} m, over {bot.sight_degrees:.0f}°"),
        (SHIELD, f"Hears a shot at {bot.hearing_range:.0f} m"),
        (DANGER, f"{seen} in sight, {len(bot.memories) - seen} remembered"),
        (WHITE, f"{len(bot.path)} waypoints to go"),
    )
    for row, (colour, fact) in enumerate(facts):
        canvas.dot(x + 21, y + 112 + 20 * row, 5, colour)
        canvas.text(x + 34, y + 112 + 20 * row, fact, SMALL, MUTED)


def _cone(axis: Vec3, half_angle: float) -> Array:
    """Unit vectors around `axis`."""
    across = tangent(X_AXIS, axis)
    turns = np.linspace(0.0, math.tau, _SEGMENTS, endpoint=False)[:, np.newaxis]
    around = np.cos(turns) * across + np.sin(turns) * cross(axis, across)
    return units(around * math.sin(half_angle) + axis * math.cos(half_angle))


def _draw_loop(sketch: ImmediateDraw, points: Array, colour: Colour) -> None:
    sketch.lines(points, np.roll(points, 1, axis=0), 0.015, colour)


def _lifted(point: Vec3) -> Vec3:
    return point + unit(point) * _LIFT


def _label(canvas: Canvas, point: Vec3, text: str, colour: Colour) -> None:
    if place := canvas.project(point):
        pill(canvas, place[0], place[1] - 16, text, SMALL, colour)
