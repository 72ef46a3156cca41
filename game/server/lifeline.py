"""Ending a child server when the client that started it is gone, however that happened."""

import os
import threading


def stop_with_parent(stop: threading.Event) -> None:
    """The parent holds our standard input open and writes nothing. The system closes it when the parent dies."""
    # On Windows, loading a library blocks while a thread is reading the standard input itself.
    pipe = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    def watch() -> None:
        while os.read(pipe, 1024):
            pass
        stop.set()

    threading.Thread(target=watch, name="lifeline", daemon=True).start()
