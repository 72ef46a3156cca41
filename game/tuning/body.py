"""A species' body: the player's hull and skeleton, fitted to its size and proportions."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from game.tuning.files import MAX_SIZE, Section
from game.tuning.movement import Movement
from game.tuning.skeleton import Part, PartShape, Skeleton

_REACH = 2.3  # from a player's root to the furthest that a hitbox gets
_ALL_FOURS = 0.62  # of its height when upright


class Proportions(Section, frozen=True):
    """Factors on a player's. Each is explained in docs/enemies.md."""

    scale: Annotated[float, Meta(ge=0.25, le=5)] = 1.0
    girth: Annotated[float, Meta(ge=0.5, le=2.5)] = 1.0
    head: Annotated[float, Meta(ge=0.25, le=2.5)] = 1.0
    on_all_fours: bool = False


class Body(Section, frozen=True):
    """Lengths are in metres, except those of `rig`."""

    scale: float
    bulk: float  # the most by which any length exceeds a player's; at least 1
    reach: float  # no hitbox is further than this from the root
    chest_height: float  # when standing
    eye_height: float
    movement: Movement
    skeleton: Skeleton
    rig: Skeleton  # `skeleton` at a player's height, for which the animations and the models are made


def fit_body(proportions: Proportions, movement: Movement, skeleton: Skeleton) -> Body:
    scale, girth, head = proportions.scale, proportions.girth, proportions.head
    rig = _widened(skeleton, girth, head)
    skeleton = _scaled(rig, scale)
    if proportions != Proportions():
        movement = _resized(movement, scale, girth, _ALL_FOURS if proportions.on_all_fours else 1.0)
    top, bulk = movement.hull.stand_height, max(scale * max(girth, head, 1.0), 1.0)
    chest, eye = top - movement.stance.muzzle_below_top, top - skeleton.shapes[Part.HEAD].radius
    return Body(scale, bulk, _REACH * bulk, chest, eye, movement, skeleton, rig)


def _widened(skeleton: Skeleton, girth: float, head: float) -> Skeleton:
    joints = skeleton.joints
    joints = replace(joints, shoulder_aside=joints.shoulder_aside * girth, hip_aside=joints.hip_aside * girth)
    shapes = [replace(old, radius=old.radius * (head if old.part == Part.HEAD else girth)) for old in skeleton.shapes]
    return replace(skeleton, joints=joints, shapes=shapes)


def _scaled(skeleton: Skeleton, scale: float) -> Skeleton:
    """Only what is read outside the pose: the hitboxes, and the length of a stride."""
    shapes = [PartShape(shape.part, shape.radius * scale, shape.half_length * scale) for shape in skeleton.shapes]
    return replace(skeleton, stride=replace(skeleton.stride, base=skeleton.stride.base * scale), shapes=shapes)


def _resized(movement: Movement, scale: float, girth: float, height: float) -> Movement:
    """A hull is a capsule, so it is never lower than it is wide."""
    hull, stance = movement.hull, movement.stance
    tall = scale * height
    radius = min(hull.radius * scale * girth, hull.stand_height * tall / 2, MAX_SIZE)
    hull = replace(
        hull,
        radius=radius,
        stand_height=hull.stand_height * tall,
        crouch_height=max(hull.crouch_height * tall, 2 * radius),
        slide_height=max(hull.slide_height * tall, 2 * radius),
        step_height=hull.step_height * scale,
    )
    stance = replace(stance, lean_reach=stance.lean_reach * scale, muzzle_below_top=stance.muzzle_below_top * scale)
    return replace(movement, hull=hull, stance=stance)
