import math
import random
from itertools import pairwise

import pytest
from msgspec.structs import replace

from game.sim.expedition.inventory import Inventory, Savings, new_pairs, perks_of
from tests.support.scenes import TUNING
from tests.support.stepper import RULES

CATALOGUE = RULES.catalogue
FOUR = {"dash": 2, "magnet": 1, "parasol": 1, "skewer": 3}
SIX = FOUR | {"ricochet": 1, "stout_heart": 2}


def owner_of(tiers, slots=4, crystals=0, **changes):
    return replace(Inventory.of(Savings(crystals, tiers, list(tiers))).with_slots(slots), **changes)


def test_the_shop_sells_each_tier_once_at_its_price():
    inventory = Inventory.of(Savings(3600))
    for tier, left in (1, 3300), (1, 3300), (3, 3300), (2, 2600), (3, 100):
        inventory = inventory.after_buying("dash", tier, CATALOGUE)
        assert inventory.savings.crystals == left
    assert (inventory.savings.tiers, inventory.savings.equipped, inventory.price("dash", CATALOGUE)) == (
        {"dash": 3},
        ["dash"],
        None,
    )
    assert (
        inventory.after_buying("magnet", 1, CATALOGUE)
        == inventory
        == inventory.after_buying("no such thing", 1, CATALOGUE)
    )


def test_a_purchase_is_equipped_only_if_a_slot_is_free():
    assert owner_of(FOUR, 6, 300).after_buying("homing", 1, CATALOGUE).working == [*FOUR, "homing"]
    inventory = owner_of(FOUR, 4, 300).after_buying("homing", 1, CATALOGUE)
    assert (inventory.equipped, inventory.savings.tiers["homing"]) == (list(FOUR), 1)
    wanted = ["magnet", "magnet", "ricochet", "dash", "homing", "skewer", "parasol"]
    inventory = inventory.after_equipping(wanted)
    assert (inventory.working, inventory.surplus) == (["magnet", "dash", "homing", "skewer"], 0)


def test_a_full_build_takes_a_new_upgrade_only_in_the_place_that_the_player_names():
    inventory = owner_of(FOUR, offer=["homing", "magnet"])
    for replaces in None, "crackers", "homing":
        assert inventory.after_choosing("homing", replaces, CATALOGUE, 0) == inventory
    swapped = inventory.after_choosing("homing", "magnet", CATALOGUE, 0)
    assert (swapped.equipped, swapped.tiers["magnet"]) == (["dash", "homing", "parasol", "skewer"], 1)
    assert swapped.savings == inventory.savings
    deepened = inventory.after_choosing("magnet", "dash", CATALOGUE, 0)
    assert deepened.in_force() == FOUR | {"magnet": 2}


def test_offers_queue_up_and_never_reach_the_last_tier():
    inventory = Inventory().with_offer(CATALOGUE, 1).with_offer(CATALOGUE, 2)
    unoffered = next(key for key in CATALOGUE.upgrades if key not in inventory.offer)
    assert inventory.after_choosing(unoffered, None, CATALOGUE, 0) == inventory
    key = inventory.offer[0]
    inventory = inventory.after_choosing(key, None, CATALOGUE, 3).after_choosing(key, None, CATALOGUE, 4)
    assert (inventory.tiers, inventory.offer, inventory.savings) == ({key: 2}, [], Savings())
    assert all(key not in inventory.with_offer(CATALOGUE, seed).offer for seed in range(50))


@pytest.mark.parametrize("offer", [["dash", "magnet"], ["dash"]])
def test_buying_what_is_on_offer_leaves_no_card_for_a_tier_that_zones_do_not_give(offer):
    inventory = owner_of({}, crystals=3500, offer=offer).after_buying("dash", 1, CATALOGUE)
    assert inventory.offer == offer
    for tier in 2, 3:
        inventory = inventory.after_buying("dash", tier, CATALOGUE)
        assert inventory.after_choosing("dash", None, CATALOGUE, 0) == inventory
    assert (inventory.tiers, len(inventory.offer)) == ({"dash": 3}, len(offer) - 1 or CATALOGUE.offered)


def test_declining_twice_loses_only_the_offer_that_was_seen():
    first = owner_of(FOUR).with_offer(CATALOGUE, 1).with_offer(CATALOGUE, 2)
    second = first.after_declining(first.offer, CATALOGUE, 3)
    assert (len(second.offer), second.offers_waiting, second.in_force()) == (3, 0, FOUR)
    assert second.after_declining(first.offer, CATALOGUE, 4) == second
    assert second.after_declining(second.offer, CATALOGUE, 4) == owner_of(FOUR)


@pytest.mark.parametrize(("slots", "deeper"), [(6, 1), (4, 2)])
def test_an_offer_deepens_the_build_and_would_make_a_pair(slots, deeper):
    for seed in range(30):
        offer = owner_of(FOUR, slots).with_offer(CATALOGUE, seed).offer
        assert set(offer[:deeper]) <= {"magnet", "parasol"}
        assert new_pairs(FOUR, [*FOUR, offer[deeper]], CATALOGUE)


def test_a_build_that_is_too_large_loses_nothing_and_comes_back_as_slots_open():
    inventory = owner_of(SIX, offer=["homing"])
    assert (inventory.surplus, inventory.in_force()) == (2, FOUR)
    assert inventory.after_choosing("homing", "dash", CATALOGUE, 0) == inventory
    inventory = inventory.after_resting(["dash"]).after_resting(["dash", "homing", "parasol", "magnet"])
    assert (inventory.surplus, inventory.working) == (0, ["magnet", "skewer", "ricochet", "stout_heart"])
    assert inventory.after_resting(["magnet"]) == inventory
    assert Inventory.of(inventory.savings).with_slots(4).surplus == 0
    later = Inventory.of(inventory.savings).with_slots(6)
    assert (later.in_force(), later.with_slots(4).surplus) == (SIX, 2)


def test_no_sequence_of_actions_takes_away_an_upgrade_unnamed_or_saves_one_that_is_at_risk():
    dice, keys = random.Random(1), list(CATALOGUE.upgrades)
    for _ in range(40):
        inventory = owner_of(dict.fromkeys(dice.sample(keys, dice.randrange(9)), 1), dice.choice([1, 4, 6]))
        saved = inventory.savings.tiers
        for seed in range(25):
            before, named = inventory, dice.choice([None, *inventory.equipped])
            inventory = dice.choice(
                [
                    before.with_offer(CATALOGUE, seed),
                    before.after_choosing(dice.choice(before.offer or keys), named, CATALOGUE, seed),
                    before.after_declining(before.offer, CATALOGUE, seed),
                    before.after_resting([named]),
                ]
            )
            assert set(before.working) - set(inventory.working) <= {named}
            assert set(before.equipped) - set(inventory.equipped) <= {named}
            assert len(set(inventory.equipped)) == len(inventory.equipped) <= max(len(before.equipped), before.slots)
            assert inventory.savings.tiers == saved
            assert all(inventory.tiers[key] >= tier for key, tier in before.tiers.items())


def test_an_upgrade_that_this_catalogue_lacks_is_kept_and_does_nothing():
    inventory = Inventory.of(Savings(0, {"from elsewhere": 2, "magnet": 1}, ["from elsewhere", "magnet"])).banked(5)
    assert inventory.savings.tiers["from elsewhere"] == 2
    assert perks_of(inventory.in_force(), CATALOGUE) == perks_of({"magnet": 1}, CATALOGUE)


def test_each_tier_adds_a_perk_or_a_quarter_to_one():
    for key in CATALOGUE.upgrades:
        for lower, higher in pairwise(perks_of({key: tier}, CATALOGUE) for tier in (1, 2, 3)):
            assert any(value >= 1.25 * lower.get(perk, 0) for perk, value in higher.items()), key


def test_each_tier_of_damage_or_health_changes_how_many_rifle_shots_kill():
    full, damage = TUNING.match.health, TUNING.weapons.weapons[0].bullet.damage

    def shots(damage_share=0.0, health=0.0):
        return math.ceil((full.health + full.shield + health) / (damage * (1.0 + damage_share)))

    for key in "strong_tea", "stout_heart":
        assert len({shots(), *(shots(**perks_of({key: tier}, CATALOGUE)) for tier in (1, 2, 3))}) == 4, key


def test_every_upgrade_has_a_pair_whose_perks_need_both():
    assert {key for pair in CATALOGUE.pairs.values() for key in pair.of} == set(CATALOGUE.upgrades)
    for pair in CATALOGUE.pairs.values():
        apart, together = (
            [perks_of({key: 1}, CATALOGUE) for key in pair.of],
            perks_of(dict.fromkeys(pair.of, 1), CATALOGUE),
        )
        assert any(value != sum(alone.get(perk, 0) for alone in apart) for perk, value in together.items()), pair.name


def test_a_pair_of_an_unknown_upgrade_is_refused_with_the_names_that_would_do():
    with pytest.raises(ValueError, match=r"pairs\.odd.*ricochet"):
        replace(CATALOGUE, pairs={"odd": replace(CATALOGUE.pairs["kite"], of=("dash", "parasole"))}).__post_init__()
