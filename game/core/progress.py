"""Shows the progress of the first start's compile, and lets the user interrupt it."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from netcode.jit.decorators import reporting_progress

COMPILING = "Compiling for this computer (first start only)"


class Interrupted(BaseException):
    """The user stopped the program while it was compiling. Numba would wrap an ordinary exception in its own."""


class ConsoleProgress:
    """One line that counts up on a terminal; a line for each tenth elsewhere."""

    def __init__(self) -> None:
        self._shown = -1

    def __call__(self, fraction: float) -> None:
        live = sys.stderr.isatty()
        percent = int(fraction * 100) if live else int(fraction * 10) * 10
        if percent > self._shown:
            self._shown = percent
            print(
                f"{COMPILING}: {percent}%", end="\r" if live and fraction < 1.0 else "\n", file=sys.stderr, flush=True
            )


@contextmanager
def compiling(show: Callable[[float], None], stop: threading.Event) -> Iterator[None]:
    """Call `show` as kernels are compiled, and not at all if they come from the cache. Ends early on `stop`."""
    shown = False

    def report(fraction: float) -> None:
        nonlocal shown
        if stop.is_set():
            raise Interrupted
        shown = True
        show(min(fraction, 0.99))

    try:
        with reporting_progress(report):
            yield
    except Interrupted:
        return
    if shown:
        show(1.0)
