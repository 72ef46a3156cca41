"""`--check-config` and the server refuse the same things, in the same words."""

import json
import re
import threading
from pathlib import Path
from unittest.mock import Mock

import pytest

import run_server
from ai import profiles
from game.core.errors import BadSettings
from game.server.ai_interface import NullAi
from game.server.app import biome_trials, main
from game.server.app.cli import ServerParser
from game.tuning.overrides import Overrides
from tests.ai.test_garrison import HATPIN
from tests.support.biomes import added_biomes
from tests.support.folders import copy_folder
from tests.support.omens import added_omens
from tests.support.planets import planet_of
from tests.support.programs import run


@pytest.fixture
def serve(monkeypatch):
    """Goes as far as hosting."""
    monkeypatch.setattr(main, "host", lambda *_: None)
    monkeypatch.setattr(run_server, "stop_on_signals", lambda: None)
    monkeypatch.setattr(run_server.gc, "disable", lambda: None)
    return lambda *flags: run_server.serve(parser := ServerParser(), parser.resolve(flags))


def refusal(serve, *flags):
    messages = set()
    for check in ([], ["--check-config"]):
        with pytest.raises(BadSettings) as caught:
            serve(*flags, *check)
        messages.add(str(caught.value))
    (message,) = messages
    return message


def test_the_real_program_blames_a_hosts_own_weapons_with_status_2_and_one_line(tmp_path):
    (tmp_path / "weapons.toml").write_text(HATPIN)
    flags = f"--tuning={tmp_path}", "--bind=127.0.0.1", "--port=0", "--duration=0"
    checked, served = (run("run_server.py", tmp_path, *flags, *check) for check in (["--check-config"], []))
    assert (checked.returncode, served.returncode, checked.stderr.count("\n")) == (2, 2, 1)
    assert checked.stderr == served.stderr
    assert checked.stderr.startswith(f"{tmp_path / 'weapons.toml'}, line 1")


@pytest.mark.parametrize("flag", ["--npcs=0", "--range"])
def test_a_game_without_npcs_needs_none_of_their_weapons(serve, tmp_path, capfd, flag):
    (tmp_path / "weapons.toml").write_text(HATPIN)
    serve(f"--tuning={tmp_path}", flag, "--check-config")
    assert json.loads(capfd.readouterr().out)["tuning"] == str(tmp_path)


@pytest.mark.parametrize("line", ["size = 9", 'anchors.rooted = "tree"'])
def test_a_biome_that_is_not_the_first(serve, tmp_path, line):
    with added_biomes(tmp_path, new=f'based_on = "frost"\n{line}'):
        assert refusal(serve).startswith(f"{tmp_path / 'new.toml'}, line 2")


def test_a_biome_of_colours_alone_is_told_the_line_that_it_lacks(serve, tmp_path):
    colours = "[palette]\nrock = 0x4a58a0\n[sky]\nsun = 0xfff0dc\n[twist]\ngrip = 0.25\n"
    with added_biomes(tmp_path, new=colours):
        advice = re.search(r"new\.toml.*`(based_on.*?)`", refusal(serve))
        (tmp_path / "new.toml").write_text(f"{advice[1]}\n{colours}")
        serve()


HUGE_PROP = "props.slab = { outline = [[40, 40]], sides = 8, colour = 0 }\n"
FINE_PROP = (
    f"props.comb = {{ outline = {[[1 + step % 2, 1 + step / 8] for step in range(150)]}, sides = 32, colour = 0 }}\n"
)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("music = 'frost'\nrelief = [{ width = 1, height = 7.9 }]", "`relief`.*too little open ground"),
        (HUGE_PROP + 'anchors.floating = "slab"', "`anchors.floating`.*too little open ground"),
        (FINE_PROP + 'cover.regions = [{ name = "combs", props = { comb = 1 } }]', "`cover.regions`.*triangles"),
    ],
    ids=["relief", "anchors", "cover"],
)
def test_a_mistake_that_only_generation_finds_is_traced_to_its_line(serve, tmp_path, text, complaint):
    biomes = added_biomes(tmp_path, new=f'based_on = "meadow"\n{text}')
    with biomes, pytest.raises(BadSettings, match=rf"new\.toml, line 3.*With this {complaint}"):
        serve("--check-config")


def test_the_server_does_not_start_with_a_biome_that_breaks_the_generator(tmp_path, monkeypatch):
    def fragile(spec, biome, catalogue):
        if biome.size == 0.75:
            raise IndexError("no such cell")
        return planet_of()

    monkeypatch.setattr(biome_trials, "generate_from", fragile)
    monkeypatch.setattr(biome_trials, "Cache", lambda _: Mock(read=lambda _: None))
    monkeypatch.setattr(main, "warm_up", Mock(side_effect=AssertionError))
    arguments = ServerParser().resolve([f"--data-dir={tmp_path / 'data'}", "--bind=127.0.0.1", "--port=0", "--fresh"])
    biomes = added_biomes(tmp_path / "biomes", new='based_on = "meadow"\nsize = 0.75')
    with biomes, pytest.raises(BadSettings, match=r"new\.toml, line 2.*`size`.*no such cell"):
        main.host(arguments, Overrides(None), NullAi(), Mock(), Path(run_server.__file__), threading.Event())


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('title = "Fog"\npay = 0.2\nsigth = 20', "line 3.*Did you mean `sight`"),
        ('title = "Fog"\npay = 20\nsight = 20', "line 2.*`pay` must be a number from 0 to 2"),
        ('title = " "\npay = 0.2\nsight = 20', "line 1.*`title` must have at least 1 letter"),
        ('title = "Fog"\nsight = 20', "needs `pay`"),
        ('title = "Fog"\npay = 0.2', "changes nothing"),
        ('title = "Fog"\npay = 0.2\n[twist]\nsight = 20', "line 3.*Remove that name"),
        ('title = "Fog"\npay = 0.2\nweapons = ["sword"]', r"line 3.*`weapons\[0\]` must be one of rifle"),
        ('title = "Fog"\npay = 0.2\nsight = 20\nnever_with = "darknes"', "line 4.*Did you mean `darkness`"),
    ],
)
def test_an_omen_even_if_none_is_drawn(serve, tmp_path, text, complaint):
    with added_omens(tmp_path, fog=text):
        assert re.search(rf"fog\.toml.*{complaint}", refusal(serve, "--omens=none"))


@pytest.mark.parametrize(
    ("name", "complaint"),
    [("fog.toml.txt", "Rename it to fog.toml"), ("x" * 65 + ".toml", "at most 64"), ("No-Shields.toml", "same name")],
)
def test_a_file_whose_name_would_not_work(serve, tmp_path, name, complaint):
    with added_omens(tmp_path):
        (tmp_path / name).write_text('title = "Fog"\npay = 0.2\nsight = 20')
        assert complaint in refusal(serve)


@pytest.mark.parametrize(
    ("line", "omens", "fixed"),
    [
        ("", None, []),
        ('omens = "all"\nfixed_omens = "none"', None, []),
        ("omens = false", [], []),
        ("omens = []", [], []),
        ('omens = ["darkness", "no shields"]', ["darkness", "no shields"], []),
        ("fixed_omens = darkness, black_ice", None, ["darkness", "black_ice"]),
    ],
)
def test_the_choice_of_omens_is_understood_as_it_is_typed(serve, tmp_path, capfd, line, omens, fixed):
    (tmp_path / "server.toml").write_text(line)
    with added_omens(tmp_path / "omens"):
        (tmp_path / "omens" / "._darkness.toml").write_bytes(b"\0\5\x16\7")  # as macOS leaves on a stick
        serve(f"--config={tmp_path / 'server.toml'}", "--check-config")
    shown = json.loads(capfd.readouterr().out)
    assert (shown["omens"], shown["fixed_omens"]) == (omens, fixed)


@pytest.mark.parametrize("name", ["rival", "droid"])
def test_an_ai_profile(serve, tmp_path, monkeypatch, name):
    path = copy_folder(profiles.FOLDER, tmp_path) / f"{name}.toml"
    path.write_text("bravery = 1\n" + path.read_text())
    monkeypatch.setattr(profiles, "FOLDER", tmp_path)
    profiles.load_profile.cache_clear()
    try:
        assert refusal(serve).startswith(f"{path}, line 1")
    finally:
        profiles.load_profile.cache_clear()


def test_an_empty_address(serve):
    assert "`bind` cannot be used" in refusal(serve, "--bind=")


@pytest.mark.parametrize(
    ("typed", "name"), [("frost", "frost"), (" Frost ", "frost"), ("FROST.toml", "frost"), ("", None)]
)
def test_the_first_biome_is_understood_as_it_is_typed(serve, capfd, typed, name):
    serve(f"--biome={typed}", "--check-config")
    assert json.loads(capfd.readouterr().out)["biome"] == name


def test_a_first_biome_that_does_not_exist(serve):
    assert refusal(serve, "--biome=frots") == "`biome` names `frots`, which is no biome. Did you mean `frost`?"
