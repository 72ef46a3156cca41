"""What other drivers ask of a shader, and Mesa does not."""

import re
import shutil
import subprocess

import numpy as np
import pytest
from panda3d.core import Shader, ShaderAttrib, ShaderInput

from assets import ROOT
from game.core.vec import Y_AXIS, Z_AXIS
from game.view.characters.packing import Packing
from game.view.effects.batch import Batch
from game.view.input.mapper import Panels
from game.view.render import shaders
from game.view.render.programs import PROGRAMS
from game.view.world.sea import Sea
from tests.support.planets import planet_of
from tests.support.screen import pixels, unavailable
from tests.view.frames import Set, picture_on
from tests.view.world.test_static_geometry import add_ball

LEAST_BUFFER_TEXTURE_BYTES = 65536 * 16  # that OpenGL 3.3 promises
COLUMNS = {"p3d_Vertex": "vertex", "p3d_Normal": "normal", "p3d_Color": "color"}


def test_every_program_that_is_loaded_is_compiled_ahead():
    source = "".join(path.read_text("utf-8") for path in (ROOT.parent / "game" / "view").rglob("*.py"))
    found = set(re.findall(r'load_shader\("(\w+\.vert)", "(\w+\.frag)"\)', source)) - {("mine.vert", "lit.frag")}
    assert ("lit.vert", "lit.frag") in found
    assert found - set(PROGRAMS) == set()


def varyings(direction, source):
    """Each with its qualifiers and type."""
    return set(re.findall(rf"^((?:\w+ )?){direction} (\w+) (\w+);", source, re.MULTILINE))


@pytest.mark.parametrize("shadows", [False, True])
def test_every_shader_is_strict_glsl_3_30_core(monkeypatch, tmp_path, shadows):
    if not shutil.which("glslangValidator"):
        unavailable("glslang-tools is not installed")
    monkeypatch.setattr(shaders, "_macros", {"SHADOWS": shadows})
    folder = ROOT / "shaders"
    files = {path.relative_to(folder).as_posix() for path in folder.rglob("*.*") if path.suffix != ".glsl"}
    (tmp_path / "skies").mkdir()
    assert {name for pair in PROGRAMS for name in pair} == files
    for pair in PROGRAMS:
        shader = shaders.load_shader(*pair)
        vertex, fragment = shader.get_text(Shader.ST_vertex), shader.get_text(Shader.ST_fragment)
        for name, text in zip(pair, (vertex, fragment), strict=True):
            (tmp_path / name).write_text(text, "ascii")  # some drivers refuse anything else, even in a comment
        result = subprocess.run(["glslangValidator", "-l", *pair], cwd=tmp_path, capture_output=True, text=True)
        assert (result.returncode, result.stdout.split()) == (0, list(pair)), result.stdout
        assert varyings("in", fragment) <= varyings("out", vertex), pair


def test_every_declared_input_is_given_even_if_mesa_optimises_it_away(open_context):
    context, film = open_context((320, 180), "medium"), Set()
    picture = picture_on(context)
    film.open_laboratory()
    film.embark(415).burst = None
    picture.show(film.frame, Panels(map=True), 0.0)
    film.scene.expedition.burst = 0.5
    picture.show(film.frame, Panels(), 0.1)
    Sea(context.static_geometry.root, planet_of(biome="tea"))
    missing, seen = set(), set()
    for root in (context.base.render, context.base.render2d):
        for path in root.find_all_matches("**/+GeomNode;+s"):
            given = path.get_net_state().get_attrib(ShaderAttrib)
            vertex, fragment = (given.get_shader().get_text(kind) for kind in (Shader.ST_vertex, Shader.ST_fragment))
            seen.add(vertex)
            uniforms = re.findall(r"^uniform \w+ (?!p3d_)(\w+)", vertex + fragment, re.MULTILINE)
            missing |= {
                name for name in uniforms if given.get_shader_input(name).get_value_type() == ShaderInput.M_invalid
            }
            for geom in path.node().get_geoms():
                columns = [COLUMNS.get(name, name) for _, _, name in varyings("in", vertex)]
                missing |= {(path.name, name) for name in columns if not geom.get_vertex_data().has_column(name)}
    assert missing == set()
    assert len(seen) >= len({vertex for vertex, _ in PROGRAMS}) - 2  # all but the filters' and an old replay's


def test_no_buffer_texture_can_outgrow_the_least_that_a_driver_allows(context, monkeypatch):
    sizes, make = [Packing().bones.nbytes, Packing().looks.nbytes], Batch.__init__

    def noting(batch, *arguments):
        make(batch, *arguments)
        sizes.append((batch._capacity + 2 * batch._step) * batch.layout.size)

    monkeypatch.setattr(Batch, "__init__", noting)
    picture_on(context)
    assert len(sizes) > 10
    assert max(sizes) <= LEAST_BUFFER_TEXTURE_BYTES


def with_a_glowing_ball(context, *colour):
    context.place_camera(Z_AXIS * 100.0, Y_AXIS, Z_AXIS, 90.0, 0.0)
    ball = add_ball(context.glow, Z_AXIS * 100.0 + Y_AXIS * 10.0, 0.5, 0x404040, glow=1.0)
    ball.set_color_scale(*colour)
    picture = pixels(context)
    ball.remove_node()
    return picture


def test_an_opacity_beyond_one_is_clamped_in_a_float_buffer_too(open_context):
    context = open_context((320, 180), "medium")
    assert np.array_equal(with_a_glowing_ball(context, 1, 1, 1, 3), with_a_glowing_ball(context, 1, 1, 1, 1))


def test_a_pixel_that_is_not_a_number_shows_black_and_does_not_spread(open_context):
    context = open_context((320, 180), "medium")
    black = with_a_glowing_ball(context, 0, 0, 0, 1)
    vertex = shaders.load_shader("glow.vert", "glow.frag").get_text(Shader.ST_vertex)
    fragment = "#version 330\nout vec4 pixel; void main() { pixel = vec4(vec3(uintBitsToFloat(0x7FC00000u)), 1.0); }"
    context.glow.set_shader(Shader.make(Shader.SL_GLSL, vertex, fragment))
    differs = np.abs(with_a_glowing_ball(context, 0, 0, 0, 1) - black).max(axis=2) > 8
    assert not differs[black.max(axis=2) < 8].any()
    assert differs.sum() < 60  # filtering touches the ball's neighbours
