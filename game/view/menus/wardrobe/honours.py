"""Shows a planet's awards, and the player's own broken records and new hats: in play, and under the results."""

from game.client.app.logbook import Logbook
from game.protocol.cast import Award
from game.tuning.cast.deeds import DEEDS
from game.tuning.cast.wardrobe import HATS, NO_HAT
from game.view.hud.drawing.canvas import CENTRE, Canvas
from game.view.hud.drawing.style import CREAM, GOLD, GOOD, MUTED, faded, team_ink
from game.view.hud.drawing.widgets import NORMAL, SMALL
from game.view.hud.notices.board import Notice, Notices, Rank
from game.view.menus import widgets
from game.view.menus.gui import Gui, Rect
from game.view.menus.page import MenuContext

_CARD_HEIGHT, _LINE_HEIGHT, _GAP = 74.0, 32.0, 6.0
_BUTTON_WIDTH = 110.0


class Herald:
    """Announces each record and hat once, as it is won."""

    def __init__(self) -> None:
        self._told: set[str] = set()

    def follow(self, logbook: Logbook, notices: Notices) -> None:
        # While records are small, nearly every planet breaks several. Those wait for the results.
        records = [key for key, before in logbook.broken.items() if before >= DEEDS[key].notable]
        for key in (key for key in records if key not in self._told):
            detail = f"{DEEDS[key].record}. Your best was {DEEDS[key].text(logbook.broken[key])}"
            notices.post(Notice(Rank.LESSON, "A new personal record", detail, GOLD))
        for hat in (HATS[key] for key in logbook.new_hats if key not in self._told):
            detail = f"{hat.feat}: done. Put it on with the results, or under Character"
            notices.post(Notice(Rank.NEWS, f"A new hat: {hat.name}", detail, GOOD))
        self._told = {*records, *logbook.new_hats}


def draw_honours(gui: Gui, context: MenuContext, body: Rect, awards: list[Award]) -> Rect:
    """At the foot of `body`. Returns the room that is left above."""
    canvas, logbook, bottom = gui.canvas, context.app.logbook, body.bottom
    if logbook.new_hats or logbook.broken:
        bottom -= _LINE_HEIGHT
        _draw_own(gui, context, Rect(body.x, bottom, body.width, _LINE_HEIGHT))
        bottom -= _GAP
    if awards:
        bottom -= _CARD_HEIGHT
        for number, award in enumerate(awards):
            _draw_award(canvas, Rect(body.x, bottom, body.width, _CARD_HEIGHT).column(number, len(awards)), award)
        bottom -= _GAP
    return body._replace(height=bottom - body.y)


def _draw_award(canvas: Canvas, place: Rect, award: Award) -> None:
    canvas.box(*place, faded(GOLD, 0.1), corner=11)
    canvas.box(*place, faded(GOLD, 0.6), corner=11, outline=1.2)
    lines = (f"★ {award.title}", SMALL, GOLD), (award.name, NORMAL, team_ink(award.team)), (award.reason, SMALL, MUTED)
    for row, (text, size, colour) in enumerate(lines):
        fitting = canvas.shortened(text, size, place.width - 10)
        canvas.text(place.middle[0], place.y + 15 + 22 * row, fitting, size, colour, CENTRE)


def _draw_own(gui: Gui, context: MenuContext, line: Rect) -> None:
    canvas, logbook, x, y = gui.canvas, context.app.logbook, line.x, line.middle[1]
    if hats := logbook.new_hats:
        names = ", ".join(HATS[hat].name for hat in hats)
        text = canvas.shortened(f"New hat{'s' * (len(hats) > 1)}: {names}", SMALL, line.width / 2 - _BUTTON_WIDTH)
        x += canvas.text(x, y, text, SMALL, GOOD) + 10
        worn = context.app.outfit.hat
        following = hats[(hats.index(worn) + 1) % len(hats)] if worn in hats else hats[0]
        label = "Take it off" if following == worn else "Next hat" if worn in hats else "Wear it"
        if widgets.button(gui, line._replace(x=x, width=_BUTTON_WIDTH), label, "new hat", ink=GOOD, size=SMALL):
            context.settings.change(hat=NO_HAT if following == worn else following)
        x += _BUTTON_WIDTH + 14
    if logbook.broken:
        canvas.text(x, y, _records_text(canvas, logbook, line.right - x), SMALL, CREAM)


def _records_text(canvas: Canvas, logbook: Logbook, width: float) -> str:
    """As many as fit, the most notable first, and a count of the rest."""
    keys = sorted(logbook.broken, key=lambda key: -logbook.record(key) / DEEDS[key].notable)
    titles = {key: DEEDS[key].record.lower().removesuffix(" on a planet") for key in keys}
    named = [f"{title} {DEEDS[key].text(logbook.record(key))}" for key, title in titles.items()]
    for shown in range(len(keys), 0, -1):
        rest = f", and {len(keys) - shown} more" * (shown < len(keys))
        text = f"New record{'s' * (len(keys) > 1)}: {', '.join(named[:shown])}{rest}"
        if canvas.width_of(text, SMALL) <= width:
            break
    return canvas.shortened(text, SMALL, width)
