"""A recording that is open for reading: an index of its chunks, which are unpacked when they are asked for."""

import threading
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO, TypeVar

from game.core.text import MAX_CHAT, clean
from game.planet.baked import BakedPlanet
from game.replay import contents
from game.replay.container import Chunk, ChunkKind, Damaged, Unreadable, chunks_of, read_chunk
from game.replay.contents import (
    BreakNotice,
    BreakNotices,
    Geometry,
    ReplayHeader,
    RoundHeader,
    Segment,
    TimelineMark,
    TimelineMarks,
)
from game.replay.planets import planet_from
from game.sim.limits import TICK_RATE

T = TypeVar("T")

_MAX_SEGMENT_TICKS = 10 * TICK_RATE
_MAX_BREAKS = contents.MAX_PIECES  # in a round
_MAX_MARKS = 200_000  # the timeline has no room for more


@dataclass(eq=False)
class RoundIndex:
    """The chunks of one round, and its extent in moments: ticks since the start of the recording."""

    start: int
    header: Chunk
    planet: Chunk | None = None
    segments: list[Chunk] = field(default_factory=list)
    edges: list[int] = field(default_factory=list)  # the first moment of each segment
    breaks: list[Chunk] = field(default_factory=list)

    @property
    def end(self) -> int:
        return self.segments[-1].moment if self.segments else self.start

    def segment_at(self, moment: int) -> int:
        return max(bisect_right(self.edges, moment) - 1, 0)


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Prefix the file's name to any error in reading it."""
    try:
        yield
    except Unreadable as problem:
        raise Unreadable(f"{path} {problem}") from None
    except OSError as error:
        raise Unreadable(f"{path} cannot be read: {error.strerror}.") from None


def read_header(file: BinaryIO) -> ReplayHeader:
    first = next(chunks_of(file), None)
    if first is None:
        raise Unreadable("was cut short before anything was recorded.")
    if first.kind != ChunkKind.HEADER:
        raise Damaged("it has no header")
    return contents.decode(read_chunk(file, first), ReplayHeader)


def check_header(path: Path) -> None:
    with blaming(path), path.open("rb") as file:
        read_header(file)


class Recording:
    """Opening it verifies every checksum. Use it within `blaming`, so that errors name the file."""

    def __init__(self, path: Path) -> None:
        self.path, self._file = path, path.open("rb")
        self._reading = threading.Lock()  # the next round is read on another thread
        self.rounds: list[RoundIndex] = []
        self.marks: list[TimelineMark] = []
        self.cut_short = True
        try:
            self.header = read_header(self._file)
            self._build_index()
        except BaseException:
            self.close()
            raise

    @property
    def length(self) -> int:
        """In ticks."""
        return self.rounds[-1].end

    def round_at(self, moment: float) -> RoundIndex:
        return self.rounds[max(bisect_right(self.rounds, moment, key=lambda index: index.start) - 1, 0)]

    def round_header(self, index: RoundIndex) -> RoundHeader:
        header = self._read(index.header, RoundHeader)
        if header.end_tick is not None and header.end_tick <= header.start_tick:
            raise Damaged("a round ends before it starts")
        return header

    def planet(self, index: RoundIndex) -> BakedPlanet:
        assert index.planet is not None
        return planet_from(self._read(index.planet, Geometry), self.round_header(index))

    def break_notices(self, index: RoundIndex) -> list[BreakNotice]:
        notices, count = [], 0
        for chunk in index.breaks:
            notices += (read := self._read(chunk, BreakNotices).notices)
            count += sum(len(notice.breaks) + 1 for notice in read)
            if count > _MAX_BREAKS:
                raise Damaged("a round has more breaks than a planet can")
        return sorted(notices, key=lambda notice: notice.moment)

    def segment(self, index: RoundIndex, number: int) -> Segment:
        return self._read(index.segments[number], Segment)

    def close(self) -> None:
        self._file.close()

    def _read(self, chunk: Chunk, kind: type[T]) -> T:
        with self._reading:
            data = read_chunk(self._file, chunk)
        return contents.decode(data, kind)

    def _build_index(self) -> None:
        if self.header.tick_rate != TICK_RATE:
            raise Unreadable(f"has {self.header.tick_rate} ticks a second, and this release plays only {TICK_RATE}.")
        for chunk in chunks_of(self._file):
            index = self.rounds[-1] if self.rounds else None
            match chunk.kind:
                case ChunkKind.VISIT:
                    self.rounds.append(RoundIndex(index.end if index else 0, chunk))
                case ChunkKind.PLANET if index:
                    index.planet = chunk
                case ChunkKind.SPAN if index and index.planet and 0 < chunk.moment - index.end <= _MAX_SEGMENT_TICKS:
                    index.edges.append(index.end)
                    index.segments.append(chunk)
                case ChunkKind.MARKS if index:
                    self._note_marks(chunk, index)
                case ChunkKind.BREAKS if index:
                    index.breaks.append(chunk)
                case ChunkKind.END:
                    self.cut_short = False
                case ChunkKind.PLANET | ChunkKind.SPAN | ChunkKind.MARKS | ChunkKind.BREAKS:
                    raise Damaged(f"the part at byte {chunk.offset:,} is out of place")
        self.rounds = [index for index in self.rounds if index.segments]
        if not self.rounds:
            raise Unreadable("was cut short before anything was recorded." if self.cut_short else "holds no play.")
        self.marks.sort(key=lambda mark: mark.moment)

    def _note_marks(self, chunk: Chunk, index: RoundIndex) -> None:
        if len(self.marks) < _MAX_MARKS:
            for mark in self._read(chunk, TimelineMarks).marks:
                if index.start <= mark.moment < index.end:
                    text = clean(mark.text, MAX_CHAT)
                    self.marks.append(TimelineMark(mark.moment, mark.kind, mark.actor, mark.target, text, mark.minor))
