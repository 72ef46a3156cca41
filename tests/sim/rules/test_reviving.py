"""Being downed, revived and finished off."""

import pytest
from msgspec.structs import replace

from game.core.vec import length, vec
from game.sim.command import STICK, Button, pressed_again
from game.sim.events import EventFlag, EventKind, announce
from game.sim.expedition.timeline import RoundPhase
from game.sim.net_state import MoveMode
from game.sim.rules.reviving import tend_the_downed
from game.sim.rules.spawning import place_character, remove_character
from game.tuning.tuning import packed
from tests.support.expeditions import Trip, unaccounted
from tests.support.scenes import TUNING

DOWNED = TUNING.match.downed
VICTIM, MATE, RIVAL, OTHER_RIVAL = range(4)


def downed_at(site=None, cargo=100, phase=None):
    """The victim has just been downed by the rival. Everyone else is far away."""
    trip = Trip(crystals=False)
    world = trip.world
    if phase:
        trip.skip_to(phase)
    trip.add(VICTIM, site(trip) if site else world.planet.zones[0], cargo)
    for slot in (MATE, RIVAL, OTHER_RIVAL):
        trip.add(slot)
    world.characters[MATE].team = world.characters[VICTIM].team
    trip.run(0.3)
    trip.hit(VICTIM, 1000, RIVAL)
    trip.run(1.0)
    return trip, world.characters[VICTIM]


def bring(trip, slot, metres=1.2):
    feet, heading = trip.world.characters[VICTIM].position, trip.world.planet.zones[0].heading
    place_character(trip.world, slot, vec(feet + heading * metres), vec(heading))


def test_a_mate_who_stands_by_revives_the_downed_with_all_their_cargo():
    trip, victim = downed_at()
    assert (victim.downed, len(trip.of_kind(EventKind.DOWN)), trip.of_kind(EventKind.KILL)) == (True, 1, [])
    trip.run(DOWNED.seconds - 2.0)
    bring(trip, MATE)
    trip.run(DOWNED.revive_seconds - 0.3)  # which is longer than they had left
    assert victim.downed
    trip.run(0.5)
    scores = trip.world.scores
    assert (victim.downed, victim.vitals.health, victim.cargo) == (False, 50.0, 100)
    assert (scores[MATE].revives, scores[VICTIM].deaths, scores[RIVAL].kills) == (1, 0, 0)


def test_it_starts_over_if_the_mate_leaves_and_neither_a_rival_nor_a_silent_mate_revives():
    trip, victim = downed_at()
    bring(trip, MATE)
    trip.run(2.0)
    assert victim.bleeding.revival > 0.5
    trip.world.silent[MATE] = True
    bring(trip, RIVAL, -1.2)
    trip.run(4.0)
    assert (victim.downed, victim.bleeding.revival) == (True, 0.0)


def test_a_mate_stops_reviving_once_they_are_pinned():
    trip, victim = downed_at()
    bring(trip, MATE)
    trip.run(1.0)
    assert victim.bleeding.revival > 0.0
    trip.world.characters[MATE].pinned = True
    tend_the_downed(trip.world)
    assert victim.bleeding.revival == 0.0


def test_whoever_downed_them_has_the_kill_when_they_bleed_out():
    trip, victim = downed_at()
    trip.run(DOWNED.seconds - 1.3)
    assert (victim.downed, victim.vitals.shield) == (True, 0.0)
    trip.run(0.6)
    (kill,) = trip.of_kind(EventKind.KILL)
    assert (kill.actor, kill.flags, victim.mode, victim.downed) == (RIVAL, EventFlag.BLED, MoveMode.DEAD, False)
    assert (victim.cargo, trip.world.scores[RIVAL].kills, unaccounted(trip.world)) == (50, 1, 0)


def test_the_next_owner_of_the_attackers_slot_has_no_kill():
    trip, victim = downed_at()
    trip.world.mode.leave(trip.world, RIVAL)
    remove_character(trip.world, RIVAL)
    trip.add(RIVAL)
    victim.bleeding.ticks_left = 1
    trip.run(0.3)
    assert (trip.world.scores[VICTIM].deaths, trip.world.scores[RIVAL].kills) == (1, 0)


@pytest.mark.parametrize(("finisher", "credited"), [(OTHER_RIVAL, OTHER_RIVAL), (-1, RIVAL)])
def test_damage_finishes_them_off(finisher, credited):
    trip, victim = downed_at()
    trip.hit(VICTIM, DOWNED.health - 1, finisher)
    trip.run(0.1)
    assert victim.downed
    trip.hit(VICTIM, 1, finisher)
    trip.run(0.1)
    assert (victim.mode, trip.world.scores[credited].kills) == (MoveMode.DEAD, 1)


@pytest.mark.parametrize("why", ["the core", "no mate", "a downed mate", "turned off"])
def test_some_die_at_once(why):
    trip, _ = downed_at()
    world, slot = trip.world, MATE if why == "a downed mate" else RIVAL
    if why in ("the core", "turned off"):
        world.characters[OTHER_RIVAL].team = world.characters[RIVAL].team
    if why == "turned off":
        world.packed_tuning = packed(replace(TUNING, match=replace(TUNING.match, downed=replace(DOWNED, seconds=0.0))))
    world.characters[slot].vitals.protection = 0
    flags = EventFlag.COLLAPSE if why == "the core" else 0
    announce(world.events, EventKind.HIT, vec(world.characters[slot].position), target=slot, damage=999, flags=flags)
    trip.run(0.1)
    assert world.characters[slot].mode == MoveMode.DEAD


def test_they_only_crawl_and_holding_jump_gives_up():
    trip, victim = downed_at()
    command, start = trip.world.commands[VICTIM], vec(victim.position)
    command.generation, command.look_u, command.look_v = victim.generation, victim.look_u, victim.look_v
    command.forward, command.buttons = STICK, Button.FIRE | Button.SPRINT
    for _ in range(10):
        for name in ("fire", "jump", "cable", "crouch"):
            command.presses[name] = pressed_again(command.presses[name])
        trip.run(0.2)
        assert (victim.mode, victim.cable.attached) == (MoveMode.GROUND, False)
    assert length(vec(victim.position) - start) == pytest.approx(2 * DOWNED.crawl_speed, rel=0.1)
    assert victim.arms.shots == 0
    command.buttons = Button.JUMP
    trip.run(DOWNED.seconds / DOWNED.giving_up)
    assert victim.mode == MoveMode.DEAD


def test_a_jump_that_is_still_held_from_the_fight_does_not_give_up():
    trip, victim = downed_at()
    trip.world.commands[VICTIM].buttons, before = Button.JUMP, victim.bleeding.ticks_left
    trip.run(0.5)
    assert before - victim.bleeding.ticks_left == 30


def test_they_neither_take_a_zone_nor_gather_nor_bank():
    trip, victim = downed_at()
    trip.world.zones["dormant"][0], trip.world.zones["progress"][0] = 0, 0
    trip.expedition.pickups[0], trip.expedition.rows_used = (10, 0, 0, victim.position), 1
    trip.run(1.0)
    assert (trip.world.zones[0].progress, victim.cargo) == (0, 100)
    trip, victim = downed_at(lambda trip: trip.expedition.extraction_points.checkpoints[0], phase=RoundPhase.BANKING)
    trip.run(5.0)
    assert (victim.cargo, victim.extraction) == (100, 0.0)


def test_the_ship_takes_them():
    trip, victim = downed_at(lambda trip: trip.expedition.extraction_points.ship, phase=RoundPhase.ESCAPE)
    trip.run(4.0)
    assert (victim.aboard, victim.downed, trip.expedition.ledger.banked) == (True, False, 100)
