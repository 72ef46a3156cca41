"""What a player won in the release keeps its worth, and a host's copy of the release's upgrades goes on working."""

import tomllib
from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import replace

from game.replay.prizes import unpack_rules
from game.replay.recording import Recording
from game.server.expedition.saves import SavesOnDisk
from game.sim.expedition import upgrades
from game.sim.expedition.inventory import Savings, perks_of
from game.sim.expedition.state import RoundStats
from game.sim.net_state import Archetype
from game.sim.rules.spawning import add_character
from game.tuning.overrides import Overrides
from tests.releases.test_stored_files import PUBLIC_KEY
from tests.support.expeditions import Trip
from tests.support.folders import copy_folder
from tests.support.stepper import GROUNDED

RELEASE = Path(__file__).with_name("0.1.0")
RELEASED = tomllib.loads((RELEASE / "tuning" / "upgrades.toml").read_text("utf-8"))
CATALOGUE = GROUNDED.catalogue


def land_with(savings, catalogue=CATALOGUE):
    trip = Trip(replace(GROUNDED, catalogue=catalogue), crystals=False)
    add_character(trip.world, 0, Archetype.PLAYER, 1)
    trip.world.mode.join(trip.world, 0, savings, RoundStats())
    return trip


def test_nothing_costs_more_has_less_room_or_does_less_than_it_did():
    assert (list(CATALOGUE.prices), CATALOGUE.slots_on(1)) == (RELEASED["prices"], RELEASED["equipped"])
    for key, upgrade in RELEASED["upgrades"].items():
        for tier, released in enumerate(upgrade["tiers"], 1):
            today = perks_of({key: tier}, CATALOGUE)
            assert all(today[perk] >= value for perk, value in released["perks"].items()), (key, tier)


@pytest.mark.parametrize("slots", [4, 1])
def test_the_stored_build_works_whole_or_waits_for_a_choice_which_is_saved(tmp_path, slots):
    path = copy_folder(RELEASE, tmp_path) / "saves.sqlite3"
    with closing(SavesOnDisk(path)) as saves:
        stored = saves.savings(PUBLIC_KEY)
        trip = land_with(stored, replace(CATALOGUE, equipped=slots))
        arrival = trip.expedition.inventories[0]
        assert (arrival.savings, arrival.surplus) == (stored, max(2 - slots, 0))
        upgrades.rest(trip.world, trip.expedition, 0, ["ricochet"])
        inventory = trip.expedition.inventories[0]
        assert inventory.in_force() == ({"skewer": 2} if slots == 1 else {"ricochet": 1, "skewer": 2})
        saves.store(PUBLIC_KEY, "Jürgen", inventory.savings)
    with closing(SavesOnDisk(path)) as saves:
        again = saves.savings(PUBLIC_KEY)
    assert again == inventory.savings
    assert (again.crystals, again.tiers, set(again.equipped)) == (4321, stored.tiers, set(stored.equipped))


def test_a_hosts_copy_of_the_released_file_keeps_its_values_and_gains_slots_and_pairs():
    catalogue = Overrides(RELEASE / "tuning").rules().catalogue
    tiers = {"strong_tea": 1, "dash": 1, "parasol": 1}
    perks = land_with(Savings(0, tiers, list(tiers)), catalogue).world.characters[0].perks
    assert (perks.damage_share, perks.dash_speed, perks.glide_speed > 0, catalogue.slots_on(2)) == (0.03, 15, True, 6)


def test_a_replay_of_the_release_has_its_own_tiers_and_no_pairs():
    with closing(Recording(RELEASE / "version_1.wfreplay")) as recording:
        catalogue = unpack_rules(recording.round_header(recording.rounds[0]).rules, GROUNDED).catalogue
    perks = perks_of({"dash": 1, "parasol": 1}, catalogue)
    assert {perk: value for perk, value in perks.items() if value} == {"dash_speed": 15.0, "glide_drag": 4.0}
