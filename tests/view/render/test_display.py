"""The real window on a private X display. Each lives in a child process, which calls a function of this file."""

import ctypes
import os
import shutil
import subprocess
import sys
import time
import tomllib
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import pytest
from panda3d.core import ConfigVariableBool, PythonCallbackObject

from game.client.app.destinations import Solo
from game.client.frame import Frame, FrameStatus
from game.core.errors import Failure
from game.protocol.expedition import Pause
from game.view.hud.drawing.canvas import Canvas
from game.view.render.context import RenderContext
from game.view.render.desktop import Monitor
from game.view.window import Window, open_settings
from tests.support.planets import planet_of
from tests.support.screen import on_display, on_screen, pixels, private_display, unavailable
from tests.view.frames import Set
from tests.view.menus.rig import PretendFlow

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses X11")

RED, GREEN, BLUE = [255, 0, 0], [0, 255, 0], [0, 0, 255]


def in_turn(name, cases):
    """Starting a child costs more than most cases do, so they share one."""
    return [globals()[name](*arguments) for arguments in cases]


def shown_in_the_middle():
    return on_screen(os.environ["DISPLAY"], 640, 360, 1, 1)[0, 0].tolist()


def paint_three_colours(quality):
    context = RenderContext((320, 180), quality)
    canvas, seen = Canvas(context.base), []
    for colour in (RED, GREEN, BLUE, RED):
        canvas.begin()
        canvas.box(0, 0, canvas.width, canvas.height, (*(channel / 255 for channel in colour), 1.0))
        canvas.finish()
        if colour == BLUE:
            seen.append(pixels(context)[90, 160].tolist())
        else:
            context.render()
        context.base.win.get_keyboard_map()  # a round trip, so that the X server has dealt with the swap
        seen.append(shown_in_the_middle())
    context.close()
    return seen


def test_a_frame_is_on_the_screen_when_render_returns_also_round_a_screenshot(display):
    seen = on_display(display, in_turn, "paint_three_colours", [["low"], ["high"]])
    assert seen == [[RED, GREEN, BLUE, BLUE, RED]] * 2


def open_and_note_vsync(folder):
    from game.view.render import display

    seen, open_for_real = [], display._open

    def noting(*arguments):
        seen.extend([ConfigVariableBool("sync-video").value, os.environ.get("vblank_mode")])  # noqa: SIM112
        return open_for_real(*arguments)

    display._open = noting
    Window(open_settings(Path(folder, "settings.toml"))).close()
    return seen


@pytest.mark.parametrize(("line", "expected"), [("", [True, None]), ("vsync = false", [False, "0"])])
def test_vsync_is_set_before_the_driver_is_loaded(display, tmp_path, line, expected):
    (tmp_path / "settings.toml").write_text(f'quality = "low"\n{line}')
    assert on_display(display, open_and_note_vsync, str(tmp_path)) == expected


@pytest.mark.parametrize(
    ("monitor", "scaling", "size"),
    [
        ((1280, 720), 1.0, (1024, 576)),
        ((1366, 768), 1.25, (1088, 612)),
        ((1920, 1080), 1.75, (1536, 864)),
        ((3840, 2160), 3.0, (3072, 1728)),
        ((3440, 1440), 1.0, (2048, 1152)),
        ((1080, 1920), 1.0, (864, 486)),
    ],
)
def test_the_default_window_grows_with_the_monitor_and_leaves_room_for_its_bars(monitor, scaling, size):
    title_bar, task_bar = 31 * scaling, 48 * scaling  # of Windows 11
    monitor = Monitor(0, 0, *monitor)
    assert monitor.window_size == size
    assert (monitor.height - size[1]) / 2 >= task_bar
    assert monitor.origin_of(size)[1] + title_bar + size[1] <= monitor.height - task_bar


def open_and_locate(folder, second_monitor):
    if second_monitor:
        from game.view.render.desktop import _XRRMonitorInfo

        x11, randr = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXrandr.so.2")
        x11.XOpenDisplay.restype = ctypes.c_void_p
        connection = ctypes.c_void_p(x11.XOpenDisplay(None))
        monitor = _XRRMonitorInfo(x11.XInternAtom(connection, b"right", False), True, False, 0, *second_monitor)
        randr.XRRSetMonitor(connection, ctypes.c_ulong(x11.XDefaultRootWindow(connection)), ctypes.byref(monitor))
        x11.XSync(connection, False)
    window = Window(open_settings(Path(folder, "settings.toml")))
    properties = window._display.window.get_properties()
    window.close()
    return [*properties.origin, *properties.size]


def test_the_window_opens_on_the_primary_monitor_and_only_a_chosen_size_is_kept(tmp_path_factory):
    lines, monitors = ["", "window_size = [1280, 720]", ""], [None, None, (1920, 0, 1280, 720)]  # a monitor stays
    files = [tmp_path_factory.mktemp("window") / "settings.toml" for _ in lines]
    for file, line in zip(files, lines, strict=True):
        file.write_text(line)
    cases = [(str(file.parent), monitor) for file, monitor in zip(files, monitors, strict=True)]
    with private_display("3200x1080") as display:
        places = on_display(display, in_turn, "open_and_locate", cases)
    assert places == [[832, 65, 1536, 864], [960, 180, 1280, 720], [2048, 43, 1024, 576]]
    assert [file.read_text() for file in files] == lines


def attached_window(folder, **flags):
    settings = open_settings(Path(folder, "settings.toml"))
    settings.hold(**flags)
    window, app = Window(settings, fit_desktop="window_size" not in flags), PretendFlow(Path(folder))
    app.loader = SimpleNamespace(done=True, planet=planet_of())
    window.attach(app)
    return window, app


def xdotool(action):
    """With no window manager, a window is minimised by unmapping it, as a window manager would."""
    subprocess.run(["xdotool", "search", "--name", "Wonderfall", *action.split()], check=True)


def minimise_and_restore(folder):
    window, app = attached_window(folder, quality="medium", window_size=(320, 180))
    film, drawn, orders = Set(), [], []
    for output in window._context.base.graphics_engine.get_windows():
        for region in output.get_display_regions():
            region.set_draw_callback(PythonCallbackObject(lambda call: drawn.append(call.upcall())))
    app.go(Solo())

    def play():
        for _ in range(4):
            drawn.clear()
            orders.extend(window.controls().orders)
            window.draw(Frame(FrameStatus.PLAYING, "", film.scene), 1.0)
        return {"idle": window.idle, "draws": bool(drawn), "volume": window.audio.volumes.master}

    xdotool("windowfocus --sync")
    seen = [play()]
    xdotool("windowunmap --sync")
    seen += [play(), orders == [Pause(True)]]
    with pytest.raises(Failure, match="minimised"):
        window.screenshot(Path(folder, "nothing.png"))
    film.scene.planet = planet_of(biome="frost")
    play()
    app.replay_player = SimpleNamespace(fixed_step=1 / 30)
    seen.append({"idle while exporting": window.idle})
    app.replay_player = None
    xdotool("windowmap --sync")
    with patch("game.view.render.context.StaticGeometry", None):  # which would build it in the frame
        seen.append(play())
        for _ in range(2000):
            if window._context.planet is not film.scene.planet:
                play()
                time.sleep(0.01)
    seen.append(window._context.planet is film.scene.planet)
    window.close()
    return seen


def test_a_minimised_window_pauses_draws_nothing_and_is_silent_until_it_is_restored(display, tmp_path):
    if not shutil.which("xdotool"):
        unavailable("xdotool is not installed")
    shown, minimised = {"idle": False, "draws": True, "volume": 0.8}, {"idle": True, "draws": False, "volume": 0.0}
    seen = on_display(display, minimise_and_restore, str(tmp_path))
    assert seen == [shown, minimised, True, {"idle while exporting": False}, shown, True]


def fit_on_a_fast_computer(folder, flags):
    from game.view import window as module

    module.time = SimpleNamespace(perf_counter=lambda: 0.0)
    window, _ = attached_window(folder, **flags)
    window._settings.hold(render_scale=0.4)  # for the test's speed
    window.fit_quality()
    window.draw(Frame(FrameStatus.ENDED, ""), 0.0)
    context = window._context
    seen = [context.quality.shadow_size, len(context.base.graphics_engine.get_windows()), window._display.gpu]
    window.close()
    return seen


def test_a_measured_quality_is_used_and_is_saved_unless_a_flag_had_a_part_in_it(display, tmp_path_factory):
    flags = {}, {"window_size": (320, 180)}, {"quality": "low"}
    cases = [(str(tmp_path_factory.mktemp("fit")), each) for each in flags]
    seen = on_display(display, in_turn, "fit_on_a_fast_computer", cases, MESA_GL_VERSION_OVERRIDE="3.3")
    files = [tomllib.loads(Path(folder, "settings.toml").read_text("utf-8")) for folder, _ in cases]
    saved = [{name: file[name] for name in ("quality", "window_size") if name in file} for file in files]
    assert [(shadows, outputs) for shadows, outputs, _ in seen] == [(2048, 6), (2048, 6), (0, 2)]
    assert saved == [{"quality": "high"}, {}, {}]
    assert all(", OpenGL 3.3 (Core Profile) Mesa" in gpu for *_, gpu in seen)


def fit_while_nothing_can_be_drawn(folder):
    window, _ = attached_window(folder)
    tries = []
    RenderContext.render_unseen = lambda _: bool(tries.append(1))
    for _ in range(3):
        window.fit_quality()
    window.close()
    return [len(tries), window._settings.current.quality]


def test_frames_that_were_never_drawn_prove_nothing_and_are_not_tried_for_ever(display, tmp_path):
    assert on_display(display, fit_while_nothing_can_be_drawn, str(tmp_path)) == [1, "medium"]
    assert not open_settings(tmp_path / "settings.toml").is_decided("quality")
