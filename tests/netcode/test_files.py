"""Files that are written all or nothing."""

import errno
import os
import stat
import sys
import time
from unittest.mock import Mock

import pytest

from netcode.files import write_whole


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path, monkeypatch):
    path = tmp_path / "new folder" / "bans.json"
    write_whole(path, "öld\n", private=False, newline="\r\n")
    monkeypatch.setattr(os, "fsync", Mock(side_effect=OSError(errno.ENOSPC, "No space left")))
    with pytest.raises(OSError, match="No space left"):
        write_whole(path, "new\n", private=False)
    assert (list(path.parent.iterdir()), path.read_bytes()) == ([path], "öld\r\n".encode())


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_only_a_private_file_is_hidden_from_other_users(tmp_path):
    (tmp_path / "plain").write_text("")
    write_whole(tmp_path / "results", "", private=False)
    write_whole(tmp_path / "key", "", private=True)
    modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in tmp_path.iterdir()}
    assert (modes["key"], modes["results"]) == (0o600, modes["plain"])


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows refuses to replace an open file")
def test_a_write_waits_for_a_reader_but_not_for_ever(tmp_path, monkeypatch):
    path = tmp_path / "bans.json"
    path.write_text("old")
    with path.open() as reader:
        monkeypatch.setattr(time, "sleep", lambda _: None)
        with pytest.raises(PermissionError):
            write_whole(path, "new", private=False)
        monkeypatch.setattr(time, "sleep", lambda _: reader.close())
        write_whole(path, "new", private=False)
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "new")


def test_on_macos_a_write_is_flushed_through_the_drives_cache_where_the_disk_can(tmp_path, monkeypatch):
    fcntl = Mock(**{"fcntl.side_effect": OSError(errno.ENOTSUP, "Operation not supported")})
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "fcntl", fcntl)
        patch.setattr(sys, "platform", "darwin")
        write_whole(tmp_path / "key", "new", private=True)
    assert (fcntl.fcntl.call_args.args[1], (tmp_path / "key").read_text()) == (fcntl.F_FULLFSYNC, "new")
