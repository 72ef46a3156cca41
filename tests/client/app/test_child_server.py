"""How a client's own server is started, with a script in its place."""

import os
import sys
import time
from contextlib import closing

import pytest

from game.client.app.child_server import ChildServer
from game.core.errors import Failure
from tests.support.programs import PATIENCE, ROOT


def ending_of(script, folder):
    (folder / "server.py").write_text(script)
    deadline = time.monotonic() + PATIENCE
    with closing(ChildServer(folder / "server.py", [], folder)) as child:
        while child.alive:
            assert time.monotonic() < deadline
            time.sleep(0.01)
        with pytest.raises(Failure) as failure:
            child.port()
    return str(failure.value)


def test_it_is_out_of_reach_of_ctrl_c_and_has_no_console_window(tmp_path):
    if sys.platform == "win32":
        script = """
import ctypes, sys
kernel32, attached = ctypes.windll.kernel32, (ctypes.c_ulong * 64)()
has_console = kernel32.GetConsoleProcessList(attached, len(attached)) > 0
sys.exit(f"apart: {has_console and CLIENT not in attached and not kernel32.GetConsoleWindow()}")
""".replace("CLIENT", str(os.getpid()))
    else:
        script = f"import os, sys; sys.exit(f'apart: {{os.getpgrp() != {os.getpgrp()}}}')"
    assert "apart: True" in ending_of(script, tmp_path)


STARTING = """
import sys, threading
sys.path.insert(0, sys.argv[-1])
from game.core.startup_status import StartupStatus
from game.server.app.parent import Parent

print("not a message", flush=True)
stop = threading.Event()
parent = Parent(stop)
print("listening on 127.0.0.1:1", flush=True)
parent.tell(StartupStatus(42, 4242))
stop.wait()
"""


def test_progress_and_port_come_as_messages_and_what_is_printed_goes_to_the_log(tmp_path):
    (tmp_path / "server.py").write_text(STARTING)
    deadline = time.monotonic() + PATIENCE
    with closing(ChildServer(tmp_path / "server.py", [str(ROOT)], tmp_path)) as child:
        while child.port() is None:
            assert time.monotonic() < deadline
            time.sleep(0.01)
        assert (child.port(), child.activity().endswith(": 42%")) == (4242, True)
    assert child.finished
    assert (tmp_path / "solo-server.log").read_text() == "listening on 127.0.0.1:1\n"


def test_a_crash_is_not_blamed_on_the_last_line_of_the_log(tmp_path):
    crash = "os._exit(0xC0000005 - 2**32)" if sys.platform == "win32" else "os.kill(os.getpid(), 9)"
    assert "Ann joined" not in ending_of(f"import os; os.write(2, b'Ann joined'); {crash}", tmp_path)
