"""A host's folder of tuning files, which hold only what differs from assets/tuning."""

from pathlib import Path
from typing import TypeVar, cast

import msgspec

from game.core.errors import BadSettings
from game.core.reading.nodes import Node
from game.core.reading.toml_file import merged, read_toml
from game.core.reading.words import suggestion
from game.tuning.camera import CameraSettings
from game.tuning.danger import DangerRules
from game.tuning.expedition import ExpeditionRules, Rules
from game.tuning.loading import FOLDER, convert_file, load_watch_settings
from game.tuning.npcs.boss import BossRules
from game.tuning.tuning import Tuning
from game.tuning.upgrades import UpgradeTable
from game.tuning.watching import WatchSettings

T = TypeVar("T")


class Overrides:
    def __init__(self, folder: Path | None) -> None:
        self._files = {} if folder is None else _files_in(folder)
        self._trees: dict[str, Node] = {}
        self._loaded: dict[str, object] = {}  # a server loads each file to check it, and again to use it
        if (path := self._files.get("watching")) and self.load("watching", WatchSettings) != load_watch_settings():
            raise BadSettings(f"{path} is for each spectator's own cameras, and a host cannot change it. Remove it.")

    def tuning(self) -> Tuning:
        return Tuning(**{file.name: self.load(file.name, file.type) for file in msgspec.structs.fields(Tuning)})

    def rules(self) -> Rules:
        return Rules(
            self.load("expedition", ExpeditionRules),
            self.load("upgrades", UpgradeTable),
            self.load("danger", DangerRules),
            self.load("boss", BossRules),
        )

    def camera(self) -> CameraSettings | None:
        """None if the host leaves it alone."""
        return self.load("camera", CameraSettings) if "camera" in self._files else None

    def load(self, name: str, schema: type[T]) -> T:
        if name not in self._loaded:
            self._loaded[name] = convert_file(self.tree(name), schema)
        return cast(T, self._loaded[name])

    def tree(self, name: str) -> Node:
        """The shipped file with the host's changes. Each node knows which of the two it came from."""
        if name not in self._trees:
            shipped, path = read_toml(FOLDER / f"{name}.toml"), self._files.get(name)
            self._trees[name] = merged(shipped, read_toml(path)) if path else shipped
        return self._trees[name]


def _files_in(folder: Path) -> dict[str, Path]:
    """A file that would do nothing is an error: its author expects it to do something."""
    known, files = sorted(path.name for path in FOLDER.glob("*.toml")), dict[str, Path]()
    try:
        paths = [path for path in folder.iterdir() if not path.name.startswith(".")]
    except OSError as error:
        raise BadSettings(f"The tuning folder {folder} cannot be read: {error.strerror}.") from None
    for path in paths:
        name = path.name.lower()
        if name in known:
            if (twin := files.setdefault(name.removesuffix(".toml"), path)) != path:
                raise BadSettings(f"{path} and {twin.name} are the same tuning file. Keep only one of them.")
        elif name.endswith((".toml", ".toml.txt")) or _lacks_suffix(path, known):  # Notepad adds `.txt`
            raise BadSettings(f"{path} is not the name of a tuning file. {suggestion(name, known)}")
    if not files:
        raise BadSettings(f"The tuning folder {folder} has none of these files: {', '.join(known)}.")
    return files


def _lacks_suffix(path: Path, known: list[str]) -> bool:
    """`weapons` or `weapons.txt`, unless it stands beside the real file."""
    meant = path.with_name(f"{path.name.lower().removesuffix('.txt')}.toml")
    return meant.name in known and path.is_file() and not meant.exists()
