"""A replay shows an elite's suit and power, and names the suit of a killer."""

from game.core.vec import unit, vec
from game.server.ai_interface import NullAi
from game.sim.events import EventKind
from game.sim.limits import MAX_SEATS
from game.sim.net_state import PowerPhase
from game.sim.rules.spawning import add_npc, place_character
from game.tuning.npcs.elites import Suit
from tests.support.callers import strike
from tests.support.recordings import Audience, recorded_match
from tests.support.scenes import ARCHETYPES


def test_an_elites_suit_its_power_and_its_kill_are_recorded(tmp_path):
    match, recorder = recorded_match(tmp_path / "elite.wfreplay", controller=NullAi(), bots=1)
    match.run(0.1)
    world, site = match.world, match.world.planet.zones[0]
    ground, heading = vec(site.position) + unit(vec(site.position)), vec(site.heading)
    place_character(world, 0, ground + heading * 5.0, heading)
    add_npc(world, MAX_SEATS, ARCHETYPES["droid"], ground, heading, Suit.SPADES)
    strike(match, MAX_SEATS, 0, 1.0)
    match.run(1.2)
    strike(match, 0, MAX_SEATS, 1000.0)
    match.run(0.3)
    recorder.close()

    seen, killers = set(), []
    for scene in Audience(tmp_path / "elite.wfreplay").ticks():
        net_states = scene.characters["net_state"][scene.characters["slot"] == MAX_SEATS]
        seen |= set(net_states[["suit", "power", "warded"]].tolist())
        killers += scene.events["suit"][scene.events["kind"] == EventKind.KILL].tolist()
    assert {(Suit.SPADES, PowerPhase.WARNING, 0), (Suit.SPADES, PowerPhase.ACTIVE, 1)} <= seen
    assert killers == [Suit.SPADES]
