"""The standard streams, unbuffered: Python cannot exit while a blocked thread holds a buffer's lock."""

import io
import os
import signal
import sys
from contextlib import suppress


def take_input() -> io.RawIOBase | None:
    """Take over the standard input. Returns None if it is closed."""
    if sys.stdin is None:
        return None
    if sys.platform != "win32":
        signal.signal(signal.SIGTTIN, signal.SIG_IGN)  # or reading would suspend a server that was started with &
    # On Windows, loading a library blocks while a thread is reading the standard input itself.
    copy = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    return open(copy, "rb", buffering=0, closefd=False)


class Output:
    """Writing may block, but never fails: a server goes on when nobody is listening."""

    def __init__(self) -> None:
        # On a Windows console `open` gives a stream that takes UTF-8, whatever the code page. `os.write` would not.
        self._raw = sys.stdout and open(sys.stdout.fileno(), "wb", buffering=0, closefd=False)  # noqa: SIM115
        self.encoding = sys.stdout.encoding if sys.stdout else "utf-8"

    def write(self, text: str) -> None:
        data = text.replace("\n", os.linesep).encode(self.encoding, "backslashreplace")
        with suppress(OSError):
            while self._raw and data and (written := self._raw.write(data)):
                data = data[written:]


def owns_terminal() -> bool:
    """Whether stdin and stdout are a terminal with this program in the foreground. Call before `take_input`."""
    if not (sys.stdin and sys.stdout and sys.stdin.isatty() and sys.stdout.isatty()):
        return False
    if sys.platform == "win32":
        return True
    try:
        return os.tcgetpgrp(1) == os.getpgrp()
    except OSError:  # it is not the controlling terminal, so it has no background
        return True
