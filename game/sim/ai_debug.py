"""What one bot senses and intends, for the debug overlay. Every field is bounded, since it crosses the network."""

from enum import IntEnum
from typing import Annotated

import msgspec

from game.sim.limits import BOSS, MAX_CHARACTERS

MAX_REMEMBERED_CONTACTS = 8
MAX_WAYPOINTS = 48
MAX_STATE_LETTERS = 80

_Slot = Annotated[int, msgspec.Meta(ge=0, lt=MAX_CHARACTERS)]
_Coordinate = Annotated[float, msgspec.Meta(ge=-1000.0, le=1000.0)]
_Distance = Annotated[float, msgspec.Meta(ge=0.0, le=1000.0)]
Point = tuple[_Coordinate, _Coordinate, _Coordinate]


class LinkKind(IntEnum):
    """How a bot gets from one place to the next."""

    WALK = 0
    VAULT = 1  # over or under an obstacle
    MANTLE = 2  # onto one
    JUMP = 3  # across a gap, or up to catch a ledge
    DROP = 4
    BOOST = 5
    LEAP = 6  # over a chasm, from a sprint
    LAUNCH = 7  # across a spring or a geyser
    SLIDE = 8  # along ice
    POCKET = 9  # into one, or through to its twin


class RememberedContact(msgspec.Struct, frozen=True, array_like=True):
    slot: Annotated[int, msgspec.Meta(ge=0, le=BOSS)]
    position: Point  # of the feet, as last seen, heard or told
    confidence: Annotated[float, msgspec.Meta(ge=0.0, le=1.0)]
    in_sight: bool


class Waypoint(msgspec.Struct, frozen=True, array_like=True):
    position: Point
    link: LinkKind  # by which it is reached


class AiDebugState(msgspec.Struct, frozen=True):
    slot: _Slot
    state: Annotated[str, msgspec.Meta(max_length=MAX_STATE_LETTERS)]
    eye: Point
    gaze: Point  # a unit vector: the axis of the sight cone
    sight_degrees: Annotated[float, msgspec.Meta(ge=0.0, le=360.0)]  # the cone's whole width
    sight_range: _Distance
    hearing_range: _Distance  # for a shot
    memories: Annotated[list[RememberedContact], msgspec.Meta(max_length=MAX_REMEMBERED_CONTACTS)]
    path: Annotated[list[Waypoint], msgspec.Meta(max_length=MAX_WAYPOINTS)]  # what is still ahead
    cover: Point | None
