"""The static geometry, judged by its pixels."""

import math
import os
import subprocess
import sys
import threading

import numpy as np
import pytest
from panda3d.core import ConfigVariableInt, Filename, PNMImage

from assets import ROOT
from game.core.errors import BadSettings, Failure
from game.core.shapes import icosphere
from game.core.vec import X_AXIS, Y_AXIS, Z_AXIS, unit, vec
from game.view.render.context import RenderContext
from game.view.render.geoms import shape_node
from game.view.world import static_geometry
from tests.support.planets import planet_of
from tests.support.screen import pixels

SMALL = (320, 180)
X11_ONLY = pytest.mark.skipif(sys.platform != "linux", reason="uses X11 and Mesa's variables")


def stand_at(context, site, height=1.7):
    up = unit(vec(site.position))
    context.place_camera(vec(site.position) + up * height, vec(site.heading), up, 90.0, 0.0)


def add_ball(parent, position, radius, colour=0x00FF00, glow=0.0):
    ball = shape_node("ball", icosphere(2).scaled(radius).moved(*position).painted(colour, glow))
    ball.reparent_to(parent)
    return ball


def changed(before, after):
    return np.abs(after - before).max(axis=2) > 8


def triangles(context, pattern):
    geoms = [geom for path in context.scene.find_all_matches(f"scenery/{pattern}") for geom in path.node().get_geoms()]
    return sum(primitive.get_num_faces() for geom in geoms for primitive in geom.get_primitives())


def run_python(code, **variables):
    environment = {name: value for name, value in (os.environ | variables).items() if value is not None}
    command = [sys.executable, "-c", code]
    return subprocess.run(command, env=environment, cwd=ROOT.parent, capture_output=True, text=True, timeout=120)


def test_the_ground_is_bright_enough_to_play_on_all_round_the_planet(open_context):
    context = open_context(SMALL)
    context.show_planet(planet_of())
    for spawn in planet_of().spawns[::16]:
        stand_at(context, spawn)
        red, green, _ = np.median(pixels(context)[-20:], axis=(0, 1))
        assert green > max(red, 80)


def test_culling_hides_most_chunks_and_changes_no_pixel(open_context):
    context = open_context(SMALL)
    context.show_planet(planet_of())
    layers = context.static_geometry._layers
    for spawn, height in zip(planet_of().spawns[::40], [1.7, 1.7, 1.7, 1.7, 1.7, 0.3, 8.0, 15.0], strict=True):
        for step in (0.0, 1.4):  # too short for the chunks to be chosen again
            stand_at(context, spawn, height + step)
        culled = pixels(context)
        few = triangles(context, "chunks/near/chunk")
        for layer in layers:
            layer.show_whole(True)
        assert few < (0.4 if height < 2.0 else 0.7) * triangles(context, "chunks/far/face")
        assert changed(culled, pixels(context)).sum() < 3


@pytest.mark.parametrize("biome", ["meadow", "frost", "ember"])
def test_clutter_has_sunk_out_of_sight_before_it_is_left_out(open_context, biome):
    context, planet = open_context((640, 360)), planet_of(biome=biome)
    context.show_planet(planet)
    for spawn, height in zip(planet.spawns[:160:40], [1.7, 1.7, 5.0, 12.0], strict=True):
        for step in (0.0, 1.4):
            stand_at(context, spawn, height + step)
        near, few = pixels(context), triangles(context, "litter/patch")
        context.static_geometry._clutter.show_within(vec(spawn.position), 1000.0)
        assert 0 < few < triangles(context, "litter/patch") / 10
        assert changed(near, pixels(context)).sum() < 3


def test_the_next_planet_replaces_the_last(open_context):
    context, pictures = open_context(SMALL), []
    for planet in (planet_of(), planet_of(biome="frost"), planet_of()):
        context.show_planet(planet)
        stand_at(context, planet.spawns[0])
        pictures.append(pixels(context))
    assert changed(pictures[0], pictures[1]).mean() > 0.9
    assert not changed(pictures[0], pictures[2]).any()


@pytest.mark.parametrize(("size", "focal_pixels"), [((320, 180), 160), ((430, 180), 160), ((200, 200), 100)])
def test_wide_windows_keep_the_vertical_angle_and_narrow_ones_the_horizontal(open_context, size, focal_pixels):
    context, eye = open_context(size), Z_AXIS * 100.0
    context.place_camera(eye, Y_AXIS, Z_AXIS, 90.0, 0.0)
    empty = pixels(context)
    add_ball(context.scene, eye + Y_AXIS * 10.0 + X_AXIS * 5.0 + Z_AXIS * 2.5, 0.3)
    rows, columns = np.nonzero(changed(empty, pixels(context)))
    assert columns.mean() + 0.5 - size[0] / 2 == pytest.approx(focal_pixels / 2, abs=1)
    assert size[1] / 2 - rows.mean() - 0.5 == pytest.approx(focal_pixels / 4, abs=1)


@pytest.mark.parametrize("quality", ["low", "medium", "high"])
def test_collision_things_cast_shadows_and_bright_ones_bloom_except_on_low(open_context, quality):
    context, planet = open_context(SMALL, quality), planet_of(practice=True)
    context.show_planet(planet)
    ground = Z_AXIS * planet.radius
    context.place_camera(ground + Z_AXIS * 6.0, -Z_AXIS, Y_AXIS, 90.0, 0.0)
    empty = pixels(context)
    ball_radius = 160 * math.tan(math.asin(0.4 / 5.0))
    rows, columns = np.indices(empty.shape[:2])
    beyond_ball = np.hypot(rows - 89.5, columns - 159.5) > ball_radius + 2

    def effect_of_ball(parent, glow):
        ball = add_ball(parent, ground + Z_AXIS, 0.4, glow=glow)
        difference = (pixels(context) - empty).sum(axis=2)[beyond_ball]
        ball.remove_node()
        return {"shadow": (difference < -40).sum() > 300, "bloom": (difference > 40).sum() > 100}

    assert effect_of_ball(context.scene, glow=0.0) == {"shadow": quality != "low", "bloom": False}
    assert effect_of_ball(context.scene, glow=1.0) == {"shadow": quality != "low", "bloom": quality != "low"}
    assert not effect_of_ball(context.glow, glow=1.0)["shadow"]


def test_a_screenshot_is_saved_without_alpha_or_refused_plainly(context, tmp_path, capfd):
    context.screenshot(tmp_path / "a view.png")
    image = PNMImage(Filename.from_os_specific(str(tmp_path / "a view.png")))
    assert (image.get_x_size(), image.get_y_size(), image.has_alpha()) == (640, 360, False)
    for path in (tmp_path / "missing" / "view.png", tmp_path / "view.unknown"):
        with pytest.raises(Failure, match="cannot be saved"):
            context.screenshot(path)
    assert capfd.readouterr().err == ""
    assert [path.name for path in tmp_path.iterdir()] == ["a view.png"]


def test_the_program_cannot_end_while_scenery_is_being_built(context, monkeypatch):
    daemons, build = [], static_geometry.ground_clutter

    def noting(*arguments):
        daemons.append(threading.current_thread().daemon)
        return build(*arguments)

    monkeypatch.setattr(static_geometry, "ground_clutter", noting)
    context.show_planet(planet_of())
    stand_at(context, planet_of().zones[0])
    assert daemons == [False]


def test_an_unknown_quality_is_refused():
    with pytest.raises(BadSettings, match="low, medium, high"):
        RenderContext(SMALL, "ultra", offscreen=True)


OPEN_A_WINDOW = """
from game.core.errors import Failure
from game.view.render.display import open_window
try:
    open_window((320, 180), offscreen=False)
except Failure as failure:
    print(failure)
"""


def complaints(result):
    """Xlib remarks on an extension that Xvfb lacks; anything else is Panda3D's."""
    return [line for line in result.stderr.splitlines() if "XFree86-DGA" not in line]


@X11_ONLY
@pytest.mark.parametrize("name", [None, "no display"])
def test_a_missing_display_gets_one_plain_message(name):
    result = run_python(OPEN_A_WINDOW, DISPLAY=name)
    assert result.stdout.startswith("There is no display")
    assert (result.stdout.count("\n"), result.stderr) == (1, "")


@X11_ONLY
@pytest.mark.parametrize(("gl", "glsl"), [("2.1", "120"), ("3.2", "150")])
def test_a_driver_that_ends_before_opengl_3_3_gets_one_plain_message(display, gl, glsl):
    result = run_python(OPEN_A_WINDOW, DISPLAY=display, MESA_GL_VERSION_OVERRIDE=gl, MESA_GLSL_VERSION_OVERRIDE=glsl)
    assert result.stdout.startswith("Wonderfall needs OpenGL 3.3")
    assert (result.stdout.count("\n"), complaints(result)) == (1, [])


DRAW_AND_RESIZE = """
from panda3d.core import WindowProperties, load_prc_file_data
from game.view.render.context import RenderContext
from tests.view.world.test_static_geometry import add_ball, pixels, planet_of, stand_at, vec

load_prc_file_data("", "gl-debug true\\ngl-check-errors true\\nnotify-level-glgsg warning")
for quality in ("low", "high"):
    context = RenderContext((320, 180), quality)
    context.show_planet(planet_of())
    for parent in (context.scene, context.glow):
        add_ball(parent, vec(planet_of().zones[0].position + planet_of().zones[0].heading * 5), 0.5)
    context.render()
    context.base.win.request_properties(WindowProperties(size=(400, 300)))
    while context.size != (400, 300):
        context.render()
    for _ in range(2):
        stand_at(context, planet_of().zones[0])
        context.render()
    picture = pixels(context)
    print(context.base.win.get_gsg().get_driver_version()[:3], picture.shape, (picture.max(axis=2) > 20).mean() > 0.95)
    context.close()
"""


def version_asked_for():
    """Of OpenGL, and of the shading language that comes with it."""
    major, minor = ConfigVariableInt("gl-version")[0], ConfigVariableInt("gl-version")[1]
    return f"{major}.{minor}", {(3, 0): "130", (3, 1): "140", (3, 2): "150"}.get((major, minor), f"{major}{minor}0")


@X11_ONLY
@pytest.mark.parametrize("driver", ["gives exactly what is asked for", "macOS"])
def test_a_window_draws_and_resizes_without_errors_on_a_strict_driver(display, driver):
    gl, glsl = ("4.1FC", "410") if driver == "macOS" else version_asked_for()
    result = run_python(DRAW_AND_RESIZE, DISPLAY=display, MESA_GL_VERSION_OVERRIDE=gl, MESA_GLSL_VERSION_OVERRIDE=glsl)
    assert complaints(result) == []
    assert result.stdout.splitlines() == [f"{gl[:3]} (300, 400, 3) True"] * 2
