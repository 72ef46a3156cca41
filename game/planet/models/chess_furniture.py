"""What stands on the chessboard beside the pieces. Most are sized for one traversal move, when met along y."""

from game.core.shapes import box, join, polygon, prism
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
from game.planet.models.paints import CRIMSON, EBONY, GOLD, IVORY, PAINT
from game.planet.planet import Surface

_WALNUT = 0x8A5A48
_MASONRY = 0xA898B8


def draught(colour: int) -> PropModel:
    """Step up."""
    counter = column([(1.35, 0.45), (0.0, 0.45)], 10, [colour], Surface.STONE)
    rings = [disc(1.0, 10).painted(GOLD), disc(0.88, 10).painted(colour).moved(0, 0, PAINT)]
    return PropModel(counter, join(*rings).moved(0, 0, 0.45 + PAINT))


def horse_jump(stripe: int) -> PropModel:
    """Hurdle."""
    width, depth, height = 2.4, 0.3, 1.0
    chevron = polygon([(0.0, 0.1), (0.24, -0.22), (0.24, 0.02), (0.0, 0.34), (-0.24, 0.02), (-0.24, -0.22)])
    chevrons = join(*(chevron.moved(0.56 * place, 0, 0) for place in (-1.5, -0.5, 0.5, 1.5))).painted(stripe)
    trim = join(on_both_sides(chevrons, depth, 0.45), band(width, depth, 0.88, height).painted(stripe))
    return PropModel(block(width, depth, height, IVORY, Surface.CARD), trim, toughness=1.0)


def battlement() -> PropModel:
    """Vault."""
    width, depth, height = 3.2, 0.9, 1.0
    embrasures = join(*(rectangle(0.4, 0.34).moved(x, 0, 0) for x in (-1.0, 0.0, 1.0))).painted(EBONY)
    tops = (rectangle(0.4, depth).moved(x, 0, height + PAINT).painted(EBONY) for x in (-1.0, 0.0, 1.0))
    trim = join(on_both_sides(embrasures, depth, height - 0.17), *tops, band(width, depth, 0.4, 0.48).painted(GOLD))
    return PropModel(block(width, depth, height, _MASONRY, Surface.STONE), trim)


def crowned_draught(colour: int, other: int) -> PropModel:
    """Mantle."""
    stack = column([(1.35, 0.45), (1.35, 0.55), (1.35, 1.0), (0.0, 1.0)], 10, [GOLD, other, other], Surface.STONE)
    stack = stack.painted(colour, where=stack.centres[:, 2] < 0.45)
    points = [(0.6, -0.45), (0.8, 0.5), (0.35, 0.05), (0.0, 0.65), (-0.35, 0.05), (-0.8, 0.5), (-0.6, -0.45)]
    return PropModel(stack, polygon([(0.0, -0.45), *points]).painted(GOLD).moved(0, 0, 1.0 + PAINT))


def chess_clock() -> PropModel:
    """Climb."""
    width, depth, height = 3.2, 1.6, 2.0
    outline = [(-1.6, -FOUNDATION), (1.6, -FOUNDATION), (1.6, 1.6), (1.25, height), (-1.25, height), (-1.6, 1.6)]
    case = prism(outline, -depth / 2, depth / 2).turned("x", 90).painted(_WALNUT).tagged(Surface.CARD)
    dials = []
    for x, turn in ((-0.78, 20), (0.78, -115)):
        hand = rectangle(0.07, 0.5).moved(0, 0.22, 2 * PAINT).turned("z", turn).painted(EBONY)
        face = join(disc(0.68, 12).painted(GOLD), disc(0.6, 12).painted(IVORY, 0.08).moved(0, 0, PAINT), hand)
        dials.append(face.moved(x, 0, 0))
    buttons = join(*(disc(0.3).moved(x, 0, height + PAINT) for x in (-0.78, 0.78))).painted(GOLD)
    foot = band(width, depth, -FOUNDATION, 0.2).painted(EBONY)
    return PropModel(case, join(on_both_sides(join(*dials), depth, 1.1), buttons, foot), toughness=3.0)


def turret() -> PropModel:
    """Catch from a jump."""
    tower = column([(1.5, 2.2), (1.5, 2.35), (1.5, 3.0), (0.0, 3.0)], 8, [GOLD, _MASONRY, _MASONRY], Surface.STONE)
    tower = tower.painted(_MASONRY, where=tower.centres[:, 2] < 2.2)
    openings = join(rectangle(0.45, 0.4).moved(0, 1.3, 0), rectangle(0.16, 0.9)).painted(EBONY)
    sides = on_both_sides(openings, 2.772, 1.5)
    return PropModel(tower, join(*(sides.turned("z", 45 * step) for step in range(4))))


def portcullis() -> PropModel:
    """Slide under."""
    width, depth, gap, height = 3.6, 0.5, 1.05, 2.8
    gate = box(width - 0.4, depth, height - gap).moved(0, 0, (height + gap) / 2).painted(EBONY).tagged(Surface.STONE)
    posts = (block(0.5, 0.7, height + 0.3, _MASONRY, Surface.STONE).moved(side * 1.6, 0, 0) for side in (-1, 1))
    bars = [rectangle(0.1, height - gap).moved(0.5 * place, 0, 0) for place in range(-2, 3)]
    bars += [rectangle(width - 0.4, 0.1).moved(0, 0.55 * place, 0) for place in (-1, 0, 1)]
    return PropModel(join(gate, *posts), on_both_sides(join(*bars).painted(GOLD), depth, (height + gap) / 2))


def pavise(field: int, charge: int) -> PropModel:
    """Full-height cover: a quartered shield, planted by its point."""
    depth = 0.22
    half = [(0.7, -FOUNDATION), (0.7, 0.0), (1.25, 1.1), (1.25, 2.9)]
    outline = [(0.0, 2.6), *((-x, y) for x, y in reversed(half)), *half]
    shield = prism(outline, -depth / 2, depth / 2).turned("x", 90).painted(field).tagged(Surface.CARD)
    quarters = join(*(rectangle(0.8, 0.8).moved(side * 0.4, side * 0.4, 0) for side in (-1, 1))).painted(charge)
    arms = join(rectangle(1.76, 1.76).painted(GOLD), rectangle(1.6, 1.6).painted(field).moved(0, 0, PAINT))
    return PropModel(shield, on_both_sides(join(arms, quarters.moved(0, 0, 2 * PAINT)), depth, 1.62), toughness=1.0)


def chess_furniture() -> PropKinds:
    return {
        "draught": lambda: [draught(CRIMSON), draught(IVORY)],
        "horse_jump": lambda: [horse_jump(CRIMSON), horse_jump(EBONY)],
        "battlement": lambda: [battlement()],
        "crowned_draught": lambda: [crowned_draught(IVORY, CRIMSON), crowned_draught(CRIMSON, IVORY)],
        "chess_clock": lambda: [chess_clock()],
        "turret": lambda: [turret()],
        "portcullis": lambda: [portcullis()],
        "pavise": lambda: [pavise(CRIMSON, IVORY), pavise(IVORY, EBONY)],
    }
