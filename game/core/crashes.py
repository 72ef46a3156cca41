"""Catching whatever ends a program unexpectedly, so that the user gets a short message and a log."""

import faulthandler
import json
import subprocess
import threading
import traceback
from contextlib import suppress
from pathlib import Path
from types import TracebackType
from typing import Self

from game import VERSION
from game.core import crash_log
from game.core.errors import Failure


class CrashReporter:
    """A context in which an unexpected exception is logged, and becomes a `Failure` that names the log."""

    def __init__(self, program: str, data_dir: Path, alert: Path | None = None) -> None:
        """`alert` is a script that shows a message in a window. The command line may hold a password: never log it."""
        self._folder, self._alert = data_dir.absolute() / "crashes", alert
        self._facts = {"Wonderfall": f"{VERSION} {program}", "GPU": "not in use"}
        self._watchdog: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> Self:
        arguments = [str(path) for path in (self._folder, self._alert) if path]
        with suppress(OSError):  # the game can do without it
            self._watchdog = crash_log.start_script(Path(crash_log.__file__), *arguments)
            assert self._watchdog.stdin
            faulthandler.enable(self._watchdog.stdin)
        self.note()
        threading.excepthook = self._log_thread
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _trace: TracebackType | None) -> None:
        threading.excepthook = threading.__excepthook__
        if self._watchdog:
            faulthandler.disable()
            self._send(crash_log.CLEAN_END)
            self._watchdog.communicate()
        if isinstance(error, Exception) and not isinstance(error, Failure):
            raise Failure(self._log(error)) from None

    def note(self, **facts: str) -> None:
        """Add lines to any later log."""
        self._facts |= facts
        self._send(crash_log.NOTE + json.dumps(self._facts))

    def _log(self, error: BaseException) -> str:
        return crash_log.write_crash_log(self._folder, self._facts, "".join(traceback.format_exception(error)))

    def _log_thread(self, ended: threading.ExceptHookArgs) -> None:
        if isinstance(ended.exc_value, Exception):
            crash_log.tell_user(self._log(ended.exc_value), self._alert)

    def _send(self, line: str) -> None:
        if self._watchdog and self._watchdog.stdin:
            with suppress(OSError):
                self._watchdog.stdin.write(f"{line}\n".encode())
