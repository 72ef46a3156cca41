"""The config file."""

import re
from pathlib import Path

import pytest

import assets
from game.core.errors import BadSettings
from game.core.launching import PASSWORD_VARIABLE
from game.server.app.cli import ServerParser

EXAMPLE = assets.ROOT / "server.example.toml"
CONFIG = 'name = "Zoë\'s 游戏"\nmax_players = 8\nfresh = true\npassword = "tea"\ntuning = "mods"\n'


def resolved(*flags):
    return ServerParser().resolve([str(flag) for flag in flags])


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.delenv(PASSWORD_VARIABLE, raising=False)
    (tmp_path / "Jürgen 游戏").mkdir()
    return tmp_path / "Jürgen 游戏" / "server.toml"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_config_loads_however_it_was_saved(path, encoding, newline):
    path.write_text(CONFIG, encoding, newline=newline)
    found = resolved("--config", path)
    assert (found.name, found.max_players, found.fresh, found.bots) == ("Zoë's 游戏", 8, True, 0)
    assert found.tuning == path.parent / "mods"


def test_a_flag_beats_the_environment_and_that_the_file(path, monkeypatch):
    path.write_text(CONFIG, "utf-8")
    found = resolved("--max-players=32", "--config", path, "--no-fresh", "--tuning=here")
    assert (found.max_players, found.fresh, found.tuning, found.password) == (32, False, Path("here"), "tea")
    assert "tea" not in ServerParser().shown(found).values()
    monkeypatch.setenv(PASSWORD_VARIABLE, "cake")
    assert resolved("--config", path).password == "cake"
    assert resolved("--config", path, "--password=").password == ""


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("max_plyers = 8", "`max_plyers`. Did you mean `max_players`?"),
        ("Round-Seconds = 60", "Did you mean `round_seconds`?"),
        ("child = true", "no setting `child`"),
        ("max_players = 129", "`max_players`: '129' is not a whole number from 1 to 128"),
        ("bots = true", "`bots`: 'True' is not a whole number"),
        ("npcs = nan", "`npcs`: 'nan' is not a number"),
        ('fresh = "no"', "`fresh`: write true or false"),
        ("password = 0x10", "`password`: write it in quotes"),
        ("mode = ['ffa']", "is not one of ffa, teams, coop"),
        (r'data_dir = "C:\temp\new"', "single quotes"),
        ("[server]\nbots = 2", "`[server]` begins a table"),
        ("bots = 2\nname = Tea", "line 2"),
        ("version = 2", "`version` is 2"),
        pytest.param("#" * 1_000_001, "larger than 1 MB", id="large"),
    ],
)
def test_a_mistake_names_the_file_the_place_and_the_cause(path, text, words):
    path.write_text(text, "utf-8")
    with pytest.raises(BadSettings) as caught:
        resolved("--config", path)
    assert str(caught.value).startswith(str(path))
    assert words in str(caught.value)


def test_the_example_gives_the_defaults_and_shows_every_setting_with_a_value_that_works(path):
    parser = ServerParser()
    assert parser.shown(resolved("--config", EXAMPLE)) == parser.shown(resolved("--name=Wonderfall"))
    text = re.sub(r"^# (\w+ = )", r"\1", EXAMPLE.read_text("utf-8"), flags=re.MULTILINE)
    assert set(re.findall(r"^(\w+) = ", text, flags=re.MULTILINE)) == {"version", *parser.settings}
    path.write_text(text, "utf-8")
    assert None not in parser.shown(resolved("--config", path)).values()
