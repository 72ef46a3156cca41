"""The server's log. Lines are printed and stored on background threads, so logging never blocks a tick."""

import logging
import os
import queue
import threading
from collections.abc import Callable
from contextlib import suppress
from logging.handlers import QueueHandler, QueueListener, RotatingFileHandler
from pathlib import Path

from game.core.errors import Failure
from netcode.files import why_unwritable

log = logging.getLogger("wonderfall")

_FILE_BYTES, _OLD_FILES = 1_000_000, 4
_WAITING_LINES = 2000
_PATIENCE = 1.0  # seconds, at the end, for the lines that are still waiting


class Spool(QueueHandler):
    """Queues lines for a `write` that may block for ever. It never waits: it drops and counts those that don't fit."""

    def __init__(self, write: Callable[[str], None], time_format: str) -> None:
        self._records: queue.SimpleQueue[logging.LogRecord] = queue.SimpleQueue()
        super().__init__(self._records)
        self.setFormatter(logging.Formatter("%(asctime)s %(message)s", time_format))
        self._lost = 0
        self._listener = QueueListener(self._records, _Lines(write))
        self._listener.start()

    def enqueue(self, record: logging.LogRecord) -> None:
        if self._records.qsize() >= _WAITING_LINES:
            self._lost += 1
            return
        if self._lost:
            note = f"({self._lost} lines were lost here, since they could not be written in time.)"
            self._records.put(logging.makeLogRecord({"msg": note}))
            self._lost = 0
        self._records.put(record)

    def put(self, line: str) -> None:
        """Queue a line as it is, with no time."""
        self.enqueue(logging.makeLogRecord({"msg": line}))

    def stop(self) -> None:
        stopping = threading.Thread(target=self._listener.stop, daemon=True)  # which has no timeout of its own
        stopping.start()
        stopping.join(_PATIENCE)


class _Lines(logging.Handler):
    def __init__(self, write: Callable[[str], None]) -> None:
        super().__init__()
        self._write = write

    def handle(self, record: logging.LogRecord) -> bool:
        """Not `emit`, which runs under a lock that `logging` waits for at exit."""
        self._write(record.msg)
        return True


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
    return Spool(lambda line: files.emit(logging.makeLogRecord({"msg": line})), "%Y-%m-%d %H:%M:%S")
