"""The memory of a real server over many planets, with its allocator left as it is in play."""

import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from game.sim.limits import TICK
from netcode.transport.udp import UdpPort
from tests.bench.load_client import Crowd
from tests.support.programs import serving

_SEATS, _CLIENTS = 32, 8
_TUNING = {
    "match": "round_seconds = 3.0",
    "expedition": "burst_seconds = 0.2\nshop_seconds = 0.2\nflight_seconds = 0.2",
}
_LANDING_SECONDS = 1.0


def rss_mb(pid):
    """None on anything but Linux."""
    status = Path(f"/proc/{pid}/status")
    lines = status.read_text().splitlines() if status.exists() else []
    return next((int(line.split()[1]) / 1024 for line in lines if line.startswith("VmRSS")), None)


def long_expedition(folder, planets):
    """Planets differ in size, so the growth compares the mean of the last third of the landings with the first's."""
    (tuning := folder / "short_rounds").mkdir()
    for name, text in _TUNING.items():
        (tuning / f"{name}.toml").write_text(text)
    flags = "--seed=1", f"--bots={_SEATS}", f"--planets={planets}", f"--tuning={tuning}"
    with ThreadPoolExecutor(1) as aside, serving(folder, *flags) as server:
        landings, address = aside.submit(_after_each_landing, server, planets - 1), ("127.0.0.1", server.port)
        crowd = Crowd([UdpPort.towards(address) for _ in range(_CLIENTS)], address, time.perf_counter())
        while not landings.done():
            time.sleep(TICK)
            crowd.act(time.perf_counter())
        crowd.close()
        server.stop()
    if None in (sizes := landings.result()):
        return {}
    third = max(len(sizes) // 3, 1)
    growth = statistics.mean(sizes[-third:]) - statistics.mean(sizes[:third])
    return {"rss_mb_long_expedition": max(sizes), "rss_mb_growth": growth}


def _after_each_landing(server, count):
    sizes = []
    for _ in range(count):
        server.wait_for("A new round begins")
        time.sleep(_LANDING_SECONDS)
        sizes.append(rss_mb(server.process.pid))
    return sizes
