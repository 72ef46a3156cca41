"""A host's folder of tuning files, which hold only what differs from assets/tuning."""

import difflib
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from game.core.errors import BadSettings
from game.tuning.camera import CameraSettings
from game.tuning.expedition import ExpeditionRules, Rules
from game.tuning.files import read_toml
from game.tuning.tuning import FOLDER, Tuning, validate_file
from game.tuning.upgrades import UpgradeTable

T = TypeVar("T")


class Overrides:
    def __init__(self, folder: Path | None) -> None:
        self._files = {} if folder is None else _files_in(folder)
        if path := self._files.get("watching"):
            shipped = read_toml(FOLDER / "watching.toml")
            if merged(shipped, read_toml(path), path) != shipped:
                raise BadSettings(f"{path} is for each spectator's own cameras, and a host cannot change it.")

    def tuning(self) -> Tuning:
        return Tuning(**{file.name: self.load(file.name, file.type) for file in msgspec.structs.fields(Tuning)})

    def rules(self) -> Rules:
        return Rules(self.load("expedition", ExpeditionRules), self.load("upgrades", UpgradeTable))

    def camera(self) -> CameraSettings | None:
        """None if the host leaves it alone."""
        return self.load("camera", CameraSettings) if "camera" in self._files else None

    def load(self, name: str, schema: type[T]) -> T:
        shipped, path = FOLDER / f"{name}.toml", self._files.get(name)
        if path is None:
            return validate_file(read_toml(shipped), schema, shipped)
        return validate_file(merged(read_toml(shipped), read_toml(path), path), schema, path)


def _files_in(folder: Path) -> dict[str, Path]:
    """A file that would do nothing is an error: its author expects it to do something."""
    known, files = sorted(path.name for path in FOLDER.glob("*.toml")), {}
    try:
        paths = [path for path in folder.iterdir() if not path.name.startswith(".")]
    except OSError as error:
        raise BadSettings(f"The tuning folder {folder} cannot be read: {error.strerror}.") from None
    for path in paths:
        name = path.name.lower()
        if name in known:
            files[name.removesuffix(".toml")] = path
        elif name.endswith((".toml", ".toml.txt")):  # Notepad adds the second, and Windows hides it
            raise BadSettings(f"{path} is not the name of a tuning file. {_suggestion(name, known)}")
    if not files:
        raise BadSettings(f"The tuning folder {folder} has none of these files: {', '.join(known)}.")
    return files


def merged(shipped: Any, changes: Any, path: Path) -> Any:
    """Tables are merged key by key. A list replaces a list, and a table changes a list's items by their names."""
    if not isinstance(changes, dict):
        return changes
    if isinstance(shipped, dict):
        return shipped | {key: merged(shipped.get(key), value, path) for key, value in changes.items()}
    if isinstance(shipped, list) and all(isinstance(item, dict) and "name" in item for item in shipped):
        names = [item["name"] for item in shipped]
        for name in changes:
            if name not in names:
                raise BadSettings(f"{path}: nothing is called `{name}`. {_suggestion(name, names)}")
        return [merged(item, changes.get(item["name"], {}), path) for item in shipped]
    return changes


def _suggestion(wrong: str, right: Iterable[str]) -> str:
    return f"Did you mean `{difflib.get_close_matches(wrong, right, n=1, cutoff=0)[0]}`?"
