"""The page on which a player chooses a character and a hat, and reads their feats and records."""

from game.client.app.logbook import Logbook
from game.protocol.cast import Outfit
from game.tuning.cast.deeds import DEEDS
from game.tuning.cast.wardrobe import CAST, HATS, NO_HAT
from game.view.hud.drawing.canvas import CENTRE, RIGHT, Canvas
from game.view.hud.drawing.style import CREAM, GOLD, GOOD, MUTED, WHITE, faded, team_tint
from game.view.hud.drawing.widgets import LARGE, NORMAL, SMALL, bar
from game.view.menus import widgets
from game.view.menus.gui import Gui, Rect
from game.view.menus.page import MenuContext, Page
from game.view.menus.wardrobe.portrait import FLOOR, Portrait

WARDROBE = "Character"
_TABS = _CHARACTERS, _HATS, _ = "Characters", "Hats", "Records"
_WIDTH, _HEIGHT, _STAGE_WIDTH = 1060.0, 660.0, 330.0
_ROWS, _GAP = 6, 8.0


class Wardrobe(Page):
    """Push it on `MenuContext.pages` from anywhere. In a game, everyone sees a change at once."""

    def __init__(self, context: MenuContext) -> None:
        self._tab, self.focus = _CHARACTERS, context.app.outfit.character

    def draw(self, gui: Gui, context: MenuContext) -> None:
        canvas, logbook, worn = gui.canvas, context.app.logbook, context.app.outfit
        room = widgets.sheet(canvas, _WIDTH, _HEIGHT, "")
        side = Rect(room.x + _STAGE_WIDTH + 20, room.y, room.width - _STAGE_WIDTH - 20, widgets.ROW_HEIGHT)
        before, self._tab = self._tab, widgets.tabs(gui, side, _TABS, self._tab)
        if self._tab != before and gui.focus != "tabs":
            gui.focus = {_CHARACTERS: worn.character, _HATS: worn.hat}.get(self._tab, "tabs")
        body = Rect(side.x, side.bottom + 14, side.width, room.height - side.height - 14 - 58)
        if self._tab == _CHARACTERS:
            note = "All are equal: ears, tails and hats cannot be hit."
            _choose_character(gui, context, body, worn)
        elif self._tab == _HATS:
            note = "A feat earns its hat for every character. Solo games and all servers count."
            _choose_hat(gui, context, body, worn)
        else:
            note = "Solo games and all servers count. The range, replays and watching do not."
            _draw_records(canvas, body, logbook)
        focus = gui.focus  # whatever has it is tried on, even a hat that is not yet earned
        tried = Outfit(focus if focus in CAST else worn.character, focus if focus in (NO_HAT, *HATS) else worn.hat)
        draw_model(canvas, context, Rect(room.x, room.y, _STAGE_WIDTH, room.height - 70), tried)
        foot = room._replace(x=side.x, width=side.width)
        if widgets.footer(gui, foot, ["Back"], note) or gui.went_back():
            context.pages.pop()


def draw_model(canvas: Canvas, context: MenuContext, place: Rect, outfit: Outfit) -> None:
    """The turning portrait, with its name and motto under `place`."""
    own = context.players.get(context.app.chat.slot) if context.app.chat.slot is not None else None
    team, member, (x, y) = own.team if own else 1, CAST[outfit.character], place.middle
    for fraction in (0.5, 0.42, 0.34):
        canvas.dot(x, y + 20, place.width * fraction, faded(WHITE, 0.045))
    floor = place.y + place.height * FLOOR
    canvas.box(x - 95, floor - 12, 190, 24, faded(team_tint(team), 0.45), corner=12)
    canvas.text(x, place.bottom + 18, member.name, canvas.fitted(member.name, LARGE, place.width), GOLD, CENTRE)
    canvas.text(x, place.bottom + 50, member.motto, canvas.fitted(member.motto, SMALL, place.width), CREAM, CENTRE)
    context.portrait = Portrait(outfit, place, team)


def _cell(body: Rect, number: int, count: int) -> Rect:
    """Of a grid with two columns."""
    rows = max((count + 1) // 2, _ROWS)
    return body._replace(height=(body.height + _GAP) / rows - _GAP).below(number // 2, _GAP).column(number % 2, 2)


def _card(gui: Gui, place: Rect, key: str, is_worn: bool, enabled: bool = True) -> bool:
    lit, pressed = gui.touch(key, place, enabled)
    widgets.ground(gui.canvas, place, lit)
    if is_worn:
        gui.canvas.text(place.right - 14, place.y + 22, "✓ Chosen", SMALL, GOOD, RIGHT)
    return pressed


def _choose_character(gui: Gui, context: MenuContext, body: Rect, worn: Outfit) -> None:
    for number, (key, member) in enumerate(CAST.items()):
        place = _cell(body, number, len(CAST))
        if _card(gui, place, key, key == worn.character):
            context.settings.change(character=key)
        gui.canvas.text(place.x + 16, place.y + 22, member.name, NORMAL, GOLD if key == worn.character else CREAM)
        motto = gui.canvas.shortened(member.motto, SMALL, place.width - 28)
        gui.canvas.text(place.x + 16, place.y + 48, motto, SMALL, MUTED)


def _choose_hat(gui: Gui, context: MenuContext, body: Rect, worn: Outfit) -> None:
    canvas, logbook = gui.canvas, context.app.logbook
    for number, key in enumerate([NO_HAT, *HATS]):
        place, is_earned = _cell(body, number, len(HATS) + 1), logbook.has_earned(key)
        if _card(gui, place, key, key == worn.hat, is_earned):
            context.settings.change(hat=key)
        x, width, ink = place.x + 16, place.width - 30, GOLD if key == worn.hat else CREAM if is_earned else MUTED
        canvas.text(x, place.y + 22, HATS[key].name if key in HATS else "No hat", NORMAL, ink)
        if hat := HATS.get(key):
            done = logbook.progress(key)
            canvas.text(x, place.y + 45, canvas.shortened(hat.feat, SMALL, width), SMALL, MUTED)
            bar(canvas, x, place.bottom - 11, width, 5, done / max(hat.goal, 1), GOOD if is_earned else GOLD)
            if key != worn.hat:
                state = "Earned" if is_earned else f"{done:,} / {hat.goal:,}"
                canvas.text(x + width, place.y + 22, state, SMALL, GOOD if is_earned else CREAM, RIGHT)


def _draw_records(canvas: Canvas, body: Rect, logbook: Logbook) -> None:
    kept = {key: deed for key, deed in DEEDS.items() if deed.record}
    row = body._replace(height=body.height / (len(kept) + 1))
    best, total = body.right - 150, body.right - 14
    canvas.text(best, row.middle[1], "RECORD", SMALL, MUTED, RIGHT)
    canvas.text(total, row.middle[1], "IN ALL", SMALL, MUTED, RIGHT)
    for number, (key, deed) in enumerate(kept.items(), 1):
        place, record = row.below(number, 0.0), logbook.record(key)
        if number % 2:
            canvas.box(*place, faded(WHITE, 0.05), corner=8)
        y = place.middle[1]
        canvas.text(place.x + 16, y, deed.record, NORMAL)
        canvas.text(best, y, deed.text(record) if record else "-", NORMAL, GOLD if record else MUTED, RIGHT)
        if logbook.total(key):
            canvas.text(total, y, deed.text(logbook.total(key)), NORMAL, MUTED, RIGHT)
