"""What there is to eat on the sea of tea. Several are sized for one traversal move, when met along y."""

from game.core.arrays import circle
from game.core.shapes import Shape, box, icosphere, join, lathe, polygon, prism
from game.planet.models.model import (
    FOUNDATION,
    PropKinds,
    PropModel,
    band,
    block,
    column,
    disc,
    on_both_sides,
    rectangle,
)
from game.planet.models.paints import BEACON, CRIMSON, GOLD, IVORY, LAMPLIGHT, PAINT, ROSE, TEAL
from game.planet.planet import Surface

_SPONGE = 0xE0B070
_CRUST = 0xA86838
_CHOCOLATE = 0x5C3438
_ICING = 0xF0B0C8
_LEMON = 0xF0D050
_SUGAR = 0xF4F0F8


def biscuit(dough: int) -> PropModel:
    """Step up."""
    width, depth, height = 2.8, 2.0, 0.45
    holes = (disc(0.09, 5).moved(0.6 * x, 0.7 * y, height + PAINT) for x in range(-1, 2) for y in (-0.5, 0.5))
    trim = join(band(width, depth, 0.16, 0.29).painted(IVORY), join(*holes).painted(_CRUST))
    return PropModel(block(width, depth, height, dough, Surface.FUNGUS), trim)


def toast() -> PropModel:
    """Hurdle."""
    half = [(1.05, -FOUNDATION), (1.05, 0.55), (1.2, 0.7), (1.2, 0.9), (1.05, 1.0)]
    outline = [(0.0, 1.0), *((-x, y) for x, y in reversed(half)), *half]
    crust = prism(outline, -0.15, 0.15).turned("x", 90).painted(_CRUST).tagged(Surface.FUNGUS)
    crumb = join(rectangle(1.86, 0.88).painted(_SPONGE), rectangle(0.4, 0.3).painted(_LEMON).moved(0.2, 0.1, PAINT))
    return PropModel(crust, on_both_sides(crumb, 0.3, 0.44), toughness=0.7)


def swiss_roll() -> PropModel:
    """Vault."""
    section = [(-0.45, -FOUNDATION), (0.45, -FOUNDATION), (0.45, 0.85), (0.33, 1.0), (-0.33, 1.0), (-0.45, 0.85)]
    roll = prism(section, -1.6, 1.6).turned("x", 90).turned("z", 90).painted(_CHOCOLATE).tagged(Surface.FUNGUS)
    coils = (disc(0.42 - 0.1 * coil).painted((IVORY, CRIMSON)[coil % 2]).moved(0, 0, PAINT * coil) for coil in range(4))
    drizzle = join(*(rectangle(0.12, 0.8).turned("z", 15).moved(0.5 * place, 0, 0) for place in range(-2, 3)))
    ends = on_both_sides(join(*coils), 3.2, 0.5).turned("z", 90)
    return PropModel(roll, join(ends, on_both_sides(drizzle.painted(IVORY), 0.9, 0.42)))


def jam_jar(jam: int) -> PropModel:
    """Climb."""
    profile = [(1.25, 0.5), (1.25, 1.15), (1.25, 1.7), (1.25, 2.0), (0.0, 2.0)]
    jar = column(profile, 10, [IVORY, jam, GOLD, IVORY], Surface.CHINA)
    checks = (rectangle(0.42, 0.42).moved(0.42 * x, 0.42 * y, 2.0 + PAINT) for x, y in _CHECKS)
    return PropModel(jar.painted(jam, where=jar.centres[:, 2] < 0.5), join(*checks).painted(CRIMSON))


_CHECKS = (0, 0), (-1, -1), (-1, 1), (1, -1), (1, 1), (-2, 0), (2, 0), (0, -2), (0, 2)


def wafer() -> PropModel:
    """Slide under: it lies across two lumps of sugar."""
    width, depth, gap, height = 3.8, 1.3, 1.05, 1.4
    top = box(width, depth, height - gap).moved(0, 0, (height + gap) / 2).painted(_ICING).tagged(Surface.FUNGUS)
    lumps = (block(0.6, 1.0, gap + 0.1, _SUGAR, Surface.CHINA).moved(side * 1.55, 0, 0) for side in (-1, 1))
    ridges = (rectangle(0.06, depth).moved(0.45 * place, 0, height + PAINT) for place in range(-3, 4))
    return PropModel(
        join(top, *lumps), join(band(width, depth, 1.17, 1.28).painted(IVORY), join(*ridges).painted(ROSE))
    )


def sugar_lumps() -> PropModel:
    """A heap, whose top is dry at any tide."""
    low = (
        block(1.3, 1.3, 1.25, _SUGAR, Surface.CHINA).turned("z", 14 * side).moved(0.7 * side, 0, 0) for side in (-1, 1)
    )
    top = box(1.2, 1.2, 1.15).turned("z", 35).moved(0.1, 0, 1.8).painted(_SUGAR).tagged(Surface.CHINA)
    return PropModel(join(*low, top), toughness=1.0)


def lemon_slice() -> PropModel:
    """Full-height cover."""
    cosines, sines = circle([step / 10 for step in range(10)])
    rim = [(1.7 * x, 1.1 + 1.7 * y) for x, y in zip(cosines, sines, strict=True)]
    foot = block(0.9, 0.2, 0.1, _LEMON, Surface.FUNGUS)
    peel = prism(rim, -0.14, 0.14).turned("x", 90).painted(_LEMON).tagged(Surface.FUNGUS)
    segment = polygon([(0.16, 0.0), (1.3, -0.35), (1.3, 0.35)]).painted(_LEMON, 0.06).moved(0, 0, PAINT)
    flesh = join(disc(1.52, 10).painted(IVORY), *(segment.turned("z", 36 * step + 18) for step in range(10)))
    return PropModel(join(foot, peel), on_both_sides(flesh, 0.28, 1.1), toughness=1.0)


def cupcake(icing: int) -> PropModel:
    swirl = [(0.95, 0.0), (1.3, 1.3), (1.5, 1.45), (1.3, 1.9), (0.85, 2.0), (0.75, 2.4), (0.0, 2.8)]
    cake = column(swirl, 8, [GOLD, _SPONGE, icing, IVORY, icing, IVORY], Surface.FUNGUS)
    return PropModel(join(cake, _cherry(0.3).moved(0, 0, 2.9)), toughness=2.0)


def layer_cake(icing: int, sponge: int) -> PropModel:
    """An island: a climb from the sea's bed, and a mantle to its upper tier."""
    lower = [(4.6, 1.0), (4.6, 1.25), (4.6, 1.75), (4.6, 2.2), (2.6, 2.2)]
    upper = [(2.6, 2.6), (2.6, 2.8), (2.6, 3.2), (0.0, 3.2)]
    paints = [CRIMSON, sponge, icing, icing, sponge, CRIMSON, icing, icing]
    cake = column([*lower, *upper], 12, paints, Surface.FUNGUS)
    drip = polygon([(-0.5, 0.0), (-0.25, -0.3), (0.25, -0.3), (0.5, 0.0)]).painted(icing)
    drips = on_both_sides(join(drip.moved(-0.6, 0, 0), drip.moved(0.6, 0, 0)), 8.887, 1.75)
    piping = (disc(0.3, 6).painted(CRIMSON).moved(3.9, 0, 2.2 + PAINT).turned("z", 30 * step) for step in range(12))
    trim = join(*(drips.turned("z", 30 * step) for step in range(6)), *piping)
    return PropModel(join(cake.painted(sponge, where=cake.centres[:, 2] < 1.0), _candle(TEAL, 3.1, 12.0)), trim, 12.2)


def candle(wax: int) -> PropModel:
    """Tall, and holds the cable by its flame."""
    holder = column([(1.3, 0.3), (0.7, 0.7), (0.0, 0.7)], 8, [GOLD, GOLD], Surface.STONE)
    return PropModel(join(holder, _candle(wax, 0.6, 12.0, 0.7)), anchor=12.4, topples=True)


def cake_stand() -> PropModel:
    """A landmark of three tiers."""
    parts = [column([(2.3, 0.3), (0.5, 1.2), (0.35, 13.6), (0.0, 13.6)], 8, [GOLD] * 3, Surface.STONE)]
    for radius, height, icing in ((3.6, 4.6, _ICING), (2.8, 8.2, _CHOCOLATE), (2.0, 11.6, _LEMON)):
        tier = [
            (0.0, -0.4),
            (radius, 0.0),
            (radius, 0.15),
            (radius - 0.7, 0.15),
            (radius - 0.7, 0.8),
            (radius - 0.7, 1.2),
        ]
        colours = [IVORY, GOLD, IVORY, _SPONGE, icing, icing]
        parts.append(lathe([*tier, (0.0, 1.2)], 10, colours).moved(0, 0, height).tagged(Surface.CHINA))
    beacon = icosphere(1).scaled(0.7).moved(0, 0, 14.1).painted(LAMPLIGHT, BEACON).tagged(Surface.CHINA)
    return PropModel(join(*parts, beacon), anchor=12.3)


def treats() -> PropKinds:
    return {
        "biscuit": lambda: [biscuit(_SPONGE), biscuit(_CHOCOLATE)],
        "toast": lambda: [toast()],
        "swiss_roll": lambda: [swiss_roll()],
        "jam_jar": lambda: [jam_jar(CRIMSON), jam_jar(0xE88830)],
        "wafer": lambda: [wafer()],
        "sugar_lumps": lambda: [sugar_lumps()],
        "lemon_slice": lambda: [lemon_slice()],
        "cupcake": lambda: [cupcake(_ICING), cupcake(0x90D8C8)],
        "layer_cake": lambda: [layer_cake(_ICING, _SPONGE), layer_cake(IVORY, _CHOCOLATE)],
        "candle": lambda: [candle(ROSE), candle(TEAL)],
        "cake_stand": lambda: [cake_stand()],
    }


def _cherry(radius: float) -> Shape:
    return icosphere(0).scaled(radius).painted(CRIMSON, 0.04).tagged(Surface.FUNGUS)


def _candle(wax: int, bottom: float, top: float, radius: float = 0.45) -> Shape:
    stripes = [(radius, bottom + (top - bottom) * step / 5) for step in range(6)]
    stick = lathe([(0.0, bottom), *stripes, (0.0, top)], 6, [wax, *[wax, IVORY] * 3])
    flame = lathe([(0.0, top - 0.1), (0.6, top + 0.6), (0.0, top + 2.0)], 5).painted(LAMPLIGHT, 0.55)
    return join(stick, flame).tagged(Surface.FUNGUS)
