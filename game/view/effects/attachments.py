"""What is drawn on and round a character: its cable, blade arc and blob shadow, crest, cargo, parasol and drop."""

import math

import numpy as np

from game.client.expedition.objective import least_marked
from game.client.frame import PosedPin, Scene
from game.client.remote.culling import SHADOW_DROP
from game.core.kernels import Array, Table, Vector, inline, kernel
from game.core.quat import oriented, quat, rotate
from game.core.vec import X_AXIS, Y_AXIS, Z_AXIS, Vec3, flat, length, store, turned, unit, vec
from game.planet.bvh import CollisionWorld
from game.planet.traces import ray
from game.sim.limits import MAX_CHARACTERS
from game.sim.net_state import PHASE_STEPS, Action, Archetype, MoveMode, grip_of, velocity_of
from game.sim.pose.arms import BLADE_LENGTH
from game.sim.posed_character import PosedCharacter
from game.tuning.skeleton import Part
from game.tuning.weapons import Blade, WeaponTable
from game.view.characters.weapon_visuals import held_by
from game.view.characters.worn import HEADROOM
from game.view.effects.batch import InstancedProps
from game.view.effects.immediate_draw import GLOW, PEN, Brush, ImmediateDraw
from game.view.effects.instance_buffer import STILL, Colour, InstanceBuffer, Motion, crescent, disc, line, prop, spot
from game.view.expedition import models
from game.view.hud.drawing.style import CREAM, NIGHT, ORANGE, brightened, faded, ink_in, team_tint
from game.view.render.geoms import Node
from game.view.render.palette import CARGO, RICH_CARGO, TEAM_COLOURS, emblem_of, tint_in

_SHADOW_RANGE = 35.0  # from the camera
_SHADOW_LIFT = 0.04
_SHADOW_STRIDE = 0.5  # metres that a character may move before the ground under it is traced again
_RIM_STEPS = 12
_ARC_LINGERS = 0.45  # of the recovery

_FADED_OUT = 0.6  # below this opacity, the player's own accessories would only block the view
_FULL_PACK = 300  # cargo, from which a pack grows no more
_TWIRL = Motion(spin=1.5)
_BEACON = Brush(tail=0.0, softness=1.0, light=0.4, least_pixels=3.0)
_WAKE = Brush(tail=0.0, softness=1.0, light=0.5, least_pixels=2.0)
_RUSH = np.random.default_rng(0).uniform(-1.0, 1.0, (28, 3))  # streaks of air round a player who drops


class Blob:
    """The ground under a character. A light frame takes it for a plane, and needs no ray."""

    is_traced: bool
    root: Vector  # from which it was traced
    hit: bool
    point: Vector
    normal: Vector


@kernel
def draw_attachments(
    strokes: InstanceBuffer,
    discs: InstanceBuffer,
    characters: Table[PosedCharacter],
    weapon_table: WeaponTable,
    teams: Array,
    collision: CollisionWorld,
    eye: Vec3,
    blobs: Table[Blob],
) -> None:
    """`blobs` is by slot. Blob shadows stand in for a shadow map, so with one it is empty."""
    for index in range(len(characters)):
        posed = characters[index]
        if posed.culled:
            continue
        net_state, root, ink = posed.net_state, vec(posed.root), ink_in(teams, posed.net_state.team)
        if len(blobs) and length(root - eye) < _SHADOW_RANGE:
            _draw_blob(discs, blobs[posed.slot % len(blobs)], root, collision)
        if net_state.cabled:
            hand, anchor = vec(posed.bones[Part.LEFT_HAND.value].position), grip_of(net_state)
            line(strokes, hand, anchor, 0.07, faded(brightened(ink, 1.3), 0.7), GLOW, 1.0)
            line(strokes, hand, anchor, 0.014, CREAM, PEN, 1.0)
            spot(strokes, anchor + unit(eye - anchor) * 0.3, 0.4, brightened(ink, 1.8))
        if net_state.action >= Action.CUT and net_state.mode != MoveMode.DEAD:
            _draw_arc(strokes, discs, posed, held_by(net_state, weapon_table).blade, ink)


@inline
def _draw_blob(discs: InstanceBuffer, blob: Blob, root: Vec3, collision: CollisionWorld) -> None:
    up = unit(root)
    if not blob.is_traced or length(root - vec(blob.root)) > _SHADOW_STRIDE:
        ground = ray(collision, root + up * 0.5, root - up * SHADOW_DROP)
        blob.is_traced, blob.hit = True, ground.hit
        store(blob.root, root)
        store(blob.point, ground.point)
        store(blob.normal, ground.normal)
    if blob.hit:
        normal, moved = vec(blob.normal), flat(root - vec(blob.root), up)
        point = vec(blob.point) + flat(moved, normal)
        colour = faded(NIGHT, 0.55 * (1.0 - length(point - root) / SHADOW_DROP))
        disc(discs, point + normal * _SHADOW_LIFT, normal, 0.62, colour, 0.0)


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


class Accessories:
    def __init__(self, parent: Node) -> None:
        self._crests = InstancedProps(parent, models.crests(), MAX_CHARACTERS)
        self._packs = InstancedProps(parent, models.cargo_pack(), MAX_CHARACTERS)
        self._parasols = InstancedProps(parent, models.parasol(), MAX_CHARACTERS)

    def draw(self, sketch: ImmediateDraw, scene: Scene, now: float) -> None:
        buffers = self._crests.buffer, self._packs.buffer, self._parasols.buffer, sketch.strokes, sketch.discs
        marked_from = least_marked(scene.expedition) if scene.expedition else math.inf
        own_too = scene.viewpoint.own_opacity > _FADED_OUT
        if draw_accessories(*buffers, scene.characters, TEAM_COLOURS, HEADROOM, marked_from, own_too, now):
            net_states = scene.characters["net_state"]
            alive = (net_states["archetype"] == Archetype.PLAYER.value) & (net_states["mode"] != MoveMode.DEAD.value)
            for row in np.flatnonzero(alive & (net_states["dropping"] == 1)).tolist():
                _draw_drop(sketch, scene.characters[row], row == 0, now)
        if len(scene.pins):
            draw_far_beacons(sketch.strokes, sketch.discs, scene.pins, now)
        for props in (self._crests, self._packs, self._parasols):
            props.flush()


@kernel
def draw_accessories(
    crests: InstanceBuffer,
    packs: InstanceBuffer,
    parasols: InstanceBuffer,
    strokes: InstanceBuffer,
    discs: InstanceBuffer,
    characters: Table[PosedCharacter],
    teams: Array,
    headroom: Array,
    marked_from: float,
    own_too: bool,
    now: float,
) -> bool:
    """Write every living player's accessories. Returns whether anyone is dropping from orbit."""
    dropping = False
    for index in range(len(characters)):
        posed, net_state = characters[index], characters[index].net_state
        if net_state.archetype != Archetype.PLAYER or net_state.mode == MoveMode.DEAD:
            continue
        dropping, is_marked = dropping or net_state.dropping != 0, net_state.cargo >= marked_from
        if is_marked and index > 0:
            _draw_beacon(strokes, discs, vec(posed.root), now)
        if posed.culled or not (index > 0 or own_too):
            continue
        head, chest, tint = posed.bones[Part.HEAD.value], posed.bones[Part.CHEST.value], tint_in(teams, net_state.team)
        crest = vec(head.position) + rotate(quat(head.rotation), Z_AXIS) * headroom[posed.slot % len(headroom)]
        prop(crests, crest, quat(head.rotation), 1.0, tint, STILL, 0.0, emblem_of(net_state.team))
        forward = rotate(quat(chest.rotation), Y_AXIS)
        if net_state.cargo > 0:
            size = 0.2 + 0.42 * math.sqrt(min(net_state.cargo / _FULL_PACK, 1.0))
            back, load = vec(chest.position) - forward * (0.22 + 0.26 * size), RICH_CARGO if is_marked else CARGO
            prop(packs, back - unit(back) * 0.1, quat(chest.rotation), size, load, STILL, 0.0, 0)
        if net_state.gliding:
            grip = vec(chest.position) - forward * 0.25
            prop(parasols, grip, oriented(unit(grip), X_AXIS), 1.0, tint, _TWIRL, 0.0, 0)
    return dropping


@kernel
def draw_far_beacons(strokes: InstanceBuffer, discs: InstanceBuffer, pins: Table[PosedPin], now: float) -> None:
    """A marked carrier's beacon rises over the horizon, from where the map has them."""
    for index in range(len(pins)):
        if pins[index].marked:
            _draw_beacon(strokes, discs, vec(pins[index].place), now)


@inline
def _draw_beacon(strokes: InstanceBuffer, discs: InstanceBuffer, root: Vec3, now: float) -> None:
    up, colour, pulse = unit(root), brightened(RICH_CARGO, 1.4), now * 0.8 % 1.0
    line(strokes, root + up * 3.0, root + up * 45.0, 0.22, colour, _BEACON, 3.0)
    spot(strokes, root + up * 3.0, 0.45, colour)
    disc(discs, root + up * 0.2, up, 0.5 + 1.6 * pulse, faded(colour, 1.0 - pulse), 0.7)


def _draw_drop(sketch: ImmediateDraw, posed: PosedCharacter, is_own: bool, now: float) -> None:
    root = Vec3(*posed.root.tolist())
    up = unit(root)
    behind = unit(up * 4.0 - velocity_of(posed.net_state))
    sketch.dot(root - up * 0.2, 0.9, faded(brightened(ORANGE, 1.5), 0.7), GLOW)
    if is_own:
        starts = np.outer((now * 2.2 + _RUSH[:, 0] * 7.0) % 1.0 - 0.5, behind) * 22.0 + _RUSH * 4.5 + root
        sketch.lines(starts, starts + np.array(behind) * 2.5, 0.02, faded(CREAM, 0.6), _WAKE)
    else:
        sketch.line(root, root + behind * 22.0, 0.8, brightened(team_tint(posed.net_state.team), 1.4), _WAKE, taper=0.3)
