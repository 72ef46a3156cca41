"""Plays one piece on the real `Audio`, in real time: `python -m tests.view.audio.recital PIECE`."""

import os
import shutil
import sys
import time
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

from game.client.frame import HudState, Tracer, Viewpoint
from game.client.pings.shown import PingsFrame
from game.core.vec import Vec3
from game.planet.planet import NO_MESH, PlanetSpec
from game.sim.events import Event, EventFlag, EventKind
from game.sim.expedition.timeline import Timeline
from game.sim.posed_character import PosedCharacter
from game.sim.prizes.state import Crown
from game.sim.rules.teams import Sides
from game.tuning.loading import load_rules, load_tuning
from game.tuning.weapons import WeaponModel
from game.view.audio.audio import Audio
from game.view.audio.foley import Foley
from tests.support.tables import rows

# On the side of a planet, so that the listener's axes are not the world's.
EAR, UP, AHEAD, RIGHT = Vec3(90.0, 0.0, 0.0), Vec3(1.0, 0.0, 0.0), Vec3(0.0, 0.0, 1.0), Vec3(0.0, 1.0, 0.0)


class BarePlanet(SimpleNamespace):
    """As a subclass it can be weakly referenced, which the caches for each planet need."""


def bare_scene():
    """As much of one as is heard."""
    return SimpleNamespace(
        planet=BarePlanet(spec=PlanetSpec(1, practice=True), core=0.0, terrain=NO_MESH, props=NO_MESH),
        planet_tick=0.0,
        tuning=load_tuning(),
        viewpoint=Viewpoint(EAR, AHEAD, UP, 90.0, 1.0),
        slot=0,
        expedition=None,
        boss=None,
        pings=PingsFrame(),
        players={},
        characters=rows(PosedCharacter),
        tracers=rows(Tracer),
        hud=HudState(),
    )


def expedition_at(fraction, ship=-EAR, **fields):
    """As much of one as is heard, so far through a round."""
    timeline = Timeline(0, 1000, load_rules().expedition, 90.0)
    usual = {"extraction": None, "aboard": False, "burst": None, "intermission": None, "paused": False}
    usual |= {"waves": {}, "fuel": None, "ending": None, "mode": Sides.FREE_FOR_ALL}
    usual |= {"crown": Crown()}
    return SimpleNamespace(
        rules=load_rules(),
        timeline=timeline,
        departure=timeline.end,
        tick=1000 * fraction,
        phase=timeline.phase(1000 * fraction),
        extraction_points=SimpleNamespace(ship=SimpleNamespace(position=ship)),
        **usual | fields,
    )


def perform(audio, scene, seconds, *events):
    end = time.perf_counter() + seconds
    scene.events = rows(Event, *events)
    while len(scene.events) or time.perf_counter() < end:
        audio.hear(scene, time.perf_counter())
        scene.events = rows(Event)
        time.sleep(0.01)


def shot(right, ahead, model=WeaponModel.RIFLE):
    place = EAR + RIGHT * float(right) + AHEAD * float(ahead)
    return {"kind": EventKind.SHOT, "actor": 1, "model": model, "position": place}


def places(audio, scene):
    """Seven shots with silence between, of which the last two must not be heard."""
    audio.volumes.music = 0.0
    for right, ahead in ((-5, 1), (5, 1), (0, 10), (0, 20), (0, 40)):
        perform(audio, scene, 0.7, shot(right, ahead, model=WeaponModel.REPEATER))
    perform(audio, scene, 0.2, shot(0, 90))
    audio.volumes.effects = 0.0
    perform(audio, scene, 0.2, shot(0, 5))


def brawl(audio, scene):
    """The player and five others close by, all firing, in the collapse and under the tensest music."""
    scene.expedition = expedition_at(0.99)
    for beat in range(25):
        hit = {"kind": EventKind.HIT, "actor": 0, "target": 1, "damage": 9, "flags": EventFlag.HEADSHOT * (beat % 2)}
        events = [shot(0, 0) | {"actor": 0}, hit, hit | {"actor": 1, "target": 0}]
        events += [shot(4 * index - 8, 8, (0, 4, 0, 1, 4)[index]) for index in range(beat % 2, 5, 2)]
        if beat % 10 == 5:
            events += [shot(3, 6) | {"kind": EventKind.BLAST, "radius": 4.5}, hit | {"kind": EventKind.KILL}]
        perform(audio, scene, 0.08, *events)


def calm(audio, scene):
    perform(audio, scene, 2.0)


def tense(audio, scene):
    audio.volumes.effects, scene.expedition = 0.0, expedition_at(1.0)
    perform(audio, scene, 2.0)


def notices(audio, scene):
    scene.events = rows(Event, shot(0, 5))
    for now, shown in ((0.0, None), (100.0, scene), (103.0, scene), (110.0, scene)):
        audio.play("menu_move")
        audio.hear(shown, now)
        print(audio.notice)


def restarted(audio, scene):
    """The wave writer begins its file anew with each device, so only the last one is recorded."""
    audio.volumes.master = 0.0
    for _ in range(3):
        perform(audio, scene, 0.1)
        audio.restart()
    audio.volumes.master = 1.0
    perform(audio, scene, 1.0)
    perform(audio, scene, 0.5, shot(5, 1))


def late(audio, scene):
    """There is no device until the folder for its recording exists."""
    print(audio.notice)
    Path(os.environ["ALSOFT_CONF"]).with_suffix(".folder").mkdir()
    restarted(audio, scene)
    print(audio.notice)


def unplugged(audio, scene):
    """The wave writer disconnects when a write fails, and cannot be opened again while its folder is missing."""
    audio.volumes.master, folder = 0.0, Path(os.environ["ALSOFT_CONF"]).with_suffix(".folder")
    recording = (folder / "unplugged.wav").stat()
    with open(os.devnull, "rb") as read_only:
        for descriptor in range(3, 64):
            with suppress(OSError):
                if os.path.samestat(os.fstat(descriptor), recording):
                    os.dup2(read_only.fileno(), descriptor)
    shutil.rmtree(folder)
    perform_until(audio, scene, lambda: audio.notice)
    print(audio.notice)
    folder.mkdir()
    perform_until(audio, scene, lambda: (folder / "unplugged.wav").exists())
    print(audio.notice)
    audio.volumes.master = 1.0
    perform(audio, scene, 1.0)
    perform(audio, scene, 0.5, shot(5, 1))


def perform_until(audio, scene, is_done):
    for _ in range(300):
        if not is_done():
            perform(audio, scene, 0.1)


def minimised(audio, scene):
    """Music, loops and shots, and then no master volume and ten frames a second."""
    scene.expedition = expedition_at(0.99)
    perform(audio, scene, 0.5, shot(5, 1), shot(3, 6) | {"kind": EventKind.BLAST, "radius": 4.5})
    audio.volumes.master, scene.events = 0.0, rows(Event, shot(5, 1))
    for _ in range(20):
        audio.play("menu_move")
        audio.hear(scene, time.perf_counter())
        time.sleep(0.1)


if __name__ == "__main__":
    Foley(None).follow(bare_scene())  # its kernel must not load in the middle of a shot
    sound = Audio()
    globals()[sys.argv[1]](sound, bare_scene())
    sound.close()
