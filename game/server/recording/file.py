"""Putting a recording on the disk, from a thread of its own, so that no disk can hold up a tick."""

import errno
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from game.core.errors import BadSettings, Failure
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


def refuse_to_overwrite(path: Path) -> None:
    if path.exists():
        raise BadSettings(f"{path} exists, and a recording never overwrites a file. Move it, or name another.")


class RecordingFile:
    def __init__(self, file: BinaryIO, path: Path, most_bytes: int, automatic: bool = False) -> None:
        """An `automatic` one shares `most_bytes` with the others in its folder, and deletes the oldest of them."""
        self.path, self.automatic = path, automatic
        self.problem = ""  # why it has stopped
        self._file, self._most_bytes = file, most_bytes
        self._size = self._moment = 0
        self._allowed = 0 if automatic else most_bytes
        self._writer = AsyncWriter()
        self._submit(lambda: self._write(PREAMBLE))

    @classmethod
    def named(cls, path: Path, most_bytes: int) -> "RecordingFile":
        refuse_to_overwrite(path)
        try:
            return cls(path.open("xb"), path, most_bytes)
        except OSError as error:
            raise Failure(f"The recording cannot be written to {path}: {error.strerror}.") from None

    @classmethod
    def in_folder(cls, folder: Path, most_bytes: int) -> "RecordingFile":
        """Start an automatic recording. Raises OSError."""
        folder.mkdir(parents=True, exist_ok=True)
        for path in library.automatic_names(folder):
            with suppress(FileExistsError):
                return cls(path.open("xb"), path, most_bytes, automatic=True)
        raise AssertionError("the names never end")

    def put(self, moment: int, work: Work) -> None:
        """Never waits. `moment` is the number of ticks that will have been recorded."""
        if self._writer.backlog >= _MOST_WAITING:
            self.problem = self.problem or "the disk is too slow"
        if not self.problem:
            self._submit(lambda: self._append(moment, work))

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
