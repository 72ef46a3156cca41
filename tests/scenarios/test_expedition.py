"""Expeditions through the real server and client."""

import math
from contextlib import closing
from itertools import pairwise

import numpy as np
import pytest
from msgspec.structs import replace

from game.client.prediction.controls import Control, Controls
from game.core.vec import length, vec
from game.planet.biome import load_biome
from game.protocol.expedition import Buy, Done, Pause, SaveStatus, Vote
from game.server.ai_interface import NullAi
from game.server.expedition.saves import SavesOnDisk
from game.sim.events import EventKind
from game.sim.expedition.inventory import Savings
from game.sim.expedition.timeline import RoundPhase
from game.sim.limits import MAX_SEATS
from game.sim.net_state import Archetype
from game.sim.rules.spawning import add_character, place_character
from game.sim.rules.teams import Sides
from game.tuning.skeleton import Part
from netcode.security.identity import Identity
from tests.support.pay import with_round_rates
from tests.support.scenes import TUNING
from tests.support.stepper import GROUNDED, Match

QUICK = replace(GROUNDED, expedition=replace(GROUNDED.expedition, planets=2, burst_seconds=0.5, shop_seconds=5.0))
QUICK = with_round_rates(QUICK)
FPS = 20


def stand_at(match, player, site):
    match.place(player, site.position, site.position + site.heading)


def test_bank_board_shop_vote_travel_and_find_it_all_again_after_a_restart(tmp_path):
    identity, path = Identity.generate(), tmp_path / "saves.sqlite3"
    with closing(SavesOnDisk(path)) as saves:
        match = Match(controller=NullAi(), rules=QUICK, saves=saves, round_seconds=30)
        ann, bea = match.join("Ann", "average", FPS, identity), match.join("Bea", fps=FPS)
        expedition = match.world.expedition
        spawns, crystal = match.world.planet.spawns, expedition.pickups[0].position
        stand_at(match, ann, min(spawns, key=lambda spawn: abs(math.dist(spawn.position, crystal) - 20.0)))
        match.run(0.5)
        lying = [row for row in expedition.pickups if row.value]
        near = {row.tobytes() for row in lying if math.dist(row.position, ann.character.position) < 60.0}
        told = {row.tobytes() for row in ann.scene.expedition.pickups}
        assert set() < near <= told < {row.tobytes() for row in lying}
        expedition.seats, expedition.pickups["value"][:] = 0, 0
        stand_at(match, ann, ann.scene.expedition.extraction_points.checkpoints[0])
        ann.character.cargo, bea.character.cargo = 200, 0
        match.run_until(lambda: ann.scene.expedition.extraction, 5)
        match.run_until(lambda: ann.scene.expedition.inventory_update.inventory.savings.crystals == 300, 6)
        match.run_until(lambda: ann.scene.expedition.inventory_update.safety == SaveStatus.SAVED, 10)

        for player in ann, bea:
            stand_at(match, player, expedition.extraction_points.ship)
        bea.character.position += (
            expedition.extraction_points.ship.heading * 15.0 + expedition.extraction_points.ship.position * 0.2
        )
        bea.character.cargo, bea.character.vitals.protection, ann.character.vitals.protection = 70, 9999, 9999
        match.run_until(lambda: ann.scene.expedition.aboard, 30)
        match.run(0.5)
        assert (bea.sees(ann.slot), bea.scene.expedition.phase) == (None, RoundPhase.ESCAPE)
        match.run_until(lambda: ann.scene.expedition.burst == 1.0, 5)
        chosen = ann.scene.expedition.star_map.branches[1].spec
        assert [(row.boarded, row.score, row.lost >= 70) for row in ann.scene.expedition.results.rows] == [
            (True, 400, False),
            (False, 0, True),
        ]
        match.run(0.7)
        assert length(ann.scene.viewpoint.position) > 1.3 * ann.scene.planet.radius

        ann.controls.orders += [Buy("dash", 1), Vote(1), Done()]
        match.run(1.0)
        assert bea.scene.expedition.intermission.votes == [(ann.slot, 1)]
        assert bea.scene.expedition.intermission.waiting_for == 1
        assert ann.scene.players[ann.slot].score == 400  # spending never lowers it
        bea.controls.orders.append(Done())
        match.run_until(
            lambda: all(player.scene and player.scene.expedition.planet_number == 2 for player in (ann, bea)), 1.5
        )
        match.run(1.0)
        assert ann.scene.planet.spec == replace(chosen, seats=2)
        assert (ann.character.perks.dash_speed, ann.scene.expedition.cargo, len(ann.scene.players)) == (16, 0, 2)

    with closing(SavesOnDisk(path)) as saves:
        ann = Match(controller=NullAi(), saves=saves).join("Another name", identity=identity, fps=FPS)
        assert ann.scene.expedition.inventory_update.inventory.savings == Savings(100, {"dash": 1}, ["dash"])


def test_expeditions_follow_each_other_unattended_with_no_flight_to_wait_for():
    flown = replace(QUICK, expedition=replace(QUICK.expedition, flight_seconds=60.0))
    match, planets = Match(controller=NullAi(), rules=flown, bots=2, round_seconds=1), []
    for number in range(6):
        match.run_until(lambda: match.server.round.number == number, 3)  # noqa: B023
        planets.append((match.server.round.planet_number, match.world.planet.spec.biome, match.world.tuning.movement))
    assert [planet[0] for planet in planets] == [1, 2, 1, 2, 1, 2]
    for _, biome, movement in planets:
        assert movement == load_biome(biome).twist.tuning(TUNING).movement
    assert all(before[1] != after[1] for before, after in pairwise(planets))
    assert match.server.rounds_finished == 5


def test_under_the_party_rule_everyone_starts_fresh_and_is_told_so():
    inventory_update = Match(controller=NullAi()).join(fps=FPS).scene.expedition.inventory_update
    assert (inventory_update.safety, inventory_update.inventory.savings) == (SaveStatus.PARTY, Savings())


@pytest.mark.parametrize(
    ("mode", "teams", "hurt"),
    [
        (Sides.FREE_FOR_ALL, [1, 2, 3, 4], True),
        (Sides.TEAMS, [1, 2, 1, 2], False),
        (Sides.CO_OPERATIVE, [1] * 4, False),
    ],
)
def test_modes_deal_the_teams_and_nobody_hurts_a_team_mate(mode, teams, hurt):
    match = Match(controller=NullAi(), practice=True, bots=4, mode=mode)
    player = match.join(fps=FPS)
    assert [player.scene.players[slot].team for slot in range(4)] == teams
    mate = match.world.characters[1]
    mate.position = vec(player.character.position) + vec([0.0, -6.0, 0.2])
    match.world.characters[0].position[:], match.world.characters[2].position[:] = (8.0, 0.0, 130.0), (9.0, 2.0, 130.0)
    mate.vitals.protection = 0
    player.script = lambda _: player.turn_to(
        vec(player.sees(1).bones[Part.CHEST].position), Controls(held={Control.FIRE})
    )
    match.run(1.5)
    assert any(event.kind == EventKind.SHOT for event in player.events)
    assert (mate.vitals.shield < 50) == hurt


@pytest.mark.parametrize("pausable", [True, False])
def test_only_a_solo_game_pauses_and_it_goes_on_where_it_stopped(pausable):
    match = Match(controller=NullAi(), pausable=pausable)
    player = match.join(fps=FPS)
    player.controls.orders.append(Pause(True))
    match.run(0.2)
    tick = match.world.tick
    match.run(20 if pausable else 1)
    assert (match.world.tick == tick, player.scene.expedition.paused, player.frame.notice) == (pausable, pausable, "")
    start = player.character.position.copy()
    player.controls = Controls(forward=-1.0, orders=[Pause(False)])
    match.run(0.7)
    assert np.linalg.norm(player.character.position - start) > 1.0
    assert player.scene.expedition.tick == pytest.approx(match.world.tick, abs=4)


def test_what_the_ai_does_to_the_world_is_sent_once_like_any_other_event():
    class Spawning(NullAi):
        due = None

        def think(self, world, bots):
            if world.tick == self.due:
                add_character(world, MAX_SEATS, Archetype.DUMMY, 0)
                place_character(world, MAX_SEATS, vec(player.character.position), vec(world.planet.spawns[0].heading))

    ai = Spawning()
    match = Match(controller=ai)
    player = match.join(fps=FPS)
    ai.due = match.world.tick + 1
    match.run(1.0)
    near = [event for event in player.events if length(vec(event.position) - vec(player.character.position)) < 5]
    assert [event.target for event in near if event.kind == EventKind.SPAWN].count(MAX_SEATS) == 1
