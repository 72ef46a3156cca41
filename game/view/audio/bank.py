"""The rendered sounds, as WAV files in Panda3D's RAM disk. The disk cache only saves rendering them again."""

import hashlib
import io
import wave
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

import msgspec
import numpy as np
from panda3d.core import Filename, VirtualFileMountRamdisk, VirtualFileSystem

from game.core.kernels import Array
from game.view.audio import music, synth
from game.view.audio.sound_defs import MusicScore, SoundDef
from netcode.cache import Cache

_FULL_SCALE = 32767
_MOUNT_POINT = "/wonderfall-sounds"


def sound_files(sound_defs: dict[str, SoundDef]) -> dict[str, Filename]:
    return _files("sound", sound_defs, {name: partial(synth.render, each) for name, each in sound_defs.items()})


def stem_files(score: MusicScore) -> dict[str, Filename]:
    """Safe to call on another thread."""
    return _files("stem", score, {name: partial(music.compose, score, stem) for name, stem in score.stems.items()})


def samples_of(file: Filename) -> Array:
    """From -1 to 1."""
    with wave.open(io.BytesIO(_ram_disk().read_file(file, False))) as sound:
        return np.frombuffer(sound.readframes(sound.getnframes()), np.int16) / np.float32(_FULL_SCALE)


def discard(files: dict[str, Filename]) -> None:
    """Free their memory. The disk cache keeps them."""
    for file in files.values():
        _ram_disk().delete_file(file)


def _files(label: str, definition: object, renderers: dict[str, Callable[[], Array]]) -> dict[str, Filename]:
    """Render whatever the cache lacks."""
    digest = hashlib.sha256(msgspec.json.encode(definition))
    for source in (synth.__file__, music.__file__, __file__):
        digest.update(Path(source).read_bytes())
    entries, files = Cache("sounds"), {}
    for number, (name, render) in enumerate(renderers.items()):
        entry = f"{label}-{number}-{digest.hexdigest()[:16]}.wav"
        data = entries.read(entry)
        if data is None:
            data = _encode(render())
            entries.write(entry, data)
        files[name] = Filename(_MOUNT_POINT, entry)
        _ram_disk().write_file(files[name], data, False)
    return files


@cache
def _ram_disk() -> VirtualFileSystem:
    files = VirtualFileSystem.get_global_ptr()
    files.mount(VirtualFileMountRamdisk(), _MOUNT_POINT, 0)
    return files


def _encode(samples: Array) -> bytes:
    stream = io.BytesIO()
    with wave.open(stream, "wb") as file:
        file.setparams((1, 2, synth.RATE, 0, "NONE", ""))
        file.writeframes(np.rint(np.clip(samples, -1.0, 1.0) * _FULL_SCALE).astype(np.int16).tobytes())
    return stream.getvalue()
