"""The committed recording of version 1: whole, cut short, damaged, and tampered with."""

import json
import random
import struct
import tracemalloc
import zlib

import numpy as np
import pytest

from game.client.frame import FrameStatus
from game.client.prediction.controls import Controls
from game.client.spectator.input import SpectatorAction, SpectatorInput
from game.core.kernels import dtype_of
from game.replay.container import PREAMBLE, ChunkKind, Unreadable, chunks_of
from game.sim.events import EventKind
from game.sim.net_state import Bone, MoveMode
from game.tuning.skeleton import Part
from tests.support.recordings import VERSION_1, Audience, tampered

WHOLE = VERSION_1.read_bytes()
LIVE = json.loads(VERSION_1.with_suffix(".json").read_text())  # read from the world as it was being recorded
with VERSION_1.open("rb") as _file:
    CHUNKS = list(chunks_of(_file))
SPANS = [chunk for chunk in CHUNKS if chunk.kind == ChunkKind.SPAN]


@pytest.fixture
def watch(tmp_path):
    audiences = []

    def open_(data, ends=False):
        path = tmp_path / f"{len(audiences)} ü.wfreplay"
        path.write_bytes(data)
        audiences.append(Audience(path, ends))
        return audiences[-1]

    yield open_
    for audience in audiences:
        audience.replay_player.close()


def check(scene, live):
    posed = {int(row.slot): row for row in scene.characters if row.net_state.archetype}
    assert sorted(posed) == [slot for slot, *_ in live["characters"]]
    for slot, archetype, mode, weapon, position in live["characters"]:
        net_state = posed[slot].net_state
        assert (scene.tuning.species.of(net_state.archetype).name.upper(), MoveMode(net_state.mode).name) == (
            archetype,
            mode,
        )
        assert scene.tuning.weapons.weapons[net_state.weapon].name == weapon
        assert posed[slot].root == pytest.approx(position, abs=0.003)
    assert [[player.name, player.score] for player in scene.players.values()] == live["standings"]
    assert scene.zones["owner"].tolist() == live["zone_owners"]
    assert scene.expedition.pickups["value"].sum() == live["lying"]
    assert scene.expedition.extraction_points.ship.position == pytest.approx(live["ship"])
    assert (scene.planet.spec.biome, scene.planet.radius) == (live["biome"], live["radius"])
    assert len(scene.planet.collision.triangles) == live["triangles"]
    assert scene.tuning.movement.air.gravity == live["gravity"]
    assert len(scene.birds) == live["birds"]


def test_version_1_plays_whole(watch):
    audience, counts = watch(WHOLE), dict.fromkeys(LIVE["events"], 0)
    for moment, scene in enumerate(audience.ticks()):
        for kind in scene.events["kind"].tolist():
            counts[EventKind(kind).name] = counts.get(EventKind(kind).name, 0) + 1
        if str(moment) in LIVE["moments"]:
            check(scene, LIVE["moments"][str(moment)])
    assert moment + 1 == LIVE["ticks"]
    assert {kind: counts[kind] for kind in LIVE["events"]} == LIVE["events"]
    assert [[mark.moment, mark.kind, mark.target] for mark in audience.replay_player.recording.marks] == LIVE["marks"]


def test_version_1_is_the_same_after_a_seek_either_way(watch):
    audience = watch(WHOLE)
    for moment in [*reversed(LIVE["moments"]), *LIVE["moments"]]:
        check(audience.at(int(moment)), LIVE["moments"][moment])


def test_version_1_has_each_kills_audit(watch):
    audience = watch(WHOLE)
    kills = [mark for mark in audience.replay_player.recording.marks if mark.kind == "kill"]
    for mark, live in zip(kills, LIVE["kills"], strict=True):
        audience.replay_player.show_audit(mark)
        audit = audience.advance().kill_audit
        assert (audit.killer, audit.cause.name, audit.ping_ms) == (live["killer"], live["cause"], live["ping_ms"])
        if live["killer"] is not None:
            head = np.frombuffer(audit.shot.rewound, dtype_of(Bone))["position"][Part.HEAD, :3]
            assert (head.tolist(), audit.shot.rewind_ms) == (live["head_as_seen"], live["rewind_ms"])


@pytest.mark.parametrize("blank", [0, 5000], ids=["crash", "power cut"])
@pytest.mark.parametrize("into", [-20, 0, 900])
def test_a_recording_that_was_cut_short_plays_up_to_the_cut(watch, into, blank):
    audience = watch(WHOLE[: SPANS[1].offset + into] + bytes(blank), ends=True)
    audience.playhead.speed = 8.0
    while audience.advance(0.1):
        pass
    assert audience.playhead.position == SPANS[0].moment - 1
    assert (audience.frame.status, "cut short" in audience.frame.notice) == (FrameStatus.ENDED, True)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "is empty"),
        (WHOLE[:5], "is empty"),
        (WHOLE[:40], "cut short before anything"),
        (WHOLE[: SPANS[0].offset], "cut short before anything"),
        (b"name,score\n" * 9, "not a Wonderfall recording"),
        (WHOLE.replace(b"\r\n", b"\n"), "as text"),
        (WHOLE.decode("latin-1").encode(), "as text"),
        (WHOLE[:8] + struct.pack("<HH", 3, 0xFFFC) + WHOLE[12:], "newer release, in format 3"),
    ],
    ids=range(8),
)
def test_a_file_that_cannot_be_watched_says_why(watch, data, words):
    with pytest.raises(Unreadable, match=f"ü.wfreplay .*{words}"):
        watch(data)


def test_a_wrong_bit_anywhere_is_noticed(watch):
    places = [8, 11, *(chunk.offset - back for chunk in CHUNKS for back in (1, 12, 20, 24))]
    for place in places + random.Random(1).sample(range(12, len(WHOLE)), 40):
        with pytest.raises(Unreadable, match="is damaged"):
            watch(WHOLE[:place] + bytes([WHOLE[place] ^ 16]) + WHOLE[place + 1 :])


def with_corners(value):
    return lambda planet: planet["terrain"].update(
        corners=np.full(len(planet["terrain"]["corners"]) // 4, value, "<f4").tobytes()
    )


@pytest.mark.parametrize(
    ("kind", "change"),
    [
        (ChunkKind.HEADER, lambda header: header["tables"]["figures"].update(rows=2**31)),
        (ChunkKind.HEADER, lambda header: header["tables"]["figures"]["columns"][0].update(width=64)),
        (ChunkKind.HEADER, lambda header: header["tables"]["figures"]["columns"][0].update(codes={"ground": 1})),
        (ChunkKind.HEADER, lambda header: header["tables"].pop("figures")),
        (ChunkKind.VISIT, lambda header: header.update(end_tick=0)),
        (ChunkKind.VISIT, lambda header: header.update(tuning=b"\x91" * 100_000)),
        (ChunkKind.PLANET, with_corners(np.nan)),
        (ChunkKind.PLANET, with_corners(20.0)),
        (ChunkKind.PLANET, lambda planet: planet["props"].update(colours=b"")),
        (ChunkKind.PLANET, lambda planet: planet.update(spawns=[])),
        (ChunkKind.PLANET, lambda planet: planet.update(ship=None)),
        (ChunkKind.SPAN, lambda span: span["tables"].update(figures=b"\xff")),
        (ChunkKind.SPAN, lambda span: span["tables"].update(events=b"\xff" * 50)),
    ],
)
def test_impossible_contents_are_damage_even_with_the_right_checksums(watch, kind, change):
    with pytest.raises(Unreadable, match="wfreplay is damaged"):
        watch(tampered(VERSION_1, kind, change)).advance()


def test_a_chunk_is_never_unpacked_beyond_its_declared_size(watch):
    stored = zlib.compress(bytes(30_000_000), 1)
    head = struct.pack("<4sIIII", b"HEAD", len(stored), 1000, 0, zlib.crc32(stored))
    tracemalloc.start()
    try:
        with pytest.raises(Unreadable, match="cannot be unpacked"):
            watch(PREAMBLE + head + struct.pack("<I", zlib.crc32(head)) + stored)
        assert tracemalloc.get_traced_memory()[1] < 3_000_000
    finally:
        tracemalloc.stop()


def test_parts_and_fields_that_this_release_does_not_know_are_passed_over(watch):
    data = tampered(
        VERSION_1, ChunkKind.SPAN, lambda span: (span.update(weather=[1]), span["tables"].update(fish=b"?"))
    )
    head = struct.pack("<4sIIII", b"NOVA", 2, 2, 0, zlib.crc32(b"??"))
    data = data[:-24] + head + struct.pack("<I", zlib.crc32(head)) + b"??" + data[-24:]
    moment, live = next(iter(LIVE["moments"].items()))
    check(watch(data).at(int(moment)), live)


def shuffle_names(header, rng):
    """Every field then holds another's values, and nothing is wrong with the bits."""
    for table in header["tables"].values():
        columns = table["columns"]
        for column, name in zip(columns, rng.sample([column["name"] for column in columns], len(columns)), strict=True):
            column["name"] = name if rng.random() < 0.5 else column["name"]


@pytest.mark.parametrize("seed", range(3))
def test_nonsense_in_every_field_stays_within_every_table(watch, seed):
    """Tests check the bounds of every kernel."""
    audience = watch(
        tampered(VERSION_1, ChunkKind.HEADER, lambda header: shuffle_names(header, random.Random(seed))), ends=True
    )
    audience.playhead.speed = 8.0
    cameras = [SpectatorAction.FOLLOW_CAMERA, SpectatorAction.ORBIT_CAMERA, SpectatorAction.DIRECTOR_CAMERA]
    while audience.advance(0.05, Controls(spectator=SpectatorInput(pressed=[cameras[int(audience.now * 3) % 3]]))):
        pass
    assert audience.playhead.position == LIVE["ticks"] - 1
