"""Closing a Windows console."""

import subprocess
import sys

import pytest

from tests.support.programs import PATIENCE, ROOT

# As Windows does: it runs the handlers on a new thread, and ends the process as soon as they return.
PROGRAM = """
import os, threading
from game.core import signals

def close_console():
    for handler in signals._handlers:
        assert not handler(0), "Ctrl+C is left to Python"
        handler(2)
    os._exit(1)

stop = signals.stop_on_signals()
closer = threading.Thread(target=close_console, daemon=True)
closer.start()
assert stop.wait(60)
closer.join(0.2)
print("saved")
"""


@pytest.mark.skipif(sys.platform != "win32", reason="elsewhere a closed terminal is a signal")
def test_a_program_whose_console_is_closed_gets_to_finish():
    done = subprocess.run([sys.executable, "-c", PROGRAM], cwd=ROOT, capture_output=True, text=True, timeout=PATIENCE)
    assert (done.returncode, done.stdout) == (0, "saved\n"), done.stderr
