"""A planet that breaks, as clients have it: players, late joiners and spectators."""

import numpy as np
import pytest

from game.planet.breaking.breaks import break_pieces, intact, of_kind
from game.planet.breaking.pieces import PieceKind
from game.protocol.breaks import apply_breaks
from game.protocol.messages import BadMessage, Breaks
from game.server.ai_interface import NullAi
from game.sim.expedition.cover import earliest_break
from tests.support.drills.terrain_course import run_stunts
from tests.support.drills.terrain_roaming import roam, scheduled_world
from tests.support.drills.terrain_shots import shoot_past
from tests.support.planets import planet_of
from tests.support.stepper import RULES, Match


def lifetimes(planet):
    return planet.collision.states["appears"].tolist(), planet.collision.states["goes"].tolist()


def test_everyone_knows_of_a_break_before_they_show_its_tick_whenever_they_joined():
    match = Match(controller=NullAi())
    early, planet = match.join(link="bad"), match.world.planet
    props, loading = of_kind(planet, PieceKind.PROP), match.knock("Bob", "bad")
    for prop in props[:12]:  # some of these fall while the second player loads
        tick = earliest_break(match.world, RULES.expedition.cover)
        break_pieces(planet, prop, tick)
        match.run_until(lambda prop=prop, tick=tick: early.scene.planet.collision.states[prop].goes == tick, 1.0)
        assert early.client.play.prediction.tick < tick
    late, spectator = match.join("Carol"), match.join("Dan", spectate=True)
    for player in (early, loading, late, spectator):
        assert lifetimes(player.scene.planet) == lifetimes(planet)
    assert spectator.scene.planet_tick < match.world.tick < early.scene.planet_tick


def test_a_break_of_a_piece_that_does_not_exist_is_refused():
    planet = intact(planet_of())
    with pytest.raises(BadMessage):
        apply_breaks(planet, Breaks([len(planet.pieces)], [15]))
    assert np.array_equal(planet.collision.states["goes"], planet_of().collision.states["goes"])


def test_nothing_is_mispredicted_on_pieces_that_go_or_in_a_quake():
    counts = run_stunts("meadow", 8, seed=1)
    assert (counts["corrections"], counts["fell"] > 0, counts["swinging"] > 0) == (0, True, True)


def test_hits_past_cover_that_changes_are_confirmed_unless_the_server_breaks_its_word():
    tally = shoot_past("meadow", 3, seed=1, link="average")
    assert tally.confirmed == tally.seen > 30
    assert shoot_past("meadow", 2, seed=1, link="average", server_delay=30).agreement < 0.97


def test_random_input_never_ends_a_tick_inside_what_exists():
    counts = roam(scheduled_world(1, "meadow"), 5000)
    assert (counts["inside"], counts["caught"] > 0, counts["dropped"] > 0) == (0, True, True)
