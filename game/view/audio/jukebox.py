"""Plays each biome's music. A score is rendered on a thread, and takes over once the one before it has faded out."""

from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field

from panda3d.core import Filename

from game.core.scalars import approach
from game.view.audio.bank import discard, stem_files
from game.view.audio.device import Channel, Device
from game.view.audio.music import Music
from game.view.audio.sound_defs import MusicScore, load_score

TITLE_MUSIC = "meadow"

_FADE_SECONDS = 1.5
_RENDERER = ThreadPoolExecutor(1, "music")


@dataclass
class _Piece:
    name: str
    score: MusicScore
    files: Future[dict[str, Filename]]
    channels: dict[str, Channel] = field(default_factory=dict)


def _begin_rendering(name: str) -> _Piece:
    score = load_score(name)
    return _Piece(name, score, _RENDERER.submit(stem_files, score))


class Jukebox:
    def __init__(self, device: Device, first: str = TITLE_MUSIC, offline: bool = False) -> None:
        """An `offline` one waits for each score, and leaves the files to the game's own jukebox."""
        self._device, self._offline = device, offline
        self._piece = _begin_rendering(first)
        self._piece.channels = {
            name: device.load(file, loops=True) for name, file in self._piece.files.result().items()
        }
        self._music = Music(self._piece.score, self._piece.channels)
        self._next: _Piece | None = None
        self._presence = 1.0
        self._now: float | None = None

    def choose(self, name: str) -> None:
        """Call it as often as `follow`. A change that is under way ends before another begins."""
        if self._next is None and name != self._piece.name:
            self._next = _begin_rendering(name)

    def follow(self, tension: float, volume: float, now: float) -> None:
        elapsed = 0.0 if self._now is None else max(now - self._now, 0.0)
        self._now = now
        is_ready = self._next is not None and self._load_a_stem(self._next)
        self._presence = approach(self._presence, 0.0 if is_ready else 1.0, elapsed / _FADE_SECONDS)
        if self._next and self._presence == 0.0:
            self._change_to(self._next)
        self._music.follow(tension, volume * self._presence, now)

    def _load_a_stem(self, piece: _Piece) -> bool:
        """One at a time, so that no frame is long. Returns whether all are loaded."""
        if not (self._offline or piece.files.done()):
            return False
        for name, file in piece.files.result().items():
            if name not in piece.channels:
                piece.channels[name] = self._device.load(file, loops=True)
                if not self._offline:
                    return False
        return True

    def _change_to(self, piece: _Piece) -> None:
        old_files = self._piece.files.result()
        self._music.stop()
        self._piece, self._next = piece, None
        self._music = Music(piece.score, piece.channels)
        for file in old_files.values():
            self._device.unload(file)
        if not self._offline:
            discard(old_files)
