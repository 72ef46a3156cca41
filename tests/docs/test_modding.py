"""Each example of docs/modding.md does what the page says."""

import numpy as np
import pytest

from game.planet.biome import biome_names, load_biome
from game.planet.catalogue import catalogue_of
from game.planet.generate import generate
from game.planet.omens import OmenDeck, modifiers_of
from game.planet.planet import PlanetSpec
from game.sim.expedition.inventory import Inventory
from game.tuning.modifiers import pay_factor
from game.tuning.overrides import Overrides
from tests.docs.examples import example, tuning_folder
from tests.sim.combat.rigs import Duel, of_kind
from tests.support.biomes import added_biomes
from tests.support.expeditions import Trip
from tests.support.omens import added_omens
from tests.support.planets import planet_of
from tests.support.scenes import TUNING
from tests.support.stepper import RULES


def test_the_weapon_is_the_seventh_and_hurts_two_in_a_row(tmp_path):
    weapons = Overrides(tuning_folder(tmp_path, "weapons.toml", after_shipped=True)).tuning().weapons.weapons
    assert weapons[:6] == TUNING.weapons.weapons
    duel = Duel(weapons[6])
    front, behind = duel.add(0.0, 6.0), duel.add(0.0, 8.0)
    hits = of_kind(duel.fire(duel.body(front)))
    assert hits["target"].tolist() == [front, behind]
    assert hits["damage"].tolist() == pytest.approx([45, 27])


def test_the_upgrade_is_offered_and_sold_and_adds_health(tmp_path):
    rules = Overrides(tuning_folder(tmp_path, "upgrades.toml")).rules()
    assert list(rules.catalogue.upgrades) == [*RULES.catalogue.upgrades, "eat_me"]
    assert any("eat_me" in Inventory().with_offer(rules.catalogue, seed).offer for seed in range(50))
    assert Inventory().price("eat_me", rules.catalogue) == rules.catalogue.prices[0]
    trip = Trip(rules)
    players = [trip.add(0), *(trip.add(tier, eat_me=tier) for tier in (1, 2, 3))]
    assert [player.vitals.health for player in players] == [100, 140, 180, 180]
    assert [player.perks.air_jumps for player in players] == [0, 0, 0, 1]
    assert trip.add(4, eat_me=1, magnet=1).perks.magnet_reach == 12.5


def test_the_biome_has_its_own_size_relief_props_and_arena(tmp_path):
    meadow = planet_of()
    with added_biomes(tmp_path, quarry=example("assets/planets/biomes/quarry.toml")):
        assert "quarry" in biome_names()
        quarry, biome = generate(PlanetSpec(1, biome="quarry")), load_biome("quarry")
        names = np.array(catalogue_of("quarry").names)[quarry.placements["model"]]
    assert quarry.radius == pytest.approx(0.8 * meadow.radius)
    assert share_on_steps(quarry) > 0.5 > 0.05 > share_on_steps(meadow)
    assert set(names) == {"rock", "die", "obelisk", "floating_rock"}
    assert len(quarry.anchors) == np.isin(names, ["obelisk", "floating_rock"]).sum()
    for zone in quarry.zones:
        near = np.linalg.norm(quarry.placements["position"] - zone.position, axis=1) < 12.4
        assert sorted(names[near]) == ["die", "die", "obelisk"]
    assert biome.twist.tuning(TUNING).movement.air.gravity == pytest.approx(0.8 * TUNING.movement.air.gravity)


def test_the_omen_is_drawn_and_changes_the_weapons_the_gravity_and_the_pay(tmp_path):
    with added_omens(tmp_path, moon_duel=example("assets/planets/omens/moon_duel.toml")):
        deck = OmenDeck.of(None, [], TUNING.weapons)
    specs = [deck.dealt(PlanetSpec(seed), 2) for seed in range(200)]
    spec = next(spec for spec in specs if [omen.title for omen in spec.omens] == ["Moon duel"])
    tuning = modifiers_of(spec).tuning(TUNING)
    assert [weapon.name for weapon in tuning.weapons.weapons] == ["Cone gun", "Blade"]
    assert tuning.movement.air.gravity == 0.5 * TUNING.movement.air.gravity
    assert pay_factor(spec.omens) == 1.4
    drawn = [{omen.name for omen in spec.omens} for spec in specs]
    assert not any("moon_duel" in names and names & {"darkness", "feather_gravity", "blades_only"} for names in drawn)


def share_on_steps(planet):
    steps = (np.linalg.norm(planet.terrain.corners, axis=2) - planet.radius) / 2.0
    return np.mean(np.abs(steps - np.rint(steps)) < 0.001)
