"""A child server's two pipes to the client that started it."""

import os
import threading
from contextlib import suppress

import msgspec

from game.core.startup_status import StartupStatus
from game.server.app.stdio import take_input


class Parent:
    def __init__(self, stop: threading.Event) -> None:
        """The parent holds our standard input open and writes nothing. The system closes it when the parent dies."""
        self._input, self._output = take_input(), os.dup(1)
        os.dup2(2, 1)  # whatever is printed from now on goes to the log file
        self._status = StartupStatus()
        threading.Thread(target=self._watch, args=[stop], name="parent_watchdog", daemon=True).start()

    def tell(self, status: StartupStatus) -> None:
        """It never blocks: only changes are sent, and a whole start's fit in the smallest pipe's 4 kB."""
        if status != self._status:
            self._status = status
            with suppress(OSError):  # the parent has gone
                os.write(self._output, msgspec.json.encode(status) + b"\n")

    def _watch(self, stop: threading.Event) -> None:
        while self._input and self._input.read(1024):
            pass
        stop.set()
