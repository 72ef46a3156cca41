"""The host's rules. Everyone can read them; the host's changes are sent as the console's `set` commands."""

import json
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import NamedTuple

from game.client.app.server_browser import MODES
from game.client.chat import ChatState
from game.core.text import MAX_PASSWORD
from game.planet.biome import biome_names
from game.protocol.lobby import Rule
from game.view.hud.drawing.canvas import RIGHT
from game.view.hud.drawing.style import CREAM, GOLD, MUTED, faded
from game.view.hud.drawing.widgets import NORMAL, SMALL, clock
from game.view.menus import widgets
from game.view.menus.gui import Gui, Rect
from game.view.menus.page import MenuContext, Question

_SETTLE_SECONDS = 0.5  # each step through a row's values would otherwise be a command, and a line in the chat
_ANSWER_SECONDS = 2.0  # after which a value that the server has not taken is given up
_CONTROL = 176.0
_SWITCH = "true", "false"


def _named(value: str) -> str:
    return {"true": "On", "false": "Off", "default": "Any", **MODES}.get(value) or value.replace("_", " ").capitalize()


def _timed(value: str) -> str:
    return "Off" if value == "0" else clock(int(value)) if value.isdecimal() and len(value) < 9 else value


def _numbers(*values: float) -> list[str]:
    return [f"{value:g}" for value in values]


class _Row(NamedTuple):
    key: str
    label: str
    values: Sequence[str]  # that the menu steps through; none for a password. The console takes any other
    note: str
    shown: Callable[[str], str] = _named


@cache
def _columns() -> tuple[list[_Row], list[_Row]]:
    levels, minutes = ("easy", "normal", "hard"), (1, 2, 3, 4, 5, 6, 7, 8, 10, 15, 20)
    crowds = 12, 16, 24, 32, 48, 64, 96, 128
    game = [
        _Row("mode", "Mode", list(MODES), "Everyone for themselves, in teams, or all together."),
        _Row("teams", "Teams", _numbers(2, 3, 4), "In a game of teams."),
        _Row("difficulty", "Difficulty", levels, "Of the planets and their creatures."),
        _Row("round_seconds", "Round length", _numbers(*(60 * m for m in minutes)), "Until a planet bursts.", _timed),
        _Row("planets", "Planets", _numbers(*range(1, 10)), "In an expedition."),
        _Row("biome", "First planet", ["default", *biome_names()], "The biome that the next expedition begins on."),
        _Row("omens", "Omens", ("all", "none"), "Later planets draw them. They make it harder, and raise the pay."),
        _Row("npcs", "Creatures", _numbers(0, 0.5, 1, 1.5, 2), "Multiplies creatures, waves and birds.", "x {}".format),
        _Row(
            "fresh", "Start fresh", _SWITCH, "The party rule: each expedition starts level, and saves are left alone."
        ),
    ]
    people = [
        _Row("bots", "Bots fill up to", _numbers(*range(11), *crowds), "They give way to people, and even out sides."),
        _Row("skill", "Skill of the bots", ("mixed", *levels), "Of the rival bots."),
        _Row("max_players", "Seats", _numbers(1, 2, 4, 6, 8, *crowds), "Spectators take none."),
        _Row("lobby", "Host starts", _SWITCH, "The lobby waits for the host, however ready the players are."),
        _Row("idle_seconds", "Idle limit", _numbers(0, 60, 120, 300, 600), "Idle players then go to watch.", _timed),
        _Row("spectating", "Spectators", _SWITCH, "They see everything, and could tell a player."),
        _Row("spectator_delay", "Their delay", _numbers(0, 10, 30, 60, 120), "They see the game so late.", _timed),
        _Row("spectator_password", "Their password", (), "Type it and press Enter. Without it they need the players'."),
        _Row("password", "Password", (), "Type it and press Enter. Those who are here stay."),
    ]  # fmt: skip
    return game, people


def summary_of(chat: ChatState) -> str:
    mode, difficulty, planets, seconds = (
        chat.rules.get(key, Rule(key, "")).value for key in ("mode", "difficulty", "planets", "round_seconds")
    )
    return (
        mode
        and f"{_named(mode)} · {_named(difficulty)} · {planets} planet{'s' * (planets != '1')} of {_timed(seconds)}"
    )


class RulesForm:
    def __init__(self) -> None:
        self._wanted: dict[str, tuple[str, float]] = {}  # by key, with the time at which it was chosen
        self._unsent: set[str] = set()
        self._passwords: dict[str, str] = {}  # as far as they are typed

    def draw(self, gui: Gui, context: MenuContext, body: Rect) -> str:
        """Returns a note on the row that has the focus."""
        chat, columns, note = context.app.chat, _columns(), ""
        first = body._replace(height=(body.height + 4) / max(map(len, columns)) - 4)
        for index, rows in enumerate(columns):
            for number, row in enumerate(row for row in rows if row.key in chat.rules):
                place, rule = first.column(index, len(columns)).below(number, 4), chat.rules[row.key]
                if not chat.is_host:
                    _draw_fixed(gui, place, row, rule)
                elif row.values:
                    self._draw_choice(gui, place, row, rule)
                else:
                    self._draw_password(gui, context, place, row, rule)
                if rule.due:
                    gui.canvas.dot(place.x + 7, place.middle[1], 3, GOLD)
                if gui.focus == row.label:
                    note = f"Changed, {rule.due}." if rule.due else row.note if row.values or chat.is_host else ""
        return note

    def send_settled(self, gui: Gui, chat: ChatState) -> None:
        """Call it in each frame, even while the form is not drawn."""
        for key, (value, since) in list(self._wanted.items()):
            if key in self._unsent and gui.now - since >= _SETTLE_SECONDS:
                self._send(chat, key)
            elif key not in self._unsent and (
                chat.rules.get(key, Rule(key, value)).value == value or gui.now - since > _ANSWER_SECONDS
            ):
                del self._wanted[key]

    def send_all(self, chat: ChatState) -> None:
        for key in list(self._unsent):
            self._send(chat, key)

    def _send(self, chat: ChatState, key: str) -> None:
        self._unsent.remove(key)
        if key not in chat.rules or chat.rules[key].value != self._wanted[key][0]:
            chat.send_command(f"set {key} {self._wanted[key][0]}")

    def _draw_choice(self, gui: Gui, place: Rect, row: _Row, rule: Rule) -> None:
        shown = self._wanted.get(row.key, (rule.value,))[0]
        values = list(dict.fromkeys((*row.values, rule.value, shown)))
        if all(value.replace(".", "", 1).isdecimal() for value in values):
            values.sort(key=float)
        options = {value: gui.canvas.shortened(row.shown(value), NORMAL, _CONTROL - 40) for value in values}
        if (chosen := widgets.choice(gui, place, row.label, options, shown, _CONTROL)) != shown:
            self._wanted[row.key] = chosen, gui.now
            self._unsent.add(row.key)

    def _draw_password(self, gui: Gui, context: MenuContext, place: Rect, row: _Row, rule: Rule) -> None:
        typed, is_set = self._passwords.get(row.key, ""), rule.value == "true"
        typed, entered = widgets.text_field(gui, place, row.label, typed, MAX_PASSWORD, _CONTROL, secret=True)
        if not typed:
            gui.canvas.text(place.right - 20, place.middle[1], "Set" if is_set else "None", SMALL, MUTED, RIGHT)
        # JSON's string is also TOML's, so quotes and spaces in a password arrive as they were typed.
        send = partial(context.app.chat.send_command, f"set {row.key} {json.dumps(typed, ensure_ascii=False)}")
        self._passwords[row.key] = "" if entered else typed
        if entered and typed:
            send()
        elif entered and is_set:
            context.pages.append(Question("Remove the password?", "Nobody will need it.", "Cancel", "Remove", send))


def _draw_fixed(gui: Gui, place: Rect, row: _Row, rule: Rule) -> None:
    canvas, (lit, _) = gui.canvas, gui.touch(row.label, place, enabled=False)
    widgets.ground(canvas, place, lit)
    value = row.shown(rule.value) if row.values else "Set" if rule.value == "true" else "None"
    canvas.text(place.x + 16, place.middle[1], row.label, NORMAL, faded(CREAM, 0.75))
    canvas.text(place.right - 16, place.middle[1], canvas.shortened(value, NORMAL, _CONTROL), NORMAL, CREAM, RIGHT)
