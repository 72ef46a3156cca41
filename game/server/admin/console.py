"""The server's console. Background threads do the reading and writing, so the tick only touches queues."""

import io
import logging
import queue
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from game.server.admin.status import status_of
from game.server.app.stdio import Output, owns_terminal, take_input
from game.server.log import Spool, log, spool_to_file
from game.server.server import Server
from game.server.settings import ServerSettings

if TYPE_CHECKING:
    from game.server.admin.dashboard import Dashboard

_LONGEST_LINE = 4096


class Console:
    def __init__(self, interactive: bool) -> None:
        self._typed: queue.Queue[str] = queue.Queue(maxsize=16)
        self._output = Output()
        self._banner_for: Callable[[ServerSettings], list[str]] = lambda _: []
        self._dashboard: Dashboard | None = None
        self.spool = Spool(self._show, "%H:%M:%S")
        self._may_draw = interactive and owns_terminal()
        self._input = take_input() if interactive else None

    def open(self, banner_for: Callable[[ServerSettings], list[str]], settings: ServerSettings) -> None:
        """Log the banner and begin to take commands. On a terminal the banner stays on top, over the live table."""
        self._banner_for, banner = banner_for, banner_for(settings)
        if self._may_draw:
            self._dashboard = _dashboard_on(self._output, banner)
        log.setLevel(logging.INFO)  # only now, to keep the warm-up's match out of the log
        for line in banner:
            log.info("%s", line)
        if self._dashboard:
            self.spool.put("Type `help` for the commands.")
        if self._input:
            threading.Thread(target=self._read, args=[self._input], name="console", daemon=True).start()

    def serve(self, server: Server, now: float) -> None:
        """Call it between ticks. It runs one command at most."""
        if not self._typed.empty():
            line = self._typed.get()
            log.info("> %s", server.commands.loggable(line))
            answers = server.commands.run(line, now)
            for answer in answers:
                self.spool.put(answer)
            if self._dashboard:
                self._dashboard.make_room(len(answers) + 1)
        if self._dashboard and self._dashboard.wants_status:
            self._dashboard.update(self._banner_for(server.settings), status_of(server.roster, server.session.activity))

    def close(self) -> None:
        """Give the terminal back. Lines can still be shown."""
        if self._dashboard:
            self._dashboard.close()
            self._dashboard = None

    def _show(self, line: str) -> None:
        if dashboard := self._dashboard:
            dashboard.put(line)
        else:
            self._output.write(line + "\n")

    def _read(self, stream: io.RawIOBase) -> None:
        encoding = sys.stdin.encoding
        while True:
            try:
                data = stream.readline(_LONGEST_LINE)
            except OSError:  # in the background, from where it may come back
                time.sleep(1.0)
                continue
            if dashboard := self._dashboard:
                dashboard.prompt()
            elif not data:  # on a terminal that is only Ctrl+D
                return
            if line := data.decode(encoding, "replace").strip():
                self._typed.put(line)
            else:
                time.sleep(0.05)  # a terminal that has hung up gives nothing, at once and for ever


def _dashboard_on(output: Output, banner: list[str]) -> "Dashboard | None":
    from game.server.admin.dashboard import Dashboard, can_draw

    return Dashboard(output, banner) if can_draw() else None


@contextmanager
def console_and_log(path: Path, interactive: bool) -> Iterator[Console]:
    """While it is open, the log goes to the console and to rotating files at `path`."""
    file, console = spool_to_file(path), Console(interactive)
    for spool in file, console.spool:
        log.addHandler(spool)
    try:
        yield console
    finally:
        console.close()
        for spool in file, console.spool:
            log.removeHandler(spool)
            spool.stop()
