"""Nearest points and intersections of segments, triangles and capsules."""

import math

from game.core.kernels import inline, kernel
from game.core.scalars import clamp
from game.core.vec import TINY, Vec3, cross, dot, lerp

MISS = 2.0
"""Returned in place of a fraction of a path, which runs from 0 to 1, when the path hits nothing."""


@inline
def nearest_fraction(start: Vec3, end: Vec3, point: Vec3) -> float:
    """The fraction of the segment at which it comes nearest to `point`."""
    along = end - start
    return clamp(dot(point - start, along) / max(dot(along, along), TINY), 0.0, 1.0)


@kernel
def nearest_fractions(a_start: Vec3, a_end: Vec3, b_start: Vec3, b_end: Vec3) -> tuple[float, float]:
    """The fraction of each of two segments at which they come nearest to one another."""
    a, b, apart = a_end - a_start, b_end - b_start, b_start - a_start
    across = cross(a, b)
    skew = dot(across, across)
    on_a = clamp(dot(cross(apart, b), across) / skew, 0.0, 1.0) if skew > TINY * TINY else 0.0
    on_b = nearest_fraction(b_start, b_end, a_start + a * on_a)
    return nearest_fraction(a_start, a_end, b_start + b * on_b), on_b


@inline
def over_triangle(point: Vec3, a: Vec3, b: Vec3, c: Vec3, normal: Vec3) -> bool:
    """Whether `point` lies straight above or below the triangle. Edges count, so that meshes have no cracks."""
    return (
        dot(cross(b - a, point - a), normal) >= -1e-9
        and dot(cross(c - b, point - b), normal) >= -1e-9
        and dot(cross(a - c, point - c), normal) >= -1e-9
    )


@kernel
def segment_hits_triangle(start: Vec3, end: Vec3, a: Vec3, b: Vec3, c: Vec3, normal: Vec3) -> float:
    """The fraction of the segment at which it crosses the triangle, from either side, or MISS."""
    above_start, above_end = dot(start - a, normal), dot(end - a, normal)
    if above_start * above_end > 0.0 or above_start == above_end:
        return MISS
    fraction = above_start / (above_start - above_end)
    return fraction if over_triangle(lerp(start, end, fraction), a, b, c, normal) else MISS


@kernel
def segment_to_triangle(start: Vec3, end: Vec3, a: Vec3, b: Vec3, c: Vec3, normal: Vec3) -> tuple[Vec3, Vec3]:
    """The nearest point on the segment and on the triangle. They coincide where the segment pierces it."""
    fraction = segment_hits_triangle(start, end, a, b, c, normal)
    if fraction != MISS:
        return lerp(start, end, fraction), lerp(start, end, fraction)
    above_start, above_end = dot(start - a, normal), dot(end - a, normal)
    nearer, above = (start, above_start) if abs(above_start) <= abs(above_end) else (end, above_end)
    if above_start * above_end > 0.0 and over_triangle(nearer, a, b, c, normal):
        return nearer, nearer - normal * above

    best, on_segment, on_triangle = math.inf, start, a
    for tip, height in ((start, above_start), (end, above_end)):
        if height * height < best and over_triangle(tip, a, b, c, normal):
            best, on_segment, on_triangle = height * height, tip, tip - normal * height
    for corner, next_corner in ((a, b), (b, c), (c, a)):
        along_segment, along_edge = nearest_fractions(start, end, corner, next_corner)
        here, there = lerp(start, end, along_segment), lerp(corner, next_corner, along_edge)
        gap = dot(here - there, here - there)
        if gap < best:
            best, on_segment, on_triangle = gap, here, there
    return on_segment, on_triangle


@inline
def _enters_sphere(offset: Vec3, path: Vec3, radius: float) -> float:
    speed, closing = dot(path, path), -dot(offset, path)
    discriminant = closing * closing - speed * (dot(offset, offset) - radius * radius)
    if closing <= 0.0 or discriminant < 0.0:
        return MISS
    fraction = (closing - math.sqrt(discriminant)) / speed
    return fraction if 0.0 <= fraction <= 1.0 else MISS


@kernel
def segment_hits_capsule(start: Vec3, end: Vec3, bottom: Vec3, top: Vec3, radius: float) -> float:
    """The fraction of the segment at which it enters the capsule (0 if it starts inside), or MISS."""
    off_axis = start - lerp(bottom, top, nearest_fraction(bottom, top, start))
    if dot(off_axis, off_axis) <= radius * radius:
        return 0.0
    path, axis = end - start, top - bottom
    fraction = min(_enters_sphere(start - bottom, path, radius), _enters_sphere(start - top, path, radius))
    axis_squared = dot(axis, axis)
    if axis_squared > TINY:
        # Seen along its axis, the shaft is a ball too.
        offset_along, path_along = dot(start - bottom, axis) / axis_squared, dot(path, axis) / axis_squared
        on_shaft = _enters_sphere(start - bottom - axis * offset_along, path - axis * path_along, radius)
        if on_shaft < fraction and 0.0 <= offset_along + path_along * on_shaft <= 1.0:
            fraction = on_shaft
    return fraction
