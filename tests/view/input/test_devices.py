"""A real window on a private X display, worked with xdotool. It lives in a child process, which runs this file."""

import json
import math
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from assets import ROOT
from tests.support.screen import unavailable

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses X11")


def work_the_window(folder):
    from panda3d.core import load_prc_file_data

    from game.view.input.bindings import MoveKey
    from game.view.window import Window, open_settings
    from netcode.jit import decorators

    load_prc_file_data("", "gl-debug true\ngl-check-errors true\nnotify-level-glgsg warning")
    settings = open_settings(folder / "settings.toml")
    settings.hold(window_size=(320, 180), quality="low")
    window = Window(settings)
    window.show_progress("Compiling", 0.5)
    seen = {"compiled": sum(bool(kernel.overloads) for kernel in decorators._kernels)}

    from game.client.app.destinations import Practice
    from game.client.frame import Frame, FrameStatus
    from game.sim.events import EventKind
    from tests.support.gamepad import Pad
    from tests.view.frames import Set
    from tests.view.menus.rig import PretendFlow

    film = Set(("Alice", "李雷\x01\U0001f600"))
    film.open_laboratory()
    film.happen({"kind": EventKind.KILL, "target": 1, "position": film.at(0, 5, 1)})

    app = PretendFlow(folder)
    app.loader = SimpleNamespace(done=True, planet=film.scene.planet)
    window.attach(app)

    def xdotool(command):
        return subprocess.run(["xdotool", *command.split()], check=True, capture_output=True, text=True).stdout

    def after(*commands):
        """The last controls, with the turns and presses of all frames since the first command."""
        frames = []
        for command in commands:
            xdotool(command)
            for _ in range(3):
                window.draw(film.frame if app.destination else Frame(FrameStatus.ENDED, ""), time.perf_counter())
                frames.append(window.controls())
        return {
            "forward": frames[-1].forward,
            "degrees": round(math.degrees(sum(controls.turn_right for controls in frames)), 3),
            "pressed": sorted(control.name for controls in frames for control in controls.pressed),
        }

    ours, root = xdotool("search --name Wonderfall").split()[0], xdotool("search --maxdepth 0 --name .*").split()[0]

    def click(name):
        (x, y), canvas = window.menus.gui.places[name].middle, window.menus.gui.canvas
        across = settings.current.window_size[0] / canvas.width
        after(f"mousemove --window {ours} {round(x * across)} {round(y * across)}", "click 1")

    after(f"windowfocus {ours}")
    click("Join")
    after("key 24 25 65 50+38 22", "key Return")  # A, Z, a space, Q and a backspace, on this keyboard
    seen["typed"] = app.destination.address
    app.go(Practice())
    seen["label"] = window._renderer._labels[MoveKey.FORWARD]
    seen["top_left_letters"] = after("keydown 25")  # the key code of the place that US keyboards call W
    seen["sweep"] = after("mousemove_relative 2000 0")
    seen["shift_click"] = after("keydown 50 click 1 keyup 50")
    seen["away"] = after(f"windowfocus {root}", "keyup 25", "mousemove_relative 300 40")
    seen["back"] = after(f"windowfocus {ours}", f"mousemove --window {ours} 20 20", "click 1")
    seen["resumed"] = after("mousemove_relative -- -100 0", "click 1")
    seen["wheel"] = after("click --repeat 5 --delay 1 5")["pressed"]
    base, pad, plugged = window._context.base, Pad(left_y=1.0), []
    base.devices, devices = (
        SimpleNamespace(update=lambda: plugged.append(pad), get_devices=lambda _: plugged),
        base.devices,
    )
    seen["pad_plugged_in"] = after("sleep 0.6")["forward"]
    settings.change(gamepads=False)
    seen["pads_switched_off"] = after("sleep 0")["forward"]
    pad.report()
    settings.change(gamepads=True)
    after("sleep 0")
    pad.report(left_y=1.0)
    seen["pads_switched_on"] = after("sleep 0")["forward"]
    pad.connected, base.devices = False, devices
    seen["pad_pulled_out"] = after("sleep 0")["forward"]
    after("key m")
    for seconds in (1, 250, 400):
        film.embark(seconds)
        after("sleep 0")
    after("sleep 0.6", "key Escape")  # the intermission's screen ignores presses for its first half second
    click("Settings")
    after("key Tab")
    click("Render scale")
    after("key Left")
    qualities = []
    for _ in range(3):
        click("Quality")
        after("sleep 0.1")  # three frames leave none to spare: one reads the click, one obeys it, one rebuilds
        qualities.append((settings.current.quality, len(window._context.base.graphics_engine.get_windows())))
    seen["outputs"] = qualities
    click("Window size")
    click("Apply the display mode")
    after("sleep 0.2")
    click("Keep")
    seen["size"] = list(window._context.base.win.size)
    click("Done")
    click("Leave")
    seen["closed_early"] = window.closed
    click("Quit")
    seen["closed"] = window.closed
    window.close()
    print(json.dumps(seen))


def test_keys_mouse_focus_and_menus_on_a_french_keyboard_with_the_graphics_of_macos(display, tmp_path):
    if not (shutil.which("xdotool") and shutil.which("setxkbmap")):
        unavailable("xdotool or setxkbmap is not installed")
    variables = os.environ | {
        "DISPLAY": display,
        "MESA_GL_VERSION_OVERRIDE": "4.1FC",
        "MESA_GLSL_VERSION_OVERRIDE": "410",
    }
    subprocess.run(["setxkbmap", "fr"], env=variables, check=True)
    command = [sys.executable, "-m", "tests.view.input.test_devices", tmp_path]
    result = subprocess.run(command, env=variables, cwd=ROOT.parent, capture_output=True, text=True, timeout=300)
    if "Wonderfall needs OpenGL" in result.stderr:
        unavailable("Xvfb has no OpenGL")
    assert [line for line in result.stderr.splitlines() if "XFree86-DGA" not in line] == [], result.stderr
    assert json.loads(result.stdout) == {
        "compiled": 0,
        "typed": "az",
        "label": "Z",
        "top_left_letters": {"forward": 1.0, "degrees": 0.0, "pressed": []},
        "sweep": {"forward": 1.0, "degrees": 180.0, "pressed": []},
        "shift_click": {"forward": 1.0, "degrees": 0.0, "pressed": ["FIRE", "SPRINT"]},
        "away": {"forward": 0.0, "degrees": 0.0, "pressed": []},
        "back": {"forward": 0.0, "degrees": 0.0, "pressed": []},
        "resumed": {"forward": 0.0, "degrees": -9.0, "pressed": ["FIRE"]},
        "wheel": ["NEXT_WEAPON"],
        "pad_plugged_in": 1.0,
        "pads_switched_off": 0.0,
        "pads_switched_on": 1.0,
        "pad_pulled_out": 0.0,
        "outputs": [["medium", 6], ["high", 6], ["low", 2]],  # the window and its buffers: none is left over
        "size": [1024, 576],
        "closed_early": False,
        "closed": True,
    }


if __name__ == "__main__":
    work_the_window(Path(sys.argv[1]))
