"""The config file."""

import re
from pathlib import Path

import pytest

import assets
from game.core.errors import BadSettings
from game.core.launching import PASSWORD_VARIABLE, SPECTATOR_PASSWORD_VARIABLE
from game.server.app.cli import ServerParser
from game.server.app.main import _settings_from
from game.server.lobby.rulebook import Rulebook, Supplies
from game.tuning.overrides import Overrides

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


def test_spectating_can_be_closed_or_given_a_password_that_is_never_shown(path, monkeypatch):
    path.write_text('spectating = false\nspectator_password = "cake"', "utf-8")
    found = resolved("--config", path)
    assert (found.spectating, found.spectator_password, resolved().spectating) == (False, "cake", True)
    assert "cake" not in ServerParser().shown(found).values()
    monkeypatch.setenv(SPECTATOR_PASSWORD_VARIABLE, "u\u0308" * 64)  # 64 letters, as a Mac may spell them
    assert resolved("--config", path).spectator_password == "u\u0308" * 64


@pytest.mark.parametrize(
    ("text", "flag"),
    [
        ("fresh = True", "--fresh"),
        ("fresh = yes", "--fresh"),
        ('fresh = "no"', "--no-fresh"),
        ("range = on", "--range"),
        ("mode = teams", "--mode=teams"),
        ('mode = "Teams"', "--mode=teams"),
        ("mode: Co-op;", "--mode=coop"),
        ("name = Tea party", "--name=Tea party"),
        ("name = \u201cTea party\u201d", "--name=Tea party"),
        ("password = 0x10", "--password=0x10"),
        ("bind = 192.168.1.10", "--bind=192.168.1.10"),
        ("npcs = 0,5", "--npcs=0.5"),
        ("bots 8", "--bots=8"),
        ("bots = 8\nbots = 8", "--bots=8"),
        ("bots\N{NO-BREAK SPACE}= 8", "--bots=8"),
        ('version = "1"\nbots = 8.0', "--bots=8"),
        ("port = 28,766", "--port=28766"),
        ("Round-Seconds = 60", "--round-seconds=60"),
    ],
)
def test_a_line_with_one_meaning_is_understood(path, text, flag):
    path.write_text(text, "utf-8")
    assert vars(resolved("--config", path)) == vars(resolved(flag)) | {"config": path}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (r'"C:\Users\me\lan"', r"C:\Users\me\lan"),
        (r'"C:\new\table"', r"C:\new\table"),
        (r'"mods\new"', r"mods\new"),
        (r'"C:\u2024games"', r"C:\u2024games"),
        (r'"C:\games\" # mine', "C:\\games\\"),
        (r'"\\nas\tuning"', r"\\nas\tuning"),
        (r'"C:\\new\\table"', r"C:\new\table"),
        (r"'C:\new\table'", r"C:\new\table"),
        (r"C:\My games\new", r"C:\My games\new"),
        (r'"caf\u00e9"', "café"),
        ("~/lan", Path.home() / "lan"),
    ],
)
def test_a_path_keeps_its_backslashes(path, typed, meant):
    path.write_text(f"data_dir = {typed}", "utf-8")
    assert resolved("--config", path).data_dir == path.parent / meant


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("max_plyers = 8", "`max_plyers`. Did you mean `max_players`?"),
        ("child = true", "no key `child`"),
        ("max_players = 129", "`max_players` must be a whole number from 1 to 128"),
        ("bots = true", "`bots` must be a whole number"),
        ("bots = 8\nbots = 9", "`bots` is also given on line 1"),
        ("npcs = nan", "`npcs` must be a number from 0 to 2"),
        ("record_mb = 1,500", "could be 1500 or 1.5"),
        ("fresh = sometimes", "`fresh` must be true or false"),
        ("name = Team #1", '`name` must be text in "quotes"'),
        ("mode = ['ffa']", "must be one of ffa, teams, coop"),
        ("report = nowhere/report.json", "must be in a folder that exists"),
        ("[server]", "`server` begins a table"),
        ("version = 2", "reads only `version = 1`"),
    ],
)
def test_a_mistake_shows_its_line_and_says_what_to_write(path, text, words):
    path.write_text(text, "utf-8")
    with pytest.raises(BadSettings) as caught:
        resolved("--config", path)
    lines = text.splitlines()
    assert str(caught.value).startswith(f"{path}, line {len(lines)}, `{lines[-1]}`: ")
    assert words in str(caught.value)


@pytest.mark.parametrize(
    "text", ["password = mad#hatter", 'pasword = "hatter"', 'Password: "hatter', "password a hatter"]
)
def test_a_mistake_never_shows_the_password(path, text):
    path.write_text(text, "utf-8")
    with pytest.raises(BadSettings, match="line 1") as caught:
        resolved("--config", path)
    assert "hatter" not in str(caught.value).removeprefix(str(path))


def test_a_config_that_notepad_renamed_is_pointed_out(path):
    path.with_name("server.toml.txt").touch()
    with pytest.raises(BadSettings, match=r"Did you mean server\.toml\.txt"):
        resolved("--config", path)


def test_the_name_is_shown_as_players_will_see_it():
    assert ServerParser().shown(resolved("--name=Zoe\u0308\xa0" + "a" * 30))["name"] == "Zoë " + "a" * 20


def test_flags_are_understood_as_lines_are():
    typed = "--mode", "COOP", "--Max_Players=5.0", "\N{EN DASH}npcs", "0,5", "-fresh", "--name=--Mode", "--tuning=~/a"
    clean = "--mode=coop", "--max-players=5", "--npcs=0.5", "--fresh", "--name=--Mode", f"--tuning={Path.home() / 'a'}"
    assert resolved(*typed) == resolved(*clean)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--max-plyers 8", "Did you mean `--max-players`?"),
        ("--mode duel", "--mode: must be one of ffa, teams, coop"),
        ("--record-mb 1,500", "could be 1500 or 1.5"),
        ("--name Tea party", 'text with spaces needs "quotes"'),
        ("--fresh no", "A switch has no value"),
    ],
)
def test_a_bad_flag_says_what_to_write(capsys, flags, words):
    with pytest.raises(SystemExit, match="2"):
        resolved(*flags.split())
    assert words in capsys.readouterr().err


@pytest.mark.parametrize("flag", ["--password", "--spectator-password"])
def test_the_rest_of_an_unquoted_password_is_not_shown(capsys, flag):
    with pytest.raises(SystemExit, match="2"):
        resolved(flag, "cheshire", "grin")
    message = capsys.readouterr().err
    assert ('needs "quotes"' in message, "grin" in message) == (True, False)


def test_the_rewinds_cap_comes_from_the_flag_or_else_the_file_or_else_the_tuning(path):
    def cap(*flags):
        files = Overrides(None)
        rulebook = Rulebook(_settings_from(resolved(*flags), files), files.tuning(), files.rules(), None, Supplies())
        return rulebook.for_next_expedition().tuning.rewind.max_age_seconds

    path.write_text("max_rewind_ms = 200\n", "utf-8")
    assert [cap("--config", path, "--max-rewind-ms=0"), cap("--config", path), cap()] == [0.0, 0.2, 0.75]


def test_the_example_gives_the_defaults_and_shows_every_setting_with_a_value_that_works(path):
    parser = ServerParser()
    assert parser.shown(resolved("--config", EXAMPLE)) == parser.shown(resolved("--name=Wonderfall"))
    text = re.sub(r"^# (\w+ = )", r"\1", EXAMPLE.read_text("utf-8"), flags=re.MULTILINE)
    assert set(re.findall(r"^(\w+) = ", text, flags=re.MULTILINE)) == {"version", *parser.settings}
    path.write_text(text, "utf-8")
    assert None not in parser.shown(resolved("--config", path)).values()
