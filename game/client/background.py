"""Slow work that a client hands off, so that its frames go on meanwhile."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Protocol, TypeVar

T = TypeVar("T")


class Background(Protocol):
    """Starts some work: `in_background` in the game, and `at_once` on a manual clock, which must be repeatable."""

    def __call__(self, work: Callable[[], T], /) -> Future[T]: ...


def in_background(work: Callable[[], T], /) -> Future[T]:
    """Run `work` on a daemon thread. An executor would delay the program's exit until a slow DNS look-up ended."""
    future = Future[T]()
    threading.Thread(target=_run, args=(work, future), daemon=True).start()
    return future


def at_once(work: Callable[[], T], /) -> Future[T]:
    future = Future[T]()
    _run(work, future)
    return future


def _run(work: Callable[[], T], future: Future[T]) -> None:
    try:
        future.set_result(work())
    except Exception as error:
        future.set_exception(error)
