"""Turning the system's requests to end the program into an event."""

import signal
import sys
import threading


def stop_on_signals() -> threading.Event:
    """Ctrl+C and SIGTERM set the event instead of ending the program, so that it can say goodbye and report."""
    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop.set())
    if sys.platform == "win32":
        signal.signal(signal.SIGBREAK, lambda *_: stop.set())
    elif signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:  # its terminal was closed, and it is not under nohup
        signal.signal(signal.SIGHUP, lambda *_: stop.set())
    return stop
