"""The real programs, with a fault planted in them."""

import os
import subprocess
import sys
import time
from importlib.metadata import version

import pytest

from game import VERSION
from tests.support.programs import PATIENCE, ROOT

FAULTS = {
    "exception": ("1 / 0", "ZeroDivisionError"),
    "native": ("faulthandler._sigsegv()", "Segmentation fault"),
}
PLANTED = """
import faulthandler, os, sys, threading
import {program}
{imports}

def planted_fault(*_):
    {fault}

{victim} = planted_fault
sys.exit({program}.main())
"""


def crash(folder, fault, *flags, program="run_server", victim="run_server.serve", imports="", **variables):
    code = PLANTED.format(program=program, fault=fault, victim=victim, imports=imports)
    command = [sys.executable, "-c", code, f"--data-dir={folder}", *flags]
    environment = os.environ | variables | {"PYTHONUTF8": "1"}
    return subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, encoding="utf-8", timeout=PATIENCE)


@pytest.mark.parametrize("kind", FAULTS)
def test_a_crash_gets_one_line_and_a_log_without_the_password(tmp_path, kind):
    fault, cause = FAULTS[kind]
    result = crash(tmp_path / "Jürgen 游戏", fault, "--password=swordfish")
    (log,) = tmp_path.glob("*/crashes/*.log")
    assert result.returncode != 0
    assert result.stderr == f"Wonderfall has crashed. If you report it, please include the log: {log}\n"
    text = log.read_text("utf-8")
    for fact in (cause, "planted_fault", f"{VERSION} server", sys.version, version("numba"), version("panda3d")):
        assert fact in text
    assert "swordfish" not in text


def test_a_crash_on_another_thread_is_logged_too(tmp_path):
    result = crash(tmp_path, "thread = threading.Thread(target=lambda: 1 / 0); thread.start(); thread.join()")
    (log,) = tmp_path.glob("crashes/*.log")
    assert log.name in result.stderr
    assert "ZeroDivisionError" in log.read_text("utf-8")


def test_the_traceback_is_not_lost_when_the_log_cannot_be_written(tmp_path):
    (tmp_path / "crashes").touch()
    result = crash(tmp_path, "1 / 0")
    assert result.returncode == 1
    assert "ZeroDivisionError" in result.stderr
    assert "its log cannot be written" in result.stderr.splitlines()[-1]


@pytest.mark.parametrize("ending", ["return", "os._exit(9)"])
def test_a_clean_end_or_a_kill_is_no_crash(tmp_path, ending):
    assert (crash(tmp_path, ending).stderr, list(tmp_path.iterdir())) == ("", [])


def xdotool(display, *words):
    return subprocess.run(["xdotool", *words], env=os.environ | {"DISPLAY": display}, capture_output=True).stdout


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return result


@pytest.mark.skipif(sys.platform != "linux", reason="uses X11")
@pytest.mark.parametrize("kind", FAULTS)
def test_with_no_console_a_window_tells_of_the_crash_and_the_log_names_the_gpu(display, tmp_path, kind):
    place = {
        "program": "run_client",
        "imports": "from game.view import window",
        "victim": "window.Window._create_renderer",
    }
    crash(tmp_path, FAULTS[kind][0], "--size=320x180", DISPLAY=display, **place)
    (log,) = tmp_path.glob("crashes/*.log")
    assert "llvmpipe" in log.read_text("utf-8")

    def alerts():
        return xdotool(display, "search", "--onlyvisible", "--name", "Wonderfall").split()

    (alert,) = wait_for(alerts)  # the game has ended, so this is not its window

    def closes_on_a_click():
        xdotool(display, "mousemove", "--window", alert, "20", "20", "click", "1")
        return not alerts()

    wait_for(closes_on_a_click)
