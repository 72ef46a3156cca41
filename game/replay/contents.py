"""The contents of a replay's chunks, as msgpack maps. A field may be added with a default, but never changed.

They share nothing with the wire's messages, which are free to change.
"""

import re
import struct
from collections.abc import Iterator
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta

from game.replay.container import Damaged
from game.replay.tables import Name, Schema

T = TypeVar("T")

MAX_KILLS = 4096  # in a segment
MAX_PIECES = 2**20  # on a planet

_MAP16, _BIN32 = struct.Struct(">BH"), struct.Struct(">BI")  # msgpack's headers

Text = Annotated[str, Meta(max_length=256)]
Tick = Annotated[int, Meta(ge=0, lt=2**48)]
Index = Annotated[int, Meta(ge=0, lt=2**16)]
PieceNumber = Annotated[int, Meta(ge=0, lt=MAX_PIECES)]
Number = Annotated[int, Meta(ge=-(2**62), le=2**62)]
Length = Annotated[float, Meta(ge=-1e8, le=1e8)]
Point = tuple[Length, Length, Length]
PackedConfig = Annotated[bytes, Meta(max_length=1 << 18)]  # see config_codec.py


class Content(msgspec.Struct, frozen=True):
    """The base class of everything that is stored in a chunk."""


class ReplayHeader(Content, frozen=True):
    release: Text
    server: Text
    mode: Name
    began: Annotated[float, Meta(ge=0, le=3e10)]  # Unix time
    tick_rate: Annotated[int, Meta(ge=1, le=1000)]
    tables: Annotated[dict[Name, Schema], Meta(max_length=32)]
    parts: Annotated[list[Name], Meta(min_length=1, max_length=64)]  # the bones, in the order of an audit's rows
    automatic: Text = ""  # the name that the game gave the file; while it has that name, it may be deleted


class StoredOmen(Content, frozen=True):
    """What is shown of an omen. Its effects are in the round's tuning and rules."""

    name: Annotated[str, Meta(max_length=64)]
    title: Text
    text: Text
    pay: Annotated[float, Meta(ge=0, le=100)]


class RoundHeader(Content, frozen=True):
    """One round. Its planet follows, and then its segments."""

    biome: Name
    seed: Annotated[int, Meta(ge=0, lt=2**32)]
    seats: Index
    planet_number: Annotated[int, Meta(ge=1, lt=2**16)]
    first_tick: Tick  # that was recorded
    start_tick: Tick
    end_tick: Tick | None  # None on the practice range
    tuning: PackedConfig  # both with the modifiers of the biome and the omens applied
    rules: PackedConfig
    omens: Annotated[list[StoredOmen], Meta(max_length=32)] = []


class Triangles(Content, frozen=True):
    corners: bytes  # little-endian float32 [n, 3, 3]
    colours: bytes  # uint8 [n, 4]
    surfaces: bytes = b""  # uint8 [n]
    pieces: bytes = b""  # little-endian uint32 [n]; without it, all is bedrock


class StoredPieces(Content, frozen=True):
    count: Annotated[int, Meta(ge=1, le=MAX_PIECES)]
    kinds: Annotated[list[Name], Meta(min_length=1, max_length=256)]  # what each number in the column `kind` means
    columns: Annotated[dict[Name, bytes], Meta(max_length=64)]  # little-endian float32 [count] or [count, 3]


class StoredSite(Content, frozen=True):
    position: Point
    heading: Point


Places = Annotated[list[StoredSite], Meta(max_length=4096)]


class Geometry(Content, frozen=True):
    radius: Annotated[float, Meta(ge=10, le=500)]
    biome: PackedConfig
    surfaces: Annotated[list[Name], Meta(max_length=256)]
    terrain: Triangles
    props: Triangles
    trim: Triangles
    paving: Triangles
    zones: Places
    spawns: Annotated[list[StoredSite], Meta(min_length=1, max_length=4096)]
    anchors: Places
    checkpoints: Annotated[list[StoredSite], Meta(max_length=26)] = []
    ship: StoredSite | None = None
    # Version 1 lacks these: its planets are one piece of bedrock.
    pieces: StoredPieces = msgspec.field(default_factory=lambda: StoredPieces(1, ["bedrock"], {}))
    interior: Triangles = Triangles(b"", b"")
    core: Annotated[float, Meta(ge=0, le=500)] = 0.0


class BreakNotice(Content, frozen=True):
    """Breaks that the server decided in one tick. The first notice of a round has all that were known by then."""

    moment: Tick
    breaks: Annotated[list[tuple[PieceNumber, Tick]], Meta(max_length=MAX_PIECES)]  # and the tick when it goes


class BreakNotices(Content, frozen=True):
    """A chunk of them comes before their segment, so that no segment of a file that is cut short lacks its breaks."""

    notices: Annotated[list[BreakNotice], Meta(max_length=1024)]


class Standing(Content, frozen=True):
    slot: Index
    name: Text
    team: Index
    bot: bool
    score: Number
    kills: Number
    deaths: Number
    captures: Number
    ping_ms: Number
    crystals: Annotated[int, Meta(ge=0)]  # in the bank
    upgrades: Annotated[dict[Name, Annotated[int, Meta(ge=1, le=99)]], Meta(max_length=64)]
    character: Name = ""  # without it, a bot looks like its name and a person like Alice
    hat: Name = ""


class StoredLeaver(Content, frozen=True):
    name: Text
    team: Index
    score: Number
    kills: Number
    deaths: Number
    captures: Number


class StoredLeavers(Content, frozen=True):
    """Those who have scored in this round and then left."""

    best: Annotated[list[StoredLeaver], Meta(max_length=256)]
    teams: Annotated[list[tuple[Index, Number]], Meta(max_length=256)]  # what all of them earned for each team


class RosterDelta(Content, frozen=True):
    """Changes in the standings. The first of a segment lists every player."""

    tick: Index  # from the start of the segment
    changed: Annotated[list[Standing], Meta(max_length=256)]
    left: Annotated[list[Index], Meta(max_length=256)]
    leavers: StoredLeavers | None = None  # if they have changed


class StoredAudit(Content, frozen=True):
    outcome: Name
    part: Name
    start: Point
    end: Point
    seen: bytes  # little-endian float32 [part, 7]: a position, and a rotation as x, y, z and w
    present: bytes
    rewind_ms: Length
    clamped: bool
    was_rewound: bool
    path: Annotated[list[Point], Meta(max_length=64)]
    reach: Length


class Kill(Content, frozen=True):
    tick: Index  # from the start of the segment
    victim: Index
    cause: Name
    killer: Index | None
    killer_name: Text
    weapon: Index
    ping_ms: Annotated[int, Meta(ge=0, le=1_000_000)] | None
    blow: StoredAudit | None


class StoredFuel(Content, frozen=True):
    """A co-op crew's quota, from a tick on."""

    tick: Index  # from the start of the segment
    banked: Annotated[int, Meta(ge=0, le=2**62)]
    quota: Annotated[int, Meta(ge=0, le=2**62)]
    barred: bool


class StoredPrizes(Content, frozen=True):
    """The crown and the leader's bounty, from a tick on."""

    tick: Index  # from the start of the segment
    phase: Name
    place: Point
    origin: Point
    since: Tick
    lands: Tick
    carrier: Index | None
    worth: Annotated[int, Meta(ge=0, le=2**62)]
    fuel: Annotated[int, Meta(ge=0, le=2**62)]
    wanted: Index | None


class StoredEnding(Content, frozen=True):
    fate: Name
    winners: Annotated[list[Index], Meta(max_length=256)]
    story: Annotated[list[Annotated[str, Meta(max_length=1000)]], Meta(max_length=32)]


class Segment(Content, frozen=True):
    """Two seconds of play, or less if it is full. It starts with a keyframe, so it can be read by itself."""

    tables: Annotated[dict[Name, bytes], Meta(max_length=32)]
    rolls: Annotated[list[RosterDelta], Meta(max_length=128)]
    kills: Annotated[list[Kill], Meta(max_length=MAX_KILLS)]
    departure: Tick | None = None  # of the ship, as known at the segment's end; without it, the round's `end_tick`
    crew: Annotated[list[Index], Meta(max_length=256)] = []  # in the order of boarding, at the segment's end
    fuel: Annotated[list[StoredFuel], Meta(max_length=128)] = []  # at the segment's start, and each change
    ending: StoredEnding | None = None  # as known at the segment's end
    prizes: Annotated[list[StoredPrizes], Meta(max_length=128)] = []  # at the segment's start, and each change


class TimelineMark(Content, frozen=True):
    """An event on the timeline. A chunk of them follows the segment that they are in."""

    moment: Tick  # ticks from the start of the recording
    kind: Name  # KILL, CAPTURE, CROWN, or POT for the end of the boss
    actor: Index | None
    target: Index  # the victim's slot, or the zone's number
    text: Text
    minor: bool = False  # the victim was an NPC


KILL, CAPTURE, POT, CROWN = "kill", "capture", "pot", "crown"


class TimelineMarks(Content, frozen=True):
    marks: Annotated[list[TimelineMark], Meta(max_length=8192)]


def encode(content: Content) -> bytes:
    """Msgspec holds the GIL while it copies, which for a planet would be several ticks. `join` does not."""
    return b"".join(_parts(content)) if isinstance(content, Geometry) else msgspec.msgpack.encode(content)


def _parts(value: object) -> Iterator[bytes]:
    if isinstance(value, Content):
        yield _MAP16.pack(0xDE, len(value.__struct_fields__))
        for name, field in msgspec.structs.asdict(value).items():
            yield msgspec.msgpack.encode(name)
            yield from _parts(field)
    elif isinstance(value, bytes):
        yield from (_BIN32.pack(0xC6, len(value)), value)
    else:
        yield msgspec.msgpack.encode(value)


def decode(data: bytes, kind: type[T]) -> T:
    try:
        return msgspec.msgpack.decode(data, type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        name = " ".join(re.findall("[A-Z][a-z]+", kind.__name__)).lower()
        raise Damaged(f"its {name} cannot be read ({str(error)[:120]!a})") from None
