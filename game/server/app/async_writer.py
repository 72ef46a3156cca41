"""A thread that writes to the disk, so that no disk can stall a tick."""

import json
import queue
import threading
from collections.abc import Callable
from pathlib import Path

from game.server.log import log
from netcode.files import write_whole


class AsyncWriter:
    """Runs jobs in order. The saves and the recording have one each, so that neither can hold up the other."""

    def __init__(self) -> None:
        self._jobs: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        # Not an executor, whose thread would keep the program from ending while a disk hangs.
        self._thread = threading.Thread(target=self._run, name="async_writer", daemon=True)
        self._thread.start()

    @property
    def backlog(self) -> int:
        """The jobs that have not begun."""
        return self._jobs.qsize()

    def submit(self, job: Callable[[], None]) -> None:
        self._jobs.put(job)

    def write(self, path: Path, contents: dict[str, object]) -> None:
        """Write a JSON file atomically. A failure is logged."""
        self.submit(lambda: _write_json(path, contents))

    def close(self, timeout: float | None = None) -> bool:
        """Wait for the jobs. Returns whether they ended in time."""
        self._jobs.put(None)
        self._thread.join(timeout)
        return not self._thread.is_alive()

    def _run(self) -> None:
        while job := self._jobs.get():
            job()


def _write_json(path: Path, contents: dict[str, object]) -> None:
    try:
        write_whole(path, json.dumps(contents, indent=2, ensure_ascii=False) + "\n", private=False)
    except (OSError, UnicodeError) as error:
        log.error("%s could not be written: %s.", path, getattr(error, "strerror", error))
