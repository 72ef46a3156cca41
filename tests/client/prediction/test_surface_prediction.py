"""A player on each biome's surfaces, through a server and a link."""

import pytest

from game.client.prediction.controls import Control, Controls
from game.core.vec import length, vec
from game.planet.planet import Surface
from game.server.ai_interface import NullAi
from game.sim.events import EventFlag, EventKind
from game.sim.net_state import MoveMode
from game.sim.surface_sites import ground_samples, prop_tops
from tests.support.stepper import Match


def arrive(biome, sites_of):
    match = Match(controller=NullAi(), biome=biome)
    player = match.join(fps=30.0)
    place = vec(sites_of(match.world.planet).positions[5])
    match.place(player, place, match.world.planet.zones[0].position)
    return match, player, place


@pytest.mark.parametrize(
    ("biome", "surface", "height"), [("meadow", Surface.SPRING, 6.5), ("ember", Surface.VENT, 11.0)]
)
def test_a_launch_is_predicted_exactly(biome, surface, height):
    match, player, place = arrive(biome, lambda planet: prop_tops(planet, surface))
    player.script = lambda _: Controls(held={Control.CROUCH})
    match.run(1.0)
    prediction, heights = player.client.play.prediction, []
    corrections = prediction.corrections
    player.script = lambda _: Controls()
    match.watch = lambda _: heights.append(length(vec(player.character.position)) - length(place))
    match.run(5.0)
    assert max(heights) > height
    assert prediction.corrections == corrections


def test_lava_kills_whoever_stays_in_it_and_says_so():
    match, player, _ = arrive("ember", lambda planet: ground_samples(planet, Surface.LAVA, 3.5))
    match.run(3.5)
    assert player.character.mode != MoveMode.DEAD
    match.run(1.5)
    kills = [event for event in player.events if event.kind == EventKind.KILL]
    assert [(kill.target, kill.flags & EventFlag.BURN) for kill in kills] == [(player.slot, EventFlag.BURN)]
