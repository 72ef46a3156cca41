"""The real window at 1280x720 on `low`, under Xvfb, in an ordinary round and then in a fight of everyone at one zone.

The client is a process of its own, and all its CPU time counts. It takes turns with the server on a manual clock, at
60 frames a second and then at 144, so that a busy machine changes neither what arrives nor what is drawn.
"""

import multiprocessing
import tempfile
import time
from contextlib import contextmanager

import numpy as np

from game.sim.limits import TICK, TICK_RATE
from tests.bench import client_journey
from tests.bench.client_fight import PLAYERS, Fight
from tests.bench.client_window import Sample, serve
from tests.bench.peer_openarena import MAX_SECONDS
from tests.bench.server import finish_peer, start_peer
from tests.support.screen import private_display

_SETTLING_FRAMES = 90
_LEAST_SHOTS = 0.5  # a second, for each player
_BLOCK = 30  # frames with culling, and then as many without
_FAST = 144  # frames a second


class Client:
    def __init__(self, fight, pipe):
        self._fight, self._pipe, self._now = fight, pipe, fight.now

    def ask(self, *request):
        self._pipe.send(request)
        return self._pipe.recv()

    def play(self, frames, rate=TICK_RATE):
        """A Sample whose fields are arrays, with a value for each frame."""
        samples = []
        while len(samples) < frames:
            due, self._now = time.perf_counter() + 1 / rate, self._now + 1 / rate
            while self._fight.now + TICK < self._now + 1e-9:
                self._fight.tick()
            if sample := self.ask("frame", self._now):
                samples.append(sample)
            time.sleep(max(due - time.perf_counter(), 0.0))
        return Sample(*np.array(samples).T)


@contextmanager
def joined(fight, display, rasterises):
    environment = {"DISPLAY": display, "ALSOFT_DRIVERS": "null", "GALLIUM_NOOP": "0" if rasterises else "1"}
    environment["LIBGL_ALWAYS_SOFTWARE"] = "1"
    context = multiprocessing.get_context("spawn")
    pipe, far_end = context.Pipe()
    with tempfile.TemporaryDirectory() as folder:
        arguments = far_end, environment, fight.port.address[1], folder
        process = context.Process(target=serve, args=arguments, daemon=True)
        process.start()
        far_end.close()
        fight.pass_the_landing()
        pipe.recv()
        yield Client(fight, pipe)
        pipe.send(None)
        process.join()


def run(quick):
    peer_seconds = 3 if quick else MAX_SECONDS
    fight, peers = Fight(), [finish_peer(start_peer(peer_seconds))]
    with private_display() as display:
        with joined(fight, display, rasterises=False) as client:
            measured = _ordinary_round(client, 2 if quick else 20) | _crowds(fight, client, quick)
            measured |= _fast_display(client, 2 if quick else 24)
        with joined(fight, display, rasterises=True) as client:
            fight.gather(PLAYERS)
            client.play(_SETTLING_FRAMES // 2)
            measured["software_cpu_ms_720p"] = client.play(30 if quick else 900).cpu_ms.mean()
        measured |= client_journey.run(display, quick)
    peers.append(finish_peer(start_peer(peer_seconds)))
    if all(peers):  # P is the mean of a measurement before the run and one after it
        measured |= {key: np.mean([peer[key] for peer in peers]) for key in peers[0]}
    return {key: float(value) for key, value in measured.items()}


def _ordinary_round(client, blocks):
    client.play(_SETTLING_FRAMES)
    samples = {True: [], False: []}
    for culls in (True, False) * blocks:
        client.ask("set_culling", culls)
        client.play(_BLOCK // 3)
        samples[culls].append(client.play(_BLOCK))
    client.ask("stop_timing_parts")
    on, off = (_together(samples[culls]) for culls in (True, False))
    return {
        "cpu_ms_ordinary": on.cpu_ms.mean(),
        "characters_ordinary": on.characters.mean(),
        "animation_ms": on.animation_ms.mean(),
        "animation_ms_unculled": off.animation_ms.mean(),
        "audio_ms": on.audio_ms.mean(),
        "audio_ms_unculled": off.audio_ms.mean(),
        "culling_gain": (off.animation_ms + off.audio_ms).mean() / (on.animation_ms + on.audio_ms).mean(),
    }


def _crowds(fight, client, quick):
    """The two sizes take turns, so that a change in the machine's load falls on both."""
    samples, calls = {PLAYERS // 2: [], PLAYERS: []}, []
    for players in (PLAYERS, PLAYERS // 2, PLAYERS // 2, PLAYERS) * (1 if quick else 2):
        fight.gather(players)
        client.play(_SETTLING_FRAMES // (2 if quick else 1))
        for _ in range(8 if quick else 24):
            samples[players].append(client.play(15))
            calls.append(client.ask("draw_calls"))
    measured = {}
    for players, sample in ((players, _together(parts)) for players, parts in samples.items()):
        assert sample.shots.mean() * TICK_RATE > _LEAST_SHOTS * players, "the crowd did not fight"
        measured |= {
            f"cpu_ms_{players}": sample.cpu_ms.mean(),
            f"cpu_ms_{players}_p99": np.percentile(sample.cpu_ms, 99),
            f"characters_{players}": sample.characters.mean(),
            f"players_in_view_{players}": sample.players_in_view.mean(),
            f"birds_{players}": sample.birds.mean(),
            f"elites_{players}": sample.elites.mean(),
            f"shots_per_second_{players}": sample.shots.mean() * TICK_RATE,
            f"voices_{players}": sample.voices.mean(),
        }
    return measured | {"cpu_ms_16_more": measured["cpu_ms_32"] - measured["cpu_ms_16"], "draw_calls": max(calls)}


def _fast_display(client, seconds):
    """The fight of 32 goes on. The control moves on only once a tick, and draws the same again in between."""
    sample = client.play(seconds * _FAST, _FAST)
    assert sample.shots.mean() * _FAST > _LEAST_SHOTS * PLAYERS, "the crowd did not fight"
    assert sample.bullets.mean() > 1, "no bullet was seen"
    client.ask("repeat_frames")
    control = client.play(_FAST // 2, _FAST)
    return {
        "cpu_ms_32_144hz": sample.cpu_ms.mean(),
        "still_share_144hz": sample.is_still.mean(),
        "control_still_share_144hz": control.is_still.mean(),
    }


def _together(samples):
    return Sample(*np.concatenate(samples, axis=1))
