"""Folders in which each TOML file is one thing, such as a biome, and gives it its name."""

from pathlib import Path

from game.core.errors import BadSettings
from game.core.reading.words import folded

MAX_FILE_NAME = 64  # without its suffix. Messages and replays carry it


def names_in(folder: Path) -> list[str]:
    """Hidden files are not the user's: macOS and editors leave them beside the real ones."""
    return sorted(path.stem for path in folder.glob("*.toml") if not path.name.startswith("."))


def check_names(folder: Path) -> None:
    """A file that would do nothing is an error: its author expects it to do something."""
    names, seen = names_in(folder), dict[str, Path]()
    for path in sorted(folder.glob("[!.]*")):
        stem, is_toml, rest = path.name.lower().rpartition(".toml")
        if path.suffix == ".toml":
            if len(path.stem) > MAX_FILE_NAME or not path.stem.isprintable() or "," in path.stem:
                raise BadSettings(f"{path} needs a name of at most {MAX_FILE_NAME} letters, with no comma. Rename it.")
            if (twin := seen.setdefault(folded(path.stem), path)) != path:
                raise BadSettings(f"{path} and {twin.name} have nearly the same name. Rename one of them.")
        elif is_toml and rest in ("", ".txt") and stem not in map(str.lower, names):  # Notepad adds `.txt`
            raise BadSettings(f"{path} is not read, since its name does not end in `.toml`. Rename it to {stem}.toml.")
