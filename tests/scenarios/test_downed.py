"""Downed players and the ending, through real clients and a recording."""

from contextlib import closing

import pytest
from msgspec.structs import replace

from ai.director import AiDirector
from game.client.expedition.mates import mates_of
from game.client.travel.ending import Staging, moment_of
from game.core.vec import length, vec
from game.server.ai_interface import NullAi
from game.sim.expedition.fate import Fate
from game.sim.rules.spawning import place_character
from game.sim.rules.teams import Sides
from game.tuning.skeleton import Part
from tests.support.advice import advice_for
from tests.support.callers import strike
from tests.support.recordings import Audience, recorded_match
from tests.support.stepper import GROUNDED, Match


def told(player):
    return advice_for(player.scene).text


def head_height(posed):
    return length(vec(posed.bones[Part.HEAD].position)) - length(vec(posed.root))


def test_the_crawl_is_predicted_and_a_mate_is_led_to_it_from_over_the_horizon():
    match = Match(controller=NullAi(), mode=Sides.CO_OPERATIVE)
    ann, bea = match.join("Ann", settle=0.2), match.join("Bea")
    site, spawns = match.world.planet.zones[0], match.world.planet.spawns["position"]
    far = min(spawns, key=lambda place: abs(length(vec(place - site.position)) - 95.0))
    match.place(ann, site.position, site.position + site.heading)
    match.place(bea, far, site.position)
    match.run(1.2)
    strike(match, ann.slot, -1, 1000)
    match.run(1.0)
    corrections, start, ann.controls.forward = ann.scene.net.corrections, vec(ann.character.position), 1.0
    match.run(1.5)
    assert (ann.scene.net.corrections, length(vec(ann.character.position) - start) > 2.0) == (corrections, True)
    assert ann.scene.hud.bleed_seconds == pytest.approx(12.5, abs=0.3)
    assert (bea.sees(ann.slot), [mate.downed for mate in mates_of(bea.scene, downed=True)]) == (None, [13])
    assert (told(ann).startswith("You are downed. Crawl to Bea"), told(bea).startswith("Revive Ann")) == (True, True)

    ann.controls.forward = 0.0
    match.place(bea, ann.character.position - site.heading * 1.3, site.position)
    match.run(1.0)
    assert (told(ann), told(bea)) == ("Keep still: you are being revived", "Stay by Ann to revive them")
    assert head_height(bea.sees(ann.slot)) < 0.8
    match.run(3.0)
    assert (ann.scene.hud.bleed_seconds, head_height(bea.sees(ann.slot)) > 1.4) == (None, True)


def test_a_bot_mate_comes_and_revives():
    match = Match(controller=AiDirector(npcs=0.0), mode=Sides.TEAMS, bots=4)
    ann = match.join("Ann", fps=10.0, settle=0.2)
    mate = next(seat.slot for seat in match.server.seats.bots if seat.team == ann.character.team)
    site, spawns = match.world.planet.zones[0], match.world.planet.spawns["position"]
    near = min(spawns, key=lambda place: abs(length(vec(place - site.position)) - 40.0))
    match.place(ann, site.position, near)
    place_character(match.world, mate, vec(near), vec(site.heading))
    strike(match, ann.slot, -1, 1000)
    ann.character.vitals.protection = 9999
    match.run_until(lambda: not ann.character.downed, 16.0)
    assert match.world.scores[mate].revives == 1


def test_a_replay_has_the_quota_the_downed_and_the_ending(tmp_path):
    rules = replace(GROUNDED, expedition=replace(GROUNDED.expedition, burst_seconds=0.5, ending_seconds=1.0))
    path, options = tmp_path / "lost.wfreplay", {"mode": Sides.CO_OPERATIVE, "bots": 2, "round_seconds": 6.0}
    match, recorder = recorded_match(path, controller=NullAi(), rules=rules, **options)
    ann = match.join("Ann", fps=10.0, settle=0.0)
    strike(match, ann.slot, -1, 1000)
    match.run_until(lambda: moment_of(ann.scene.expedition), 8.0)
    live = ann.scene.expedition
    match.run(1.5)
    recorder.close()
    audience = Audience(path)
    with closing(audience.replay_player):
        early = audience.at(120)
        assert (early.expedition.fuel, early.expedition.ending) == (live.fuel, None)
        assert early.characters["net_state"]["downed"].any()
        moment = moment_of(audience.at(420).expedition)
    assert (moment.ending, moment.staging, live.ending.fate) == (live.ending, Staging.MAROONED, Fate.NO_FUEL)
