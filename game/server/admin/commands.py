"""The host's commands, whether they are typed at the server's console or sent from the game."""

import difflib
import re

from game.core.reading.words import matching
from game.core.text import MAX_CHAT, clean
from game.server.admin.evening import UNDER_WAY, EveningCommands, split_setting
from game.server.admin.people import PeopleCommands
from game.server.admin.recording import record_command
from game.server.admin.status import status_of
from game.server.admin.table import Command, Refused
from game.server.app.cli import PASSWORDS
from game.server.lobby.rulebook import KEYS
from game.server.recording.recorder import Recorder
from game.server.session import Session
from game.sim.rules.teams import Sides


class AdminCommands:
    def __init__(self, session: Session, recorder: Recorder | None) -> None:
        self.recorder = recorder
        self._session, self._now = session, 0.0
        commands = [
            Command("help", "this list", self._help),
            Command("status", "the round, and everyone in it", self._status),
            Command("say TEXT", "write to everyone", self._say),
            *EveningCommands(session).table,
            *PeopleCommands(session, lambda: self._now).table,
            Command("bots NUMBER", "bots fill the seats up to so many players", self._bots),
            Command("pause", "stop the game", self._pause),
            Command("resume", "go on with it", self._resume),
            Command("restart", "begin the expedition anew on this planet", self._restart),
            Command("next planet", "travel on now; cargo that is not banked is lost", self._next),
            Command("shuffle teams", "deal the teams anew; outside the lobby, also restart", self._shuffle),
            record_command(recorder, session.chat),
            Command("quit", "tell everyone, save, and stop the server", self._quit),
        ]
        self._commands = {command.usage.split()[0]: command for command in commands}

    def run(self, line: str, now: float) -> list[str]:
        """Returns the reply to the host. Announcements go to the chat and the log instead."""
        word, rest = _split(line)
        if not word:
            return []
        command = self._commands.get(word.lower())
        if command is None:
            if key := matching(split_setting(line.removeprefix("/"))[0], KEYS):
                return [f"There is no command `{word}`. Write `set {key} VALUE`."]
            nearest = difflib.get_close_matches(word.lower(), self._commands, n=1)
            return [f"There is no command `{word}`. " + (f"Did you mean `{nearest[0]}`?" if nearest else "Try `help`.")]
        argument, rest = command.usage.partition(" ")[2], rest if command.is_raw else clean(rest, 2 * MAX_CHAT)
        if not (rest if argument.isupper() else rest.lower() in ("", *argument.split("|"))):
            return [f"Write `{command.usage}`: {command.meaning}."]
        self._now = now
        try:
            return command.run(rest)
        except Refused as refusal:
            return [str(refusal)]

    def loggable(self, line: str) -> str:
        """A line for the log, cut where the rest could be a password, even one after a misspelt word."""
        word, rest = _split(line)
        if word.lower() not in self._commands:
            return "(no command)"
        key = matching(split_setting(rest)[0], KEYS)
        if word.lower() == "set" and key in (None, *PASSWORDS):
            return f"set {key or '(no key)'} ..."
        return clean(line, MAX_CHAT)

    def _help(self, _: str) -> list[str]:
        return [f"{command.usage:<18} {command.meaning}" for command in self._commands.values()]

    def _status(self, _: str) -> list[str]:
        return status_of(self._session.roster, self._session.activity).lines()

    def _say(self, text: str) -> list[str]:
        return self._announce(clean(text, MAX_CHAT))

    def _bots(self, number: str) -> list[str]:
        roster = self._session.roster
        if not number.isdecimal() or int(number) > roster.seats.capacity:
            raise Refused(f"`{number}` is not a whole number from 0 to {roster.seats.capacity}.")
        self._session.change_rule("bots", str(int(number)))
        return [f"Bots fill the seats up to {roster.bots} players. Bots now: {len(roster.seats.bots)}."]

    def _pause(self, _: str) -> list[str]:
        if self._session.pause_state.by_host:
            raise Refused("The game is paused already. `resume` goes on with it.")
        self._session.pause_state.set_by_host(True)
        return self._announce("The host has paused the game")

    def _resume(self, _: str) -> list[str]:
        if not self._session.pause_state.by_host:
            raise Refused("The game is not paused.")
        self._session.pause_state.set_by_host(False)
        return self._announce("The game goes on")

    def _restart(self, _: str) -> list[str]:
        self._refuse_outside_a_round()
        self._session.restart()
        return self._announce("The host is restarting the game")

    def _next(self, _: str) -> list[str]:
        self._refuse_outside_a_round()
        if self._session.settings.practice:
            raise Refused("The practice range has no next planet.")
        self._session.travel_on()
        return self._announce("The host is moving on to the next planet")

    def _shuffle(self, _: str) -> list[str]:
        if self._session.loading:
            raise Refused(UNDER_WAY)
        if self._session.settings.mode is not Sides.TEAMS:
            raise Refused("Only a game of teams has teams to shuffle.")
        if self._session.lobby:
            self._session.roster.shuffle_teams()
        else:
            self._session.restart(shuffle=True)
        return self._announce("The host is shuffling the teams")

    def _quit(self, _: str) -> list[str]:
        self._session.quitting = True
        return []

    def _announce(self, text: str) -> list[str]:
        self._session.chat.announce(text)
        return []

    def _refuse_outside_a_round(self) -> None:
        if self._session.loading:
            raise Refused(UNDER_WAY)
        if self._session.lobby:
            raise Refused("Everyone is in the lobby. `start` begins the expedition.")


def _split(line: str) -> tuple[str, str]:
    """The first word, cleaned, and the rest as it was typed."""
    word, *rest = re.split(r"\s+", line.strip(), maxsplit=1)
    return clean(word, MAX_CHAT).removeprefix("/"), "".join(rest)
