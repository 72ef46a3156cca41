"""The real server as a process, paced at 60 Hz: with bots alone, and with load clients over loopback."""

import tempfile
import time
from pathlib import Path

import numpy as np

from game.core.vec import vec
from game.planet.generate import generate
from game.sim.limits import TICK
from tests.bench.load_client import LoadClient
from tests.support.programs import serving

_DECIDE_TICKS = 6


def run(quick):
    seconds, figures = 4.0 if quick else 40.0, {}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with serving(folder, "--seed=1", "--bots=24", "--npcs=0", f"--duration={seconds}") as server:
            figures |= _costs(server.finish(), "24_bots")
        for load, npcs, traffic in ("32_clients_only", 0, "players_only"), ("32_clients", 1, "full"):
            # The bots give way to the clients, and are there so that the planet is made for 32.
            with serving(folder, "--seed=1", "--bots=32", f"--npcs={npcs}") as server:
                figures[f"down_kb_s_{traffic}"] = _fight(("127.0.0.1", server.port), 32, seconds)
                figures |= _memory(server.process.pid) if npcs else {}
                figures |= _costs(server.stop(), load)
    return figures


def _costs(report, load):
    return {
        f"cpu_ms_{load}": report["cpu_ms_per_tick"],
        f"tick_ms_p99_{load}": report["tick_ms_p99"],
        f"late_share_{load}": report["late_ticks"] / report["ticks"],
        f"kills_{load}": sum(player["kills"] for player in report["players"]),
        **{f"{system}_ms_{load}": cost for system, cost in report["tick_ms_by_system"].items()},
    }


def _memory(pid):
    status = Path(f"/proc/{pid}/status")
    if not status.exists():  # Linux only
        return {}
    return {"rss_mb": next(int(line.split()[1]) for line in status.read_text().splitlines() if "VmRSS" in line) / 1024}


def _fight(address, count, seconds):
    """Returns the kilobytes of UDP payload that a client received a second, over the last two thirds of the time."""
    clients, zones = [LoadClient(address, number, time.perf_counter()) for number in range(count)], None
    start = counted_from = None
    due, tick = time.perf_counter(), 0
    while start is None or due - start < seconds:
        time.sleep(max(due - time.perf_counter(), 0.0))
        now, due, tick = time.perf_counter(), max(due + TICK, time.perf_counter() - TICK), tick + 1
        for client in clients:
            client.receive(now)
        if start is None and all(client.me is not None for client in clients):
            zones = generate(clients[0].round.recipe).zones["position"]
            start = time.perf_counter()
        if start is not None:
            places = np.array([client.me.position for client in clients])
            for client in clients[tick % _DECIDE_TICKS :: _DECIDE_TICKS]:
                client.decide(vec(zones[np.argmax(zones @ client.me.position)]), places, now)
            if counted_from is None and now - start > seconds / 3:
                counted_from = now, _received(clients)
        for client in clients:
            client.send(now)
    for client in clients:
        client.port.close()
    return (_received(clients) - counted_from[1]) / count / (now - counted_from[0]) / 1000


def _received(clients):
    return sum(client.dialer.connection.stats.bytes_received for client in clients)
