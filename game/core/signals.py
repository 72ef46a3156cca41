"""Turning the system's requests to end the program into an event."""

import signal
import sys
import threading

if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    _CTRL_CLOSE_EVENT = 2
    _HandlerRoutine = ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.DWORD)
    _handlers: list[object] = []  # Windows keeps only their addresses

    def _stop_on_console_close(stop: threading.Event) -> None:
        """Windows ends the process when the handler returns, or after 5 s. A SIGBREAK handler returns at once."""

        def handle(event: int) -> bool:
            if event == _CTRL_CLOSE_EVENT:
                stop.set()
                threading.Event().wait()  # until the main thread has finished and ends the process
            return False

        _handlers.append(_HandlerRoutine(handle))
        ctypes.windll.kernel32.SetConsoleCtrlHandler(_handlers[-1], True)


def stop_on_signals() -> threading.Event:
    """Ctrl+C, SIGTERM and a closed terminal set the event instead of ending the program, so that it can finish."""
    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop.set())
    if sys.platform == "win32":
        signal.signal(signal.SIGBREAK, lambda *_: stop.set())
        _stop_on_console_close(stop)
    elif signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:  # its terminal was closed, and it is not under nohup
        signal.signal(signal.SIGHUP, lambda *_: stop.set())
    return stop
