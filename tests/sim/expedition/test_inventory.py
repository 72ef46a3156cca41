from game.sim.expedition.inventory import Inventory, Savings, perks_of
from tests.support.stepper import RULES

CATALOGUE = RULES.catalogue


def test_the_shop_sells_each_tier_once_at_its_price():
    purse = Inventory.of(Savings(3600))
    for tier, left in (1, 3300), (1, 3300), (3, 3300), (2, 2600), (3, 100):
        purse = purse.after_buying("dash", tier, CATALOGUE)
        assert purse.savings.crystals == left
    assert (purse.savings.tiers, purse.savings.equipped, purse.price("dash", CATALOGUE)) == (
        {"dash": 3},
        ["dash"],
        None,
    )
    assert purse.after_buying("magnet", 1, CATALOGUE) == purse == purse.after_buying("no such thing", 1, CATALOGUE)


def test_a_fifth_upgrade_puts_away_the_weakest_but_keeps_it():
    tiers = {"dash": 2, "magnet": 1, "parasol": 1, "skewer": 3}
    purse = Inventory.of(Savings(300, tiers, list(tiers))).after_buying("homing", 1, CATALOGUE)
    assert (purse.equipped, purse.tiers["magnet"]) == (["dash", "parasol", "skewer", "homing"], 1)
    wanted = ["magnet", "magnet", "ricochet", "dash", "homing", "skewer", "parasol"]
    assert purse.after_equipping(wanted, CATALOGUE).savings.equipped == ["magnet", "dash", "homing", "skewer"]


def test_offers_queue_up_and_never_reach_the_last_tier():
    purse = Inventory().with_offer(CATALOGUE, 1).with_offer(CATALOGUE, 2)
    assert (
        purse.after_choosing(next(key for key in CATALOGUE.upgrades if key not in purse.offer), CATALOGUE, 0) == purse
    )
    key = purse.offer[0]
    purse = purse.after_choosing(key, CATALOGUE, 3).after_choosing(key, CATALOGUE, 4)
    assert (purse.tiers, purse.offer, purse.savings) == ({key: 2}, [], Savings())
    assert all(key not in purse.with_offer(CATALOGUE, seed).offer for seed in range(50))


def test_an_upgrade_that_this_catalogue_lacks_is_kept_and_does_nothing():
    purse = Inventory.of(Savings(0, {"from elsewhere": 2, "magnet": 1}, ["from elsewhere", "magnet"])).banked(5)
    assert purse.savings.tiers["from elsewhere"] == 2
    assert perks_of(purse.in_force(), CATALOGUE) == perks_of({"magnet": 1}, CATALOGUE)


def test_no_build_gives_more_than_a_tenth_more_damage_or_fifteen_more_health():
    everything = perks_of(dict.fromkeys(CATALOGUE.upgrades, 3), CATALOGUE)
    assert (everything.damage_share, everything.health, len(CATALOGUE.upgrades) >= 12) == (0.1, 15, True)
