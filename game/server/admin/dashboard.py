"""The console on a terminal: a live table, the latest lines, and a prompt.

The terminal's own line editing does the typing. Each frame is drawn above the prompt, between saving and restoring the
cursor, so what has been typed so far is never touched.
"""

import io
import shutil
import threading
import time
from collections import deque
from typing import Literal

from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from game.server.admin.status import ServerStatus, StatusRow
from game.server.app.stdio import Output

_ENTER, _LEAVE = "\x1b[?1049h", "\x1b[?1049l"  # the alternate screen
_SAVE, _RESTORE, _CLEAR_LINE, _CLEAR_BELOW = "\x1b7", "\x1b8", "\x1b[K", "\x1b[J"
_PROMPT_ROWS = 2  # with a spare one, so that Enter does not scroll the screen
_ANSWER_SECONDS = 20.0  # for which the table makes room for a long answer
_SECONDS_APART, _SOONEST = 1.0, 0.1
_NUMBERS = {"score", "kills", "deaths", "ping"}


def can_draw() -> bool:
    console = Console()
    return not (console.is_dumb_terminal or console.legacy_windows)


class Dashboard:
    def __init__(self, output: Output, banner: list[str]) -> None:
        self.wants_status = True
        self._output, self._banner = output, banner
        self._status = ServerStatus("", [])
        self._lines: deque[str] = deque(maxlen=200)
        self._changed, self._closed = threading.Event(), threading.Event()
        self._needs_prompt = True
        self._answer = 0, 0.0  # its rows, and until when
        self._thread = threading.Thread(target=self._run, name="dashboard", daemon=True)
        self._thread.start()

    def put(self, line: str) -> None:
        self._lines.append(line)
        self._changed.set()

    def update(self, banner: list[str], status: ServerStatus) -> None:
        self.wants_status, self._banner, self._status = False, banner, status
        self._changed.set()

    def make_room(self, rows: int) -> None:
        self._answer, self.wants_status = (rows, time.monotonic() + _ANSWER_SECONDS), True

    def prompt(self) -> None:
        """A line has been entered."""
        self._needs_prompt = True
        self._changed.set()

    def close(self) -> None:
        self._closed.set()
        self._changed.set()
        self._thread.join(1.0)

    def _run(self) -> None:
        self._output.write("\n".join([*self._banner, _ENTER]))  # so that it is still there afterwards
        size, drawn, stale_at = None, [""], 0.0
        while not self._closed.is_set():
            self._changed.clear()
            if size != (size := shutil.get_terminal_size()) or self._needs_prompt:
                self._needs_prompt, drawn = False, []
                self._output.write(f"\x1b[{size.lines - _PROMPT_ROWS + 1}H{_CLEAR_BELOW}> ")
            answer_rows, until = self._answer
            room = size.columns, size.lines - _PROMPT_ROWS, answer_rows if time.monotonic() < until else 0
            rows = render(self._banner, self._status, list(self._lines), *room)
            changed = [(number, row) for number, row in enumerate(rows) if drawn[number : number + 1] != [row]]
            if changed:
                strokes = "".join(f"\x1b[{number + 1}H{_CLEAR_LINE}{row}" for number, row in changed)
                self._output.write(_SAVE + strokes + _RESTORE)
            drawn = rows
            self._closed.wait(_SOONEST)
            self._changed.wait(_SECONDS_APART)
            if time.monotonic() >= stale_at:
                self.wants_status, stale_at = True, time.monotonic() + _SECONDS_APART
        self._output.write(_LEAVE)


def render(
    banner: list[str], status: ServerStatus, lines: list[str], width: int, height: int, kept: int = 0
) -> list[str]:
    """Render `height` rows, at least `kept` of them log lines. Only `Text` is used, so rich parses no markup."""
    top = _rendered(Text("\n".join(banner), "bold"), width) + _rendered(Text(status.heading, "cyan"), width)
    room = max(height - len(top) - max(kept, height // 4) - 2, 2)
    if status.rows:
        shown = status.rows if len(status.rows) <= room else status.rows[: room - 1]
        top += _rendered(_table(shown), width)
        if len(shown) < len(status.rows):
            top += _rendered(Text(f"and {len(status.rows) - len(shown)} more", "dim"), width)
    top += _rendered(Text("-" * width, "dim"), width)
    room = max(height - len(top), 1)
    bottom = _rendered(Text("\n".join(lines[-room:])), width)[-room:]
    return (top + bottom + [""] * height)[:height]


def _table(rows: list[StatusRow]) -> Table:
    table = Table(box=None, pad_edge=False, collapse_padding=True, header_style="underline")
    for name in StatusRow._fields:
        justify: Literal["left", "right"] = "right" if name in _NUMBERS else "left"
        table.add_column(name.capitalize(), justify=justify, no_wrap=True, overflow="crop")
    for row in rows:
        table.add_row(*map(Text, row), style="dim" if row.role == "bot" else None)
    return table


def _rendered(renderable: RenderableType, width: int) -> list[str]:
    buffer = io.StringIO()
    Console(file=buffer, width=width, height=25, force_terminal=True, color_system="standard").print(renderable)
    return buffer.getvalue().splitlines()
