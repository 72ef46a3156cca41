"""Frost's props that are each sized for one traversal move, when met along y."""

from game.core.shapes import join, polygon, prism
from game.planet.models.model import (
    FOUNDATION,
    PropKinds,
    PropModel,
    block,
    column,
    disc,
    on_all_sides,
    on_both_sides,
    profiled,
    rectangle,
)
from game.planet.models.nature import weathered
from game.planet.models.paints import CRIMSON, EBONY, GOLD, ICE, LAMPLIGHT, PAINT, SNOW, TEAL, TIMBER
from game.planet.planet import Surface
from game.planet.rng import Rng

_ICICLE = polygon([(-0.09, 0.0), (0.0, -0.3), (0.09, 0.0)]).painted(SNOW, 0.05)


def sledge(paint: int) -> PropModel:
    """Step up."""
    deck = [(-1.3, -FOUNDATION), (1.1, -FOUNDATION), (1.1, 0.0), (1.5, 0.45), (-1.3, 0.45)]
    body = prism(deck, -0.9, 0.9).turned("x", 90).painted(paint)
    horn = prism([(1.15, 0.4), (1.5, 0.4), (1.7, 0.8), (1.45, 1.05)], -0.06, 0.06).turned("x", 90).painted(GOLD)
    slats = (rectangle(0.3, 1.8).moved(0.5 * slat - 1.0, 0, 0.45 + PAINT) for slat in range(5))
    runner = on_both_sides(rectangle(2.4, 0.1).moved(-0.1, 0, 0).painted(GOLD), 1.8, 0.08)
    solid = join(body, horn.moved(0, 0.82, 0), horn.moved(0, -0.82, 0)).tagged(Surface.CARD)
    return PropModel(solid, join(join(*slats).painted(0xD8A870), runner))


def snow_fence() -> PropModel:
    """Hurdle."""
    boards = block(2.6, 0.24, 1.0, EBONY, Surface.CARD)
    post = column([(0.18, 1.2), (0.22, 1.2), (0.0, 1.45)], 4, [SNOW, SNOW], Surface.CARD)
    post = post.painted(TIMBER, where=post.centres[:, 2] < 1.15)
    picket = polygon([(-0.13, -0.9), (0.13, -0.9), (0.13, 0.8), (0.0, 0.98), (-0.13, 0.8)]).painted(0xD8A870)
    pickets = on_both_sides(join(*(picket.moved(0.34 * place, 0, 0) for place in range(-3, 4))), 0.24, 0.0)
    snow = rectangle(2.6, 0.24).moved(0, 0, 1.0 + PAINT).painted(SNOW)
    solid = join(boards, post.moved(-1.35, 0, 0), post.moved(1.35, 0, 0))
    return PropModel(solid, join(pickets, snow), toughness=1.0)


def log() -> PropModel:
    """Vault."""
    outline = [(-0.45, -FOUNDATION), (0.45, -FOUNDATION), (0.47, 0.5), (0.42, 1.0), (-0.42, 1.0), (-0.47, 0.5)]
    trunk = profiled(outline, 3.4).painted(TIMBER)
    trunk = trunk.painted(SNOW, where=trunk.corners[:, :, 2].min(axis=1) > 0.9)
    rings = join(disc(0.42).painted(0xD8A870), disc(0.26).painted(TIMBER).moved(0, 0, PAINT))
    grain = join(*(rectangle(2.2, 0.05).moved(x, z, 0) for x, z in ((-0.4, 0.15), (0.5, 0.3), (-0.2, 0.45))))
    ends = on_both_sides(rings, 3.4, 0.5).turned("z", 90)
    return PropModel(
        trunk.tagged(Surface.CARD), join(ends, on_both_sides(grain.painted(EBONY), 0.94, 0.0)), toughness=2.5
    )


def ice_slab() -> PropModel:
    """Mantle."""
    outline = [(-1.0, -1.2), (1.1, -1.2), (1.7, 0.1), (0.8, 1.2), (-1.2, 1.2), (-1.6, -0.2)]
    slab = weathered(prism(outline, -FOUNDATION, 1.0).painted(ICE, 0.03), Rng(2)).tagged(Surface.CHINA)
    fish = join(polygon([(-0.5, 0), (0, -0.18), (0.3, 0), (0, 0.18)]), polygon([(0.25, 0), (0.5, -0.18), (0.5, 0.18)]))
    snow = polygon([(0.8 * x, 0.8 * y) for x, y in outline]).moved(0, 0, 1.0 + PAINT).painted(SNOW)
    return PropModel(slab, join(snow, on_both_sides(fish.painted(0xF09060), 2.4, 0.55)))


def snow_fort() -> PropModel:
    """Climb."""
    courses = [(1.4, 0.0), (1.4, 0.5), (1.4, 1.0), (1.4, 1.5), (1.4, 2.0), (0.0, 2.0)]
    tower = column(courses, 6, [0xB8C8EC, SNOW, 0xB8C8EC, SNOW, SNOW], Surface.STONE).turned("z", 90)
    slit = on_both_sides(rectangle(0.2, 0.6).painted(EBONY), 2.425, 1.25)
    return PropModel(weathered(tower, Rng(3)), join(*(slit.turned("z", 60 * turn) for turn in range(3))))


def hut(paint: int) -> PropModel:
    """Catch from a jump."""
    walls = block(2.6, 2.6, 3.0, paint, Surface.CARD)
    stovepipe = column([(0.16, 3.9), (0.28, 3.9), (0.0, 4.2)], 5, [EBONY, SNOW], Surface.STONE).moved(1.0, 1.0, 0)
    panes = (rectangle(0.36, 0.36).moved(x, z, 0) for x in (-0.21, 0.21) for z in (-0.21, 0.21))
    window = join(rectangle(1.0, 1.0).painted(SNOW), join(*panes).painted(LAMPLIGHT, 0.35).moved(0, 0, PAINT))
    eaves = join(
        rectangle(2.62, 0.35).moved(0, 0.175, 0).painted(SNOW), *(_ICICLE.moved(0.4 * x, 0, 0) for x in range(-3, 4))
    )
    roof = rectangle(2.62, 2.62).moved(0, 0, 3.0 + PAINT).painted(SNOW)
    trim = join(on_all_sides(window, 2.6, 2.6, 1.5), on_all_sides(eaves, 2.6, 2.6, 2.66), roof)
    return PropModel(join(walls, stovepipe), trim)


def ice_arch() -> PropModel:
    """Slide under."""
    span = (
        prism([(-2.0, 1.05), (2.0, 1.05), (1.6, 1.6), (0.0, 1.8), (-1.6, 1.6)], -0.6, 0.6).turned("x", 90).painted(ICE)
    )
    span = span.painted(SNOW, where=span.corners[:, :, 2].min(axis=1) > 1.5).tagged(Surface.CHINA)
    pier = column([(0.6, 0.0), (0.42, 1.15), (0.0, 1.15)], 5, [ICE, ICE], Surface.CHINA)
    fringe = on_both_sides(join(*(_ICICLE.moved(0.35 * x, 0, 0) for x in range(-4, 5))), 1.2, 1.55)
    return PropModel(weathered(join(span, pier.moved(1.75, 0, 0), pier.moved(-1.75, 0, 0)), Rng(5)), fringe)


def frost_obstacles() -> PropKinds:
    return {
        "sledge": lambda: [sledge(CRIMSON), sledge(TEAL)],
        "snow_fence": lambda: [snow_fence()],
        "log": lambda: [log()],
        "ice_slab": lambda: [ice_slab()],
        "snow_fort": lambda: [snow_fort()],
        "hut": lambda: [hut(CRIMSON), hut(TIMBER)],
        "ice_arch": lambda: [ice_arch()],
    }
