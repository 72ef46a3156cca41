"""The vote on the next planet, and how long anyone waits for it."""

from collections import Counter
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from game.planet.omens import OmenDeck
from game.planet.planet import PlanetSpec
from game.protocol.expedition import Done, Vote
from game.protocol.messages import NewRound
from game.protocol.travel import Intermission, StarMap
from game.server.lobby.times import load_lobby_times
from game.server.rotation import Rotation
from game.server.route import Route
from tests.support.callers import QUICK, Party

pytestmark = pytest.mark.usefixtures("one_planet")


def quick(**changes):
    return replace(QUICK, expedition=replace(QUICK.expedition, **changes))


@pytest.mark.parametrize("varied", ["seed", "tick"])
def test_the_lot_is_fair_among_the_planets_with_the_most_votes(varied):
    wins = Counter()
    for number in range(1000):
        spec = PlanetSpec(number if varied == "seed" else 7)
        world = SimpleNamespace(planet=SimpleNamespace(spec=spec), tick=25620 * (number if varied == "tick" else 1))
        rotation = Rotation(world, QUICK.expedition, Route((spec,), 3, OmenDeck()))
        rotation.vote(0, 0)
        rotation.vote(1, len(rotation.choices) - 1)
        rotation.vote(2, len(rotation.choices))  # there is no such planet
        wins[rotation.choices.index(rotation.destination())] += 1
    assert len(wins) == 2
    assert 450 <= wins[0] <= 550  # three standard deviations


@pytest.mark.parametrize("voting", [False, True])
def test_everyone_is_told_the_course_a_flight_ahead_and_nothing_changes_it(voting):
    match = Party(rules=quick(flight_seconds=2.0), round_seconds=1)
    ann, bea, dot = match.call("Ann"), match.call("Bea"), match.call("Dot", spectate=True)
    match.run_until(lambda: dot.all(Intermission), 2.0)
    for choice, caller in enumerate((ann, bea)):
        assert dot.all(Intermission)[-1].course is None
        caller.send(*[Vote(choice)] * voting, Done(), wait=0.3)
    course, began = dot.all(Intermission)[-1].course, match.now
    seeds = [branch.spec.seed for branch in dot.all(StarMap)[0].branches]
    ann.send(Vote(1 - min(seeds.index(course.spec.seed), 1)), Done(False))
    bea.leave()
    match.run_until(lambda: len(ann.all(NewRound)) == 2, 2.0)
    assert (match.now - began > 1.5, course.drawn, ann.all(NewRound)[-1].spec) == (True, True, course.spec)


@pytest.mark.parametrize(("relents", "seconds"), [(False, 2.0), (True, 4.0)])
def test_whoever_is_ready_waits_no_longer_than_their_patience(relents, seconds):
    match = Party(rules=quick(patience_seconds=2.0, shop_seconds=4.0), round_seconds=1)
    ann, _ = match.call("Ann"), match.call("Bea")
    match.run_until(lambda: ann.all(Intermission), 2.0)
    began = match.now
    ann.send(Done(), *[Done(False)] * relents)
    match.run_until(lambda: match.server.round.number == 1, 5.0)
    assert match.now - began == pytest.approx(seconds, abs=0.2)


def test_a_solo_player_has_longer_to_read_the_shop():
    times = replace(load_lobby_times(), solo_seconds=3.0)
    match = Party(rules=quick(shop_seconds=1.0), round_seconds=1, solo=True, lobby_times=times)
    ann = match.call("Ann")
    match.run_until(lambda: ann.all(Intermission), 2.0)
    began = match.now
    match.run_until(lambda: match.server.round.number == 1, 5.0)
    assert match.now - began == pytest.approx(3.0, abs=0.2)
