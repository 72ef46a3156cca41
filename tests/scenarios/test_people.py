"""The scripted people of the `balance` benchmark."""

from game.client.expedition.objective import Task
from game.sim.events import EventKind, logged
from game.sim.limits import ticks
from tests.bench.balance_play import Setup, play
from tests.support.people.direct_seats import DirectSeats
from tests.support.people.person import Person
from tests.support.people.strategies import OBEY, PLANS, Strategy
from tests.support.stepper import Match


def test_a_client_that_obeys_the_line_gathers_and_boards_and_one_that_never_fires_does_not():
    shooters, tasks = set(), set()

    def watch(world, people):
        events = logged(world.events)
        shooters.update(
            people[slot].strategy.plan for slot in people if slot in events["actor"][events["kind"] == EventKind.SHOT]
        )
        tasks.update(person.goal.task for person in people.values() if person.goal)

    obeying, _ = play(Setup(1, (OBEY, "never_fire"), clients=True, npcs=0.0, round_seconds=45.0), watch)
    assert obeying.boarded
    assert obeying.points["cargo"] > 100
    assert {Task.GATHER, Task.BOARD} <= tasks
    assert PLANS["never_fire"] not in shooters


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


def test_a_person_acts_on_a_frame_only_after_their_reaction_time():
    first = {}

    def watch(world, people):
        if people[0].goal:
            first.setdefault("acted", world.tick)
        if people[0]._seen:
            first.setdefault("looked", world.tick)

    play(Setup(1, (OBEY,), npcs=0.0, round_seconds=2.0), watch)
    assert first["acted"] - first["looked"] >= ticks(0.3)
