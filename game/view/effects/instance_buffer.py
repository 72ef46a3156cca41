"""How a kernel draws: it writes rows in a batch's buffer, as `ImmediateDraw` and `InstancedProps` do from Python."""

from typing import Annotated, NamedTuple

from game.core.kernels import Array, ArrayLayout, Table, inline
from game.core.quat import Quat
from game.core.vec import X_AXIS, Vec3, tangent

ROW_FLOATS = 16
_MAX_ROWS = 4096  # further rows are dropped

Colour = tuple[float, float, float, float]  # a display colour and its opacity


class Brush(NamedTuple):
    tail: float = 1.0  # the opacity at a line's end, as a fraction of that at its start
    softness: float = 0.0  # 1 fades from the axis outwards
    light: float = 0.0  # 0 covers what is behind it, and 1 only adds to it
    least_pixels: float = 0.8  # of its radius, however far away


PEN = Brush()
GLOW = Brush(softness=1.0, light=0.6, least_pixels=1.5)


class Motion(NamedTuple):
    bob: float = 0.0  # metres along its own z axis
    spin: float = 0.0  # radians a second around that axis


STILL = Motion()


class InstanceRow:
    values: Annotated[Array, ArrayLayout("f4", (ROW_FLOATS,))]


class InstanceBuffer:
    count: int
    rows: Annotated[Table[InstanceRow], ArrayLayout(InstanceRow, (_MAX_ROWS,))]


@inline
def write(buffer: InstanceBuffer, values: tuple[float, ...]) -> None:
    if buffer.count < _MAX_ROWS:
        for index in range(ROW_FLOATS):
            buffer.rows[buffer.count].values[index] = values[index]
        buffer.count += 1


@inline
def line(
    strokes: InstanceBuffer, start: Vec3, end: Vec3, radius: float, colour: Colour, brush: Brush, taper: float
) -> None:
    style = brush.tail, brush.softness, brush.light, brush.least_pixels
    write(strokes, (start.x, start.y, start.z, radius, end.x, end.y, end.z, radius * taper) + colour + style)


@inline
def spot(strokes: InstanceBuffer, centre: Vec3, radius: float, colour: Colour) -> None:
    line(strokes, centre, centre, radius, colour, GLOW, 1.0)


@inline
def disc(discs: InstanceBuffer, centre: Vec3, normal: Vec3, radius: float, colour: Colour, hole: float) -> None:
    crescent(discs, centre, normal, tangent(X_AXIS, normal), radius, colour, hole, 0.0)


@inline
def crescent(
    discs: InstanceBuffer,
    centre: Vec3,
    normal: Vec3,
    heading: Vec3,
    radius: float,
    colour: Colour,
    hole: float,
    sweep: float,
) -> None:
    """A piece of a ring that starts at `heading` and fades over `sweep` radians, clockwise seen from above."""
    place = centre.x, centre.y, centre.z, radius, normal.x, normal.y, normal.z, hole
    write(discs, place + colour + (heading.x, heading.y, heading.z, sweep))


@inline
def prop(
    props: InstanceBuffer, at: Vec3, turn: Quat, scale: float, tint: Colour, motion: Motion, phase: float, variant: int
) -> None:
    place = at.x, at.y, at.z, scale, turn.x, turn.y, turn.z, turn.w
    write(props, place + tint + (motion.bob, motion.spin, phase, float(variant)))
