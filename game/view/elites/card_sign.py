"""An elite's card, as the HUD shows it. A bare suit is a team's."""

from game.tuning.npcs.elites import Suit
from game.view.hud.drawing.canvas import CENTRE, Canvas
from game.view.hud.drawing.style import CREAM, GOLD, NIGHT, colour_of

CARD_WIDTH = 16.0

_RED = colour_of(0xE0102C)
_FACES = {
    Suit.HEARTS: ("\u2665", _RED),
    Suit.SPADES: ("\u2660", NIGHT),
    Suit.CLUBS: ("\u2663", NIGHT),
    Suit.DIAMONDS: ("\u2666", _RED),
}


def card_sign(canvas: Canvas, x: float, y: float, suit: Suit) -> None:
    glyph, ink = _FACES[suit]
    canvas.box(x - CARD_WIDTH / 2 - 1, y - 11, CARD_WIDTH + 2, 22, GOLD, corner=3.5)
    canvas.box(x - CARD_WIDTH / 2, y - 10, CARD_WIDTH, 20, CREAM, corner=2.5)
    canvas.text(x, y, glyph, 16, ink, CENTRE)
