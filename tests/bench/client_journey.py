"""The longest frame of a whole expedition with 32 players, from the lobby until the first drop of the next one.

The rounds and the waits are short, but nothing is left out of them. A quick run has one planet, and a full run has two.
"""

import time

import numpy as np

from game.client.app.autopilot import Pilot
from game.client.frame import FrameStatus
from game.core.vec import length, vec
from game.sim.boss.sample import Stance
from game.sim.expedition.timeline import RoundPhase
from tests.bench.client_fight import PLAYERS
from tests.bench.passenger import BOARD_ANYWHERE, NO_GPU, Passenger, cpu_ms, embarked, gaps_ms
from tests.support.screen import on_display

_FULL = {
    "match": "round_seconds = 60.0",
    "expedition": f"planets = 2\nending_seconds = 8.0\nshop_seconds = 3.0\n{BOARD_ANYWHERE}",
    "boss": "hatches = 0.2\nscaling = { hurry_seconds = 30.0 }",
    "lobby": "countdown_seconds = 1.0",
}
_QUICK = {
    "match": "round_seconds = 5.0",
    "expedition": "planets = 1\nburst_seconds = 1.0\nending_seconds = 0.5\nshop_seconds = 0.5\nflight_seconds = 0.0\n"
    + BOARD_ANYWHERE,
    "boss": "hatch_seconds = 1.0",
    "lobby": "countdown_seconds = 0.1",
}
_MAP_EVERY, _MAP_FOR = 15.0, 1.0  # seconds
_BOSS_DISTANCE = 15.0


class BossHunter(Pilot):
    """Goes to the boss where there is one, and otherwise to the zones."""

    @staticmethod
    def _goal(scene):
        if scene.boss and length(scene.boss.centre - vec(scene.characters[0].root)) > _BOSS_DISTANCE:
            return scene.boss.centre
        return Pilot._goal(scene)


class Traveller(Passenger):
    """Fights on each planet, looks at the map now and then, and stays for the whole of each intermission."""

    def __init__(self, window, app):
        super().__init__(window, app)
        self.seen, self._pilot = set(), BossHunter()

    def is_ready(self):
        return self._frame.status == FrameStatus.LOBBY

    def controls(self):
        controls, scene = super().controls(), self._frame and self._frame.scene
        if not (scene and scene.expedition) or self._moments[-1].is_aboard or self._moments[-1].has_left:
            return controls
        now = time.perf_counter()
        self._window._mapper.panels.map = now % _MAP_EVERY < _MAP_FOR
        steered = self._pilot.controls(scene, now)
        for name in ("forward", "right", "turn_right", "turn_up", "held", "pressed"):
            setattr(controls, name, getattr(steered, name))
        return controls

    def draw(self, frame, now):
        super().draw(frame, now)
        if expedition := frame.scene and frame.scene.expedition:
            sights = {
                "collapse": expedition.phase == RoundPhase.COLLAPSE,
                "boss": frame.scene.boss and frame.scene.boss.stance > Stance.HATCHING,
                "ending": expedition.ending,
            }
            self.seen.update(sight for sight, is_seen in sights.items() if is_seen)


def run(display, quick):
    """The window is in a process of its own, as a player's is."""
    return on_display(display, measure, quick, **NO_GPU)


def measure(quick):
    with embarked(Traveller, _QUICK if quick else _FULL, "--seed=1", f"--bots={PLAYERS}") as traveller:
        first, *others = (traveller.travel() for _ in range(2 if quick else 3))
    assert traveller.seen == {"collapse", "boss", "ending"}, traveller.seen
    legs = first[[moment.status for moment in first].index(FrameStatus.LOBBY) :], *others
    assert all(moment.status != FrameStatus.LOADING for leg in legs for moment in leg)
    gaps = np.concatenate([gaps_ms(leg) for leg in legs])
    return {
        "longest_frame_ms": float(gaps.max()),
        "longest_frame_cpu_ms": max(float(cpu_ms(leg).max()) for leg in legs),
        "journey_frames": len(gaps),
    }
