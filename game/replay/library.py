"""The folder of recordings: what is in it, names for new ones, and which may be deleted to make room."""

import itertools
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from game.replay import SUFFIX
from game.replay.container import Unreadable, last_moment
from game.replay.contents import ReplayHeader
from game.replay.recording import read_header

_AUTOMATIC, _KEPT = "solo", "kept"
_APPLE_DOUBLE = "._"  # on a FAT stick or a share, macOS keeps a file's attributes beside it, under this prefix


@dataclass(frozen=True)
class Entry:
    path: Path
    size: int
    began: float
    header: ReplayHeader | None  # None if it cannot be read
    length: int | None  # in ticks; None if it was cut short
    problem: str = ""

    @property
    def automatic(self) -> bool:
        """The game named it, and nobody has renamed it since."""
        return self.header is not None and self.header.automatic == self.path.name


def entries(folder: Path) -> list[Entry]:
    """The recordings in `folder`, the newest first."""
    found = []
    with suppress(OSError):
        for path in folder.glob(f"*{SUFFIX}"):
            with suppress(OSError):  # gone since
                found += [_entry(path)] if path.is_file() and not path.name.startswith(_APPLE_DOUBLE) else []
    return sorted(found, key=lambda entry: (entry.began, entry.path), reverse=True)


def automatic_names(folder: Path) -> Iterator[Path]:
    """Names for a new solo recording, to try in turn until one is free."""
    return dated_names(folder, _AUTOMATIC)


def dated_names(folder: Path, prefix: str) -> Iterator[Path]:
    return numbered(folder / f"{prefix}-{time.strftime('%Y-%m-%d-%H%M%S')}{SUFFIX}")


def numbered(path: Path) -> Iterator[Path]:
    yield path
    for number in itertools.count(2):
        yield path.with_name(f"{path.stem}-{number}{path.suffix}")


def keep(entry: Entry) -> Path:
    """Rename an automatic recording, so that it is never deleted to make room."""
    wanted = entry.path.with_name(_KEPT + entry.path.name.removeprefix(_AUTOMATIC))
    return entry.path.rename(next(path for path in numbered(wanted) if not path.exists()))


def make_room(recording: Path, most_bytes: int) -> int:
    """Delete the oldest automatic recordings beside this one, until the rest fit. Returns the size of that rest."""
    others = [entry for entry in entries(recording.parent) if entry.automatic and entry.path != recording]
    size = sum(entry.size for entry in others)
    while others and size > most_bytes:
        oldest = others.pop()
        with suppress(OSError):  # it is being watched, on Windows
            oldest.path.unlink(missing_ok=True)
            size -= oldest.size
    return size


def _entry(path: Path) -> Entry:
    status = path.stat()
    try:
        with path.open("rb") as file:
            header = read_header(file)
            return Entry(path, status.st_size, header.began, header, last_moment(file))
    except Unreadable as problem:
        return Entry(path, status.st_size, status.st_mtime, None, None, f"It {problem}")
    except OSError as error:
        return Entry(path, status.st_size, status.st_mtime, None, None, f"It cannot be read: {error.strerror}.")
