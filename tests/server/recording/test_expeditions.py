"""Recording through an evening: starting, stopping, and a file for each expedition."""

from contextlib import closing

import pytest

from game.replay.recording import Recording
from game.server.recording.file import Destination, Naming
from game.server.recording.recorder import Recorder
from game.server.server import ServerServices
from tests.server.lobby.parties import Gathering
from tests.support.callers import Party
from tests.support.recordings import other_generation
from tests.support.stepper import RULES


@pytest.fixture(autouse=True)
def small_planets():
    with other_generation():
        yield


def rounds_in(path):
    with closing(Recording(path)) as recording:
        assert not recording.cut_short
        return len(recording.rounds)


def test_each_expedition_has_a_file_beside_those_that_exist(tmp_path):
    (tmp_path / "party.wfreplay").write_text("precious")
    with closing(Recorder(RULES, Destination(tmp_path / "party.wfreplay", 10**9))) as recorder:
        match = Party(bots=1, services=ServerServices(recorder=recorder))
        for line in ("status", "next planet", "restart"):
            match.command(line)
    assert (tmp_path / "party.wfreplay").read_text() == "precious"
    assert [rounds_in(tmp_path / f"party-{number}.wfreplay") for number in (2, 3)] == [2, 1]


def test_the_first_people_are_in_the_named_file_though_bots_were_playing_before_they_came(tmp_path):
    with closing(Recorder(RULES, Destination(tmp_path / "party.wfreplay", 10**9))) as recorder:
        match = Gathering({"recorder": recorder}, bots=2)
        match.run(0.2)
        match.board("Ann")
        match.start()
        match.command("restart")
        match.run(0.5)
    assert [rounds_in(tmp_path / f"{name}.wfreplay") for name in ("party", "party-2")] == [2, 1]


def test_the_host_starts_and_stops_and_a_file_without_play_is_not_kept(tmp_path):
    with closing(Recorder(RULES, Destination(tmp_path / "replays", 10**9, Naming.DATED), stopped=True)) as recorder:
        match = Party(bots=1, services=ServerServices(recorder=recorder))
        assert match.command("record stop") == ["Nothing is being recorded. `record start` begins."]
        assert match.command("record maybe")[0].startswith("Write `record start|stop`")
        started, path = match.command("Record START"), recorder.file.path
        assert started == [f"Recording to {path}"]
        assert f"is being recorded to {path}" in match.command("record start")[0]
        assert match.command("record stop") == [f"Saved {path}"]
        match.command("pause")
        match.command("record start")
        assert "not kept" in match.command("record stop")[0]
    assert (list(path.parent.iterdir()), rounds_in(path)) == ([path], 1)


def test_the_limit_is_for_all_the_files_together(tmp_path):
    destination = Destination(tmp_path / "party", 100)
    first = destination.open()
    first.put(0, list)
    second = destination.open(first)
    second.put(0, list)
    second.close()
    third = destination.open(second)
    third.put(0, list)
    third.close()
    assert (first.problem, second.problem, third.problem) == ("", "", "it has reached its limit of 0.0001 MB")
