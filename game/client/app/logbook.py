"""A player's own records, totals and hats. They are kept in the profile, so they follow the player to every server."""

import itertools
import json
import sys
from collections.abc import Iterable
from concurrent.futures import Future, wait
from pathlib import Path
from typing import Annotated

import msgspec

from game.client.background import Background, in_background
from game.protocol.cast import Deeds
from game.tuning.cast.deeds import DEEDS
from game.tuning.cast.wardrobe import HATS, NO_HAT
from netcode.files import why_unwritable, write_whole

FILE_VERSION = 1
_SAVE_SECONDS = 5.0  # at least, between two writes

_Amounts = dict[str, Annotated[int, msgspec.Meta(ge=0)]]


class _Version(msgspec.Struct):
    version: int


class _Stored(_Version):
    """Keys and hats that this release does not know are kept."""

    records: _Amounts
    totals: _Amounts
    hats: list[str]


class Logbook:
    def __init__(self, path: Path | None = None, background: Background = in_background) -> None:
        """Without a `path` it lasts for one run. The caller holds the profile's lock, so nobody else writes there."""
        self.problem = ""  # with the file, fit to show
        self.broken: dict[str, int] = {}  # the records that have fallen on this planet, with what they were
        self.new_hats: list[str] = []  # earned on this planet
        self._path, self._background = path, background
        self._stored = self._read(path) if path else _empty()
        self._opening_problem = self.problem
        self._writing: Future[None] | None = None
        self._is_dirty, self._next_save = False, 0.0
        self._earn_hats()  # of feats that a later release has added or eased
        self.new_hats.clear()

    def record(self, deed: str) -> int:
        return self._stored.records.get(deed, 0)

    def total(self, deed: str) -> int:
        return self._stored.totals.get(deed, 0)

    def progress(self, hat: str) -> int:
        """Towards its feat's goal."""
        feat = HATS[hat]
        done = self.record(feat.deed) if feat.at_once else self.total(feat.deed)
        return feat.goal if self.has_earned(hat) else min(done, feat.goal)

    def has_earned(self, hat: str) -> bool:
        return hat == NO_HAT or hat in self._stored.hats

    def begin_planet(self) -> None:
        self.broken, self.new_hats = {}, []

    def note(self, messages: Iterable[Deeds]) -> None:
        for deeds in messages:
            for key in (key for key in deeds.planet if key in DEEDS):
                if not DEEDS[key].is_best:
                    self._stored.totals[key] = self.total(key) + deeds.gained.get(key, 0)
                if deeds.planet[key] > self.record(key):
                    if DEEDS[key].record:
                        self.broken.setdefault(key, self.record(key))
                    self._stored.records[key] = deeds.planet[key]
                self._is_dirty = True
            self._earn_hats()

    def save_if_due(self, now: float) -> None:
        """Call it in each frame. It never waits for the disk."""
        if self._is_dirty and now >= self._next_save and (self._writing is None or self._writing.done()):
            self._next_save, text = now + _SAVE_SECONDS, self._take_text()
            self._writing = self._background(lambda: self._write(text))

    def close(self) -> None:
        if self._writing:
            wait([self._writing])
        if self._is_dirty:
            self._write(self._take_text())

    def _earn_hats(self) -> None:
        for hat, feat in HATS.items():
            if not self.has_earned(hat) and self.progress(hat) >= feat.goal:
                self._stored.hats.append(hat)
                self.new_hats.append(hat)
                self._is_dirty, self._next_save = True, 0.0

    def _take_text(self) -> str:
        self._is_dirty = False
        return json.dumps(msgspec.to_builtins(self._stored), indent=2) + "\n"

    def _write(self, text: str) -> None:
        if self._path is None:
            return
        try:
            write_whole(self._path, text, private=False)
        except OSError as error:
            self._is_dirty = True
            reason = why_unwritable(error)
            self._complain(f"Your records cannot be saved in {self._path}: {reason}. The game keeps trying.")
        else:
            self.problem = self._opening_problem

    def _read(self, path: Path) -> _Stored:
        """A file that cannot be used is never overwritten."""
        try:
            data = path.read_bytes().removeprefix(b"\xef\xbb\xbf")
            if msgspec.json.decode(data, type=_Version).version <= FILE_VERSION:
                return msgspec.json.decode(data, type=_Stored)
            self._leave_alone(path, "was written by a newer version: update the game")
        except FileNotFoundError:
            pass
        except OSError as error:
            self._leave_alone(path, f"cannot be read: {why_unwritable(error)}")
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            self._set_aside(path)
        return _empty()

    def _set_aside(self, path: Path) -> None:
        names = (path.with_name(f"{path.stem}-damaged-{number}{path.suffix}") for number in itertools.count(1))
        kept = next(name for name in names if not name.exists())
        try:
            path.rename(kept)
        except OSError:
            self._leave_alone(path, "is damaged: repair it, or move it away")
        else:
            remedy = f"To have the old one back, repair {kept} and name it {path.name}."
            self._complain(f"Your logbook of records and hats was damaged, so a new one begins. {remedy}")

    def _leave_alone(self, path: Path, cause: str) -> None:
        self._path = None
        self._complain(f"{path} {cause}. It is left as it is, and this run's records are not saved.")

    def _complain(self, problem: str) -> None:
        if problem != self.problem:
            print(problem, file=sys.stderr)
        self.problem = problem


def _empty() -> _Stored:
    return _Stored(FILE_VERSION, {}, {}, [])
