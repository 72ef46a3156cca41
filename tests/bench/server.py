"""The real server as a process, paced at 60 Hz: with bots alone, and with load clients over loopback."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest.mock import patch

from game.sim.limits import TICK
from netcode.transport.udp import UdpPort
from tests.bench import peer_openarena
from tests.bench.load_client import Crowd
from tests.bench.server_brawl import brawl
from tests.bench.server_finale import finale
from tests.bench.server_memory import long_expedition, rss_mb
from tests.support.programs import serving

_STARTS = 7
_SETTLING = 1 / 3  # of a run: the drop, and the way to the zones


def run(quick):
    seconds = 2.0 if quick else 45.0
    with tempfile.TemporaryDirectory() as name, ThreadPoolExecutor(1) as aside:
        folder = Path(name)
        # The bots leave this process idle, so a quick run plays the finale meanwhile.
        bots = aside.submit(_bots_alone, folder, quick)
        measured = finale(30.0) | bots.result() if quick else bots.result() | finale(140.0)
        for load, count, npcs, traffic in (
            ("32_clients_only", 32, 0, "players_only"),
            ("32_clients", 32, 1, "full"),
            ("128_clients", 128, 1, "128_clients"),
        ):
            # The bots give way to the clients, and are there so that the planet is made for so many.
            with serving(folder, "--seed=1", f"--bots={count}", f"--max-players={count}", f"--npcs={npcs}") as server:
                cpu_ms, measured[f"down_kb_s_{traffic}"] = _fight(server, count, seconds)
                measured |= _memory(server.process.pid) if load == "32_clients" else {}
                measured |= _costs(cpu_ms, server.stop(), load)
        if quick:
            memory = aside.submit(long_expedition, folder, 3)
            measured |= brawl(1.0) | memory.result()
        else:
            measured |= brawl(10.0) | _travel(folder) | long_expedition(folder, 20) | _warm_start(folder)
    return measured


def _travel(folder):
    """A round from the joins, through the burst and its saves, to the landing on the next planet."""
    (tuning := folder / "tuning").mkdir()
    (tuning / "expedition.toml").write_text("shop_seconds = 1.0\nflight_seconds = 1.0")
    with serving(folder, "--seed=1", "--bots=32", "--round-seconds=30", f"--tuning={tuning}") as server:
        cpu_ms, _ = _fight(server, 32, 50.0)
        memory = {"rss_mb_travel": size} if (size := rss_mb(server.process.pid)) else {}
        server.wait_for("A new round begins")
        return _costs(cpu_ms, server.stop(), "travel") | memory


def _warm_start(folder):
    """Warm includes Python's own bytecode, which a first, untimed start writes."""
    seconds = []
    with patch.dict(os.environ, PYTHONDONTWRITEBYTECODE=""):
        for _ in range(1 + _STARTS):
            start = time.perf_counter()
            with serving(folder) as server:
                seconds.append(time.perf_counter() - start)
                server.stop()
    return {"warm_start_s": statistics.median(seconds[1:]), "warm_start_s_max": max(seconds[1:])}


def _bots_alone(folder, quick):
    """Rivals keep away from each other at first, for less long in a short round. Only what follows is measured."""
    flags, truce, seconds = (["--round-seconds=35"], 5.5, 2.5) if quick else ([], 32.0, 30.0)
    peer = start_peer(4) if quick else None
    with serving(folder, "--seed=1", "--bots=24", "--npcs=0", *flags) as server:
        time.sleep(truce)
        meter, peer = _Meter(server.process.pid), peer if quick else start_peer(peer_openarena.MAX_SECONDS)
        time.sleep(seconds)
        return _costs(meter.ms_per_tick(), server.stop(), "24_bots") | finish_peer(peer)


class _Meter:
    """A process's CPU time from now on, all its threads included. It needs Linux."""

    def __init__(self, pid):
        self._threads = Path(f"/proc/{pid}/task")
        self._start = self._cpu_ms(), time.perf_counter()

    def ms_per_tick(self):
        if not self._threads.exists():
            return None
        return (self._cpu_ms() - self._start[0]) * TICK / (time.perf_counter() - self._start[1])

    def _cpu_ms(self):
        return sum(int(path.read_text().split()[0]) for path in self._threads.glob("*/schedstat")) / 1e6


def _costs(cpu_ms, report, load):
    """Where there is no meter, the server's own figure stands in, though it includes the quiet beginning."""
    return {
        f"cpu_ms_{load}": cpu_ms or report["cpu_ms_per_tick"],
        f"tick_ms_p99_{load}": report["tick_ms_p99"],
        f"tick_ms_max_{load}": report["tick_ms_max"],
        f"late_share_{load}": report["late_ticks"] / report["ticks"],
        f"kills_{load}": sum(player["kills"] for player in report["players"]),
        **{f"{system}_ms_{load}": cost for system, cost in report["tick_ms_by_system"].items()},
    }


def _memory(pid):
    return {"rss_mb": size} if (size := rss_mb(pid)) else {}


def start_peer(seconds):
    if not peer_openarena.SERVER.exists():
        print("OpenArena's server is not installed, so there is no comparison.")
        return None
    command = [sys.executable, os.path.abspath(peer_openarena.__file__), f"--seconds={seconds}"]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)


def finish_peer(peer):
    output = peer.communicate()[0] if peer else ""  # it explains a failure itself
    return {"openarena_ms_24_bots": json.loads(output)["cpu_ms_per_frame"]} if output else {}


def _fight(server, count, seconds):
    """The server's CPU time in a tick, and the kilobytes of UDP payload that a client received in a second."""
    address = "127.0.0.1", server.port
    crowd = Crowd([UdpPort.towards(address) for _ in range(count)], address, time.perf_counter())
    start = meter = None
    due = time.perf_counter()
    while start is None or due - start < seconds:
        time.sleep(max(due - time.perf_counter(), 0.0))
        now, due = time.perf_counter(), max(due + TICK, time.perf_counter() - TICK)
        crowd.act(now)
        if start is None and crowd.planet:
            start = time.perf_counter()
        if start is not None and meter is None and now - start > seconds * _SETTLING:
            meter = _Meter(server.process.pid)
            crowd.start_counting(now)
    measured = meter.ms_per_tick(), crowd.down_kb_s(now)
    crowd.close()
    return measured
