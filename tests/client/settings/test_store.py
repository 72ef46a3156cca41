"""The settings file, as people and accidents leave it."""

import errno
import os
import tomllib

import msgspec
import pytest

from game.client.settings.preferences import FITTED, Preferences
from game.view.window import open_settings
from tests.support.slow_thread import SlowThread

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
    later = open_settings(path)
    assert (later.current, later.problem) == (defaults, "")
    assert defaults == later.file.defaults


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


TYPED = """Field of view: 100,5;
fullscreen = Yes # at last
name = Zoë 李
window_size = 1280x720
[Keys]
Lean-Left = Page Up
"""


def test_a_file_typed_freely_is_understood_and_a_save_changes_only_the_value(path):
    path.write_text(TYPED, "utf-8")
    settings = open_settings(path)
    typed = {"name": "Zoë 李", "window_size": (1280, 720), "keys": {"lean_left": ["page_up"]}}
    assert (settings.current, settings.problem) == (Preferences(field_of_view=100.5, fullscreen=True, **typed), "")
    changed(path, fullscreen=False, field_of_view=100.5)
    assert path.read_text("utf-8") == TYPED.replace("Yes", "false")


@pytest.mark.parametrize(
    ("before", "slip", "advice"),
    [
        ("shake", "field_of_view = 130", "must be a number from 60 to 120"),
        ("shake", "field_of_view = nan", "must be a number from 60 to 120"),
        ("shake", "field_of_view = ", "Write a value"),
        ("shake", "field_of_view", "`key = value`"),
        ("shake", "feild_of_view = 100", "Did you mean `field_of_view`?"),
        ("shake", "window_size = [1, 1]", "from 320 to 9999"),
        ("shake", "window_size = [800, 600", "Close each bracket"),
        ("shake", 'last_address = "home', "must end with the quote"),
        ("shake", "pad = 5", "must be a table"),
        ("jump", 'cabel = ["k"]', "Did you mean `cable`?"),
        ("jump", 'cable = ["spacebar"]', "Keys have names like"),
        ("jump", "field_of_view = 100", "Move this line above the first [table]"),
    ],
)
def test_one_mistake_costs_only_itself_and_survives_a_save(path, capsys, before, slip, advice):
    path.write_text(OWN, "utf-8")
    clean = open_settings(path).current
    path.write_text(text := OWN.replace(before, f"{slip}\n{before}"), "utf-8")
    settings = changed(path, shake=0.5)
    assert settings.current == msgspec.structs.replace(clean, shake=0.5)
    assert path.read_text("utf-8") == text.replace("shake = 0", "shake = 0.5")
    assert settings.problem.startswith(f"{path}, line {text.splitlines().index(slip) + 1}, `{slip.strip()}`: ")
    assert advice in settings.problem
    assert (settings.can_save, capsys.readouterr().err) == (True, settings.problem + "\n")


def test_every_mistake_is_pointed_at_and_one_that_the_menus_replace_stays_as_a_comment(path, capsys):
    path.write_text("field_of_view = 130 # wide\nshake = 0\nshake = 0.5\nquality = ultra\n[pad]\njump = space\n")
    settings = open_settings(path)
    assert (settings.current, settings.is_decided("quality")) == (Preferences(), False)
    assert settings.problem.endswith("It also ignores lines 3, 4, 6.")
    assert capsys.readouterr().err.count("\n") == 4
    settings.remember_measured(quality="low")
    settings.change(field_of_view=120.0, shake=0.25, pad={"jump": ["face_b"]})
    settings.close()
    assert path.read_text().splitlines() == [
        *("# field_of_view = 130 # wide", "field_of_view = 120.0"),
        *("# shake = 0", "# shake = 0.5", "shake = 0.25"),
        *("quality = ultra", "[pad]", "# jump = space", 'jump = ["face_b"]'),
    ]
    assert "line 6, `quality = ultra`" in settings.problem


@pytest.mark.parametrize(
    "text",
    [
        "",
        '[keys]\njump = ["j"]\n[pad]',
        'keys.jump = ["j"]',
        'keys = { jump = ["j"] } # mine',
        '[keys]\njump = [\n  "j", # mine\n]',
    ],
)
def test_a_save_leaves_valid_toml_however_the_keys_were_laid_out(path, text):
    path.write_text(text)
    changed(path, keys={"jump": ["k"], "cable": ["\\"]}, shake=0.5)
    saved = tomllib.loads(path.read_text())
    assert (saved["keys"], saved["shake"]) == ({"jump": ["k"], "cable": ["\\"]}, 0.5)
    assert path.read_text().count("# mine") == text.count("# mine")


def test_a_file_in_an_old_encoding_costs_the_line_that_shows_it_and_is_not_written_to(path):
    path.write_bytes(contents := b'name = "Zo\xeb"\nshake = 0')
    settings = open_settings(path)
    assert (settings.current, "line 1" in settings.problem) == (Preferences(shake=0.0), True)
    settings.change(flashes=0.0)
    settings.close()
    assert (path.read_bytes(), settings.can_save, "Save it as UTF-8" in settings.problem) == (contents, False, True)


@pytest.mark.parametrize(
    ("contents", "complaint"),
    [
        (b"Dear Alice, how are you?\n" * 100, "`key = value`"),
        (b"version = 2\nwarp = true", "newer version"),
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
    assert (path.read_text(), "`shake = half`" in settings.problem) == ("shake = half\nflashes = 0.5\n", True)


def test_saving_never_waits_for_the_disk_and_loses_no_change_that_is_made_meanwhile(path):
    settings = open_settings(path, thread := SlowThread())
    path.write_text("")
    thread.is_slow = True
    for change in ({"shake": 0.5, "flashes": 0.5}, {"flashes": 0.25}):
        settings.change(**change)
        settings.save()
    assert (path.read_text(), len(thread.jobs)) == ("", 1)
    thread.finish()
    settings.close()
    assert tomllib.loads(path.read_text()) == {"shake": 0.5, "flashes": 0.25}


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
