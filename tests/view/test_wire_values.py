"""The view, given anything that fits on the wire."""

import typing
from pathlib import Path

import numpy as np

from game.client.frame import Tracer
from game.core.kernels import Bits, new_table
from game.protocol.events import WireEvent, restore
from game.protocol.messages import Player
from game.sim.birds.sample import PosedBird
from game.sim.events import Event
from game.sim.limits import FIRST_BIRD, MAX_BIRDS, MAX_CHARACTERS, ticks
from game.sim.net_state import NetState
from game.sim.rules.zone_state import Zone
from game.tuning.weapons import MAX_WEAPONS, WeaponModel
from game.view.audio.audio import SceneSounds
from game.view.audio.mixer import Mixer
from game.view.audio.sound_defs import load_sound_defs
from game.view.input.mapper import Panels
from tests.support.screen import pixels
from tests.view.audio.test_cues import Tape
from tests.view.frames import Set, picture_on


def noise(declaration, count, dice):
    """Rows with every field anywhere within its width, and often at an end of it or near zero."""
    table = new_table(declaration, count)
    for name, hint in typing.get_type_hints(declaration, include_extras=True).items():
        (bits,) = (note for note in typing.get_args(hint) if isinstance(note, Bits))
        low, high = (-(1 << bits.width - 1), (1 << bits.width - 1) - 1) if bits.signed else (0, (1 << bits.width) - 1)
        choices = [dice.integers(low, high + 1, count), low, high, dice.integers(0, min(high, 4) + 1, count)]
        table[name][:] = np.choose(dice.choice(4, count, p=(0.5, 0.05, 0.1, 0.35)), choices)
    return table


def scramble(film, dice):
    scene, count = film.scene, 24
    scene.events = new_table(Event, 30)
    restore(noise(WireEvent, 30, dice), scene.events)
    scene.events["model"] = dice.integers(len(WeaponModel), size=30)
    scene.characters["net_state"][dice.random(count) < 0.5] = noise(NetState, 1, dice)[0]
    scene.characters["net_state"][dice.integers(count, size=8)] = noise(NetState, 8, dice)
    scene.characters["net_state"]["generation"] = 1
    scene.zones = noise(Zone, len(scene.planet.zones), dice)
    scene.hud.weapon, scene.hud.zone = int(dice.integers(MAX_WEAPONS)), int(dice.integers(len(scene.zones)))
    scene.hud.respawn_seconds = None if dice.random() < 0.8 else 1.0
    scene.tracers, scene.birds = new_table(Tracer, 8), new_table(PosedBird, 8)
    scene.tracers["model"], scene.tracers["team"] = np.arange(8) % len(WeaponModel), dice.integers(256, size=8)
    scene.birds["flight"], scene.birds["name"] = np.arange(8), FIRST_BIRD + dice.integers(MAX_BIRDS, size=8)
    slots = dice.integers(MAX_CHARACTERS, size=5).tolist() + [0, 1] * int(dice.random() < 0.8)
    scene.players = {slot: Player(slot, "", int(dice.integers(256)), False, -9, 0, 0, 0, 0) for slot in slots}
    scene.expedition.tick = ticks(dice.uniform(0, 420))


def test_nothing_that_a_server_can_send_stops_the_picture_or_the_sound(context):
    film, picture, dice, book = Set(), picture_on(context), np.random.default_rng(1), load_sound_defs()
    film.embark(0)
    film.scene.characters = film.characters(*dice.uniform(-8, 8, (24, 2)).tolist())
    film.scene.hud.names_in_sight = list(range(24))
    mixer = Mixer(Tape(), book, {name: Path(name) for name in book})
    ear, heard = SceneSounds(mixer), set()
    for frame in range(150):
        scramble(film, dice)
        picture.show(film.frame, Panels(map=frame % 7 == 0, scoreboard=frame % 5 == 0), frame / 10)
        mixer.begin(film.scene.viewpoint, frame / 10)
        ear.follow(film.scene, frame / 10)
        mixer.finish(1.0)
        heard.update(mixer.sounding)
    assert len(heard) > 15
    assert pixels(context).std() > 10
