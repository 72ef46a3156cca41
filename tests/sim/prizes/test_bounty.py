from game.sim.events import EventKind
from game.sim.expedition.inventory import Savings
from game.sim.limits import ticks
from game.sim.prizes.state import PrizeNews, Reason
from game.sim.rules.scoring import pay
from game.sim.rules.spawning import add_player, remove_character
from tests.support.stepper import RULES

BOUNTY = RULES.expedition.bounty


def seat(trip, count):
    for slot in range(count):
        trip.add(slot, trip.world.planet.spawns[40 * slot])
    trip.world.tick += ticks(BOUNTY.newcomer_seconds)


def fell(trip, victim, killer):
    """Returns the points that it paid."""
    before = trip.world.scores[killer].score
    trip.move(victim, trip.world.planet.spawns[5])
    trip.hit(victim, 1000.0, killer)
    trip.run(0.05)
    return trip.world.scores[killer].score - before


def test_a_victim_pays_each_killer_once_in_a_while(trip):
    seat(trip, 3)
    assert [fell(trip, 1, 0), fell(trip, 1, 0), fell(trip, 2, 0), fell(trip, 1, 2)] == [BOUNTY.kill, 0] + [
        BOUNTY.kill
    ] * 2
    assert Reason.SAME_VICTIM in trip.paid(0)
    trip.world.tick += ticks(BOUNTY.again_seconds)
    assert fell(trip, 1, 0) == BOUNTY.kill


def test_neither_coming_back_in_another_slot_nor_as_someone_new_feeds_a_friend(trip):
    seat(trip, 2)
    world, stats = trip.world, trip.expedition.round_stats[1]
    assert fell(trip, 1, 0) == BOUNTY.kill
    score = world.scores[1]
    world.mode.leave(world, 1)
    remove_character(world, 1)
    add_player(world, 2, 3, score)
    world.mode.join(world, 2, Savings(), stats)
    trip.add(1)
    assert (fell(trip, 2, 0), fell(trip, 1, 0)) == (0, 0)
    assert {Reason.SAME_VICTIM, Reason.NEWCOMER} <= trip.paid(0).keys()


def test_a_clear_leader_is_wanted_until_caught_up_and_pays_a_bounty(trip):
    seat(trip, 2)
    wanted = []
    for slot, points in ((0, BOUNTY.lead - 1), (0, 1), (1, BOUNTY.lead - 1), (1, 1), (0, 10 * BOUNTY.lead)):
        pay(trip.world, slot, Reason.HOLDING, points)
        trip.run(1.0)
        wanted.append(trip.expedition.wanted)
    assert wanted == [None, 0, 0, None, 0]
    assert (fell(trip, 0, 1), fell(trip, 0, 1)) == (BOUNTY.kill + BOUNTY.leader, 0)
    assert trip.news() == [PrizeNews.WANTED, PrizeNews.WANTED, PrizeNews.BOUNTY_CLAIMED]
    ship = trip.expedition.extraction_points.ship.position
    assert all((event.position == ship).all() for event in trip.of_kind(EventKind.PRIZE)), "it gives nobody away"


def test_a_lone_side_has_no_bounties(trip):
    seat(trip, 2)
    trip.world.characters[1].team = 1
    pay(trip.world, 0, Reason.HOLDING, 10 * BOUNTY.lead)
    trip.run(1.0)
    trip.world.characters[1].downed = True
    assert (trip.expedition.wanted, fell(trip, 0, 1)) == (None, 0)


def test_leaving_while_downed_pays_the_attacker(trip):
    seat(trip, 3)
    trip.world.characters[2].team = 2
    assert (fell(trip, 1, 0), trip.world.characters[1].downed) == (0, True)
    trip.world.mode.leave(trip.world, 1)
    remove_character(trip.world, 1)
    trip.run(0.05)
    assert trip.paid(0)[Reason.KILL] == BOUNTY.kill
