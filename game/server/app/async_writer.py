"""Writing small JSON files on a thread of its own, so that no disk can stall a tick."""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from game.server.log import log
from netcode.files import write_whole


class AsyncWriter:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="async_writer")

    def write(self, path: Path, contents: dict[str, object]) -> None:
        """Writes are atomic, and happen in the order of the calls. A failure is logged."""
        self._thread.submit(_write, path, contents)

    def close(self) -> None:
        self._thread.shutdown()


def _write(path: Path, contents: dict[str, object]) -> None:
    try:
        write_whole(path, json.dumps(contents, indent=2, ensure_ascii=False) + "\n", private=False)
    except OSError as error:
        log.error("%s could not be written: %s.", path, error.strerror)
