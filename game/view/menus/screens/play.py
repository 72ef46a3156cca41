"""The choices before a solo expedition: rivals or a crew, and the difficulty."""

from collections.abc import Mapping
from typing import TypeVar

from game.client.app.destinations import CREW_SEATS, SOLO_SEATS, DifficultyName, Solo, SoloMode
from game.tuning.danger import Difficulty, Stage
from game.tuning.loading import load_rules
from game.view.hud.drawing.canvas import Canvas
from game.view.hud.drawing.style import CREAM, GOLD, MUTED, WHITE, faded
from game.view.hud.drawing.widgets import LARGE, SMALL
from game.view.hud.panels.danger import draw_pips, rating_of
from game.view.menus.gui import Gui, Rect
from game.view.menus.page import MenuContext, Page
from game.view.menus.widgets import footer, paragraph, sheet

T = TypeVar("T")

_MODES: dict[SoloMode, tuple[str, str]] = {
    "ffa": ("Rivals", f"Outscore {SOLO_SEATS - 1} bots, each for itself. Whatever they carry can be yours."),
    "coop": ("Co-op crew", f"You and {CREW_SEATS - 1} bot mates. Meet the quota and revive each other, or lose."),
}
_DIFFICULTIES: dict[DifficultyName, tuple[str, str]] = {
    "easy": ("Easy", "Soft blows, clumsy rivals."),
    "normal": ("Normal", "Expect a real fight."),
    "hard": ("Hard", "Large waves, many elites."),
}
_NOTE = "Each planet is more dangerous than the last."


class Play(Page):
    focus = "Start"

    def __init__(self) -> None:
        rules = load_rules()
        planets = rules.expedition.planets
        self._ratings = [
            [rating_of(rules.danger.of_planet(Stage(Difficulty(name), number), planets)) for number in (1, planets)]
            for name in _DIFFICULTIES
        ]

    def draw(self, gui: Gui, context: MenuContext) -> None:
        canvas, before = gui.canvas, context.settings.current
        room = sheet(canvas, 780, 520, "Play an expedition")
        mode = _cards(gui, Rect(room.x, room.y + 84, room.width, 112), "Company", _MODES, before.solo_mode)
        row = Rect(room.x, room.y + 244, room.width, 150)
        difficulty = _cards(gui, row, "Difficulty", _DIFFICULTIES, before.difficulty)
        for index, ratings in enumerate(self._ratings):
            _draw_ratings(canvas, row.column(index, len(self._ratings), 10), ratings)
        if (mode, difficulty) != (before.solo_mode, before.difficulty):
            context.settings.change(solo_mode=mode, difficulty=difficulty)
        answer = footer(gui, room, ["Start", "Back"], _NOTE)
        if answer == "Start":
            context.app.go(Solo(mode, difficulty))
        elif answer == "Back" or gui.went_back():
            context.pages.pop()


def _cards(gui: Gui, row: Rect, name: str, options: Mapping[T, tuple[str, str]], chosen: T) -> T:
    """A row of cards, of which one is chosen: by a click, by left and right, or in turn by Enter."""
    canvas, values, (lit, pressed) = gui.canvas, list(options), gui.touch(name, row)
    places = {value: row.column(index, len(values), 10) for index, value in enumerate(values)}
    if pressed and gui.grabbed:
        chosen = next((value for value, place in places.items() if place.holds(gui.pointer)), chosen)
    else:
        chosen = values[(values.index(chosen) + gui.sideways(name) + pressed) % len(values)]
    canvas.text(row.x + 2, row.y - 16, name.upper(), SMALL, GOLD if lit else MUTED)
    for value, place in places.items():
        (title, text), is_chosen = options[value], value == chosen
        hovered = lit and place.holds(gui.pointer)
        canvas.box(*place, faded(GOLD, 0.16) if is_chosen else faded(WHITE, 0.12 if hovered else 0.06), corner=12)
        if is_chosen:
            canvas.box(*place, GOLD if lit else faded(GOLD, 0.45), corner=12, outline=3 if lit else 1.5)
            canvas.text(place.right - 32, place.y + 30, "✓", LARGE, GOLD)
        canvas.text(place.x + 16, place.y + 30, title, LARGE, GOLD if is_chosen else CREAM)
        paragraph(canvas, Rect(place.x + 16, place.y + 52, place.width - 24, 44), text, MUTED, SMALL)
    return chosen


def _draw_ratings(canvas: Canvas, card: Rect, ratings: list[int]) -> None:
    for line, (planet, rating) in enumerate(zip(("First planet", "Last planet"), ratings, strict=True)):
        y = card.bottom - 46 + 24 * line
        canvas.text(card.x + 16, y, planet, SMALL, CREAM)
        draw_pips(canvas, card.right - 96, y, rating)
