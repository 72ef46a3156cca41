"""Hosting a game, and joining one."""

import socket
from dataclasses import replace

from game.client.destinations import Hosting, Joining
from game.core.text import MAX_NAME, clean
from game.protocol import DEFAULT_PORT
from game.view.hud.style import DANGER, MUTED
from game.view.menus.gui import Gui, Rect
from game.view.menus.page import Desk, Page
from game.view.menus.widgets import ROW_HEIGHT, choice, footer, sheet, slider, text_field, toggle

_MODES = {"ffa": "Free-for-all", "teams": "Teams", "coop": "Co-operative"}
_SKILLS = {skill: skill.capitalize() for skill in ("mixed", "easy", "normal", "hard")}
_MOST_BOTS = 32
_LONGEST_ADDRESS = 260
_NOTES = {
    "Mode": "Everyone for themselves, in teams, or all together.",
    "Bots fill up to": "Bots give way to people who join.",
    "Everyone starts fresh": "A party rule: nobody brings upgrades, and saves are left untouched.",
    "Port": "UDP. Your firewall must let it in.",
}


def invitation(hosting: Hosting) -> str:
    example = socket.gethostname() + ("" if hosting.port == DEFAULT_PORT else f":{hosting.port}")
    return f"Others join on UDP port {hosting.port}. They type “{example}”, or this computer's address."


class Host(Page):
    focus = "Start"

    def __init__(self, desk: Desk, before: Hosting | None = None) -> None:
        self._plan = before or Hosting(clean(f"{desk.settings.current.name}'s game", MAX_NAME))
        self._port = str(self._plan.port)

    def draw(self, gui: Gui, desk: Desk) -> None:
        room, plan = sheet(gui.canvas, 720, 500, "Host a game"), self._plan
        rows = (Rect(room.x, room.y + 56, room.width, ROW_HEIGHT).below(row) for row in range(7))
        plan = replace(plan, name=text_field(gui, next(rows), "Name of the game", plan.name, MAX_NAME)[0])
        plan = replace(plan, mode=choice(gui, next(rows), "Mode", _MODES, plan.mode))
        if plan.mode == "teams":
            plan = replace(plan, teams=choice(gui, next(rows), "Teams", {2: "2", 3: "3", 4: "4"}, plan.teams))
        bots = slider(gui, next(rows), "Bots fill up to", plan.bots, (0, _MOST_BOTS), 1, "{:.0f}")
        skill = choice(gui, next(rows), "Skill of the bots", _SKILLS, plan.skill)
        fresh = toggle(gui, next(rows), "Everyone starts fresh", plan.fresh)
        self._port, _ = text_field(gui, next(rows), "Port", self._port, 5)
        port = int(self._port) if self._port.isdecimal() and 1 <= int(self._port) <= 65535 else None
        self._plan = plan = replace(plan, bots=round(bots), skill=skill, fresh=fresh, port=port or plan.port)

        note = _NOTES.get(gui.focus, invitation(plan)) if port else "The port must be a number from 1 to 65535."
        answer = footer(gui, room, ["Start", "Back"], note, MUTED if port else DANGER)
        if answer == "Start" and port:
            desk.flow.go(plan)
        elif answer == "Back" or gui.went_back():
            desk.pages.pop()


class Join(Page):
    focus = "Address"

    def __init__(self, desk: Desk) -> None:
        self._address = desk.settings.current.last_address[:_LONGEST_ADDRESS]

    def draw(self, gui: Gui, desk: Desk) -> None:
        room = sheet(gui.canvas, 720, 222, "Join a game")
        row = Rect(room.x, room.y + 56, room.width, ROW_HEIGHT + 6)
        self._address, entered = text_field(gui, row, "Address", self._address, _LONGEST_ADDRESS, width=520)
        answer = footer(gui, room, ["Join", "Back"], "The host's name or address, such as 192.168.1.20 or hatter:28766")
        if (entered or answer == "Join") and (address := self._address.strip()):
            desk.settings.change(last_address=address)
            desk.flow.go(Joining(address))
        elif answer == "Join":
            gui.focus = "Address"
        elif answer == "Back" or gui.went_back():
            desk.pages.pop()
