"""What an elite wears over any body: a crowned ace above it, and regalia that circle it. Each is tagged with its suit.

A team's crest is a small bare suit in the team's colour. An elite's suit is always on a card.
"""

import math
from functools import cache

from game.core.shapes import Point2, Shape, icosphere, join, lathe, prism
from game.tuning.npcs.elites import Suit
from game.view.characters.models.parts import both_sides, heart

_PAPER, _INK, _RED, _GILT = 0xFFFCF4, 0x14102A, 0xE0102C, 0xFFC030
_STEEL, _WOOD = 0x9CD8FF, 0x5A3020
_CROWN = [(0.0, 0.0), (0.2, 0.0), (0.27, 0.2), (0.11, 0.1), (0.0, 0.24)]  # its right half
_KITE = [(0.0, -0.36), (0.2, -0.06), (0.22, 0.24), (0.0, 0.3), (-0.22, 0.24), (-0.2, -0.06)]
_ORBIT = 0.85  # outside the hitboxes of one of a player's size


def _upright(outline: list[Point2], depth: float) -> Shape:
    return prism(outline, -depth / 2, depth / 2).turned("x", 90)


def pip(suit: Suit, depth: float = 0.1) -> Shape:
    """Facing along y, and reaching about 1 from its middle."""
    stem = _upright([(0.0, 0.0), (-0.36, -1.0), (0.36, -1.0)], depth * 0.9)
    if suit == Suit.HEARTS:
        return heart(1.0, depth)
    if suit == Suit.SPADES:
        return join(heart(0.9, depth).scaled(1, 1, -0.9).moved(0, 0, 0.24), stem)
    if suit == Suit.DIAMONDS:
        return _upright([(0.0, -1.1), (0.76, 0.0), (0.0, 1.1), (-0.76, 0.0)], depth)
    leaf = _upright(
        [(0.42 * math.cos(a * math.tau / 10), 0.42 * math.sin(a * math.tau / 10)) for a in range(10)], depth
    )
    heel = leaf.scaled(0.55, 0.9, 0.55)
    return join(leaf.moved(0, 0, 0.62), both_sides(leaf.moved(0.56, 0, -0.14)), heel.moved(0, 0, 0.08), stem)


def _rounded(half_width: float, half_height: float, depth: float) -> Shape:
    x, y, cut = half_width, half_height, 0.06
    right = [(x - cut, -y), (x, cut - y), (x, y - cut), (x - cut, y)]
    return _upright([*right, *((-across, up) for across, up in reversed(right))], depth)


@cache
def aces() -> Shape:
    """Each stands on the origin, and is CARD_HEIGHT high."""
    crown = both_sides(_upright(_CROWN, 0.04)).moved(0, 0, 0.45)
    card = join(
        join(_rounded(0.38, 0.46, 0.03), crown).painted(_GILT, 0.22), _rounded(0.34, 0.42, 0.05).painted(_PAPER, 0.2)
    )
    inks = {Suit.HEARTS: _RED, Suit.SPADES: _INK, Suit.CLUBS: _INK, Suit.DIAMONDS: _RED}
    faces = {suit: pip(suit, 0.26).scaled(0.3).painted(ink, 0.1) for suit, ink in inks.items()}
    return join(*(join(card, face).moved(0, 0, 0.46).tagged(suit) for suit, face in faces.items()))


@cache
def regalia() -> Shape:
    """Around the origin: winged hearts, shields, cudgels or gems. Each suit has its own outline from any side."""
    wing = _upright([(0.1, 0.0), (0.3, -0.02), (0.44, 0.22), (0.12, 0.12)], 0.03).painted(_PAPER, 0.2)
    winged = join(heart(0.15, 0.1).painted(0xFF4878, 0.3), both_sides(wing))
    face = _upright(_KITE, 0.07).scaled(0.82, 1, 0.82).painted(_STEEL, 0.15)
    shield = join(_upright(_KITE, 0.04).painted(_GILT, 0.2), face, pip(Suit.SPADES, 0.8).scaled(0.13).painted(_INK))
    shaft = lathe([(0.0, -0.55), (0.04, -0.55), (0.06, 0.1), (0.0, 0.1)], 6).painted(_WOOD)
    knobs = join(*(icosphere(0).scaled(0.15).moved(x, 0, z) for x, z in ((-0.14, 0.15), (0.14, 0.15), (0.0, 0.37))))
    cudgel = join(shaft, knobs.painted(0xFF8C24, 0.2)).turned("x", -24)
    gem = lathe([(0.0, -0.24), (0.13, 0.0), (0.0, 0.24)], 4).painted(0xFFD040, 0.3)
    rings = {Suit.HEARTS: (winged, 3), Suit.SPADES: (shield, 3), Suit.CLUBS: (cudgel, 2), Suit.DIAMONDS: (gem, 6)}
    return join(
        *(
            shape.moved(0, _ORBIT, 0.3 * (number % 2 - 0.5) * (suit == Suit.DIAMONDS))
            .turned("z", 360 * number / count)
            .tagged(suit)
            for suit, (shape, count) in rings.items()
            for number in range(count)
        )
    )


@cache
def pips() -> Shape:
    """White, for the powers to tint."""
    return join(*(pip(suit, 0.3).painted(0xFFFFFF, 0.3).tagged(suit) for suit in Suit if suit))
