"""Putting a recording on the disk, from a thread of its own, so that no disk can hold up a tick."""

import errno
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from typing import BinaryIO

from game.replay import library
from game.replay.container import PREAMBLE, ChunkKind, pack_chunk
from game.replay.contents import Content, encode
from game.server.app.async_writer import AsyncWriter

Work = Callable[[], Iterable[tuple[ChunkKind, Content]]]
"""An encoding job, which runs on the writer's thread."""

_MOST_WAITING = 32  # about a minute of play
_RESERVE_BYTES = 10_000_000  # an automatic recording makes so much room at a time
_CLOSING_SECONDS, _SOLO_CLOSING_SECONDS = 60.0, 3.0  # a client soon kills its server, which has saves to write
_END_BYTES = len(pack_chunk(ChunkKind.END, 0, b""))


class Naming(Enum):
    GIVEN = auto()  # by the host, and then with numbers
    DATED = auto()
    AUTOMATIC = auto()  # dated, for solo games: the oldest are deleted to make room


@dataclass(frozen=True)
class Destination:
    path: Path  # the first file if its name is GIVEN, and otherwise a folder
    most_bytes: int  # for all the files from a start to a stop; if AUTOMATIC, for all such files in the folder
    naming: Naming = Naming.GIVEN

    def open(self, previous: "RecordingFile | None" = None) -> "RecordingFile":
        """Make a file that did not exist. Raises OSError."""
        automatic = self.naming is Naming.AUTOMATIC
        if self.naming is Naming.GIVEN:
            names = library.numbered(self.path)
        else:
            self.path.mkdir(parents=True, exist_ok=True)
            names = library.automatic_names(self.path) if automatic else library.dated_names(self.path, "party")
        for path in names:
            with suppress(FileExistsError):
                return RecordingFile(path.open("xb"), path, self.most_bytes, automatic, previous)
        raise AssertionError("the names never end")


class RecordingFile:
    def __init__(
        self,
        file: BinaryIO,
        path: Path,
        most_bytes: int,
        automatic: bool = False,
        previous: "RecordingFile | None" = None,
    ) -> None:
        """It shares `most_bytes` with the `previous` file, or if it is `automatic` with the others in its folder."""
        self.path, self.automatic = path, automatic
        self.problem = ""  # why it has stopped
        self._file, self._most_bytes = file, most_bytes
        self._size = self._moment = 0  # the size includes that of the previous files
        self._allowed = 0 if automatic else most_bytes
        self._writer = AsyncWriter()
        self._submit(lambda: self._begin(previous))

    @property
    def is_closed(self) -> bool:
        return self._file.closed

    def put(self, moment: int, work: Work) -> None:
        """Never waits. `moment` is the number of ticks that will have been recorded."""
        if self._writer.backlog >= _MOST_WAITING:
            self.problem = self.problem or "the disk is too slow"
        if not self.problem:
            self._submit(lambda: self._append(moment, work))

    def end(self, keep: bool) -> None:
        """Have the file finished, or else deleted, without waiting for that."""
        self._submit(self._finish if keep else self._delete)
        self._writer.close(0.0)

    def close(self) -> None:
        self._submit(self._finish)
        if not self._writer.close(_SOLO_CLOSING_SECONDS if self.automatic else _CLOSING_SECONDS):
            self.problem = self.problem or "the disk is too slow"

    def _submit(self, step: Callable[[], None]) -> None:
        def attempt() -> None:
            try:
                if not self._file.closed:
                    step()
            except Exception as error:
                self.problem = reason_of(error)
                with suppress(OSError):  # closing tries the failed write again
                    self._file.close()

        self._writer.submit(attempt)

    def _begin(self, previous: "RecordingFile | None") -> None:
        if previous:
            previous.close()
            self._size = 0 if self.automatic else previous._size
        self._write(PREAMBLE)

    def _delete(self) -> None:
        self._file.close()
        self.path.unlink()

    def _append(self, moment: int, work: Work) -> None:
        data = b"".join(pack_chunk(kind, moment, encode(content)) for kind, content in work())
        if problem := self._reserve(len(data) + _END_BYTES):
            self.problem = problem
            self._finish()
        else:
            self._write(data)
            self._moment = moment

    def _finish(self) -> None:
        self._write(pack_chunk(ChunkKind.END, self._moment, b""))
        self._file.close()

    def _reserve(self, size: int) -> str:
        """Returns why there is no room, or nothing."""
        size += self._size
        if size > self._most_bytes:
            return f"it has reached its limit of {self._most_bytes / 1e6:g} MB"
        if size > self._allowed:
            self._allowed = min(size + min(_RESERVE_BYTES, self._most_bytes // 20), self._most_bytes)
            if library.make_room(self.path, self._most_bytes - self._allowed) + size > self._most_bytes:
                return "older recordings cannot be deleted to make room"
        return ""

    def _write(self, data: bytes) -> None:
        self._file.write(data)
        self._file.flush()  # so that a crash of the program loses only what it had not handed over
        self._size += len(data)


def reason_of(error: Exception) -> str:
    if not isinstance(error, OSError):
        return f"the game could not encode it ({error!r})"
    return "the disk is full" if error.errno in (errno.ENOSPC, errno.EDQUOT) else f"writing failed ({error.strerror})"
