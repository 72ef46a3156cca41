"""Ending a child server when the client that started it is gone, however that happened."""

import threading

from game.server.app.stdio import take_input


def stop_with_parent(stop: threading.Event) -> None:
    """The parent holds our standard input open and writes nothing. The system closes it when the parent dies."""
    pipe = take_input()

    def watch() -> None:
        while pipe and pipe.read(1024):
            pass
        stop.set()

    threading.Thread(target=watch, name="parent_watchdog", daemon=True).start()
