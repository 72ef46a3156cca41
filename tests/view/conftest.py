import pytest

from game.view.hud.drawing.canvas import Canvas
from tests.view.frames import paint_afresh


@pytest.fixture
def said(monkeypatch):
    """Each text that is painted, with its left, middle height and right."""
    texts, paint = {}, Canvas.text

    def noting(canvas, x, y, text, size, colour=(1.0, 1.0, 1.0, 1.0), align=0.0):
        width = paint(canvas, x, y, text, size, colour, align)
        texts[text] = (x - width * align) / canvas.width, y / canvas.height, (x + width * (1 - align)) / canvas.width
        return width

    monkeypatch.setattr(Canvas, "text", noting)
    paint_afresh(monkeypatch)
    return texts
