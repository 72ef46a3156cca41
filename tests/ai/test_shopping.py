from ai.expedition.shopping import pick, wish_list
from ai.profiles import load_profile
from game.sim.expedition.inventory import Inventory
from tests.support.stepper import RULES

CATALOGUE = RULES.catalogue
BUILD = ["homing", "magnet", "skewer", "crackers"]


def test_rivals_wish_for_real_upgrades_each_in_its_own_order():
    useful = load_profile("rival").upgrades
    assert set(useful) <= set(CATALOGUE.upgrades)
    assert sorted(wish_list(useful, 0)) == sorted(useful)
    assert len({tuple(wish_list(useful, slot)) for slot in range(8)}) == 8


def test_the_pick_is_the_most_wished_for_unless_another_builds_on_what_is_there():
    wishes = ["ricochet", "strong_tea", *BUILD]
    assert pick(Inventory(offer=["dash", "strong_tea", "ricochet"]), wishes, CATALOGUE) == "ricochet"
    full = Inventory(tiers=dict.fromkeys(BUILD, 1), equipped=BUILD, offer=["ricochet", "crackers", "dash"])
    assert pick(full, wishes, CATALOGUE) == "crackers"


def test_an_offer_that_would_weaken_the_build_is_left():
    inventory = Inventory(tiers=dict.fromkeys(BUILD, 2), equipped=BUILD, offer=["ricochet", "dash"])
    assert pick(inventory, ["ricochet"], CATALOGUE) is None
