"""The rendered sounds, kept as WAV files in a folder named by a hash of their recipes and code."""

import hashlib
import os
import tempfile
import time
import wave
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

from game.core.kernels import Array
from game.view.audio import composer, synth
from game.view.audio.recipes import Book
from netcode.compile_cache import cache_folder, prune, temporary_folder

_FULL_SCALE = 32767


class Bank(NamedTuple):
    sounds: dict[str, Path]
    stems: dict[str, Path]


def open_bank(book: Book) -> Bank:
    """Render whatever is missing or damaged. Raises OSError if not even a temporary folder can hold it."""
    digest = hashlib.sha256(msgspec.json.encode(book))
    for source in (synth.__file__, composer.__file__, __file__):
        digest.update(Path(source).read_bytes())
    folder = cache_folder() / "sounds" / digest.hexdigest()[:16]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        os.utime(folder)  # marks it as in use
        prune(folder.parent, time.time())
        return _fill(folder, book)
    except OSError:
        return _fill(Path(tempfile.mkdtemp(dir=temporary_folder().name)), book)


def _fill(folder: Path, book: Book) -> Bank:
    sounds = {
        name: _kept(folder / f"sound-{number}.wav", partial(synth.render, recipe))
        for number, (name, recipe) in enumerate(book.sounds.items())
    }
    stems = {
        name: _kept(folder / f"stem-{number}.wav", partial(composer.compose, book.score, stem))
        for number, (name, stem) in enumerate(book.score.stems.items())
    }
    return Bank(sounds, stems)


def _kept(path: Path, render: Callable[[], Array]) -> Path:
    if not _is_whole(path):
        draft = path.with_suffix(f".{os.getpid()}")  # another game may be starting too
        with draft.open("wb") as stream, wave.open(stream, "wb") as file:
            file.setparams((1, 2, synth.RATE, 0, "NONE", ""))
            file.writeframes(np.rint(np.clip(render(), -1.0, 1.0) * _FULL_SCALE).astype(np.int16).tobytes())
        draft.replace(path)
    return path


def _is_whole(path: Path) -> bool:
    try:
        with path.open("rb") as stream, wave.open(stream) as file:
            return bool(0 < file.getnframes() * 2 == path.stat().st_size - stream.tell())
    except (OSError, EOFError, wave.Error):
        return False
