"""Flat-topped props, each sized for one traversal move when it is met along y."""

from game.core.shapes import Shape, box, join, polygon
from game.planet.models.model import (
    FOUNDATION,
    PropKinds,
    PropModel,
    band,
    block,
    disc,
    on_all_sides,
    on_both_sides,
    on_front,
    rectangle,
)
from game.planet.models.paints import CRIMSON, EBONY, GOLD, IVORY, PAINT, PLUM, TEAL
from game.planet.planet import Surface

_LOBE = [(0.85, 0.05), (0.95, 0.5), (0.7, 0.85), (0.3, 0.85)]
_HEART = polygon([(0.0, -1.0), *_LOBE, (0.0, 0.45), *((-x, y) for x, y in reversed(_LOBE))]).painted(CRIMSON)
_DIAMOND = polygon([(0.0, -1.1), (0.75, 0.0), (0.0, 1.1), (-0.75, 0.0)]).painted(CRIMSON)
_SPADE = join(_HEART.turned("z", 180), polygon([(0.0, -0.3), (-0.35, -1.25), (0.35, -1.25)])).painted(EBONY)

_CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
_PIPS = {count: _CORNERS[: count // 2 * 2] + [(0, 0)] * (count % 2) for count in range(1, 6)}


def book(cover: int) -> PropModel:
    """Step up."""
    width, depth, height = 2.8, 2.0, 0.45
    title = join(rectangle(1.9, 1.2).painted(GOLD), rectangle(1.7, 1.0).painted(cover).moved(0, 0, PAINT))
    trim = join(band(width, depth, 0.08, height - 0.08).painted(IVORY), title.moved(0, 0, height + PAINT))
    return PropModel(block(width, depth, height, cover, Surface.CARD), trim)


def domino(colour: int, spots: int, left: int, right: int) -> PropModel:
    """Hurdle."""
    width, depth, height = 2.4, 0.3, 1.0
    halves = (_pips(count, 0.27, 0.1).moved(x, 0, 0) for count, x in ((left, -0.6), (right, 0.6)))
    face = join(*halves, rectangle(0.05, 0.8)).painted(spots)
    trim = on_both_sides(face, depth, height / 2)
    return PropModel(block(width, depth, height, colour, Surface.CHINA), trim, toughness=2.0)


def hedge(leaves: int, roses: int) -> PropModel:
    """Vault."""
    width, depth, height = 3.2, 0.9, 1.0
    rose = join(disc(0.15, 5).painted(roses, 0.03), disc(0.05, 4).painted(GOLD).moved(0, 0, PAINT))
    roses_at = ((-1.2, 0.15), (-0.55, -0.12), (0.05, 0.2), (0.7, -0.05), (1.25, 0.18))
    flowers = on_both_sides(join(*(rose.moved(x, y, 0) for x, y in roses_at)), depth, 0.58)
    trim = join(flowers, band(width, depth, -FOUNDATION, 0.24).painted(IVORY))
    return PropModel(block(width, depth, height, leaves, Surface.FUNGUS), trim, toughness=1.5)


def cake(icing: int) -> PropModel:
    """Mantle."""
    side, height = 2.4, 1.0
    drip = polygon([(-0.3, 0.0), (-0.15, -0.16), (0.15, -0.16), (0.3, 0.0)])
    drips = join(*(drip.moved(x, 0, 0) for x in (-0.9, -0.3, 0.3, 0.9))).painted(icing)
    trim = join(
        band(side, side, -FOUNDATION, 0.3).painted(0xD8A870),
        band(side, side, 0.3, 0.42).painted(CRIMSON),
        band(side, side, 0.42, 0.84).painted(0xD8A870),
        on_all_sides(drips, side, side, 0.84, coats=2),
        _HEART.scaled(0.55).moved(0, 0, height + PAINT),
    )
    return PropModel(block(side, side, height, icing, Surface.FUNGUS), trim)


def die(colour: int, spots: int) -> PropModel:
    """Climb."""
    side = 2.0
    return PropModel(block(side, side, side, colour, Surface.CHINA), die_spots(side).painted(spots))


def die_spots(side: float) -> Shape:
    faces = (on_front(_pips(count, 0.26 * side, 0.095 * side), side, side / 2) for count in (2, 3, 5, 4))
    ace = disc(0.15 * side).moved(0, 0, side + PAINT)
    return join(*(face.turned("z", 90 * turn) for turn, face in enumerate(faces)), ace)


def present(paper: int, ribbon: int) -> PropModel:
    """Catch from a jump."""
    side, height = 2.6, 3.0
    strap = rectangle(0.4, side)
    straps = on_all_sides(rectangle(0.4, height + FOUNDATION), side, side, (height - FOUNDATION) / 2, coats=2)
    trim = join(straps, join(strap, strap.turned("z", 90)).moved(0, 0, height + PAINT))
    lid = band(side, side, height - 0.5, height).painted(IVORY)
    return PropModel(block(side, side, height, paper, Surface.CARD), join(trim.painted(ribbon), lid))


def table(cloth: int) -> PropModel:
    """Slide under."""
    width, depth, gap, height = 3.6, 1.5, 1.05, 1.4
    top = box(width, depth, height - gap).moved(0, 0, (height + gap) / 2).painted(IVORY).tagged(Surface.CARD)
    leg = block(0.22, 0.22, gap + 0.1, PLUM, Surface.CARD)
    legs = (leg.moved(x * (width / 2 - 0.2), y * (depth / 2 - 0.2), 0) for x, y in _CORNERS)
    trim = join(band(width, depth, gap, gap + 0.12), rectangle(width, 0.7).moved(0, 0, height + PAINT))
    return PropModel(join(top, *legs), trim.painted(cloth))


def card_wall(back: int, counts: tuple[int, ...]) -> PropModel:
    """Full-height cover: a row of playing cards, with the given numbers of pips."""
    card, depth, height = 1.8, 0.2, 2.8
    trim = []
    for index, count in enumerate(counts):
        x = (index - (len(counts) - 1) / 2) * card
        suit = (_HEART, _SPADE, _DIAMOND)[(index + counts[0]) % 3].scaled(0.55 if count == 1 else 0.24)
        pips = join(*(suit.moved(across * 0.42, up * 0.75, 0) for across, up in _PIPS[count]))
        face = join(_card_outline(card, height).painted(IVORY), pips.moved(0, 0, PAINT))
        pattern = join(
            _card_outline(card, height).painted(IVORY),
            _card_outline(card - 0.24, height - 0.24).painted(back).moved(0, 0, PAINT),
            _DIAMOND.scaled(0.6).painted(GOLD).moved(0, 0, 2 * PAINT),
        )
        front, rear = (face, pattern) if index % 2 == 0 else (pattern, face)
        sides = join(on_front(front, depth, height / 2), on_front(rear, depth, height / 2).turned("z", 180))
        trim.append(sides.moved(x, 0, 0))
    return PropModel(block(card * len(counts), depth, height, 0x9C8CA8, Surface.CARD), join(*trim), toughness=1.0)


def obstacles(leaves: int) -> PropKinds:
    return {
        "book": lambda: [book(CRIMSON), book(TEAL), book(PLUM)],
        "domino": lambda: [domino(IVORY, EBONY, 3, 5), domino(EBONY, IVORY, 4, 2)],
        "hedge": lambda: [hedge(leaves, 0xE04868), hedge(leaves, IVORY)],
        "cake": lambda: [cake(0xE8A8C0), cake(IVORY)],
        "die": lambda: [die(IVORY, EBONY), die(PLUM, IVORY)],
        "present": lambda: [present(TEAL, GOLD), present(PLUM, GOLD)],
        "table": lambda: [table(TEAL), table(CRIMSON)],
        "cards": lambda: [card_wall(TEAL, (1, 4)), card_wall(PLUM, (5, 2)), card_wall(TEAL, (3, 1))],
        "long_cards": lambda: [card_wall(PLUM, (4, 2, 1)), card_wall(TEAL, (3, 1, 5))],
    }


def _pips(count: int, spread: float, radius: float) -> Shape:
    return join(*(disc(radius).moved(x * spread, y * spread, 0) for x, y in _PIPS[count]))


def _card_outline(width: float, height: float) -> Shape:
    x, y, cut = width / 2 - 0.03, height / 2 - 0.03, 0.12
    half = [(x - cut, -y), (x, cut - y), (x, y - cut), (x - cut, y)]
    return polygon([*half, *((-across, -up) for across, up in half)])
