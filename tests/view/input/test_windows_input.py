"""A real window on Windows, worked through the system's API. It lives in a child process, which runs this file."""

import ctypes
import json
import math
import subprocess
import sys
import time
from pathlib import Path

import pytest

from assets import ROOT

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="uses the Windows API")

WM_CHAR, CF_UNICODETEXT, KEY_UP = 0x0102, 13, 2
CONTROL, V = (0x11, 29), (0x56, 47)  # virtual keys and scan codes
MOVE = 0x0001


def copy(user32, window, text):
    kernel32, data = ctypes.WinDLL("kernel32"), f"{text}\0".encode("utf-16-le")
    kernel32.GlobalAlloc.restype = kernel32.GlobalLock.restype = ctypes.c_void_p
    memory = ctypes.c_void_p(kernel32.GlobalAlloc(2, len(data)))
    ctypes.memmove(kernel32.GlobalLock(memory), data, len(data))
    kernel32.GlobalUnlock(memory)
    user32.OpenClipboard(window)
    user32.EmptyClipboard()
    user32.SetClipboardData(CF_UNICODETEXT, memory)
    user32.CloseClipboard()


def work_the_window(report):
    from direct.showbase.ShowBase import ShowBase
    from panda3d.core import load_prc_file_data

    from game.view.input.bindings import load_bindings
    from game.view.input.devices import Devices
    from game.view.input.mapper import InputMapper

    load_prc_file_data("", "audio-library-name null\nwin-size 640 360\nload-display p3tinydisplay\nnotify-level error")
    base, mapper, user32 = ShowBase(), InputMapper(load_bindings()), ctypes.WinDLL("user32")
    devices, window = Devices(base, base.win, mapper), ctypes.c_void_p(base.win.get_window_handle().get_int_handle())

    def counts_turned():
        radians = 0.0
        for _ in range(3):
            time.sleep(0.05)
            base.graphics_engine.render_frame()
            radians += devices.take_controls().turn_right
        return round(math.degrees(radians) / mapper.bindings.turning.mouse_degrees_per_count)

    def typed():
        counts_turned()
        return "".join(mapper.ui_events.take(0.0).text for _ in range(4))

    typed()
    for unit in (0x61, 0x674E, 0xD83D, 0xDE00):
        user32.PostMessageW(window, WM_CHAR, unit, 0)
    seen = {"typed": typed()}
    copy(user32, window, "Zoë €李\r\nx")
    for key, flags in ((CONTROL, 0), (V, 0), (V, KEY_UP), (CONTROL, KEY_UP)):
        user32.keybd_event(*key, flags, 0)
    seen["pasted"] = typed()
    mapper.playing = True
    counts_turned()
    for _ in range(500):
        user32.mouse_event(MOVE, 4, 0, 0, 0)
    seen["flick"] = counts_turned()
    mapper.panels.menu = True
    counts_turned()
    user32.mouse_event(MOVE, 50, 0, 0, 0)
    counts_turned()
    mapper.panels.menu = False
    seen["after_the_menu"] = counts_turned()
    user32.mouse_event(MOVE, -5, 0, 0, 0)
    seen["resumed"] = counts_turned()
    devices.close()
    report.write_text(json.dumps(seen))


def test_text_is_unicode_and_a_flick_wider_than_the_window_arrives_whole(desktop, tmp_path):
    command = [sys.executable, "-m", "tests.view.input.test_windows_input", tmp_path / "seen.json"]
    subprocess.run(command, cwd=ROOT.parent, check=True, timeout=120)
    assert json.loads((tmp_path / "seen.json").read_text()) == {
        "typed": "a李\U0001f600",
        "pasted": "Zoë €李 x",
        "flick": 2000,
        "after_the_menu": 0,
        "resumed": -5,
    }


if __name__ == "__main__":
    work_the_window(Path(sys.argv[1]))
