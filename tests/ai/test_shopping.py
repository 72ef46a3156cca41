from msgspec.structs import replace

from ai.expedition.shopping import Choice, answer, shop, use_menus, wish_list
from ai.profiles import load_profile
from game.sim.expedition.inventory import Inventory, pairs_of
from tests.support.expeditions import Trip
from tests.support.stepper import RULES

CATALOGUE = RULES.catalogue
USEFUL = load_profile("rival").upgrades
BUILD = ["quick_hands", "magnet", "pocket_watch", "stout_heart"]


def holding(tier, offer):
    return Inventory(tiers=dict.fromkeys(BUILD, tier), equipped=BUILD, offer=offer, slots=4)


def test_rivals_wish_for_every_upgrade_each_in_its_own_order():
    assert sorted(wish_list(USEFUL, 0)) == sorted(CATALOGUE.upgrades)
    assert len({tuple(wish_list(USEFUL, slot)) for slot in range(8)}) == 8


def test_the_pick_is_the_most_wished_for_unless_another_makes_a_pair_or_deepens_a_full_build():
    wishes = ["ricochet", "strong_tea", *BUILD, "dash"]
    offer = ["dash", "strong_tea", "ricochet"]
    assert answer(Inventory(offer=offer), wishes, CATALOGUE) == Choice("ricochet")
    assert answer(replace(holding(1, offer), slots=6), wishes, CATALOGUE) == Choice("dash")
    assert answer(holding(1, offer), wishes, CATALOGUE) == Choice("dash", "stout_heart")
    assert answer(holding(1, ["ricochet", "magnet"]), wishes, CATALOGUE) == Choice("magnet")


def test_a_rival_declines_what_would_weaken_its_build_and_rests_nothing_that_pairs():
    trip, wishes = Trip(crystals=False), ["parasol", "ricochet", *BUILD, "dash"]
    trip.add(0, dash=1, **dict.fromkeys(BUILD, 2), parasol=1)
    inventories = trip.expedition.inventories
    inventories[0] = replace(inventories[0], offer=["ricochet"])
    for _ in range(2):
        use_menus(trip.world, trip.expedition, 0, wishes)
    assert (inventories[0].awaits_choice, len(inventories[0].equipped)) == (False, 6)
    assert set(inventories[0].working) == {"quick_hands", "dash", "parasol", "magnet"}


def test_rivals_spend_their_crystals_on_builds_that_differ_and_have_pairs():
    trip, builds = Trip(crystals=False), set()
    for slot in range(8):
        trip.add(slot).aboard = True
        trip.expedition.inventories[slot] = trip.expedition.inventories[slot].banked(2000)
        shop(trip.world, trip.expedition, slot, wish_list(USEFUL, slot))
        inventory = trip.expedition.inventories[slot]
        assert (sorted(inventory.in_force().values()), inventory.savings.crystals) == ([1, 1, 1, 2], 100)
        assert pairs_of(inventory.working, CATALOGUE)
        builds.add(frozenset(inventory.working))
    assert len(builds) >= 6
