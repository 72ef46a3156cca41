"""The preferences in force: the file's, what the player has changed since, and what holds for this run only."""

import sys
from typing import Any

from msgspec.structs import replace

from game.client.settings.file import SettingsFile
from game.core.errors import BadSettings


class Settings:
    def __init__(self, file: SettingsFile) -> None:
        self.file = file
        self.problem = ""  # with the file, fit to show
        self._unsaved: dict[str, Any] = {}
        self._measured: dict[str, Any] = {}
        self._decided = set[str]()
        self._damaged = self._due = False
        try:
            self.current, self._decided = file.read()
        except BadSettings as error:
            self.current, self._damaged = file.defaults, True
            self._report(error, "The file is left as it is. This run uses the defaults, and saves no settings.")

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
        """Cheap when nothing has changed. After a failure, the next change tries again."""
        if self._due and not self._damaged:
            self._write()

    def close(self) -> None:
        """Even a player who changed nothing gets a file to edit."""
        if not self._damaged and (self._unsaved or self._measured or not self.file.path.exists()):
            self._write()

    def _write(self) -> None:
        self._due = False
        try:
            self.file.update(self._unsaved, unless_present=self._measured)
        except BadSettings as error:
            self._report(error, "Your changes hold for this run.")
        else:
            self._unsaved, self._measured, self.problem = {}, {}, ""

    def _report(self, error: BadSettings, consequence: str) -> None:
        problem = f"{error}{'' if str(error).endswith(('.', '?')) else '.'} {consequence}"
        if problem != self.problem:
            print(problem, file=sys.stderr)
        self.problem = problem
