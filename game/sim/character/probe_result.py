"""What the ledge probe measured, and which traversal move it chose or why it chose none."""

from enum import IntEnum
from typing import Annotated

from game.core.kernels import ArrayLayout, Table, Vector

MAX_PROBE_RAYS = 48


class ProbeVerdict(IntEnum):
    NO_OBSTACLE = 0
    GLANCING = 1  # approached at too flat an angle
    NO_LEDGE = 2  # too high, or no top to stand on
    NO_MOVE = 3  # the table's row says to do nothing
    NO_ROOM = 4
    CHOSEN = 5


class ProbeRay:
    start: Vector
    end: Vector  # where it stopped
    hit: bool


class ProbeResult:
    verdict: int
    row: int  # of the traversal table, from NO_MOVE on

    airborne: bool
    speed: float
    angle_degrees: float
    distance: float  # from the hull to the obstacle
    height: float
    depth: float
    drop: float
    gap: float
    headroom: float  # above the front ledge

    front_ledge: Vector  # under an obstacle: its lower front edge
    back_ledge: Vector
    inward: Vector

    ray_count: int
    rays: Annotated[Table[ProbeRay], ArrayLayout(ProbeRay, (MAX_PROBE_RAYS,))]
