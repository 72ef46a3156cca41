"""Joining a game: the servers that answered a search, or a typed address."""

from game.client.app.destinations import Joining
from game.client.app.server_browser import NONE_FOUND, Listing
from game.core.text import MAX_PASSWORD
from game.view.hud.drawing.canvas import CENTRE
from game.view.hud.drawing.style import CREAM, DANGER, GOLD, MUTED, faded
from game.view.hud.drawing.widgets import NORMAL, SMALL
from game.view.menus.gui import Gui, Rect
from game.view.menus.page import MenuContext, Page
from game.view.menus.widgets import ROW_HEIGHT, Pager, button, cells, footer, ground, sheet, text_field

_LONGEST_ADDRESS = 260
_ROWS = 6
_COLUMNS = {"Name": 0.27, "Players": 0.19, "Planet": 0.17, "Mode": 0.14, "Ping": 0.09, "": 0.14}
_NOTES = {
    "Address": "The host's name or address, such as 192.168.1.20, hatter:28766 or [fd00::1]",
    "Password": "Only if the host has set one. It is not saved.",
    "Watch": "As a spectator, who takes no seat.",
}


class Join(Page):
    focus = "Address"

    def __init__(self, context: MenuContext) -> None:
        self._address, self._password = context.settings.current.last_address[:_LONGEST_ADDRESS], ""
        self._pager = Pager(_ROWS)
        self._picked = ""  # the address of the row that was pressed last

    def draw(self, gui: Gui, context: MenuContext) -> None:
        room = sheet(gui.canvas, 980, 600, "Join a game")
        if button(gui, Rect(room.right - 160, room.y, 160, ROW_HEIGHT), "Refresh"):
            context.browser.refresh()
        chosen = self._draw_list(gui, context, room)
        row = Rect(room.x, room.bottom - 154, room.width, ROW_HEIGHT)
        self._address, entered = text_field(gui, row, "Address", self._address, _LONGEST_ADDRESS, width=720)
        self._password, unlocked = text_field(gui, row.below(1), "Password", self._password, MAX_PASSWORD, 720, True)
        note = _NOTES.get(gui.focus, "Select a server, and select it again to join." * bool(context.browser.listings))
        answer = footer(gui, room, ["Join", "Watch", "Back"], note)
        if chosen or entered or unlocked or answer in ("Join", "Watch"):
            if address := self._address.strip():
                context.settings.change(last_address=address)
                context.app.go(Joining(address, self._password, spectate=answer == "Watch"))
            else:
                gui.focus = "Address"
        elif answer == "Back" or gui.went_back():
            context.pages.pop()

    def _draw_list(self, gui: Gui, context: MenuContext, room: Rect) -> bool:
        """Returns whether to join."""
        canvas, listings, chosen = gui.canvas, context.browser.listings, False
        first = Rect(room.x, room.y + 82, room.width, ROW_HEIGHT)
        cells(canvas, first._replace(y=first.y - 36), list(_COLUMNS), list(_COLUMNS.values()), MUTED, SMALL)
        shown = self._pager.turn(gui, Rect(room.right - 360, room.y, 184, ROW_HEIGHT), listings)
        for row, listing in enumerate(shown):
            if self._draw_listing(gui, first.below(row), listing):
                locked = listing.advert.password and not self._password
                chosen = self._picked == self._address == listing.address and not locked
                self._picked = self._address = listing.address
                gui.focus = "Password" if locked else gui.focus
        if not listings:
            canvas.box(*first._replace(height=first.below(_ROWS - 1).bottom - first.y), faded(MUTED, 0.05), corner=11)
            idle = NONE_FOUND if context.browser.asked else "Press Refresh to search your network."
            text = "Searching your network…" if context.browser.searching else idle
            canvas.text(first.middle[0], first.below(_ROWS // 2).y, text, NORMAL, MUTED, CENTRE)
        return chosen

    def _draw_listing(self, gui: Gui, place: Rect, listing: Listing) -> bool:
        lit, pressed = gui.touch(f"server {listing.address}", place, listing.compatible)
        ground(gui.canvas, place, lit)
        ink = MUTED if not listing.compatible else GOLD if listing.address == self._address else CREAM
        texts = [listing.name, listing.players, listing.advert.planet, listing.mode, f"{listing.ping_ms} ms"]
        widths = list(_COLUMNS.values())
        cells(gui.canvas, place, texts, widths, ink)
        hurdle_ink = GOLD if listing.compatible else DANGER
        cells(gui.canvas, place, [""] * len(texts) + [listing.hurdle], widths, hurdle_ink, SMALL)
        return pressed
