"""The settings file, as people and accidents leave it."""

import errno
import os
import tomllib

import msgspec
import pytest

from game.client.settings.preferences import FITTED, Preferences
from game.view.window import open_settings

OWN = """# Mine
version = 1
name = "Zoë 李"  # as on the badge
shake = 0
quality = "High"

[keys]
jump = ["j"] # easier
"""


@pytest.fixture
def path(tmp_path):
    (tmp_path / "Jürgen 游戏").mkdir()
    return tmp_path / "Jürgen 游戏" / "settings.toml"


def changed(path, **values):
    settings = open_settings(path)
    settings.change(**values)
    settings.close()
    return settings


def test_the_first_run_writes_every_setting_with_a_comment_but_those_fitted_to_the_computer(path):
    defaults = changed(path).current
    lines = path.read_text("utf-8").splitlines()
    assert tomllib.loads("\n".join(lines)).keys() == {"version", *Preferences.__struct_fields__} - set(FITTED)
    assert lines[lines.index("field_of_view = 90.0") - 1] == "# Degrees across a 16:9 window (60 to 120)"
    assert open_settings(path).current == defaults


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_persons_file_loads_and_keeps_its_comments(path, encoding, newline):
    path.write_text(OWN, encoding, newline=newline)
    changed(path, name='"Q" \\ #1', quality="low", window_size=(800, 600), keys={"jump": ["k"], "cable": []})
    text = path.read_bytes().decode()
    assert all(comment + newline in text for comment in ("# Mine", "# as on the badge", "# easier"))
    assert text.count("\n") == text.count(newline)
    assert open_settings(path).current == Preferences(
        name='"Q" \\ #1', shake=0.0, quality="low", window_size=(800, 600), keys={"jump": ["k"], "cable": []}
    )


@pytest.mark.parametrize(
    ("contents", "complaint"),
    [
        (b"shake = ", "not valid TOML"),
        (b"\0" * 100, "not valid TOML"),
        (b'name = "Zo\xeb"', "UTF-8"),
        (b"shaek = 1", "Did you mean `shake`"),
        (b"shake = 7", "shake"),
        (b"field_of_view = nan", "field_of_view"),
        (b"window_size = [1, 1]", "window_size"),
        (b'[keys]\njumb = ["j"]', "Did you mean `jump`"),
        (b'[keys]\njump = ["spacebar"]', "spacebar"),
        (b'[pad]\njump = ["space"]', "no such button"),
        (b"version = 2\nwarp = true", "newer version"),
        (b'version = "one"', "`version`"),
        (b"#" * 1_000_001, "1 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_or_newer_file_is_kept_and_reported_once(path, capsys, contents, complaint):
    path.write_bytes(contents)
    settings = changed(path, flashes=0.0)
    assert settings.current == msgspec.structs.replace(settings.file.defaults, flashes=0.0)
    assert path.read_bytes() == contents
    assert str(path) in settings.problem
    assert complaint in settings.problem
    assert capsys.readouterr().err == settings.problem + "\n"


def test_what_holds_for_one_run_is_not_saved_unless_the_player_changes_it(path):
    settings = open_settings(path)
    settings.hold(quality="low", window_size=(640, 360))
    settings.change(quality="medium")
    settings.close()
    later = open_settings(path)
    assert (later.current.quality, later.is_decided("quality"), later.is_decided("window_size")) == (
        "medium",
        True,
        False,
    )


def test_a_fitted_setting_is_written_under_its_own_description(path):
    changed(path)
    changed(path, window_size=(800, 600))
    lines = path.read_text("utf-8").splitlines()
    assert lines[lines.index("window_size = [800, 600]") - 1] == "# Width and height when not in full screen"


@pytest.mark.parametrize(
    ("choice", "in_force", "saved"),
    [
        ("none", "low", "low"),
        ("file", "high", "high"),
        ("menu", "high", "high"),
        ("flag", "high", None),
        ("file, during the run", "low", "high"),
    ],
)
def test_a_measured_quality_gives_way_to_every_choice(path, choice, in_force, saved):
    path.write_text('quality = "high"' * (choice == "file"))
    settings = open_settings(path)
    if choice == "menu":
        settings.change(quality="high")
    elif choice == "flag":
        settings.hold(quality="high")
    elif choice == "file, during the run":
        path.write_text('quality = "high"')
    settings.remember_measured(quality="low")
    settings.close()
    assert (settings.current.quality, tomllib.loads(path.read_text()).get("quality")) == (in_force, saved)


def test_an_edit_made_while_the_game_runs_survives_and_so_does_a_slip(path):
    settings = open_settings(path)
    path.write_text("shake = 0.5\n")
    settings.change(flashes=0.25)
    settings.save()
    assert tomllib.loads(path.read_text()) == {"shake": 0.5, "flashes": 0.25}
    path.write_text("shake = half\n")
    settings.change(flashes=0.5)
    settings.close()
    assert (path.read_text(), "not valid TOML" in settings.problem) == ("shake = half\n", True)


def test_a_full_disk_leaves_the_old_file_and_a_later_save_catches_up(path, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    path.write_text(OWN, "utf-8")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        settings = changed(path, shake=0.5)
    assert "No space left" in settings.problem
    assert (path.read_text("utf-8"), list(path.parent.iterdir())) == (OWN, [path])
    settings.close()
    assert (open_settings(path).current.shake, settings.problem) == (0.5, "")
