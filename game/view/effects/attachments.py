"""Draws a character's cable, the arc of its blade, and its blob shadow when there is no shadow map."""

import math

from game.client.remote.culling import SHADOW_DROP
from game.core.kernels import Array, Table, inline, kernel
from game.core.quat import quat, rotate
from game.core.vec import Y_AXIS, Z_AXIS, Vec3, length, turned, unit, vec
from game.planet.bvh import CollisionWorld
from game.planet.traces import ray
from game.sim.net_state import PHASE_STEPS, Action, MoveMode, grip_of
from game.sim.pose.arms import BLADE_LENGTH
from game.sim.posed_character import PosedCharacter
from game.tuning.skeleton import Part
from game.tuning.weapons import Blade, WeaponTable
from game.view.characters.weapon_visuals import held_by
from game.view.effects.instance_buffer import GLOW, PEN, Colour, InstanceBuffer, crescent, disc, line, spot
from game.view.hud.drawing.style import CREAM, NIGHT, brightened, faded, ink_in

_SHADOW_RANGE = 35.0  # from the camera
_SHADOW_LIFT = 0.04
_RIM_STEPS = 12
_ARC_LINGERS = 0.45  # of the recovery


@kernel
def draw_attachments(
    strokes: InstanceBuffer,
    discs: InstanceBuffer,
    characters: Table[PosedCharacter],
    weapon_table: WeaponTable,
    teams: Array,
    collision: CollisionWorld,
    eye: Vec3,
    blobs: bool,
) -> None:
    for index in range(len(characters)):
        posed = characters[index]
        if posed.culled:
            continue
        net_state, root, ink = posed.net_state, vec(posed.root), ink_in(teams, posed.net_state.team)
        if blobs and length(root - eye) < _SHADOW_RANGE:
            ground = ray(collision, root + unit(root) * 0.5, root - unit(root) * SHADOW_DROP)
            if ground.hit:
                colour = faded(NIGHT, 0.55 * (1.0 - length(ground.point - root) / SHADOW_DROP))
                disc(discs, ground.point + ground.normal * _SHADOW_LIFT, ground.normal, 0.62, colour, 0.0)
        if net_state.cabled:
            hand, anchor = vec(posed.bones[Part.LEFT_HAND.value].position), grip_of(net_state)
            line(strokes, hand, anchor, 0.07, faded(brightened(ink, 1.3), 0.7), GLOW, 1.0)
            line(strokes, hand, anchor, 0.014, CREAM, PEN, 1.0)
            spot(strokes, anchor + unit(eye - anchor) * 0.3, 0.4, brightened(ink, 1.8))
        if net_state.action >= Action.CUT and net_state.mode != MoveMode.DEAD:
            _draw_arc(strokes, discs, posed, held_by(net_state, weapon_table).blade, ink)


@inline
def _draw_arc(strokes: InstanceBuffer, discs: InstanceBuffer, posed: PosedCharacter, blade: Blade, ink: Colour) -> None:
    progress, weapon = posed.net_state.action_progress / PHASE_STEPS, posed.bones[Part.WEAPON.value]
    swept, strength = (progress, 1.0) if posed.net_state.action == Action.CUT else (1.0, 1.0 - progress / _ARC_LINGERS)
    heading, normal = rotate(quat(weapon.rotation), Y_AXIS), rotate(quat(weapon.rotation), Z_AXIS)
    centre = vec(weapon.position) + heading * (BLADE_LENGTH - blade.reach)
    colour, sweep = faded(brightened(ink, 1.6), strength), math.radians(blade.arc_degrees) * swept
    crescent(discs, centre, normal, heading, blade.reach, colour, 0.3, max(sweep, 0.01))

    # The camera sees the crescent almost edge-on, so its rim needs a thickness.
    start = centre + heading * blade.reach
    for step in range(_RIM_STEPS):
        left = 1.0 - step / _RIM_STEPS
        end = centre + turned(heading, normal, -sweep * (step + 1) / _RIM_STEPS) * blade.reach
        line(strokes, start, end, 1.5 * blade.radius * left, faded(colour, left), GLOW, 1.0)
        start = end
