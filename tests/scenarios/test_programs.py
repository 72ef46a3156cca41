"""The server and its clients as separate processes, over real sockets."""

import os
import re
import socket
import subprocess
import sys
import time

import pytest

from tests.support.programs import PATIENCE, ROOT, run, serving, started

posix_only = pytest.mark.skipif(os.name != "posix", reason="sends signals, which Windows lacks")


def assert_one_plain_message(result, status, *words):
    lines = [line for line in result.stderr.splitlines() if not line.startswith("Compiling")]
    assert (result.returncode, len(lines)) == (status, 1), result.stderr
    assert all(word in lines[0] for word in words), lines


@posix_only
def test_two_clients_see_and_kill_each_other_and_take_a_zone(tmp_path):
    with serving(tmp_path, "--seed=2", "--npcs=0") as server:
        flags = "--headless", f"--connect=127.0.0.1:{server.port}", "--duration=240"
        with (
            started("run_client.py", tmp_path, "Ann", *flags) as ann,
            started("run_client.py", tmp_path, "Bea", *flags) as bea,
        ):
            awaited = {"Ann felled Bea", "Bea felled Ann", "took zone"}
            while awaited:
                deed = server.wait_for("|".join([*awaited, " left"]))[0]
                assert deed in awaited, f"the clients' time ran out before {awaited}"
                awaited.remove(deed)
            reports = {"Ann": ann.stop(), "Bea": bea.stop()}
        players = server.stop()["players"]

    assert (reports["Ann"]["players_seen"], reports["Bea"]["players_seen"]) == (["Bea"], ["Ann"])
    for report in reports.values():
        assert report["distance_m"] > 10
        assert report["shots"] >= report["hits_seen"] >= report["hits_confirmed"] > 0
    assert sorted(player["name"] for player in players) == ["Ann", "Bea"]
    assert all(player["kills"] and player["deaths"] and not player["bot"] for player in players)
    assert any(player["captures"] for player in players)


@posix_only
@pytest.mark.parametrize("ending", ["terminate", "kill"])
def test_a_solo_client_never_leaves_its_server_behind(tmp_path, ending):
    with started("run_client.py", tmp_path, "Ann", "--headless") as client:
        deadline, output = time.monotonic() + PATIENCE, ""
        while "Ann joined" not in output:
            assert client.process.poll() is None, client.process.stdout.read()
            assert time.monotonic() < deadline
            time.sleep(0.1)
            output = "".join(log.read_text() for log in tmp_path.rglob("solo-server.log"))
        getattr(client.process, ending)()
        client.process.wait()
    port = int(re.search(r"127\.0\.0\.1:(\d+)", output)[1])
    deadline = time.monotonic() + 30
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        while True:  # the port is free again once the server has gone
            try:
                probe.bind(("127.0.0.1", port))
                break
            except OSError:
                assert time.monotonic() < deadline
                time.sleep(0.1)


def test_bots_play_with_nobody_connected_and_the_report_has_its_keys(tmp_path):
    with serving(tmp_path, "--bots=3", "--duration=1") as server:
        report = server.finish()
    assert 20 <= report["ticks"] <= 61
    assert report["tick_ms_p99"] > 0 < report["tick_ms_mean"]
    assert {"late_ticks", "rounds_finished"} <= report.keys()
    assert [player["bot"] for player in report["players"]] == [True] * 3


def test_a_port_in_use_and_an_absent_server_each_get_one_message(tmp_path):
    with socket.socket(type=socket.SOCK_DGRAM) as silent:
        silent.bind(("127.0.0.1", 0))
        port = silent.getsockname()[1]
        assert_one_plain_message(
            run("run_server.py", tmp_path, "--bind=127.0.0.1", f"--port={port}"), 1, str(port), "use"
        )
        result = run("run_client.py", tmp_path, "--headless", f"--connect=127.0.0.1:{port}")
        assert_one_plain_message(result, 1, "No server answered", str(port))


@pytest.mark.skipif(sys.platform != "linux", reason="only X11 can be without a display")
def test_a_missing_display_gets_one_message(tmp_path):
    environment = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    assert_one_plain_message(run("run_client.py", tmp_path, env=environment), 1, "no display", "--headless")


@pytest.mark.parametrize(
    ("script", "flag"),
    [
        ("run_server.py", "--port=70000"),
        ("run_server.py", "--max-players=129"),
        ("run_server.py", "--round-seconds=5"),
        ("run_server.py", "--duration=nan"),
        ("run_server.py", "--report=no/such/folder.json"),
        ("run_client.py", "--net=awful"),
        ("run_client.py", "--size=big"),
        ("run_client.py", "--frobnicate"),
    ],
)
def test_a_bad_flag_gets_one_message(tmp_path, script, flag):
    assert_one_plain_message(run(script, tmp_path, flag), 2, flag.partition("=")[0])


def python(code):
    result = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True, timeout=PATIENCE)
    assert result.returncode == 0, result.stderr
    return result.stdout.split()


def test_help_loads_no_compiler():
    assert python("import sys, run_client, run_server; print('numba' in sys.modules)") == ["False"]


def test_after_the_warm_ups_a_match_compiles_nothing_and_never_loads_panda3d():
    before, after, has_panda = python("from tests.support.restless import main; main()")
    assert int(before) == int(after) > 50
    assert has_panda == "False"
