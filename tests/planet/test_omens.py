import itertools
from collections import Counter

import msgspec
import pytest

from game.core.errors import BadSettings
from game.planet.biome import biome_names, load_biome
from game.planet.omens import OmenDeck, contradict, load_omen, modifiers_of, omen_names
from game.planet.planet import PlanetSpec
from game.tuning.loading import load_rules, load_tuning
from game.tuning.modifiers import Modifiers, pay_text
from game.tuning.weapons import WeaponModel, WeaponTable

TUNING, RULES = load_tuning(), load_rules()
DECK = OmenDeck.of(None, [], TUNING.weapons)


def dealt(deck, planet_number, seeds=60):
    specs = [PlanetSpec(seed, biome=biome) for seed in range(seeds) for biome in biome_names()]
    return [deck.dealt(spec, planet_number) for spec in specs]


def test_the_first_planet_has_no_omens_and_later_ones_have_more():
    counts = [{len(spec.omens) for spec in dealt(DECK, number)} for number in (1, 2, 3, 50)]
    assert counts == [{0}, {1, 2}, {2, 3}, {4}]


def test_a_seed_decides_the_omens_and_every_omen_comes_up():
    assert dealt(DECK, 3) == dealt(DECK, 3)
    drawn = Counter(omen.name for spec in dealt(DECK, 3) for omen in spec.omens)
    assert sorted(drawn) == omen_names()
    assert len(drawn) >= 8


def test_no_planet_draws_omens_that_contradict_each_other_or_its_biome():
    assert contradict(load_omen("blades_only"), load_omen("tea_party"))
    assert contradict(load_omen("triple_flocks"), load_omen("blades_only"))
    for spec in dealt(DECK, 9):
        assert not any(contradict(*pair) for pair in itertools.combinations(spec.omens, 2))
        assert not any(omen.changed_keys() & load_biome(spec.biome).twist.changed_keys() for omen in spec.omens)


def test_a_host_chooses_the_pool_and_the_fixed_omens():
    deck = OmenDeck.of(["Darkness"], ["no shields"], TUNING.weapons)
    names = [[omen.name for omen in deck.dealt(PlanetSpec(1), number).omens] for number in (1, 5)]
    assert names == [["no_shields"], ["no_shields", "darkness"]]
    assert not deck.dealt(PlanetSpec(1, practice=True), 5).omens
    assert not OmenDeck.of([], [], TUNING.weapons).dealt(PlanetSpec(1), 5).omens


@pytest.mark.parametrize(
    ("pool", "fixed", "message"),
    [
        (["darknes"], [], "Did you mean `darkness`"),
        ([], ["blades_only", "tea_party"], "contradict"),
        ([], omen_names(), "at most"),
    ],
)
def test_a_choice_that_cannot_be_played_is_refused(pool, fixed, message):
    with pytest.raises(BadSettings, match=message):
        OmenDeck.of(pool, fixed, TUNING.weapons)


def test_an_omen_is_left_out_if_the_tuning_lacks_its_weapons():
    guns = WeaponTable([weapon for weapon in TUNING.weapons.weapons if weapon.model != WeaponModel.BLADE])
    assert "blades_only" not in [omen.name for omen in OmenDeck.of(None, [], guns).pool]
    with pytest.raises(BadSettings, match="none of the weapons"):
        OmenDeck.of(None, ["blades_only"], guns)


def test_modifiers_combine_into_values_that_a_client_accepts():
    strong = Modifiers(gravity=10.0, meteors=20.0, flocks=20.0, collapse=0.05)
    combined = strong.combined([strong, load_omen("no_shields")])
    assert (combined.gravity, combined.collapse, combined.shields) == (20.0, 0.05, 0.0)
    for section in (combined, combined.tuning(TUNING), combined.rules(RULES)):
        assert msgspec.convert(msgspec.to_builtins(section), type(section)) == section


def test_omens_multiply_with_the_twist_and_their_pay_adds_up():
    omens = load_omen("feather_gravity"), load_omen("no_checkpoints")
    gravity = load_biome("ember").twist.gravity * omens[0].gravity
    assert modifiers_of(PlanetSpec(1, biome="ember", omens=omens)).gravity == gravity
    assert pay_text(omens) == "+60% pay"
