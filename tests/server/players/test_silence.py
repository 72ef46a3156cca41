"""What the body of a crashed or silent client does, in the 15 s until it is dropped."""

import pytest

from game.core.vec import vec
from game.protocol.expedition import Done, Vote
from game.protocol.travel import Intermission, StarMap
from game.sim.expedition.crystals import lay
from game.sim.expedition.pickups import Loot
from game.sim.expedition.timeline import RoundPhase
from tests.support.callers import QUICK, Party

pytestmark = pytest.mark.usefixtures("one_planet")


def test_it_takes_no_zone_and_gathers_nothing_until_its_client_is_heard_again():
    match = Party()
    ann, world, number = match.call("Ann"), match.world, match.live_zone()
    match.clear_crystals()
    match.stand(ann, world.planet.zones[number])
    match.paused.add(ann)
    match.run(1.5)
    lay(world, world.expedition, vec(ann.character.position), 10, Loot.CRYSTAL)
    match.run(10.0)
    assert (world.zones[number].owner, ann.character.cargo) == (0, 0)
    match.paused.clear()
    match.run(10.5)
    assert (world.zones[number].owner, ann.character.cargo) == (ann.character.team, 10)


def test_the_bot_that_takes_its_seat_captures():
    match = Party(bots=1)
    ann, number = match.call("Ann"), match.live_zone()
    match.paused.add(ann)
    match.run(1.5)
    match.command("kick Ann")
    (bot,) = match.server.seats.bots
    assert bot.slot == ann.slot
    match.stand(ann, match.world.planet.zones[number])
    match.run(10.2)
    assert bot.tally.captures == 1


@pytest.mark.parametrize("boarding", [False, True])
def test_it_finishes_banking_or_boarding_but_begins_neither(boarding):
    match = Party()
    ann, bea, expedition = match.call("Ann"), match.call("Bea"), match.world.expedition
    match.skip_to(RoundPhase.ESCAPE if boarding else RoundPhase.BANKING)
    match.clear_crystals()
    match.paused.add(bea)
    match.run(1.5)
    points = expedition.extraction_points
    for caller in ann, bea:
        match.stand(caller, points.ship if boarding else points.checkpoints[0])
        caller.character.cargo = 50
    match.paused.add(ann)
    match.run(5.0)
    assert [expedition.round_stats[caller.slot].banked for caller in (ann, bea)] == [50, 0]


def test_its_vote_stands_and_it_holds_up_the_intermission_only_while_nobody_is_ready():
    match = Party(rules=QUICK, round_seconds=1)
    ann, bea = match.call("Ann"), match.call("Bea")
    match.run_until(lambda: bea.all(Intermission), 2.0)
    bea.send(Vote(1))
    match.paused.update((ann, bea))
    match.run(3.0)
    assert match.server.round.number == 0
    match.paused.remove(ann)
    ann.send(Done(), wait=0.5)
    assert match.world.planet.spec.seed == bea.all(StarMap)[0].branches[1].spec.seed
