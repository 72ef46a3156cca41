"""What a client is told of the planet's danger and of the waves that hunt it."""

from ai.director import AiDirector
from game.client.expedition.objective import surface_distance
from game.core.vec import vec
from game.server.expedition.results import results_of
from game.sim.limits import MAX_SEATS
from game.sim.rules.spawning import remove_character
from game.tuning.danger import Difficulty
from tests.ai.test_pacing import SOON
from tests.support.birds import retuned
from tests.support.stepper import Match


def test_a_player_and_a_spectator_learn_of_the_difficulty_and_of_a_wave_until_it_is_over():
    director = AiDirector(0.3, pacing=retuned(SOON, timing={"first_seconds": 3.0, "build_up_seconds": 1.0}))
    match = Match(controller=director, difficulty=Difficulty.HARD)
    player, spectator = match.join(settle=0.0), match.join("Eye", spectate=True, settle=0.0)
    round_ = match.server.round
    stored = results_of(round_, round_.tally(match.server.seats), 1, 1)
    assert (stored["difficulty"], stored["danger"]) == ("hard", player.scene.expedition.rules.planet_danger)
    assert (stored["danger"] > 1.0, player.scene.expedition.waves) == (True, {})

    match.run_until(lambda: player.scene.expedition.waves and spectator.scene.expedition.waves, 5.0)
    wave = player.scene.expedition.waves[player.slot]
    assert wave.is_arriving(player.scene.expedition.tick)
    assert 8.0 < surface_distance(wave.origin, vec(player.character.position), match.world.planet.radius) < 55.0
    match.run(1.5)
    for slot in match.world.active_slots[match.world.active_slots >= MAX_SEATS].tolist():
        remove_character(match.world, slot)
    match.run_until(lambda: not player.scene.expedition.waves, 1.5)
