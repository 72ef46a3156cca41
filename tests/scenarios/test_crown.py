"""The crown and the leader's bounty through the real server, its clients and its recording."""

import math

import numpy as np
from msgspec.structs import replace

from game.client.expedition.prizes import crown_place, place_of
from game.server.ai_interface import NullAi
from game.sim.events import EventKind
from game.sim.prizes.state import CrownPhase, PrizeNews, Reason
from tests.support.recordings import VERSION_1, Audience, recorded_match
from tests.support.stepper import GROUNDED

EARLY = replace(GROUNDED.expedition.crown, lands=0.01, warning_seconds=1.0)
RULES = replace(GROUNDED, expedition=replace(GROUNDED.expedition, crown=EARLY))


def test_everyone_knows_roughly_where_the_crown_and_the_leader_are_and_a_replay_does_too(tmp_path):
    match, recorder = recorded_match(tmp_path / "crown.wfreplay", controller=NullAi(), rules=RULES)
    ann, bea = (match.join(name, fps=15, settle=0.1) for name in ("Ann", "Bea"))
    world, ship = match.world, match.world.expedition.extraction_points.ship
    match.place(ann, ship.position, ship.position + ship.heading)
    match.run_until(lambda: ann.scene.expedition.crown.phase == CrownPhase.LYING, 4)
    site = crown_place(ann.scene)
    match.place(bea, site, np.array(site) + 1.0)
    match.run(1.5)
    assert (ann.scene.expedition.crown.wearer, ann.sees(bea.slot)) == (bea.slot, None), "she is still withheld"
    assert 0.0 < math.dist(crown_place(ann.scene), bea.character.position) < 2.0
    assert [event.part for event in ann.events if event.kind == EventKind.PRIZE][-1] == PrizeNews.CROWN_TAKEN

    assert place_of(bea.scene, ann.slot) is None
    world.scores[ann.slot].score += 1000
    late, watcher = match.join("Cy", fps=15, settle=0.5), match.join("Di", fps=15, spectate=True)
    for client in (bea, late, watcher):
        assert (client.scene.expedition.crown.wearer, client.scene.expedition.wanted) == (bea.slot, ann.slot)
    assert math.dist(place_of(bea.scene, ann.slot), ann.character.position) < 2.0
    world.zones["owner"][0], world.zones["dormant"][0] = ann.character.team, 0
    match.place(ann, world.planet.zones[0].position, ship.position)
    match.run(2.3)
    told = [{event.part for event in client.events if event.kind == EventKind.PAY} for client in (ann, bea)]
    assert told == [{Reason.HOLDING}, set()], "a payment has a place, so only its earner is sent it"

    recorder.close()
    audience = Audience(tmp_path / "crown.wfreplay")
    (mark,) = audience.replay_player.recording.marks
    assert mark.text == "Bea took the crown"
    after, before = (audience.at(moment).expedition for moment in (audience.playhead.last, mark.moment - 5))
    assert (after.crown.wearer, after.wanted) == (bea.slot, ann.slot)
    assert (before.crown.is_loose, before.crown.place, before.wanted) == (True, site, None)
    assert before.rules.expedition.zones.rate > 0.0


def test_a_replay_from_before_the_prizes_shows_none():
    expedition = Audience(VERSION_1).advance().expedition
    assert (expedition.crown.phase, expedition.wanted, expedition.rules.expedition.zones.rate) == (
        CrownPhase.ABSENT,
        None,
        0,
    )
