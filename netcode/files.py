"""Writing a small file all or nothing, whenever the disk fills or the power fails."""

import os
import secrets
from contextlib import suppress
from functools import partial
from pathlib import Path


def write_whole(path: Path, text: str, *, private: bool, newline: str | None = None) -> None:
    """A `private` file is readable by its owner alone. Raises OSError, and then the old file is as it was."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{secrets.token_hex(8)}.tmp")  # another process may be writing the same file
    opener = partial(os.open, mode=0o600 if private else 0o666)
    try:
        with open(draft, "x", encoding="utf-8", newline=newline, opener=opener) as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, path)
    finally:
        with suppress(OSError):
            draft.unlink()
