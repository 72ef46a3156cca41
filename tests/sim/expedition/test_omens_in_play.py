"""What omens do to a round, on the server, for its bots and on its clients."""

import numpy as np
import pytest

from game.client.prediction.controls import Control, Controls
from game.planet.breaking.damage import damage_piece
from game.planet.breaking.pieces import PieceKind
from game.planet.bvh import exists
from game.planet.planet import PlanetSpec
from game.server.ai_interface import NullAi
from game.server.expedition.results import results_of
from game.sim.events import EventKind
from game.sim.expedition.timeline import RoundPhase
from game.sim.limits import ticks
from tests.support.advice import advice_for
from tests.support.bot_rounds import BotRound
from tests.support.omens import added_omens, always
from tests.support.pay import with_round_rates
from tests.support.scenes import TUNING
from tests.support.stepper import GROUNDED, Match

MOON = 'title = "Moon"\ntext = "Light, and slick"\npay = 0.5\ngravity = 0.3\ngrip = 0.5\nweapons = ["cone"]'


def bot_round(*omens, bots=4):
    return BotRound(always(*omens).dealt(PlanetSpec(1), 1), bots, rules=GROUNDED)


def kinds_in(game, seconds):
    return [kind for _ in range(ticks(seconds)) for kind in game.step()["kind"].tolist()]


def at_a_checkpoint(match, player, site):
    match.world.expedition.seats, match.world.expedition.pickups["value"][:] = 0, 0
    match.run_until(lambda: player.scene.expedition.phase >= RoundPhase.BANKING, 10)
    match.place(player, site.position, site.position + site.heading)
    player.character.cargo, player.character.vitals.protection = 200, 9999


def test_a_hosts_own_omen_is_predicted_shown_and_paid_for_guests_who_lack_its_file(tmp_path):
    with added_omens(tmp_path, moon=MOON):
        deck = always("moon")
    match = Match(controller=NullAi(), rules=with_round_rates(GROUNDED), omens=deck, round_seconds=40)
    ann, watcher = match.join(fps=20), match.join("Watcher", fps=20, spectate=True)
    for scene in ann.scene, watcher.scene:
        assert [omen.title for omen in scene.planet.spec.omens] == ["Moon"]
        assert scene.tuning.movement.air.gravity == pytest.approx(0.3 * TUNING.movement.air.gravity)
        assert [weapon.name for weapon in scene.tuning.weapons.weapons] == ["Cone gun"]
    corrections = ann.scene.net.corrections
    ann.controls = Controls(forward=1.0, held={Control.JUMP, Control.FIRE}, pressed={Control.JUMP, Control.FIRE})
    match.run(2.0)
    assert (ann.scene.net.corrections, ann.character.arms.shots) == (corrections, 1)

    ann.controls = Controls()
    at_a_checkpoint(match, ann, match.world.expedition.extraction_points.checkpoints[0])
    match.run_until(lambda: ann.scene.expedition.inventory_update.inventory.savings.crystals, 8)
    assert ann.scene.expedition.inventory_update.inventory.savings.crystals == 200 * 1.5 * 1.5
    round_ = match.server.round
    results = results_of(round_, round_.tally(match.server.seats), 1, 1)
    assert (results["omens"], results["pay_factor"], results["players"][0]["banked"]) == (["moon"], 1.5, 450)


def test_without_checkpoints_nothing_banks_and_the_objective_never_leads_to_one():
    site = bot_round(bots=0).expedition.extraction_points.checkpoints[0]
    match = Match(controller=NullAi(), omens=always("no_checkpoints"), round_seconds=30)
    ann = match.join(fps=20)
    at_a_checkpoint(match, ann, site)
    match.run(5.0)
    assert (ann.scene.expedition.cargo, len(ann.scene.expedition.extraction_points.checkpoints)) == (200, 0)
    assert "checkpoint" not in advice_for(ann.scene).text


def test_with_blades_only_rivals_and_npcs_swing_and_nobody_shoots():
    kinds = kinds_in(bot_round("blades_only", bots=8), 25)
    assert {EventKind.SWING, EventKind.HIT} <= set(kinds)
    assert EventKind.SHOT not in kinds


def test_darkness_blinds_the_ai_as_it_does_players():
    game = bot_round("darkness")
    ranges = game.director.bot_manager.blackboards["skill"]["sight_range"][list(game.bots)]
    assert {*ranges, game.world.tuning.birds.dive.sight, game.expedition.rules.expedition.sight} == {24.0}


def test_flocks_shields_and_the_collapse_follow_their_omens():
    usual, game = bot_round(), bot_round("triple_flocks", "no_shields", "early_collapse")
    assert np.sum(game.world.flocks["members"]) == 3 * np.sum(usual.world.flocks["members"]) > 0
    assert game.world.characters[0].vitals.shield == 0 < usual.world.characters[0].vitals.shield
    early, late = game.expedition.timeline, usual.expedition.timeline
    assert early.begins(RoundPhase.COLLAPSE) == pytest.approx(0.55 * late.begins(RoundPhase.COLLAPSE), abs=1)
    assert early.begins(RoundPhase.ESCAPE) == late.begins(RoundPhase.ESCAPE)


def test_brittle_cover_gives_way_to_damage_that_usual_cover_stands():
    broken = []
    for game in bot_round(bots=0), bot_round("brittle_cover", bots=0):
        planet = game.world.planet
        prop = int(np.flatnonzero((planet.pieces["kind"] == PieceKind.PROP) & (planet.pieces["toughness"] > 0))[0])
        damage_piece(planet.collision, prop, 0.25 * GROUNDED.expedition.cover.health * planet.pieces[prop].toughness)
        kinds_in(game, GROUNDED.expedition.cover.crumble_seconds + 0.5)
        broken.append(not exists(planet.collision, prop))
    assert broken == [False, True]


def test_a_meteor_storm_hurls_several_times_as_many():
    counts = []
    for game in bot_round(bots=8), bot_round("meteor_storm", bots=8):
        game.world.tick = game.expedition.timeline.begins(RoundPhase.TREMORS)
        counts.append(kinds_in(game, 20).count(EventKind.METEOR))
    assert counts[1] > max(2 * counts[0], 10)
