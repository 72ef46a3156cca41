"""The server's log. Lines are printed and stored on background threads, so logging never blocks a tick."""

import logging
import os
import queue
import threading
from collections.abc import Callable
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from game.core.errors import Failure
from netcode.files import why_unwritable

log = logging.getLogger("wonderfall")

_FILE_BYTES, _OLD_FILES = 1_000_000, 4
_WAITING_LINES = 2000
_PATIENCE = 1.0  # seconds, at the end, for the lines that are still waiting


class Spool:
    """A queue of lines for a writer that may block for ever. `put` never waits: it drops the line when full."""

    def __init__(self, write: Callable[[str], None]) -> None:
        self._write = write
        self._lines: queue.Queue[str | None] = queue.Queue()
        self._lost = 0
        self._thread = threading.Thread(target=self._run, name="spool", daemon=True)
        self._thread.start()

    def put(self, line: str) -> None:
        if self._lines.qsize() >= _WAITING_LINES:
            self._lost += 1
            return
        if self._lost:
            self._lines.put(f"({self._lost} lines were lost here, since they could not be written in time.)")
            self._lost = 0
        self._lines.put(line)

    def close(self) -> None:
        self._lines.put(None)
        self._thread.join(_PATIENCE)

    def _run(self) -> None:
        while (line := self._lines.get()) is not None:
            self._write(line)


class Lines(logging.Handler):
    """Hands each record to `take` as one line, after the time."""

    def __init__(self, take: Callable[[str], None], time_format: str) -> None:
        super().__init__()
        self.setFormatter(logging.Formatter("%(asctime)s %(message)s", time_format))
        self._take = take

    def emit(self, record: logging.LogRecord) -> None:
        self._take(self.format(record))


class _Files(RotatingFileHandler):
    def doRollover(self) -> None:  # noqa: N802
        """Windows cannot rename a file that another program has open. The log then grows until that lets go."""
        self.close()  # the next line opens it again
        with suppress(OSError):
            # Find out first, or each failed attempt would push one more old file out.
            os.replace(self.baseFilename, self.baseFilename)
            super().doRollover()

    def handleError(self, record: logging.LogRecord) -> None:  # noqa: N802
        """A full disk costs the line, and the next one tries again."""


def spool_to_file(path: Path) -> Spool:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        files = _Files(path, maxBytes=_FILE_BYTES, backupCount=_OLD_FILES, encoding="utf-8", errors="backslashreplace")
    except OSError as error:
        raise Failure(f"The log {path} cannot be written: {why_unwritable(error)}. Use another --data-dir.") from None
    return Spool(lambda line: files.emit(logging.makeLogRecord({"msg": line})))
