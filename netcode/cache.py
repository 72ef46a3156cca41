"""A disk cache for files that the game can make again, such as compiled kernels and sounds.

A cache is never a reason not to start: an entry that is damaged, unreadable or another user's counts as missing, and
one that cannot be written is made again next time.
"""

import os
import re
import secrets
import shutil
import sys
import time
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path

import platformdirs

FOLDER_VARIABLE = "WONDERFALL_CACHE_DIR"
SHIPPED_VARIABLE = "WONDERFALL_SHIPPED_CACHE"  # a packaged game's own entries, which are only ever read
UNUSED_SECONDS = 14 * 24 * 3600

_CHECKSUM_BYTES = 4
_OUR_NAMES = re.compile(r"[0-9a-f]{16}")  # in every entry's name. The user may keep other things in the same folder


def cache_folder() -> Path:
    return Path(os.environ.get(FOLDER_VARIABLE) or platformdirs.user_cache_dir("wonderfall", appauthor=False))


class Cache:
    """One kind of entry. An entry's name must hold a hash, of 16 hex digits, of all that it was made from."""

    def __init__(self, kind: str) -> None:
        self.folder = cache_folder() / kind
        self._shipped = Path(shipped, kind) if (shipped := os.environ.get(SHIPPED_VARIABLE)) else None
        self._pruned = False

    def read(self, name: str) -> bytes | None:
        if self._shipped and (data := _read_checked(self._shipped / name)) is not None:
            return data
        path = self.folder / name
        data = _read_checked(path) if _is_trusted(path) else None
        if data is not None:
            with suppress(OSError):
                os.utime(path)  # marks it as in use
        return data

    def write(self, name: str, data: bytes) -> None:
        draft = self.folder / f"{secrets.token_hex(8)}.tmp"  # another process may be writing the same entry
        try:
            self.folder.mkdir(mode=0o755, parents=True, exist_ok=True)
            if not self._pruned:
                self._pruned = True
                self._prune()
            draft.write_bytes(data + _checksum(data))
            draft.replace(self.folder / name)
        except OSError as error:
            with suppress(OSError):
                draft.unlink()
            if self.read(name) is None:  # Windows refuses to replace an entry that another process is reading
                _warn_once(self.folder, error.strerror)

    def _prune(self) -> None:
        """Delete unused entries. It runs only before a write, so a game left unplayed for weeks recompiles nothing."""
        for entry in self.folder.iterdir():
            with suppress(OSError):  # another process may be pruning too
                if _OUR_NAMES.search(entry.name) and time.time() - entry.stat().st_mtime > UNUSED_SECONDS:
                    shutil.rmtree(entry) if entry.is_dir() else entry.unlink()


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data, 1).to_bytes(_CHECKSUM_BYTES)  # from 1, or four zero bytes would pass as an empty entry


def _read_checked(path: Path) -> bytes | None:
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    data = stored[:-_CHECKSUM_BYTES]
    return data if stored[-_CHECKSUM_BYTES:] == _checksum(data) else None


def _is_trusted(path: Path) -> bool:
    """A kernel is machine code, so whoever owns its file or its folder could run anything as this user."""
    if sys.platform == "win32":  # the default folder is private, and files have no owner that is cheap to ask for
        return True
    try:
        return {path.stat().st_uid, path.parent.stat().st_uid} <= {os.geteuid(), 0}
    except OSError:
        return False


@cache
def _warn_once(folder: Path, cause: str) -> None:
    print(f"The cache in {folder} cannot be written ({cause}), so the next start will be slow too.", file=sys.stderr)
