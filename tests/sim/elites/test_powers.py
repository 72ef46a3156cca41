"""What each suit does, on a bare stage, with nobody acting but the powers."""

import pytest

from game.core.vec import length, vec
from game.sim.events import EventKind, logged
from game.sim.limits import MAX_SEATS
from game.sim.net_state import PowerPhase, is_npc
from game.sim.rules.spawning import add_npc
from game.tuning.npcs.elites import Suit
from netcode.replication.entities import RING
from tests.support.expeditions import Trip, unaccounted
from tests.support.scenes import ARCHETYPES, SPECIES, TUNING, Stage
from tests.support.yard import Yard

ELITES, GRUNT = TUNING.elites, SPECIES["grunt"]


@pytest.mark.parametrize("suit", list(Suit)[1:])
def test_every_species_can_wear_every_suit_and_is_tougher_and_worth_more_for_it(suit):
    yard, traits = Yard(), ELITES.of(suit)
    for number, (name, archetype) in enumerate(ARCHETYPES.items()):
        if is_npc(archetype):
            slot, species = yard.npc(3 * number, 0, suit, name), SPECIES[name]
            yard.run(0.1)
            sent = yard.world.combat.history.net_states[yard.world.tick % RING, slot]
            assert (sent.suit, sent.vitality) == (suit, 1023)
            assert yard[slot].vitals.health == species.health * traits.health_factor > species.health
            assert ELITES.bounty(species, suit) > species.bounty


def test_hearts_warn_and_then_heal_other_npcs_in_reach_up_to_full():
    yard = Yard()
    heart, near, far, player = yard.npc(0, 0, Suit.HEARTS), yard.npc(10, 0), yard.npc(-16, 0), yard.player(0, 5)
    yard[heart].vitals.health = yard[far].vitals.health = yard[player].vitals.health = 10.0
    yard.run(1.0)
    assert yard[heart].elite.phase == PowerPhase.RESTING
    yard[near].vitals.health = 10.0
    yard.run_until(heart, PowerPhase.WARNING)
    assert yard.run_until(heart, PowerPhase.ACTIVE) == pytest.approx(ELITES.hearts.warning_seconds)
    assert yard[near].vitals.health == 10.0
    yard.run(1.0)
    assert yard[near].vitals.health == pytest.approx(10.0 + ELITES.hearts.heal_per_second)
    assert [yard[slot].elite.healed for slot in (heart, near, far)] == [False, True, False]
    yard.run(2.0)
    assert [yard[slot].vitals.health for slot in (heart, near, far, player)] == pytest.approx(
        [10, GRUNT.health, 10, 10]
    )


def test_two_hearts_heal_no_faster_than_one_and_dead_ones_not_at_all():
    yard = Yard()
    hearts, hurt = [yard.npc(right, 0, Suit.HEARTS) for right in (-3, 3)], yard.npc(0, 3)
    yard[hurt].vitals.health = 10.0
    yard.run_until(hearts[0], PowerPhase.ACTIVE)
    yard.run(0.5)
    assert yard[hurt].vitals.health == pytest.approx(10.0 + ELITES.hearts.heal_per_second / 2)
    for heart in hearts:
        yard.damage(heart, -1, 1000.0)
    health = yard[hurt].vitals.health
    yard.run(1.0)
    assert yard[hurt].vitals.health == health


def test_a_dome_blunts_only_attacks_from_outside_on_those_under_it_while_it_is_up():
    yard = Yard()
    spade, under, beside = yard.npc(0, 0, Suit.SPADES), yard.npc(3, 0), yard.npc(8, 0)
    outside, inside, blunted = yard.player(0, 15), yard.player(-3, 0), pytest.approx(10 * ELITES.spades.damage_share)
    yard.run_until(spade, PowerPhase.WARNING)
    assert yard.damage(under, outside) == 10.0
    yard.run_until(spade, PowerPhase.ACTIVE)
    assert [yard.damage(slot, outside) for slot in (spade, under, beside)] == [blunted, blunted, 10.0]
    assert [yard.damage(under, actor) for actor in (inside, -1)] == [10.0, 10.0]
    yard.run_until(spade, PowerPhase.RESTING)
    assert yard.damage(under, outside) == 10.0


def test_spades_miss_a_player_behind_them_until_someone_is_hurt():
    yard = Yard()
    spade, under, player = yard.npc(0, 0, Suit.SPADES), yard.npc(3, 0), yard.player(0, -10)
    yard.run(1.0)
    assert yard[spade].elite.phase == PowerPhase.RESTING
    yard.damage(under, player)
    assert yard.run_until(spade, PowerPhase.WARNING) < 0.2


def test_clubs_shove_whoever_stays_in_the_lane_and_earn_their_fall():
    yard = Yard()
    club, dodger = yard.npc(0, -10, Suit.CLUBS), yard.player(0, -2)
    stayer, bystander, behind = yard.player(0.5, 4), yard.player(5, 4), yard.player(0, -13)
    yard.run_until(club, PowerPhase.WARNING)
    yard.move(dodger, 3, -2)
    yard.run(ELITES.clubs.warning_seconds - 0.1)
    assert yard.place(stayer).y == pytest.approx(4, abs=0.1)
    yard.run_until(club, PowerPhase.ACTIVE)
    assert (yard[stayer].shoved.credited, yard[stayer].shoved.by) == (True, club)
    yard.run(1.5)
    assert yard.place(stayer).y > 10.0
    assert [yard.place(slot).y for slot in (dodger, bystander, behind)] == pytest.approx([-2, 4, -13], abs=0.1)


def test_a_wall_hides_a_player_from_clubs_and_shelters_one_in_the_lane():
    yard = Yard(Stage().box((-4, 4), (2, 2.5), (-1, 4)))
    club, sheltered = yard.npc(0, -10, Suit.CLUBS), yard.player(0, 4)
    yard.run(1.0)
    assert yard[club].elite.phase == PowerPhase.RESTING
    exposed = yard.player(0, -4)
    yard.run_until(club, PowerPhase.ACTIVE)
    assert [yard[slot].shoved.credited for slot in (exposed, sheltered)] == [True, False]


def test_a_kill_names_the_suit_of_its_elite():
    yard = Yard()
    yard.damage(yard.player(0, -10), yard.npc(0, 0, Suit.HEARTS), 1000.0)
    events = logged(yard.world.events)
    assert events["suit"][events["kind"] == EventKind.KILL].tolist() == [Suit.HEARTS]


def test_diamonds_pay_their_bounty_and_after_a_warning_burst_once_into_crystals():
    trip, diamonds = Trip(crystals=False), ELITES.diamonds
    killer, site = trip.add(0, trip.world.planet.spawns[0]), trip.world.planet.zones[0]
    add_npc(trip.world, MAX_SEATS, ARCHETYPES["grunt"], vec(site.position), vec(site.heading), Suit.DIAMONDS)
    trip.hit(MAX_SEATS, 1000.0, actor=0)
    trip.run(diamonds.warning_seconds - 0.1)
    assert killer.cargo == GRUNT.bounty * diamonds.bounty_factor
    assert (trip.expedition.pickups["value"].sum(), trip.world.characters[MAX_SEATS].elite.phase) == (0, 1)
    trip.run(3.0)
    lying = trip.expedition.pickups[trip.expedition.pickups["value"] > 0]
    assert lying["value"].tolist() == [diamonds.crystal_value] * diamonds.crystals
    assert all(1.0 < length(vec(place) - vec(site.position)) < diamonds.reach + 2 for place in lying["position"])
    assert unaccounted(trip.world) == 0
