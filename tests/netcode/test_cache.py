import errno
import os
import time
from pathlib import Path

import pytest

from netcode.cache import FOLDER_VARIABLE, SHIPPED_VARIABLE, Cache

NAME, OTHER = "entry-0123456789abcdef", "entry-fedcba9876543210"


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path / "cache"))
    return Cache("things")


def age(path, days):
    os.utime(path, (0, time.time() - days * 86400))


def test_any_damage_makes_an_entry_missing_until_it_is_written_again(cache):
    cache.write(NAME, b"machine code")
    whole = (cache.folder / NAME).read_bytes()
    flipped = [whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :] for at in range(len(whole))]
    for damaged in (*flipped, *(whole[:size] for size in range(len(whole))), bytes(4), bytes(len(whole))):
        (cache.folder / NAME).write_bytes(damaged)
        assert cache.read(NAME) is None
    cache.write(NAME, b"machine code")
    assert cache.read(NAME) == b"machine code"


def test_a_full_disk_costs_one_warning_and_leaves_no_draft(cache, monkeypatch, capsys):
    def fill(path, _data):
        path.touch()
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill)
    cache.write(NAME, b"one")
    cache.write(OTHER, b"two")
    assert (cache.read(NAME), list(cache.folder.iterdir())) == (None, [])
    assert capsys.readouterr().err.count("No space left") == 1


def test_a_folder_in_an_entrys_place_is_no_obstacle(cache):
    (cache.folder / NAME).mkdir(parents=True)
    cache.write(NAME, b"one")
    assert cache.read(NAME) is None


@pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="only root can give a file away")
@pytest.mark.parametrize("given_away", [NAME, "."])
def test_another_users_entries_are_not_run(cache, given_away):
    cache.write(NAME, b"planted")
    os.chown(cache.folder / given_away, 12345, 12345)
    assert cache.read(NAME) is None


def test_only_our_long_unused_entries_go_and_only_when_a_new_one_comes(cache):
    names = {f"old-{NAME}": 15, f"recent-{NAME}": 13, f"used-{NAME}": 400, "the user's own notes": 400}
    for name in names:
        cache.write(name, b"data")
    for name, days in names.items():
        age(cache.folder / name, days)
    later = Cache("things")
    assert later.read(f"used-{NAME}") == b"data"
    assert set(os.listdir(cache.folder)) == set(names)
    later.write(OTHER, b"data")
    assert set(os.listdir(cache.folder)) == {*names, OTHER} - {f"old-{NAME}"}


def test_a_shipped_cache_is_never_changed_and_its_damage_is_made_good_elsewhere(cache, tmp_path, monkeypatch):
    cache.write(NAME, b"shipped")
    (cache.folder / OTHER).write_bytes(b"damaged")
    age(cache.folder / NAME, 400)
    before = {path: (path.read_bytes(), path.stat().st_mtime) for path in cache.folder.iterdir()}
    monkeypatch.setenv(SHIPPED_VARIABLE, str(cache.folder.parent))
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path / "own"))
    packaged = Cache("things")
    packaged.write(OTHER, b"made again")
    assert (packaged.read(NAME), packaged.read(OTHER)) == (b"shipped", b"made again")
    assert {path: (path.read_bytes(), path.stat().st_mtime) for path in cache.folder.iterdir()} == before
