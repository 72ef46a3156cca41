"""The files that Panda3D reads and writes: fonts, sounds and screenshots."""

import shutil
import subprocess
import sys
import wave
from pathlib import Path

import panda3d
import pytest
from panda3d.core import ConfigVariableBool

from game.core.errors import Failure
from game.view.audio.device import open_device
from game.view.hud.drawing import font_atlas
from game.view.render.context import RenderContext
from tests.support.programs import ROOT

QUICKSAND, DEJAVU = font_atlas._SHIPPED


@pytest.fixture
def folder(tmp_path):
    """On Windows, it is named in another letter case than it has."""
    (tmp_path / "Jürgen 游戏").mkdir()
    return tmp_path / ("JÜRGEN 游戏" if sys.platform == "win32" else "Jürgen 游戏")


def font_atlas_from(monkeypatch, *fonts):
    monkeypatch.setattr(font_atlas, "_SHIPPED", list(fonts))
    monkeypatch.setattr(font_atlas, "_EAST_ASIAN", [])
    return font_atlas.FontAtlas()


def test_panda3d_leaves_letter_case_to_the_system():
    assert not ConfigVariableBool("vfs-case-sensitive").value


def test_a_font_loads_from_any_folder(monkeypatch, folder):
    shutil.copy(DEJAVU, folder / "font.ttf")
    assert font_atlas_from(monkeypatch, folder / "font.ttf").lay_out("Zoë", 20).width > 20


def test_a_sound_loads_from_any_folder(folder):
    with wave.open(str(folder / "sound.wav"), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(16000))
    device = open_device()
    seconds = device.load(folder / "sound.wav", loops=False).seconds
    device.close()
    assert seconds == 1.0


def test_a_screenshot_is_saved_in_any_folder(context: RenderContext, folder):
    for name, signature in (("view.PNG", b"\x89PNG"), ("view.jpg", b"\xff\xd8")):
        context.screenshot(folder / name)
        assert (folder / name).read_bytes().startswith(signature)


def test_one_damaged_font_costs_only_its_own_letters(monkeypatch, folder):
    (folder / "damaged.ttf").write_bytes(DEJAVU.read_bytes()[:100])
    letters = font_atlas_from(monkeypatch, folder / "damaged.ttf", QUICKSAND)
    assert letters.lay_out("A♠", 20).width == letters.lay_out("A?", 20).width


def test_without_any_font_the_game_says_so(monkeypatch, folder):
    (folder / "empty.ttf").touch()
    with pytest.raises(Failure, match="Install the game again"):
        font_atlas_from(monkeypatch, folder / "empty.ttf", folder / "missing.ttf").lay_out("A", 20)


@pytest.mark.skipif(sys.platform != "linux", reason="has a colon in a name")
def test_panda3d_finds_its_plug_ins_in_a_folder_whose_name_holds_a_separator(tmp_path):
    installed, odd = Path(panda3d.__file__).parent, tmp_path / "LAN party: Friday"
    shutil.copytree(installed, odd / "panda3d", ignore=shutil.ignore_patterns("models", "*ffmpeg*", "*assimp*"))
    code = f"import sys; sys.path.insert(0, {str(odd)!r}); import panda3d, game.view.render.display as display"
    code += "; print(panda3d.__file__, display.open_window((64, 64), offscreen=True).win.get_x_size())"
    result = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True, timeout=600)
    assert result.stdout == f"{odd / 'panda3d' / '__init__.py'} 64\n", result.stderr
