"""Watching through the real server and client."""

import math

import numpy as np
import pytest
from msgspec.structs import replace

from game.client.app.autopilot import Pilot
from game.client.prediction.controls import Controls
from game.client.spectator.input import SpectatorAction, SpectatorInput, SpectatorPrefs
from game.client.spectator.state import UNSEATED, CameraKind
from game.client.travel.ship import ship_pose
from game.core.vec import dot, length, unit, vec
from game.protocol.expedition import Done
from game.protocol.party import Spectate, SpectateRule
from game.server.ai_interface import NullAi
from game.sim.net_state import MoveMode
from game.sim.rules.teams import Sides
from tests.support.callers import kill, strike
from tests.support.stepper import GROUNDED, Match

EARLY_SHIP = replace(GROUNDED.expedition.schedule, ship=0.7)
QUICK = replace(
    GROUNDED, expedition=replace(GROUNDED.expedition, schedule=EARLY_SHIP, burst_seconds=0.5, shop_seconds=1.0)
)
FPS = 10


def cue(watcher, *pressed, **cues):
    watcher.controls.spectator = SpectatorInput(pressed=list(pressed), **cues)
    watcher.match.run(0.6)


def is_on(watcher, player):
    """By the server's own position of them."""
    view, feet = watcher.scene.viewpoint, vec(player.character.position)
    offset = feet + unit(feet) - view.position
    return (
        watcher.scene.spectator.subject == player.slot
        and length(offset) < 9.0
        and dot(unit(offset), view.forward) > 0.6
    )


def check_usable(watcher):
    view, radius = watcher.scene.viewpoint, watcher.scene.planet.radius
    assert np.isfinite([*view.position, *view.forward, *view.up]).all()
    assert 0.8 * radius < length(view.position) < 6.0 * radius
    assert abs(dot(view.forward, unit(view.up))) < 0.9999


@pytest.mark.parametrize("camera", [SpectatorAction.FOLLOW_CAMERA, SpectatorAction.ORBIT_CAMERA])
def test_the_camera_stays_usable_when_its_player_dies_quits_is_replaced_boards_and_travels(camera):
    match = Match(controller=NullAi(), rules=QUICK, round_seconds=30)
    ann, bea = (match.join(name, fps=FPS, settle=0.0) for name in ("Ann", "Bea"))
    eye = match.join("Eye", "average", FPS, spectate=True)
    eye.watch = check_usable
    assert (eye.scene.spectator.camera, eye.scene.slot, len(eye.scene.players)) == (CameraKind.DIRECTOR, UNSEATED, 2)
    cue(eye, camera, player=ann.slot)
    assert is_on(eye, ann)

    strike(match, ann.slot, bea.slot, 1000)
    match.run(1.0)
    assert is_on(eye, ann)
    assert (eye.scene.hud.respawn_seconds is not None) == (camera == SpectatorAction.FOLLOW_CAMERA)
    match.run_until(lambda: ann.character.mode != MoveMode.DEAD, 6.0)
    match.run(0.6)
    assert is_on(eye, ann)

    slot = ann.slot
    ann.client.leave(match.now)
    match.run(0.2)
    cyd = match.join("Cyd", fps=FPS, settle=0.3)
    assert (cyd.slot, eye.scene.spectator.subject) == (slot, None)  # a stranger is not taken for her
    match.run(2.0)
    assert is_on(eye, bea) or is_on(eye, cyd)

    cue(eye, player=bea.slot)
    ship = match.world.expedition.extraction_points.ship
    match.place(bea, ship.position, ship.position + ship.heading)
    match.place(cyd, ship.position * 1.2 + ship.heading * 15.0, ship.position)
    bea.character.vitals.protection = cyd.character.vitals.protection = 9999
    match.run_until(lambda: bea.scene.expedition.aboard, 30.0)
    match.run_until(lambda: is_on(eye, cyd), 2.5)

    match.run_until(lambda: eye.scene.expedition.intermission, 10.0)
    match.run(1.2)
    assert math.dist(eye.scene.viewpoint.position, ship_pose(eye.scene.expedition).position) < 50
    bea.controls.orders.append(Done())
    match.run_until(lambda: all(each.scene and each.scene.expedition.planet_number == 2 for each in (eye, cyd)), 10.0)
    match.run(1.0)
    assert is_on(eye, cyd)
    cue(eye, SpectatorAction.NEXT_PLAYER)
    assert is_on(eye, bea)


def test_a_spectator_sees_the_followed_players_hud_and_takes_a_seat_and_leaves_it():
    match = Match(controller=NullAi())
    ann, eye = match.join("Ann", fps=FPS, settle=0.0), match.join("Eye", fps=FPS, spectate=True)
    ann.character.cargo, ann.character.vitals.health = 130, 61.0
    ann.controls.weapon = 2
    cue(eye, SpectatorAction.DIGIT_1)
    assert (eye.scene.slot, eye.scene.hud.health, eye.scene.hud.weapon) == (ann.slot, 61.0, 2)
    assert eye.scene.expedition.cargo == ann.character.cargo >= 130
    assert eye.client.chat.slot is None

    assert Pilot().controls(eye.scene, 0.0) == Controls()  # without a window it only watches

    eye.controls.orders.append(Spectate(False))
    match.run_until(lambda: eye.scene and eye.scene.spectator is None, 8.0)
    start, eye.controls.forward = vec(eye.character.position), 1.0
    match.run(1.0)
    assert eye.client.chat.slot == eye.slot != ann.slot
    assert length(vec(eye.character.position) - start) > 1.0

    eye.controls.orders.append(Spectate(True))
    match.run_until(lambda: eye.scene and eye.scene.spectator, 3.0)
    match.run(0.5)
    assert [player.name for player in eye.scene.players.values()] == ["Ann"]
    assert is_on(eye, ann)


@pytest.mark.parametrize("rule", list(SpectateRule))
def test_the_dead_are_offered_only_what_the_rule_allows_and_return_to_their_own_eyes(rule):
    match = Match(controller=NullAi(), mode=Sides.TEAMS, watching=rule)
    ann, killer, mate, rival = (match.join(name, fps=FPS, settle=0.0) for name in "ABCD")
    slot = ann.slot
    kill(match, slot, killer.slot)
    cue(ann, SpectatorAction.NEXT_PLAYER)  # too soon: it was meant for the fight
    match.run(0.5)
    assert (ann.scene.slot, ann.scene.spectator and ann.scene.spectator.camera) == (slot, None)
    if rule == SpectateRule.NONE:
        assert ann.scene.spectator is None
        return
    everything = rule == SpectateRule.ALL
    assert ann.scene.spectator.roster == [killer.slot, mate.slot] + [rival.slot] * everything
    mate.character.vitals.health = 42.0
    cue(ann, player=mate.slot)
    assert is_on(ann, mate)
    assert (ann.scene.hud.health, 0.0 < ann.scene.spectator.respawn_seconds < 5.0) == (42.0, True)
    cue(ann, player=rival.slot)
    assert is_on(ann, rival if everything else mate)
    cue(ann, SpectatorAction.PLANET_CAMERA)
    assert ann.scene.spectator.camera == (CameraKind.PLANET if everything else CameraKind.FOLLOW)
    ann.controls.spectator = SpectatorInput(prefs=SpectatorPrefs(outlines=True, cargo=True))
    match.run_until(lambda: not ann.controls.spectator.prefs.outlines, 1.0)
    assert ann.scene.spectator.prefs.outlines == ann.scene.spectator.prefs.cargo == everything

    match.run_until(lambda: ann.scene.spectator is None, 5.0)
    assert ann.slot == slot
    assert length(ann.scene.viewpoint.position - vec(ann.character.position)) < 6.0
