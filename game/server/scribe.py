"""Writing small JSON files on a thread of its own, so that no disk can stall a tick."""

import json
import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from game.server.log import log


class Scribe:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="scribe")

    def write(self, path: Path, contents: dict[str, object]) -> None:
        """All or nothing, and in the order of the calls. A failure is logged."""
        self._thread.submit(_write, path, contents)

    def close(self) -> None:
        self._thread.shutdown()


def _write(path: Path, contents: dict[str, object]) -> None:
    draft = path.with_suffix(".tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("w", encoding="utf-8") as file:
            file.write(json.dumps(contents, indent=2, ensure_ascii=False) + "\n")
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, path)
    except OSError as error:
        log.error("%s could not be written: %s.", path, error.strerror)
        with suppress(OSError):
            draft.unlink()
