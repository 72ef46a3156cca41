"""Run in a fresh process: warm up, press everything in two matches and a replay, and count the compiled kernels."""

import random
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from ai.director import AiDirector
from game.client.app import warm_up as client
from game.client.app.autopilot import Pilot
from game.client.prediction.controls import Control, Controls
from game.client.spectator.input import SpectatorAction, SpectatorInput
from game.server.app import warm_up as server
from game.server.settings import ServerSettings
from netcode.jit.decorators import compiled_count
from tests.support.recordings import Audience, recorded_match
from tests.support.scenes import TUNING
from tests.support.stepper import RULES


def fidget(dice):
    pilot = Pilot()

    def script(player):
        controls = pilot.controls(player.scene, player.match.now)
        if dice.random() < 0.1:
            controls.pressed |= {
                Control.FIRE,
                dice.choice([control for control in Control if control != Control.NEXT_LINK]),
            }
        return controls if dice.random() > 0.01 else Controls(weapon=dice.randrange(5))

    return script


def channel_hop(dice):
    def script(_watcher):
        pressed = [dice.choice(list(SpectatorAction))] if dice.random() < 0.5 else []
        return Controls(spectator=SpectatorInput(forward=float(dice.random() < 0.2), pressed=pressed))

    return script


def rewatch(path, dice):
    audience, hop = Audience(path), channel_hop(dice)
    with closing(audience.replay_player):
        for _ in range(40):
            audience.advance(0.25, hop(None))
        audience.replay_player.toggle_audit()
        assert audience.advance().kill_audit


def main():
    server.warm_up(ServerSettings(), TUNING, RULES, AiDirector())
    client.warm_up()
    print(compiled_count())
    with tempfile.TemporaryDirectory() as folder:
        for name, settings in ("range", {"practice": True}), ("bots", {"bots": 8, "round_seconds": 14}):
            match, recorder = recorded_match(Path(folder, name), **settings)
            match.join(fps=30, settle=0).script = fidget(random.Random(1))
            match.join("Eye", fps=8, settle=0, spectate=True).script = channel_hop(random.Random(1))
            match.run(15)
            recorder.close()
        rewatch(Path(folder, name), random.Random(1))
    print(compiled_count(), "panda3d" in sys.modules)
