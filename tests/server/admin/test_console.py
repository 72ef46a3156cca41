"""The server as a program: its console, its log and its goodbye."""

import json
import os
import re
import signal
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress

import pytest

from game.client.net.login import Login
from game.protocol import messages
from game.protocol.messages import Hello
from game.protocol.party import ChatMessage
from game.server import log
from game.server.app.main import SHUT_DOWN
from netcode.security.identity import Identity
from netcode.transport.udp import UdpPort
from tests.support.programs import PATIENCE, ROOT, command

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="it needs signals, terminals and non-blocking pipes")


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


@contextmanager
def server_on(folder, *flags, **streams):
    """Yields the process and its port, which is read from the log file."""
    flags = "--bind=127.0.0.1", "--port=0", "--npcs=0", f"--report={folder / 'report.json'}", *flags
    with subprocess.Popen(command("run_server.py", folder, *flags), **streams) as process:

        def listening():
            assert process.poll() is None
            path = folder / "server" / "server.log"
            return path.exists() and re.search(r"listening on 127\.0\.0\.1:(\d+)", path.read_text("utf-8"))

        try:
            yield process, int(until(listening)[1])
        finally:
            process.kill()


@posix_only
def test_a_full_pipe_stalls_nothing_and_a_signal_tells_the_players(tmp_path):
    unread, full = os.pipe()
    os.set_blocking(full, False)
    with suppress(BlockingIOError):
        while True:
            os.write(full, b"x")
    os.set_blocking(full, True)
    (tmp_path / "server.toml").write_text('password = "tea"\nbots = 2')
    config = f"--config={tmp_path / 'server.toml'}"
    with server_on(tmp_path, config, stdin=subprocess.PIPE, stdout=full) as (process, port):
        address, heard = ("127.0.0.1", port), []
        socket = UdpPort.towards(address)
        dialer = Login(socket, address, Identity.generate(), Hello("Ann", unattended=True), "tea", time.monotonic())

        def hears(text):
            dialer.poll(time.monotonic())
            if dialer.connection:
                heard.extend(messages.decode(data, messages.FromServer) for data in dialer.connection.take_messages())
                dialer.connection.flush(time.monotonic())
            return dialer.closed or ChatMessage("", None, text) in heard

        until(lambda: hears("Ann joined"))
        process.stdin.write(b"help\n\xff\xfe\nnext planet\nsay Tea time\n")
        process.stdin.close()
        until(lambda: hears("Tea time"))
        until(lambda: hears("") or sum(isinstance(message, messages.NewRound) for message in heard) == 2)
        process.send_signal(signal.SIGINT)
        until(lambda: hears(""))
        assert (dialer.closed.text, process.wait(PATIENCE)) == (SHUT_DOWN, 0)
    socket.close(), os.close(unread), os.close(full)
    assert json.loads((tmp_path / "report.json").read_text())["tick_ms_max"] > 0
    (results,) = (tmp_path / "server" / "results").glob("*-round-1.json")
    assert json.loads(results.read_text("utf-8"))["version"] == 1
    first, _, joined, *_, last = (tmp_path / "server" / "server.log").read_text("utf-8").splitlines()
    assert ("listening on" in first, joined.endswith("Ann joined"), last.endswith(SHUT_DOWN)) == (True, True, True)


@posix_only
def test_on_a_terminal_the_table_is_live_and_an_empty_server_runs_no_ticks(tmp_path):
    person, terminal = os.openpty()
    os.set_blocking(person, False)
    screen = bytearray()

    def shows(text):
        with suppress(OSError):
            screen.extend(os.read(person, 65536))
        return text.encode() in screen

    environment = os.environ | {"TERM": "xterm", "COLUMNS": "100", "LINES": "30"}
    with server_on(tmp_path, "--range", stdin=terminal, stdout=terminal, env=environment) as (process, _):
        until(lambda: shows("People: 0 of 32"))
        os.write(person, b"pau")
        time.sleep(0.3)
        os.write(person, b"se\n")
        until(lambda: shows("Practice range, paused"))
        os.write(person, b"set name Tea party\n")
        until(lambda: shows("Tea party is listening"))
        os.write(person, b"quit\n")
        until(lambda: shows(SHUT_DOWN))
        assert process.wait(PATIENCE) == 0
    os.close(person), os.close(terminal)
    assert screen.index(b"\x1b[?1049l") < screen.rindex(SHUT_DOWN.encode())  # the terminal was given back
    assert json.loads((tmp_path / "report.json").read_text())["ticks"] == 0


def test_a_blocked_writer_loses_lines_instead_of_memory_and_says_so():
    written, blocked, gate = [], threading.Event(), threading.Event()
    spool = log.Spool(lambda line: (blocked.set(), gate.wait(), written.append(line)), "")
    for number in range(10_000):
        spool.put(str(number))
        blocked.wait()  # or the writer might take its first line later, and make room for one more
    gate.set()
    until(lambda: len(written) > 100)
    spool.put("last")
    spool.stop()
    *kept, note, last = written
    assert (kept, last) == ([str(number) for number in range(len(kept))], "last")
    assert len(kept) < 3000
    assert f"{10_000 - len(kept)} lines were lost" in note


def test_a_console_that_is_blocked_for_good_does_not_keep_the_program_from_ending():
    script = """
import threading
from game.server import log
log._PATIENCE, blocked = 0.01, threading.Event()
spool = log.Spool(lambda line: (blocked.set(), threading.Event().wait()), "")
log.log.addHandler(spool)
log.log.error("never written")
blocked.wait()
spool.stop()
"""
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True, timeout=PATIENCE)


def test_the_log_rotates(tmp_path):
    spool = log.spool_to_file(tmp_path / "server.log")
    for number in range(80):
        spool.put(f"{'100% ' * 20_000}{number}")
    spool.stop()
    until(lambda: (tmp_path / "server.log").read_text().endswith(" 79\n"))
    sizes = [path.stat().st_size for path in tmp_path.iterdir()]
    assert (len(sizes), max(sizes) <= 1_000_000) == (5, True)


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows refuses to rename an open file")
def test_a_log_that_someone_is_reading_loses_no_line_and_no_old_file(tmp_path, monkeypatch):
    monkeypatch.setattr(log, "_FILE_BYTES", 10)
    monkeypatch.setattr(log, "_PATIENCE", PATIENCE)
    path, old = tmp_path / "server.log", tmp_path / "server.log.1"
    old.write_text("yesterday")
    spool, lines = log.spool_to_file(path), [f"line {number}" for number in range(9)]
    with path.open() as reader:
        for line in lines:
            spool.put(line)
        spool.stop()
        assert (reader.read().splitlines(), old.read_text()) == (lines, "yesterday")
