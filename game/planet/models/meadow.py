"""The meadow's garden: maze hedges, topiary, flowers, and the mushroom caps that throw you up."""

import numpy as np

from game.core.shapes import Shape, box, icosphere, join, lathe, polygon, prism
from game.planet.biome import Palette
from game.planet.models.model import PropKinds, PropModel, block, column, disc, on_both_sides
from game.planet.models.nature import spots, weathered
from game.planet.models.paints import CRIMSON, EBONY, GOLD, IVORY, LAMPLIGHT, PAINT, PLUM, TEAL
from game.planet.planet import Surface
from game.planet.rng import Rng

MAZE_CELL = 4.2  # from one wall of a maze to the next

_BARK = 0x6A4858
_ROSE = 0xE04868


def springcap(colour: int) -> PropModel:
    """A cap that lies flat enough to run onto."""
    profile = [(2.7, -0.55), (1.9, 0.15), (1.15, 0.55), (0.5, 0.7), (0.0, 0.72)]
    cap = column(profile, 10, [colour, colour, colour, IVORY], Surface.SPRING)
    cap = cap.painted(colour, 0.07, where=cap.centres[:, 2] < 0.69)
    dots = join(spots(profile[1], profile[2], 10, 0), spots(profile[2], profile[3], 10, 1))
    return PropModel(cap, dots.painted(IVORY, 0.15))


def maze_hedge(leaves: int, shoots: int, roses: int, rng: Rng) -> PropModel:
    """Too high to see over or to climb, but its top can be caught from a jump."""
    depth = 0.8
    wall = block(MAZE_CELL + depth - 0.04, depth, 2.7, leaves, Surface.FUNGUS)
    xs, zs = rng.about("x").between(-0.15, 0.15, 12) + np.linspace(-1.4, 1.4, 12), rng.between(-0.9, 1.0, 12)
    leaf = polygon([(0.0, -0.3), (0.2, 0.0), (0.0, 0.3), (-0.2, 0.0)]).painted(shoots)
    motifs = [_rose(roses, 0.17) if index % 3 == 0 else leaf.turned("z", 50 * index) for index in range(12)]
    foliage = join(*(motif.moved(x, z, 0) for motif, x, z in zip(motifs, xs, zs, strict=True)))
    return PropModel(wall, on_both_sides(foliage, depth, 1.45), toughness=2.0)


def flower_bed(petals: int, leaves: int) -> PropModel:
    """Mantle."""
    bed = column([(1.45, 0.8), (1.45, 1.0), (1.25, 1.0), (0.0, 1.0)], 8, [IVORY, IVORY, leaves], Surface.STONE)
    bed = bed.painted(0xB87868, where=bed.centres[:, 2] < 0.8)
    blooms = (_rose(petals, 0.24).moved(0.72, 0, 1.0 + PAINT).turned("z", 60 * turn) for turn in range(6))
    return PropModel(bed, join(*blooms, _rose(GOLD, 0.3).moved(0, 0, 1.0 + PAINT)))


def topiary(leaves: int, outline: list[tuple[float, float]], rng: Rng) -> PropModel:
    pot = column([(0.6, 0.0), (0.85, 0.7), (0.0, 0.7)], 6, [0xB87868, _BARK], Surface.CHINA)
    bush = lathe([(0.0, 0.6), *outline], 7).painted(leaves).tagged(Surface.FUNGUS)
    return PropModel(join(pot, weathered(bush, rng)), toughness=1.0)


def tulip(petals: int, leaves: int, height: float, lean: float) -> PropModel:
    stalk = column([(0.16, 0.0), (0.12, height), (0.0, height)], 5, [leaves, leaves], Surface.FUNGUS)
    cup = lathe([(0.0, -0.1), (0.75, 0.35), (0.9, 1.1), (0.62, 1.9), (0.0, 1.3)], 6).painted(petals, 0.05)
    cup = cup.painted(LAMPLIGHT, 0.4, where=np.arange(len(cup)) >= len(cup) - 6)
    blade = lathe([(0.0, 0.0), (0.42, 1.1), (0.0, 2.9)], 4).scaled(0.25, 1.0, 1.0).painted(leaves)
    foliage = (blade.turned("y", 17).turned("z", turn) for turn in (20, 200))
    return PropModel(join(stalk, cup.turned("y", lean).moved(0, 0, height), *foliage).tagged(Surface.FUNGUS))


def hoop() -> PropModel:
    """A croquet hoop to run through."""
    post = column([(0.2, 3.1), (0.0, 3.1)], 6, [IVORY], Surface.STONE)
    bar = box(3.3, 0.42, 0.42).moved(0, 0, 3.2).painted(CRIMSON).tagged(Surface.STONE)
    return PropModel(join(post.moved(-1.4, 0, 0), post.moved(1.4, 0, 0), bar))


def rose_tree(leaves: int) -> PropModel:
    """A landmark. Half of its white roses have been painted red."""
    trunk = column([(2.0, 0.0), (1.2, 1.2), (0.9, 10.5), (0.0, 10.5)], 8, [_BARK] * 3, Surface.FUNGUS)
    crown = weathered(icosphere(1).scaled(3.7, 3.7, 3.2).painted(leaves), Rng(1))
    places = icosphere(0).centres * (4.5, 4.5, 3.9)
    bloom = icosphere(0).scaled(0.62)
    roses = (bloom.moved(*place).painted(_ROSE if place[0] > 0.0 else IVORY, 0.3) for place in places[::2])
    top = join(crown, *roses).moved(0, 0, 12.6).tagged(Surface.FUNGUS)
    return PropModel(join(trunk, top), anchor=12.0, topples=True)


def card_tower() -> PropModel:
    """A landmark: a house of cards, one pair on another."""
    storeys, trim = [column([(2.4, 0.3), (0.0, 0.3)], 4, [GOLD], Surface.STONE)], []
    for level, back in enumerate((TEAL, PLUM, CRIMSON, TEAL)):
        width, foot = 3.2 - 0.3 * level, 0.25 + 3.7 * level
        tent = prism([(-width / 2, 0.0), (width / 2, 0.0), (0.2, 3.6), (-0.2, 3.6)], -1.2, 1.2).turned("x", 90)
        floor = box(width + 0.5, 3.0, 0.2).moved(0, 0, 3.65).painted(back)
        storeys.append(join(tent.painted(IVORY), floor).turned("z", 90 * level).moved(0, 0, foot).tagged(Surface.CARD))
        gap = polygon([(0.25 - width / 2, 0.0), (width / 2 - 0.25, 0.0), (0.0, 3.2)]).painted(EBONY)
        pip = polygon([(0.0, 0.5), (0.4, 1.1), (0.0, 1.7), (-0.4, 1.1)]).painted(LAMPLIGHT, 0.45).moved(0, 0, PAINT)
        trim.append(on_both_sides(join(gap, pip), 2.4, 0.0).turned("z", 90 * level).moved(0, 0, foot))
    return PropModel(join(*storeys), join(*trim), 13.0, topples=True)


def meadow(palette: Palette) -> PropKinds:
    (first, second), leaves = palette.caps, palette.hedge
    balls = [(1.05, 1.1), (1.05, 1.8), (0.25, 2.35), (0.7, 2.7), (0.7, 3.2), (0.0, 3.6)]
    spade = [(0.3, 0.9), (1.2, 1.1), (1.25, 1.9), (0.0, 3.9)]
    return {
        "springcap": lambda: [springcap(first), springcap(second)],
        "maze_hedge": lambda: [maze_hedge(leaves, palette.grass, roses, Rng(roses)) for roses in (_ROSE, IVORY)],
        "flower_bed": lambda: [flower_bed(_ROSE, leaves), flower_bed(IVORY, leaves)],
        "topiary": lambda: [topiary(leaves, balls, Rng(0)), topiary(leaves, spade, Rng(1))],
        "tulip": lambda: [tulip(first, leaves, 3.6, 12), tulip(second, leaves, 4.6, -9), tulip(0xB090FF, leaves, 4, 5)],
        "hoop": lambda: [hoop()],
        "rose_tree": lambda: [rose_tree(leaves)],
        "card_tower": lambda: [card_tower()],
    }


def _rose(colour: int, radius: float) -> Shape:
    return join(disc(radius, 5).painted(colour, 0.03), disc(radius / 3, 4).painted(GOLD).moved(0, 0, PAINT))
