"""A parallel loop over a kernel's rows. Building the first navigation graph is most of a server's start-up."""

import os
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

_MOST_THREADS = 4
_PARTS = 16  # rows differ in cost, so each thread takes several parts


def parallel_rows(count: int, work: Callable[[slice], None]) -> None:
    """No row may depend on another. Off the main thread a game is going on, and the other cores are left to it."""
    if threading.current_thread() is not threading.main_thread():
        work(slice(0, count))
        return
    work(slice(0, 0))  # any compiling happens here, where the stack is deep enough on every system
    bounds = [count * part // _PARTS for part in range(_PARTS + 1)]
    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS)) as pool:
        list(pool.map(work, (slice(start, end) for start, end in pairwise(bounds))))
