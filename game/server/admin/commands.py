"""The host's commands, whether they are typed at the server's console or sent from the game."""

import difflib

from game.core.text import MAX_CHAT, clean
from game.server.admin.people import PeopleCommands
from game.server.admin.recording import record_command
from game.server.admin.status import status_of
from game.server.admin.table import Command, Refused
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
            *PeopleCommands(session, lambda: self._now).table,
            Command("bots NUMBER", "bots fill the seats up to so many players", self._bots),
            Command("pause", "stop the game", self._pause),
            Command("resume", "go on with it", self._resume),
            Command("restart", "begin the expedition anew on this planet", self._restart),
            Command("next planet", "travel on now; cargo that is not banked is lost", self._next),
            Command("shuffle teams", "deal the teams anew, and restart", self._shuffle),
            record_command(recorder, session.chat),
            Command("quit", "tell everyone, save, and stop the server", self._quit),
        ]
        self._commands = {command.usage.split()[0]: command for command in commands}

    def run(self, line: str, now: float) -> list[str]:
        """Returns the reply to the host. Announcements go to the chat and the log instead."""
        word, _, rest = clean(line, 2 * MAX_CHAT).removeprefix("/").partition(" ")
        if not word:
            return []
        command = self._commands.get(word.lower())
        if command is None:
            nearest = difflib.get_close_matches(word.lower(), self._commands, n=1)
            return [f"There is no command `{word}`. " + (f"Did you mean `{nearest[0]}`?" if nearest else "Try `help`.")]
        argument = command.usage.partition(" ")[2]
        if not (rest if argument.isupper() else rest.lower() in ("", *argument.split("|"))):
            return [f"Write `{command.usage}`: {command.meaning}."]
        self._now = now
        try:
            return command.run(rest)
        except Refused as refusal:
            return [str(refusal)]

    def _help(self, _: str) -> list[str]:
        return [f"{command.usage:<18} {command.meaning}" for command in self._commands.values()]

    def _status(self, _: str) -> list[str]:
        return status_of(self._session.roster, self._session.pause_state.on).lines()

    def _say(self, text: str) -> list[str]:
        return self._announce(clean(text, MAX_CHAT))

    def _bots(self, number: str) -> list[str]:
        roster = self._session.roster
        if not number.isdecimal() or int(number) > roster.seats.capacity:
            raise Refused(f"`{number}` is not a whole number from 0 to {roster.seats.capacity}.")
        roster.bots = int(number)
        roster.seat_bots()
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
        self._refuse_while_loading()
        self._session.restart()
        return self._announce("The host is restarting the game")

    def _next(self, _: str) -> list[str]:
        self._refuse_while_loading()
        if self._session.settings.practice:
            raise Refused("The practice range has no next planet.")
        self._session.travel_on()
        return self._announce("The host is moving on to the next planet")

    def _shuffle(self, _: str) -> list[str]:
        self._refuse_while_loading()
        if self._session.settings.mode is not Sides.TEAMS:
            raise Refused("Only a game of teams has teams to shuffle.")
        self._session.restart(shuffle=True)
        return self._announce("The host is shuffling the teams")

    def _quit(self, _: str) -> list[str]:
        self._session.quitting = True
        return []

    def _announce(self, text: str) -> list[str]:
        self._session.chat.announce(text)
        return []

    def _refuse_while_loading(self) -> None:
        if self._session.loading:
            raise Refused("A new round is about to begin. Try again when it has.")
