"""Preferences on disk: TOML that a person may edit, and whose comments and layout survive a save."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import msgspec
import tomlkit
from tomlkit.exceptions import TOMLKitError

from game.client.settings.preferences import FITTED, Preferences, bounds_of, description_of
from game.core.errors import BadSettings
from game.tuning.files import read_text, read_toml, validate
from netcode.files import write_whole

VERSION = 1
_HEADING = "Wonderfall's settings. The game keeps your comments, and a line that you delete returns to its default."
_NOT_CHOSEN = "# The game fits {name} to this computer. To choose it yourself, write a line like: {line}"


class SettingsFile:
    def __init__(self, path: Path, defaults: Preferences, check: Callable[[Preferences], object]) -> None:
        """`check` raises ValueError for what only the window can judge: the names of keys."""
        self.path, self.defaults, self._check = path, defaults, check

    def read(self) -> tuple[Preferences, set[str]]:
        """The preferences, and the names of those that the file holds."""
        if not os.path.exists(self.path):
            return self.defaults, set()
        data = read_toml(self.path)
        version = data.pop("version", VERSION)
        if isinstance(version, int) and version > VERSION:
            raise BadSettings(f"{self.path} was written by a newer version of the game.")
        if version != VERSION:
            raise BadSettings(f"{self.path}: `version` must be the number {VERSION}.")
        if isinstance(data.get("quality"), str):
            data["quality"] = data["quality"].lower()  # the menu shows it with a capital
        preferences = validate(data, Preferences, str(self.path))
        try:
            self._check(preferences)
        except ValueError as error:
            raise BadSettings(f"{self.path}: {error}") from None
        return preferences, set(data)

    def update(self, changes: Mapping[str, Any], unless_present: Mapping[str, Any]) -> None:
        """Change these values and no others: a person or a second window may have edited the file meanwhile."""
        _, present = self.read()  # never write over what cannot be understood
        changes = {name: value for name, value in unless_present.items() if name not in present} | dict(changes)
        try:
            text = read_text(self.path) if self.path.exists() else _template(self.defaults)
            lines = text.replace("\r\n", "\n")
            for name in set(FITTED) & changes.keys() - present:  # so that the value goes under its own description
                lines = lines.replace(_placeholder(name, self.defaults), tomlkit.dumps({name: changes[name]}), 1)
            document = tomlkit.parse(lines)
            _merge(document, changes)
            newline = "\r\n" if "\r\n" in text else "\n"
            write_whole(self.path.resolve(), tomlkit.dumps(document), private=True, newline=newline)
        except (OSError, TOMLKitError) as error:
            raise BadSettings(f"{self.path} cannot be saved: {getattr(error, 'strerror', error)}.") from None


def _template(defaults: Preferences) -> str:
    parts = [f"# {_HEADING}\nversion = {VERSION}\n"]
    for name, value in msgspec.structs.asdict(defaults).items():
        bounds = bounds_of(name)
        span = f" ({bounds[0]:g} to {bounds[1]:g})" if bounds else ""
        line = _placeholder(name, defaults) if name in FITTED else tomlkit.dumps({name: value})
        parts.append(f"# {description_of(name)}{span}\n{line}")
    return "\n".join(parts)


def _placeholder(name: str, defaults: Preferences) -> str:
    """A comment, because a value in the file counts as the player's choice."""
    return _NOT_CHOSEN.format(name=name, line=tomlkit.dumps({name: getattr(defaults, name)}))


def _merge(table: Any, changes: Mapping[str, Any]) -> None:
    for name, value in changes.items():
        if isinstance(value, dict) and name in table:
            _merge(table[name], value)
        elif table.get(name) != value:
            table[name] = value
