"""Hosting a game."""

import time
from dataclasses import replace
from functools import lru_cache

from game.client.app.destinations import Hosting
from game.client.app.server_browser import MODES
from game.core.text import MAX_NAME, MAX_PASSWORD, clean
from game.protocol import DEFAULT_PORT
from game.protocol.advert import SEARCHED_PORTS
from game.tuning.danger import Difficulty
from game.view.hud.drawing.style import DANGER, GOLD, MUTED
from game.view.hud.drawing.widgets import SMALL
from game.view.menus.gui import Gui, Rect
from game.view.menus.page import MenuContext, Page
from game.view.menus.widgets import ROW_HEIGHT, choice, footer, paragraph, sheet, slider, text_field, toggle
from netcode.discovery.lan import own_addresses
from netcode.transport.udp import Address, describe

_SKILLS = {skill: skill.capitalize() for skill in ("mixed", "easy", "normal", "hard")}
_DIFFICULTIES = {level.value: level.value.capitalize() for level in Difficulty}
_MOST_BOTS = 32
_MOST_ADDRESSES = 3
_ADDRESSES_LAST_SECONDS = 5  # a cable may be plugged in at any time
_NOTES = {
    "Mode": "Everyone for themselves, in teams, or all together.",
    "Difficulty": "Of the planets and their creatures.",
    "Bots fill up to": "Bots give way to people who join.",
    "Everyone starts fresh": "A party rule: nobody brings upgrades, and saves are left untouched.",
    "Password": "Leave it empty to let everyone in. It is not saved.",
    "Spectators": "They see everything, and could tell a player.",
    "Spectators' password": "Leave it empty, and they need the players' password. It is not saved.",
    "Port": "UDP. Your firewall must let it in.",
}


def invitation(hosting: Hosting) -> str:
    addresses = _addresses(hosting.port, time.monotonic() // _ADDRESSES_LAST_SECONDS)[:_MOST_ADDRESSES]
    if not addresses:
        return "This computer is on no network, so only other windows on it can join."
    typed = " or ".join(describe(address).removesuffix(f":{DEFAULT_PORT}") for address in addresses)
    if hosting.port in SEARCHED_PORTS:
        return f"Others find this game under Join, or type {typed}"
    return f"Others type {typed} under Join. A search does not find this port."


@lru_cache(maxsize=1)
def _addresses(port: int, _period: float) -> list[Address]:
    return own_addresses(port)


class Host(Page):
    focus = "Start"

    def __init__(self, context: MenuContext, before: Hosting | None = None) -> None:
        self._plan = before or Hosting(clean(f"{context.settings.current.name}'s game", MAX_NAME))
        self._port = str(self._plan.port)

    def draw(self, gui: Gui, context: MenuContext) -> None:
        room, plan = sheet(gui.canvas, 720, 700, "Host a game"), self._plan
        rows = (Rect(room.x, room.y + 52, room.width, ROW_HEIGHT - 1).below(row, 4) for row in range(11))
        plan = replace(plan, name=text_field(gui, next(rows), "Name of the game", plan.name, MAX_NAME)[0])
        plan = replace(plan, mode=choice(gui, next(rows), "Mode", MODES, plan.mode))
        if plan.mode == "teams":
            plan = replace(plan, teams=choice(gui, next(rows), "Teams", {2: "2", 3: "3", 4: "4"}, plan.teams))
        plan = replace(plan, difficulty=choice(gui, next(rows), "Difficulty", _DIFFICULTIES, plan.difficulty))
        bots = slider(gui, next(rows), "Bots fill up to", plan.bots, (0, _MOST_BOTS), 1, "{:.0f}")
        skill = choice(gui, next(rows), "Skill of the bots", _SKILLS, plan.skill)
        fresh = toggle(gui, next(rows), "Everyone starts fresh", plan.fresh)
        password, _ = text_field(gui, next(rows), "Password", plan.password, MAX_PASSWORD, secret=True)
        plan = replace(plan, spectating=toggle(gui, next(rows), "Spectators", plan.spectating))
        if plan.spectating:
            typed, _ = text_field(
                gui, next(rows), "Spectators' password", plan.spectator_password, MAX_PASSWORD, secret=True
            )
            plan = replace(plan, spectator_password=typed)
        self._port, _ = text_field(gui, next(rows), "Port", self._port, 5)
        port = int(self._port) if self._port.isdecimal() and 1 <= int(self._port) <= 65535 else None
        plan = replace(plan, password=password)
        self._plan = plan = replace(plan, bots=round(bots), skill=skill, fresh=fresh, port=port or plan.port)

        paragraph(gui.canvas, Rect(room.x, room.bottom - 108, room.width, 44), invitation(plan), GOLD, SMALL)
        note = _NOTES.get(gui.focus, "") if port else "The port must be a number from 1 to 65535."
        answer = footer(gui, room, ["Start", "Back"], note, MUTED if port else DANGER)
        if answer == "Start" and port:
            context.app.go(plan)
        elif answer == "Back" or gui.went_back():
            context.pages.pop()
