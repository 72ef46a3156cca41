"""`--check-config` and the server refuse the same things, in the same words."""

import json

import pytest

import run_server
from ai import profiles
from game.core.errors import BadSettings
from game.server.app import main
from game.server.app.cli import ServerParser
from tests.ai.test_garrison import HATPIN
from tests.support.biomes import added_biomes
from tests.support.folders import copy_folder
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


def test_a_biome_with_no_room_for_spawns(serve, tmp_path):
    biomes = added_biomes(tmp_path, new='based_on = "frost"\nrelief = [{ width = 1, height = 7.9 }]')
    with biomes, pytest.raises(BadSettings, match=r"new\.toml.*too little open ground"):
        serve("--check-config")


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


def test_an_empty_address_and_a_recording_that_exists(serve, tmp_path):
    assert "`bind` cannot be used" in refusal(serve, "--bind=")
    (tmp_path / "old").touch()
    assert "never overwrites" in refusal(serve, f"--record={tmp_path / 'old'}")


@pytest.mark.parametrize(
    ("typed", "name"), [("frost", "frost"), (" Frost ", "frost"), ("FROST.toml", "frost"), ("", None)]
)
def test_the_first_biome_is_understood_as_it_is_typed(serve, capfd, monkeypatch, typed, name):
    monkeypatch.setattr("game.server.app.checks.check_planets", lambda _: None)
    serve(f"--biome={typed}", "--check-config")
    assert json.loads(capfd.readouterr().out)["biome"] == name


def test_a_first_biome_that_does_not_exist(serve):
    assert refusal(serve, "--biome=frots") == "`biome` names `frots`, which is no biome. Did you mean `frost`?"
