"""The preferences in force: the file's, what the player has changed since, and what holds for this run only."""

import sys
from concurrent.futures import Future
from typing import Any, NamedTuple

from msgspec.structs import replace

from game.client.background import Background, at_once
from game.client.settings.file import SettingsFile
from game.client.settings.preferences import Preferences
from game.core.errors import BadSettings
from game.core.reading.nodes import Mistake


class _Write(NamedTuple):
    changes: dict[str, Any]
    measured: dict[str, Any]
    mistakes: Future[list[Mistake]]  # that are left in the file


class Settings:
    def __init__(self, file: SettingsFile, background: Background = at_once) -> None:
        """`background` writes the file, which takes longer than a frame."""
        self.file, self._background = file, background
        self._writing: _Write | None = None
        self.current = Preferences()
        self.problem = ""  # with the file, fit to show
        self.can_save = True
        self._printed = set[str]()
        self._unsaved: dict[str, Any] = {}
        self._measured: dict[str, Any] = {}
        self._decided = set[str]()
        self._damaged = self._due = False
        try:
            values, mistakes = file.read()
        except BadSettings as error:
            self.current, self._damaged = file.defaults, True
            self._report_failure(error, "The file is left as it is. This run uses the defaults, and saves no settings.")
        else:
            self.hold(**values)
            self._report_mistakes(mistakes)

    def change(self, **values: Any) -> None:
        """Apply the values now, and write them at the next `save`."""
        self.hold(**values)
        self._unsaved |= values
        self._due = True

    def hold(self, **values: Any) -> None:
        """Apply the values for this run only."""
        self.current = replace(self.current, **values)
        self._decided |= values.keys()

    def is_decided(self, name: str) -> bool:
        """Whether the file, a flag, the menus or a measurement has given the setting a value."""
        return name in self._decided

    def remember_measured(self, **values: Any) -> None:
        """As `change`, but it gives way to whatever the player has chosen, even in the file during this run."""
        values = {name: value for name, value in values.items() if name not in self._decided}
        self.hold(**values)
        self._measured |= values
        self._due = True

    def save(self) -> None:
        """Call it often: it never waits for the disk. After a failure, the next change tries again."""
        if self._due and not self._damaged and self._writing is None:
            self._begin_writing(self._background)
        if self._writing and self._writing.mistakes.done():
            self._finish_writing()

    def close(self) -> None:
        """Even a player who changed nothing gets a file to edit."""
        self._finish_writing()
        if not self._damaged and (self._unsaved or self._measured or not self.file.path.exists()):
            self._begin_writing(at_once)
            self._finish_writing()

    def _begin_writing(self, background: Background) -> None:
        changes, measured = self._unsaved, self._measured
        self._unsaved, self._measured, self._due = {}, {}, False
        self._writing = _Write(changes, measured, background(lambda: self.file.update(changes, measured)))

    def _finish_writing(self) -> None:
        write, self._writing = self._writing, None
        if write is None:
            return
        try:
            self._report_mistakes(write.mistakes.result())
        except BadSettings as error:
            self._unsaved, self._measured = write.changes | self._unsaved, write.measured | self._measured
            self._report_failure(error, "Your changes hold for this run.")

    def _report_failure(self, error: BadSettings, consequence: str) -> None:
        self.problem, self.can_save = f"{error} {consequence}", False
        self._print(self.problem)

    def _report_mistakes(self, mistakes: list[Mistake]) -> None:
        """The console gets each one. The window has room to explain the first, and to point at the rest."""
        messages = [f"{mistake} The game ignores it, and uses your other settings." for mistake in mistakes]
        for message in messages:
            self._print(message)
        self.problem, self.can_save = "".join(messages[:1]), True
        if others := [str(mistake.line.number) for mistake in mistakes[1:]]:
            self.problem += f" It also ignores line{'s' * (len(others) > 1)} {', '.join(others)}."

    def _print(self, message: str) -> None:
        if message not in self._printed:
            self._printed.add(message)
            print(message, file=sys.stderr)
