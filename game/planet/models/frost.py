"""Frost's firs, snowmen, looking-glasses and landmarks."""

import numpy as np

from game.core.shapes import Point2, Shape, box, icosphere, join, lathe, polygon, prism
from game.planet.biome import Palette
from game.planet.models.model import FOUNDATION, PropKinds, PropModel, column, on_both_sides
from game.planet.models.nature import weathered
from game.planet.models.paints import CRIMSON, EBONY, GOLD, ICE, LAMPLIGHT, PAINT, SNOW, TIMBER
from game.planet.planet import Surface
from game.planet.rng import Rng

_CARROT = 0xF08030


def fir(needles: int, height: float, bare: float, width: float, tiers: int, rng: Rng) -> PropModel:
    """The trunk is bare up to `bare`, and the lowest boughs have the radius `width`."""
    girth, step = 0.045 * height, (height - bare) / (tiers + 0.6)
    trunk = column([(1.3 * girth, 0.0), (girth, bare + 0.5), (0.0, bare + 0.5)], 6, [TIMBER] * 2, Surface.FUNGUS)
    profile: list[Point2] = [(0.0, bare + 0.3)]
    for tier in range(tiers):
        reach, foot = width * (1.0 - tier / (tiers + 0.5)), bare + tier * step
        profile += [(reach, foot), (0.72 * reach, foot + 0.45 * step), (0.42 * reach, foot + step)]
    profile[-1] = 0.0, height
    boughs = weathered(lathe(profile, 6, [needles, needles, SNOW] * tiers), rng).tagged(Surface.FUNGUS)
    is_great = height > 12.0
    if is_great:
        star = icosphere(0).scaled(0.5).moved(0, 0, height).painted(LAMPLIGHT, 0.55)
        boughs = join(boughs, star.tagged(Surface.FUNGUS))
    return PropModel(join(trunk, boughs), anchor=0.75 * height if is_great else None, topples=is_great)


def snowman(scarf: int) -> Shape:
    body = [(0.75, 0.0), (1.0, 0.6), (0.55, 1.3), (0.75, 1.75), (0.42, 2.2), (0.46, 2.35), (0.52, 2.7), (0.36, 2.98)]
    hat = [(0.62, 2.98), (0.34, 3.06), (0.4, 3.6), (0.0, 3.6)]
    figure = column(body + hat, 7, [SNOW] * 4 + [scarf, SNOW, SNOW] + [EBONY] * 4, Surface.FUNGUS)
    nose = lathe([(0.0, 0.0), (0.1, 0.0), (0.0, 0.6)], 3).turned("y", 90).moved(0.4, 0, 2.6).painted(_CARROT, 0.05)
    eye = lathe([(0.0, -0.08), (0.08, 0.0), (0.0, 0.08)], 3).painted(EBONY)
    arm = lathe([(0.0, 0.0), (0.08, 0.0), (0.0, 1.1)], 3).painted(TIMBER).turned("x", 50).moved(0, -0.55, 1.8)
    details = join(nose, eye.moved(0.42, 0.16, 2.78), eye.moved(0.42, -0.16, 2.78), arm, arm.turned("z", 180))
    return join(figure, details.tagged(Surface.FUNGUS)).turned("z", -90)


def looking_glass(frame: int) -> PropModel:
    """Full-height cover, which shatters easily."""
    arch = [(1.4, 2.3), (0.9, 3.0), (0.0, 3.4), (-0.9, 3.0), (-1.4, 2.3)]
    pane = prism([(-1.4, -FOUNDATION), (1.4, -FOUNDATION), *arch], -0.12, 0.12).turned("x", 90)
    glass = polygon([(-1.2, 0.3), (1.2, 0.3), *((x * 0.857, z - 0.15) for x, z in arch)]).painted(0x88C8F0, 0.08)
    gleam = polygon([(-0.8, 1.0), (-0.8, 0.6), (0.8, 2.0), (0.8, 2.4)]).painted(SNOW, 0.15).moved(0, 0, PAINT)
    trim = on_both_sides(join(glass, gleam, gleam.scaled(0.5, 0.5, 1.0).moved(-0.3, 1.35, 0)), 0.24, 0.0)
    return PropModel(pane.painted(frame).tagged(Surface.CHINA), trim, toughness=0.6)


def igloo(rng: Rng) -> PropModel:
    outline = [(2.5, 0.0), (2.35, 0.9), (1.85, 1.7), (1.0, 2.25), (0.0, 2.4)]
    dome = column(outline, 9, [SNOW, 0xC8D8F4, SNOW, 0xC8D8F4], Surface.STONE)
    arch = [(0.85, 0.85), (0.45, 1.3), (-0.45, 1.3), (-0.85, 0.85)]
    porch = prism([(-0.85, -FOUNDATION), (0.85, -FOUNDATION), *arch], 1.5, 3.0).turned("x", 90).painted(SNOW)
    door = polygon([(-0.55, -0.8), (0.55, -0.8), *((0.65 * x, 0.78 * z) for x, z in arch)]).painted(LAMPLIGHT, 0.3)
    return PropModel(weathered(join(dome, porch.tagged(Surface.STONE)), rng), door.turned("x", 90).moved(0, -3.02, 0))


def ice_fangs(rng: Rng, heights: tuple[float, ...]) -> PropModel:
    """Icicles that grow upwards, all swept one way by the wind."""
    fangs = []
    for index, height in enumerate(heights):
        fang = column(
            [(0.17 * height, 0.0), (0.1 * height, 0.55 * height), (0.0, height)], 5, [ICE, SNOW], Surface.CHINA
        )
        swept = fang.mapped(*np.array([(1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.22, 1.0)]))
        fangs.append(swept.moved((0.0, 0.95, -0.85)[index], -0.25 * index, 0))
    return PropModel(weathered(join(*fangs), rng), toughness=1.2)


def pennant(colour: int) -> PropModel:
    """Marks the edge of a chute."""
    pole = column([(0.1, 3.4), (0.0, 3.4)], 4, [EBONY], Surface.CARD)
    flag = prism([(0.0, 2.3), (1.3, 2.8), (0.0, 3.3)], -0.05, 0.05).turned("x", 90).painted(colour, 0.12)
    return PropModel(join(pole, flag.turned("z", 45).tagged(Surface.CARD)), toughness=0.3)


def snowflake() -> PropModel:
    """It hangs above z = 0. The lamp at its heart tells players that the cable will hold."""
    blade = lathe([(0.0, 0.0), (0.42, 1.5), (0.0, 3.0)], 4)
    barb = lathe([(0.0, -0.95), (0.2, 0.0), (0.0, 0.95)], 3).turned("y", 90).moved(0, 0, 1.9)
    arms = join(*(join(blade, barb).turned("y", 60 * turn) for turn in range(6))).painted(SNOW, 0.1)
    heart = icosphere(0).scaled(0.95).painted(LAMPLIGHT, 0.55)
    return PropModel(join(arms, heart).moved(0, 0, 1.5).tagged(Surface.CHINA), anchor=1.5)


def lighthouse() -> PropModel:
    shaft = [(2.3, 0.0), (2.1, 2.8), (1.9, 5.6), (1.7, 8.4), (1.5, 11.2)]
    lantern = [(2.2, 11.7), (2.2, 12.1), (1.1, 12.1), (1.1, 13.9), (1.7, 13.9), (0.0, 16.0)]
    paints = [SNOW, CRIMSON, SNOW, CRIMSON, EBONY, EBONY, SNOW, LAMPLIGHT, EBONY, SNOW]
    tower = column(shaft + lantern, 10, paints, Surface.STONE)
    heights = tower.centres[:, 2]
    return PropModel(
        tower.painted(LAMPLIGHT, 0.5, where=(heights > 12.2) & (heights < 13.8)), anchor=12.0, topples=True
    )


def ice_palace() -> PropModel:
    """A slender tower with four turrets."""
    keep = [(2.3, 0.0), (1.5, 2.0), (1.2, 9.0), (2.1, 10.2), (2.1, 10.8), (1.1, 10.8), (1.1, 13.0), (0.0, 18.0)]
    tower = column(keep, 6, [ICE, ICE, SNOW, ICE, SNOW, LAMPLIGHT, ICE], Surface.CHINA)
    tower = tower.painted(LAMPLIGHT, 0.45, where=(tower.centres[:, 2] > 11.0) & (tower.centres[:, 2] < 13.0))
    turret = lathe([(0.0, 7.6), (0.5, 10.4), (0.5, 12.0), (0.7, 12.0), (0.0, 14.2)], 5, [ICE, SNOW, ICE, ICE])
    turrets = (turret.moved(1.9, 0, 0).turned("z", 90 * side).tagged(Surface.CHINA) for side in range(4))
    return PropModel(weathered(join(tower, *turrets), Rng(4)), anchor=12.0, topples=True)


def great_snowman() -> PropModel:
    figure = snowman(CRIMSON).scaled(2.35, 2.35, 4.0)
    figure.corners[..., 2] = np.maximum(figure.corners[..., 2], -FOUNDATION)
    band = box(1.5, 1.5, 0.5).moved(0, 0, 12.7).painted(LAMPLIGHT, 0.45).tagged(Surface.FUNGUS)
    return PropModel(join(figure, band), anchor=10.6, topples=True)


def frost(palette: Palette) -> PropKinds:
    (first, second), needles = palette.caps, palette.hedge
    firs = (6.5, 2.1, 1.9, 3), (8.0, 2.3, 2.3, 3), (5.2, 2.0, 1.6, 2)
    return {
        "fir": lambda: [fir(needles, *size, Rng(index)) for index, size in enumerate(firs)],
        # Its trunk is bare for long enough to bridge a chasm when it has fallen.
        "great_fir": lambda: [fir(needles, 20.0, 11.0, 3.7, 3, Rng(0)), fir(needles, 18.5, 10.5, 3.2, 3, Rng(1))],
        "snowman": lambda: [PropModel(snowman(scarf), toughness=1.0) for scarf in (first, second)],
        "looking_glass": lambda: [looking_glass(GOLD), looking_glass(EBONY)],
        "igloo": lambda: [igloo(Rng(0))],
        "ice_fangs": lambda: [ice_fangs(Rng(0), (4.2, 2.8, 2.2)), ice_fangs(Rng(1), (3.3, 2.0, 2.7))],
        "pennant": lambda: [pennant(first), pennant(second)],
        "snowflake": lambda: [snowflake()],
        "lighthouse": lambda: [lighthouse()],
        "ice_palace": lambda: [ice_palace()],
        "great_snowman": lambda: [great_snowman()],
    }
