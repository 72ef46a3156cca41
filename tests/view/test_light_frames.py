"""A light frame skips work, and must look as a full one would."""

from dataclasses import replace

import numpy as np
import pytest

from game.client.expedition.frame import Meteor
from game.client.pings.shown import PingsFrame
from game.client.prediction.controls import Control, Controls
from game.core.vec import turned
from game.sim.events import EventKind
from game.sim.net_state import PowerPhase, Signal
from game.tuning.npcs.elites import Suit
from game.view.effects.particles import Particles
from game.view.input.mapper import Panels
from game.view.render.painters import Painters
from tests.bench.client_motion import MotionCheck, once_a_tick
from tests.support.scenes import ARCHETYPES
from tests.support.screen import pixels
from tests.support.stepper import Match
from tests.view.frames import Set, picture_on
from tests.view.pings.test_signs import ping_at


def crowded_set():
    play = Set()
    expedition = play.embark(100)
    play.cast(
        (ARCHETYPES["grunt"], Signal.WARNING, -3, 7),
        (ARCHETYPES["grinner"], Signal.COILING, 3, 8),
        (ARCHETYPES["grunt"], Signal.SPOTTED, 0, 12),
    )
    elite = play.scene.characters[3]
    elite.net_state.suit, elite.net_state.power = Suit.SPADES, PowerPhase.ACTIVE
    play.scene.hud.names_in_sight = play.scene.characters["slot"][1:].tolist()
    play.scene.hud.blocked_at = play.at(1, 4)
    play.scene.pings = PingsFrame([ping_at(play.at(-5, 14))])
    expedition.meteors, expedition.wanted = [Meteor(play.at(6, 12), 0.2)], 0
    return play


def test_in_a_light_frame_all_that_is_fixed_to_the_world_moves_with_it(context):
    play, picture = crowded_set(), picture_on(context)
    for now in (0.0, 9.0, 10.0):
        picture.show(play.frame, Panels(), now)
    before, scene = pixels(context), play.scene
    scene.viewpoint = replace(scene.viewpoint, forward=turned(play.forward, play.up, 0.1))
    scene.characters["root"][1:] += play.right
    scene.characters["bones"]["position"][1:, :, :3] += play.right
    pictures = []
    for scene.is_light in (True, False):
        picture.show(play.frame, Panels(), 10.01)
        pictures.append(pixels(context))
    light, full = (np.delete(image, np.s_[:100], axis=0)[:, -100:] for image in pictures)  # under the map
    assert np.array_equal(light, full)
    assert np.array_equal(pictures[0][:, :-100], pictures[1][:, :-100])
    assert (pictures[0] != before).any(axis=2).mean() > 0.3


def test_an_event_shows_once_and_at_once_in_a_light_frame(context, said, monkeypatch):
    play, picture, sprays = crowded_set(), picture_on(context), []
    picture.show(play.frame, Panels(), 0.0)
    monkeypatch.setattr(Particles, "emit", lambda _particles, spray, *_: sprays.append(spray))
    play.scene.is_light = True
    play.happen({"kind": EventKind.HIT, "actor": 0, "target": 1, "damage": 17.0, "position": play.at(0, 6, 1)})
    picture.show(play.frame, Panels(), 0.007)
    assert ("17" in said, len(sprays)) == (True, 2)
    play.happen()
    picture.show(play.frame, Panels(), 0.014)
    assert ("34" in said, len(sprays)) == (False, 2)


@pytest.mark.parametrize("after_a_frame", [False, True], ids=["the first frame", "a panel opens"])
def test_a_light_frame_with_no_full_one_to_build_on_is_drawn_in_full(context, after_a_frame):
    play, picture, pictures = crowded_set(), picture_on(context), []
    if after_a_frame:
        picture.show(play.frame, Panels(), 0.0)
    for play.scene.is_light in (True, False):
        picture.show(play.frame, Panels(map=True), 1.0)
        context.scene.hide()
        context.glow.hide()
        pictures.append(pixels(context))
    assert np.array_equal(*pictures)


def test_a_light_frame_calls_only_the_painters_that_have_been_drawing():
    scene, calls = Set().scene, []
    surface = type("Surface", (), {"drawn": 0})()

    def busy(surface, _scene, now):
        calls.append("busy")
        surface.drawn += now < 2.0

    painters = Painters(lambda *_: calls.append("idle"), busy)
    for now, scene.is_light in enumerate((False, True, False, True)):
        painters.draw(surface, scene, now)
    assert calls == ["idle", "busy", "busy", "idle", "busy"]


@pytest.mark.parametrize("spectate", [False, True], ids=["player", "spectator"])
def test_the_camera_the_characters_and_the_bullets_move_in_every_frame_at_144_hz(context, spectate):
    match, picture, check = Match(bots=0), picture_on(context), MotionCheck(context.base)
    players, seen = [match.join(), match.join(), match.join(fps=144.0, spectate=spectate)], []
    alice = players[-1]
    for number, player in enumerate(players):
        if number and player.client.play:
            match.place(player, players[0].character.position + number * 0.5, players[0].character.position)
        player.script = lambda _: Controls(forward=1.0, right=0.5, turn_up=0.02, held={Control.FIRE})
    match.run(0.6)

    def draw(player):
        picture.show(player.frame, Panels(), match.now)
        seen.append((check.still_parts(), len(check.bullets), player.scene.is_light))

    alice.watch = draw
    match.run(0.25)
    stills, bullets, is_light = zip(*seen, strict=True)
    assert (len(stills), set().union(*stills)) == (36, set())
    assert np.mean(bullets) > 1
    assert np.mean(is_light) > 0.7
    seen.clear()
    alice.client.advance = once_a_tick(alice.client.advance)
    match.run(0.25)
    assert sum(still == {"camera", "player", "others", "bullets"} for still, *_ in seen) > 18
