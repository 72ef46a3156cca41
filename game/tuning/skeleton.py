"""The proportions of a character. The meaning of each value stands beside it in assets/tuning/skeleton.toml."""

from enum import IntEnum
from typing import Annotated

from msgspec import Meta

from game.core.kernels import ArrayLayout
from game.tuning.files import NonNegative, Positive, Section


class Part(IntEnum):
    PELVIS = 0
    BELLY = 1
    CHEST = 2
    HEAD = 3
    LEFT_UPPER_ARM = 4
    LEFT_FOREARM = 5
    LEFT_HAND = 6
    RIGHT_UPPER_ARM = 7
    RIGHT_FOREARM = 8
    RIGHT_HAND = 9
    LEFT_THIGH = 10
    LEFT_SHIN = 11
    LEFT_FOOT = 12
    RIGHT_THIGH = 13
    RIGHT_SHIN = 14
    RIGHT_FOOT = 15
    WEAPON = 16  # posed and drawn, but never hit


BONES = int(Part.WEAPON)
PARTS = len(Part)


class PartShape(Section, frozen=True):
    """A hitbox: a capsule, centred on its bone's origin and lying along its z axis."""

    part: Part
    radius: Positive
    half_length: NonNegative


class Gait(Section, frozen=True):
    base: Positive
    per_speed: NonNegative
    planted: Positive
    lift: NonNegative
    bounce: NonNegative


class Joints(Section, frozen=True):
    waist: Positive
    ribs: Positive
    neck: Positive
    shoulder_aside: Positive
    shoulder_rise: NonNegative
    hip_aside: Positive


class Skeleton(Section, frozen=True):
    joints: Joints
    stride: Gait
    shapes: Annotated[list[PartShape], Meta(min_length=BONES, max_length=BONES), ArrayLayout(PartShape, (BONES,))]

    def __post_init__(self) -> None:
        if [shape.part for shape in self.shapes] != list(Part)[:BONES]:
            raise ValueError(f"`shapes` must list {', '.join(part.name.lower() for part in list(Part)[:BONES])}")
