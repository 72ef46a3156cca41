"""Recording a match, and what happens to its file."""

import errno
import io
import os
import threading
from contextlib import closing
from unittest.mock import patch

import numpy as np
import pytest
from msgspec.structs import replace

from game.planet.baked import biome_of, paving_of, trim_of
from game.replay import library
from game.replay.biomes import pack_biome
from game.replay.container import ChunkKind
from game.replay.contents import ReplayHeader, RoundHeader
from game.replay.recording import Recording
from game.replay.schemas import SCHEMAS
from game.server.ai_interface import NullAi
from game.server.recording.file import Destination, Naming, RecordingFile
from game.server.recording.recorder import Recorder
from game.server.server import ServerServices
from game.sim.expedition.pickups import Loot
from tests.support.recordings import VERSION_1, Audience, other_generation, recorded_match
from tests.support.scenes import TUNING
from tests.support.stepper import RULES, Match


def test_a_recording_needs_nothing_of_the_generation_and_tuning_that_made_it(tmp_path):
    weapons = replace(TUNING.weapons, weapons=[replace(weapon, magazine=7) for weapon in TUNING.weapons.weapons[::-1]])
    tuning, live = replace(TUNING, weapons=weapons), []
    with other_generation():
        match, recorder = recorded_match(tmp_path / "old", tuning=tuning, controller=NullAi(), rules=RULES, bots=3)
        match.watch = lambda _: live.append((match.world, match.world.characters["position"][match.world.active_slots]))
        match.run(2.5)
        match.server.session.travel_on()
        match.run(0.5)
        recorder.close()
        world = match.world
        trim, paving, biome = trim_of(world.planet), paving_of(world.planet), biome_of(world.planet)

    audience = Audience(tmp_path / "old")
    with closing(audience.replay_player), patch("game.planet.generate.Ground", side_effect=AssertionError):
        for scene, (then, positions) in zip(audience.ticks(), live, strict=True):
            apart = np.linalg.norm(scene.characters["root"][:, np.newaxis] - positions, axis=2)
            assert apart.min(axis=0).max() < 0.002
            assert (scene.tuning, scene.planet.spec) == (then.tuning, then.planet.spec)
    planet = scene.planet
    assert live[0][0] is not world
    assert planet.collision.triangles.tobytes() == world.planet.collision.triangles.tobytes()
    assert np.array_equal(trim_of(planet).corners, trim.corners)
    assert np.allclose(paving_of(planet).corners, paving.corners, atol=1e-4)
    assert (pack_biome(biome_of(planet)), scene.expedition.rules) == (pack_biome(biome), world.expedition.rules)
    assert (
        scene.expedition.extraction_points.checkpoints.tobytes()
        == world.expedition.extraction_points.checkpoints.tobytes()
    )
    lying = world.expedition.pickups[np.flatnonzero(world.expedition.pickups["value"])]
    assert scene.expedition.pickups["position"] == pytest.approx(lying["position"], abs=0.01)
    assert set(scene.expedition.pickups["kind"]) == {Loot.CRYSTAL}


class Disk(io.BytesIO):
    """It is full after so many bytes."""

    def __init__(self, room):
        super().__init__()
        self.room, self.kept = room, b""

    def write(self, data):
        super().write(data[: self.room - self.tell()])
        self.kept = self.getvalue()
        if self.tell() == self.room:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def test_a_full_disk_is_told_once_and_the_game_goes_on(tmp_path, caplog):
    disk = Disk(10**9)
    with patch.object(Destination, "open", lambda _: RecordingFile(disk, tmp_path / "full", 10**9)):
        recorder = Recorder(RULES, Destination(tmp_path / "full", 10**9))
    with other_generation():
        match = Match(controller=NullAi(), services=ServerServices(recorder=recorder))
        player = match.join(settle=2.2)
        written = threading.Event()
        recorder.file.put(0, lambda: written.set() or [])
        assert written.wait(60)
        disk.room = disk.tell() + 100
        file = recorder.file
        match.run(2.0)
        file.close()
        match.run(0.5)
    recorder.close()
    assert [line.text for line in player.client.chat.lines if "recording" in line.text] == [
        "The recording has stopped: the disk is full."
    ]
    assert sum("the disk is full" in message for message in caplog.messages) == 1
    assert player.scene is not None
    (tmp_path / "full").write_bytes(disk.kept)
    with closing(Recording(tmp_path / "full")) as recording:
        assert (recording.cut_short, recording.length) == (True, 120)


def test_a_disk_that_hangs_holds_up_nothing_and_fills_no_memory(tmp_path):
    file, free, done = Destination(tmp_path / "slow", 10**9).open(), threading.Event(), []
    for number in range(500):
        file.put(0, lambda number=number: (free.wait(), done.append(number), [])[-1])
    free.set()
    file.close()
    assert file.problem == "the disk is too slow"
    assert 30 < len(done) < 40


def test_a_named_file_is_never_overwritten(tmp_path):
    (tmp_path / "mine").write_text("precious")
    with closing(Destination(tmp_path / "mine", 10**9).open()) as file:
        assert file.path == tmp_path / "mine-2"
    assert (tmp_path / "mine").read_text() == "precious"


def record_automatically(folder, began, kilobytes, most_kilobytes):
    file = Destination(folder, most_kilobytes * 1000, Naming.AUTOMATIC).open()
    header = ReplayHeader(
        "", "", "ffa", began, 60, {sheet.value: SCHEMAS[sheet] for sheet in SCHEMAS}, ["x"], file.path.name
    )
    file.put(0, lambda: [(ChunkKind.HEADER, header)])
    for _ in range(kilobytes // 10):
        file.put(0, lambda: [(ChunkKind.VISIT, RoundHeader("", 0, 0, 1, 0, 0, None, os.urandom(10_000), b""))])
    file.close()
    return file


def test_the_oldest_automatic_recordings_make_room_and_no_other_file_does(tmp_path):
    kept, renamed, oldest, older = (record_automatically(tmp_path, began, 100, 10_000).path for began in range(4))
    kept = library.keep(next(entry for entry in library.entries(tmp_path) if entry.path == kept))
    renamed = renamed.rename(tmp_path / "solo-best.wfreplay")
    given, broken = tmp_path / "solo-2001-01-01-000000.wfreplay", tmp_path / "solo-2002.wfreplay"
    given.write_bytes(VERSION_1.read_bytes())
    broken.write_bytes(b"?" * 500_000)

    newest = record_automatically(tmp_path, 9, 100, 250)
    assert (set(tmp_path.iterdir()), newest.problem) == ({kept, renamed, given, broken, older, newest.path}, "")
    assert not oldest.exists()

    endless = record_automatically(tmp_path, 10, 300, 250)
    assert set(tmp_path.iterdir()) == {kept, renamed, given, broken, endless.path}
    assert endless.problem == "it has reached its limit of 0.25 MB"
    assert 230_000 < endless.path.stat().st_size <= 250_000
    assert next(entry for entry in library.entries(tmp_path) if entry.path == endless.path).length is not None


def test_an_automatic_recording_waits_for_a_human_and_survives_a_folder_that_cannot_be_made(tmp_path):
    (tmp_path / "replays").write_text("a file is in the way")
    recorder = Recorder(RULES, Destination(tmp_path / "replays", 10**9, Naming.AUTOMATIC))
    with other_generation():
        match = Match(controller=NullAi(), bots=2, services=ServerServices(recorder=recorder))
        match.run(0.2)
        assert not recorder.stopped
        player = match.join(settle=0.3)
    assert any(line.text.startswith("The recording has stopped: writing failed") for line in player.client.chat.lines)


def test_a_fault_on_the_writers_thread_is_not_blamed_on_the_disk(tmp_path):
    file = Destination(tmp_path / "faulty", 10**9).open()
    file.put(0, lambda: 1 / 0)
    file.close()
    assert file.problem == "the game could not encode it (ZeroDivisionError('division by zero'))"


def test_the_attribute_files_of_macos_are_not_listed_as_recordings(tmp_path):
    for name in ("final.wfreplay", "._final.wfreplay"):
        (tmp_path / name).write_bytes(b"")
    assert [entry.path.name for entry in library.entries(tmp_path)] == ["final.wfreplay"]
