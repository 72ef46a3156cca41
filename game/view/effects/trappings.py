"""What goes with a character: its cable, the arc of its blade, and its shadow where there is no shadow map."""

import math
from itertools import pairwise

import numpy as np

from game.client.frame import Scene
from game.core.arrays import lengths
from game.core.quat import quat, rotate
from game.core.vec import Y_AXIS, Z_AXIS, Vec3, length, turned, unit, vec
from game.planet.traces import ray
from game.sim.figure import PHASE_STEPS, Action, Mode, grip_of
from game.sim.pose.arms import BLADE_LENGTH
from game.sim.shown import Shown
from game.tuning.skeleton import Part
from game.tuning.weapons import Blade
from game.view.effects.sketch import GLOW, Sketch
from game.view.hud.style import CREAM, NIGHT, brightened, faded, team_ink

_SHADOW_RANGE = 35.0  # from the camera
_SHADOW_DROP = 12.0  # the longest
_SHADOW_LIFT = 0.04
_RIM_STEPS = 12
_ARC_LINGERS = 0.45  # of the recovery


def draw_trappings(sketch: Sketch, scene: Scene) -> None:
    figures = scene.characters["figure"]
    for shown in scene.characters[figures["cabled"] == 1]:
        hand, anchor, colour = (
            shown.bodies[Part.LEFT_HAND].position[:3],
            grip_of(shown.figure),
            team_ink(shown.figure.team),
        )
        sketch.line(hand.tolist(), anchor, 0.07, faded(brightened(colour, 1.3), 0.7), GLOW)
        sketch.line(hand.tolist(), anchor, 0.014, CREAM)
        sketch.dot(anchor + unit(scene.viewpoint.position - anchor) * 0.3, 0.4, brightened(colour, 1.8), GLOW)
    for shown in scene.characters[(figures["action"] >= Action.CUT) & (figures["mode"] != Mode.DEAD)]:
        _draw_arc(sketch, shown, scene.tuning.weapons.weapons[shown.figure.weapon].blade)


def draw_shadow_blobs(sketch: Sketch, scene: Scene) -> None:
    roots = scene.characters["root"]
    for place in roots[lengths(roots - np.array(scene.viewpoint.position)) < _SHADOW_RANGE].tolist():
        root = Vec3(*place)
        ground = ray(scene.planet.solid, root + unit(root) * 0.5, root - unit(root) * _SHADOW_DROP)
        if ground.hit:
            colour = faded(NIGHT, 0.55 * (1.0 - length(ground.point - root) / _SHADOW_DROP))
            sketch.disc(ground.point + ground.normal * _SHADOW_LIFT, ground.normal, 0.62, colour)


def _draw_arc(sketch: Sketch, shown: Shown, blade: Blade) -> None:
    progress, weapon = shown.figure.action_progress / PHASE_STEPS, shown.bodies[Part.WEAPON]
    swept, strength = (progress, 1.0) if shown.figure.action == Action.CUT else (1.0, 1.0 - progress / _ARC_LINGERS)
    heading, normal = rotate(quat(weapon.rotation), Y_AXIS), rotate(quat(weapon.rotation), Z_AXIS)
    centre = vec(weapon.position) + heading * (BLADE_LENGTH - blade.reach)
    colour = faded(brightened(team_ink(shown.figure.team), 1.6), strength)
    sweep = math.radians(blade.arc_degrees) * swept
    sketch.crescent(centre, normal, heading, blade.reach, sweep, colour)

    # The camera sees the crescent almost edge-on, so its rim needs a thickness.
    rim = [centre + turned(heading, normal, -sweep * step / _RIM_STEPS) * blade.reach for step in range(_RIM_STEPS + 1)]
    for step, (start, end) in enumerate(pairwise(rim)):
        left = 1.0 - step / _RIM_STEPS
        sketch.line(start, end, 1.5 * blade.radius * left, faded(colour, left), GLOW)
