"""The scripted people of the `balance` benchmark."""

from game.sim.events import EventKind, logged
from game.sim.limits import ticks
from tests.bench.balance_play import Setup, play
from tests.support.people.direct_seats import DirectSeats
from tests.support.people.person import Person
from tests.support.people.strategies import OBEY, PLANS, Strategy
from tests.support.stepper import Match


def test_a_client_obeys_the_line_after_a_reaction_time_and_gets_aboard():
    first = {}

    def watch(world, people):
        for person in people.values():
            first.setdefault("acted" if person.goal else "looked" if person._seen else "joined", world.tick)

    (stay,) = play(Setup(1, (OBEY,), clients=True, npcs=0.0, round_seconds=40.0), watch)
    assert first["acted"] - first["looked"] >= ticks(0.3)
    assert stay.boarded


def test_a_strategy_that_never_fires_holds_its_fire_when_it_is_hurt():
    shooters = set()

    def watch(world, _people):
        events = logged(world.events)
        shooters.update(events["actor"][events["kind"] == EventKind.SHOT].tolist())
        if world.tick == ticks(15.0):  # a round that was so short from the start would send everyone to the ship
            world.end_tick = world.tick

    stays = play(Setup(1, ("sneak", "zones") * 4), watch)
    assert sum(stay.damage.total() for stay in stays[::2]) > 0
    assert shooters & {1, 3, 5, 7}
    assert not shooters & {0, 2, 4, 6}


def test_a_direct_frame_shows_no_more_than_a_clients():
    match = Match(bots=8)
    player = match.join()
    match.run(2.0)
    person, world = Person(Strategy(PLANS[OBEY])), match.world
    direct = DirectSeats(
        world, match.server._ai, match.server.seats.ever(), {player.slot: person}, match.server.settings.mode
    )
    direct.publish()
    cut, real = direct.scene_of(player.slot), player.scene
    assert set(cut.characters["slot"]) <= set(real.characters["slot"]) < set(world.active_slots)
    crystals = [
        {tuple(row.position.round(2)) for row in rows if row.value}
        for rows in (cut.expedition.pickups, real.expedition.pickups, world.expedition.pickups)
    ]
    assert set() < crystals[0] <= crystals[1] < crystals[2]
