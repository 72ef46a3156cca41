"""Atomic writes of small files, which survive a full disk or a power cut, and plain reasons for failures."""

import errno
import os
import secrets
import sys
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

_RETRY_DELAYS = 0.01, 0.03, 0.1, 0.3  # seconds
_FILE_IN_THE_WAY = "a file is in the place of a folder"
_REASONS: dict[int | None, str] = {
    errno.EACCES: "permission is denied",
    errno.EPERM: "permission is denied",
    errno.EROFS: "the disk is read-only",
    errno.ENOSPC: "the disk is full",
    errno.EDQUOT: "the disk is full",
    errno.EEXIST: _FILE_IN_THE_WAY,
    errno.ENOTDIR: _FILE_IN_THE_WAY,
}


def write_whole(path: Path, text: str, *, private: bool, newline: str | None = None) -> None:
    """A `private` file is readable by its owner alone. Raises OSError, and then the old file is as it was."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{secrets.token_hex(8)}.tmp")  # another process may be writing the same file
    opener = partial(os.open, mode=0o600 if private else 0o666)
    try:
        with open(draft, "x", encoding="utf-8", newline=newline, opener=opener) as file:
            file.write(text)
            file.flush()
            _sync(file.fileno())
        _replace(draft, path)
    finally:
        with suppress(OSError):
            draft.unlink()


def why_unwritable(error: OSError) -> str:
    """A reason, fit to show to a user, why a file or the folders above it could not be made."""
    return _REASONS.get(error.errno) or error.strerror or str(error)


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # where fsync leaves the data in the drive's own cache
        import fcntl

        with suppress(OSError):  # not every file system has it
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def _replace(draft: Path, path: Path) -> None:
    """Windows refuses while either file is open, and a virus scanner opens each new file for a moment."""
    for delay in _RETRY_DELAYS:
        try:
            os.replace(draft, path)
            return
        except PermissionError:
            time.sleep(delay)
    os.replace(draft, path)
