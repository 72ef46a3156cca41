"""Visibility: what a player could see or hear, now or before the next snapshot reaches them.

Whatever a client is sent, a modified one can show through the ground. So the server withholds the rest. It must never
withhold too much, or enemies would pop into view, so each side is a region that holds every place that it could reach:

- An **eye** is where a player's camera could be. Prediction runs a round trip ahead of the snapshot that it has,
  and further if snapshots are lost.
- A `Presence` is where a thing could be drawn before the next snapshot arrives.

A thing is perceivable if it is within earshot of an eye, or if the ground does not hide all of it from all of the eye.
The direction of view does not count, since a player can turn at once.
"""

import math
from functools import cache
from typing import Annotated, NamedTuple

import assets
from game.core.kernels import ArrayLayout, Table, Vector, inline, kernel
from game.core.reading.structs import load
from game.core.vec import Vec3, dot, length, store, unit, vec
from game.planet.bvh import CollisionWorld
from game.planet.horizon import Horizon, Region, is_hidden, region_around
from game.sim.character.pockets import is_over_pocket
from game.sim.character.state import Character
from game.sim.combat.orbit import ANNOUNCE_TICKS, axis_of, landing_seconds, lane_seconds, overhead
from game.sim.events import Event, EventKind
from game.sim.limits import SNAPSHOT_TICKS, TICK
from game.sim.net_state import MoveMode, NetState, grip_of, is_npc, root_of, velocity_of
from game.tuning.camera import CameraSettings
from game.tuning.files import NonNegative, Section
from game.tuning.movement import Movement
from game.tuning.tuning import Tuning, packed

_HALF_WIDTH = 1.4  # of a character of a player's size, with its weapon
_FLIGHT_STEP = 0.25  # seconds between the points at which a slow bullet's arc is tested
_ORBIT_STEPS = 3


class Footprint(Section, frozen=True):
    earshot: NonNegative = 0.0
    height: NonNegative = 1.0


class _File(Section, frozen=True):
    player: Footprint
    npc: Footprint
    elite: Footprint
    dropping: Footprint
    crystal: Footprint
    cargo: Footprint
    events: dict[str, Footprint]


class Footprints(Section, frozen=True):
    """assets/perception.toml, with the events by their numbers."""

    player: Footprint
    npc: Footprint
    elite: Footprint
    dropping: Footprint
    crystal: Footprint
    cargo: Footprint
    events: Annotated[list[Footprint], ArrayLayout(Footprint, (max(EventKind) + 1,))]


@cache
def load_footprints() -> Footprints:
    file, events = load(assets.ROOT / "perception.toml", _File), [Footprint()] * (max(EventKind) + 1)
    for name, footprint in file.events.items():
        events[EventKind[name.upper()]] = footprint
    return packed(Footprints(file.player, file.npc, file.elite, file.dropping, file.crystal, file.cargo, events))


class Senses(NamedTuple):
    """What decides visibility, and stays the same for a round."""

    horizon: Horizon
    footprints: Footprints
    camera: CameraSettings
    collision: CollisionWorld


class Presence(NamedTuple):
    place: Vec3
    earshot: float  # from `place`, with all that it may move meanwhile
    region: Region


class Extent:
    """An eye or a presence, as a record."""

    place: Vector
    reach: float  # how far from `place` a camera, which is also the ear, may be; or how far a thing is heard
    spread: float  # of its region,
    top: float  # whose direction is that of `place`


class Eyes:
    """A viewer's own, and that of the player whom they follow while dead; and one beyond a pocket for each."""

    see_all: bool
    count: int
    rows: Annotated[Table[Extent], ArrayLayout(Extent, (4,))]


@inline
def _range_of_motion(velocity: Vec3, dash_speed: float, seconds: float, movement: Movement) -> tuple[float, float]:
    """How far a character could get over the ground, and how far up, whatever its player does."""
    speed, cable = length(velocity), movement.cable
    level = max(speed, dash_speed, cable.max_speed, movement.slide.boost_to, movement.run.sprint_speed)
    return level * seconds, max(speed, cable.reel_speed, cable.hoist_speed, movement.air.jump_speed) * seconds


@kernel
def add_eyes(eyes: Eyes, character: Character, delay: float, senses: Senses, tuning: Tuning) -> None:
    """`delay` is how many seconds the client may play on before it hears from the server again.

    A client that is falling into a pocket predicts the far side before the server has it there.
    """
    feet, dash_speed = vec(character.position), character.perks.dash_speed
    camera, movement = senses.camera, tuning.movement
    _add_eye(eyes, feet, _range_of_motion(vec(character.velocity), dash_speed, delay, movement), camera, movement)
    if character.mode != MoveMode.GROUND and is_over_pocket(senses.collision, feet):
        thrown = unit(feet) * tuning.surfaces.pocket.launch_speed
        _add_eye(eyes, -feet, _range_of_motion(thrown, dash_speed, delay, movement), camera, movement)


@inline
def _add_eye(eyes: Eyes, feet: Vec3, motion: tuple[float, float], camera: CameraSettings, movement: Movement) -> None:
    """The camera's arm points away from whatever is on the screen, so it adds height but brings nothing nearer."""
    eye = eyes.rows[eyes.count]
    aside, above = motion
    arm = max(camera.back.length, camera.aim_distance)
    aside += movement.stance.lean_reach + camera.aside.length
    above += max(movement.hull.stand_height, camera.min_height) + arm
    _, eye.spread, eye.top = region_around(feet, aside, above)
    eye.reach, eyes.count = aside + arm, eyes.count + 1
    store(eye.place, feet)


@inline
def presence_at(place: Vec3, aside: float, footprint: Footprint) -> Presence:
    return Presence(place, footprint.earshot, region_around(place, aside, footprint.height))


@inline
def presence_in(extent: Extent) -> Presence:
    return Presence(vec(extent.place), extent.reach, Region(unit(vec(extent.place)), extent.spread, extent.top))


@kernel
def presence_of(net_state: NetState, footprints: Footprints, tuning: Tuning) -> Presence:
    root, bulk = root_of(net_state), tuning.bodies[net_state.archetype].bulk
    seconds = tuning.rewind.lead_seconds + SNAPSHOT_TICKS * TICK
    footprint = footprints.npc if is_npc(net_state.archetype) else footprints.player
    aside, above = _range_of_motion(velocity_of(net_state), 0.0, seconds, tuning.movement)
    width, height = _HALF_WIDTH * bulk, footprints.dropping.height if net_state.dropping else footprint.height * bulk
    if net_state.suit:
        height = max(height, footprints.elite.height * bulk)
    if net_state.cabled:  # the line shows too
        width = max(width, length(unit(grip_of(net_state)) * length(root) - root))
        height = max(height, length(grip_of(net_state)) - length(root))
    return Presence(root, footprint.earshot + aside, region_around(root, aside + width, above + height))


@inline
def can_hear(eyes: Eyes, place: Vec3, earshot: float) -> bool:
    for index in range(eyes.count if earshot > 0.0 else 0):
        offset = place - vec(eyes.rows[index].place)
        if dot(offset, offset) <= (earshot + eyes.rows[index].reach) ** 2:
            return True
    return False


@kernel
def can_perceive(eyes: Eyes, presence: Presence, horizon: Horizon) -> bool:
    if eyes.see_all or can_hear(eyes, presence.place, presence.earshot):
        return True
    for index in range(eyes.count):
        if not is_hidden(horizon, presence_in(eyes.rows[index]).region, presence.region):
            return True
    return False


@inline
def _can_witness_orbit(eyes: Eyes, event: Event, footprint: Footprint, horizon: Horizon, tuning: Tuning) -> bool:
    """Whether the ball, or the warning in its lane, could be perceived before the next such event."""
    spec, muzzle = tuning.weapons.weapons[event.weapon].bullet, vec(event.position)
    seconds, axis = ANNOUNCE_TICKS * TICK + _FLIGHT_STEP, axis_of(muzzle, vec(event.direction))
    run = tuning.movement.cable.max_speed * seconds
    if event.seconds + seconds >= landing_seconds(spec) - spec.orbit.warning_seconds:
        reach = spec.orbit.lane + run
        lane = Presence(muzzle, footprint.earshot + reach, region_around(muzzle, reach, footprint.height))
        if can_perceive(eyes, lane, horizon):
            return True
    start = overhead(muzzle, axis, spec, event.seconds)
    for step in range(1, _ORBIT_STEPS + 1):
        end = overhead(muzzle, axis, spec, event.seconds + seconds * step / _ORBIT_STEPS)
        middle = unit(start + end) * length(end)
        if can_perceive(eyes, Presence(middle, 0.0, region_around(middle, length(end - middle), 1.0)), horizon):
            return True
        start = end
    return False


@inline
def can_witness(eyes: Eyes, event: Event, senses: Senses, tuning: Tuning) -> bool:
    """Whether the event is perceivable or, if it is a slow bullet's shot, any part of that bullet's flight."""
    place, footprint = vec(event.position), senses.footprints.events[event.kind]
    if event.kind == EventKind.ORBIT:
        return _can_witness_orbit(eyes, event, footprint, senses.horizon, tuning)
    if can_perceive(eyes, presence_at(place, _HALF_WIDTH + event.radius, footprint), senses.horizon):
        return True
    if event.kind != EventKind.SHOT or tuning.rewound[event.weapon]:
        return False
    bullet, movement, lowest = tuning.weapons.weapons[event.weapon].bullet, tuning.movement, length(place)
    velocity, gravity = vec(event.direction) * bullet.speed, bullet.gravity * movement.air.gravity
    seconds = lane_seconds(bullet) if bullet.orbit.lane > 0.0 else bullet.seconds  # ORBIT events tell of the rest
    for step in range(1, math.ceil(seconds / _FLIGHT_STEP) + 1):
        place += velocity * _FLIGHT_STEP
        velocity -= unit(place) * (gravity * _FLIGHT_STEP)
        if length(place) < lowest:  # it may bounce on, more slowly
            place, velocity = unit(place) * lowest, velocity * bullet.bounce.keep_speed
        aside = (bullet.speed / 2 + movement.run.sprint_speed * step) * _FLIGHT_STEP  # the viewer runs meanwhile
        if can_perceive(eyes, Presence(place, 0.0, region_around(place, aside, footprint.height)), senses.horizon):
            return True
    return False
