"""Every bullet upgrade does something on every weapon, and never makes one worse."""

from functools import cache

import pytest
from msgspec.structs import replace

from game.sim.combat.launch import upgrade_weapons
from game.sim.events import EventFlag, EventKind
from game.tuning.upgrades import TIERS, split_perks
from tests.sim.combat.rigs import SHOOTER, Duel, gun, of_kind, victims
from tests.support.drills.hitreg_cast import BLADE, CONE, CROQUET, TEAPOT
from tests.support.scenes import TUNING, Stage
from tests.support.stepper import RULES

WEAPONS = [replace(weapon, spread_degrees=0.0) for weapon in TUNING.weapons.weapons]
UPGRADES = {key: one for key, one in RULES.catalogue.upgrades.items() if split_perks(one.tiers[0].perks)[1]}
WALL = (2, 3), (0, 8), (0, 4)
SCENES = {  # by component: where the targets stand, where the shots are aimed, and whether there is a wall
    "bounce": ([(-0.3, 7), (0.5, 7)], [(2, 4, 1.2)], True),
    "pierce": ([(0, 6), (0, 7.2), (0, 8.4)], [(0, 7, 1.2)], False),
    "homing": ([(0, 12)], [(aside, 12, 1.15) for aside in (0.22, 0.27, 0.33, 0.6, 1.0, 2.0)], False),
    "blast": ([(0, 5), (0.9, 5), (2.0, 5)], [(0, 5, 1.3)], False),
}


@cache
def scene_of(component):
    places, _, is_walled = SCENES[component]
    duel = Duel(WEAPONS, Stage().box(*WALL) if is_walled else None)
    duel.is_human = False
    for place in places:
        duel.add(*place)
    return duel


def fired(duel, weapon, perks, aim):
    """The events of one pull of the trigger."""
    world = duel.world
    upgrade_weapons(world.combat.shooters[SHOOTER], perks, world.tuning)
    arms, world.bullets.count = world.characters[SHOOTER].arms, 0
    world.commands[SHOOTER].weapon = arms.weapon = weapon
    arms.cooldown = arms.action = arms.spent[weapon] = 0
    return duel.fire(duel.stage.at(*aim), 1.5 if world.tuning.weapons.weapons[weapon].bullet.gravity else 0.55)


def damage_done(component, weapon, perks):
    hits = [of_kind(fired(scene_of(component), weapon, perks, aim)) for aim in SCENES[component][1]]
    return sum(row["damage"][row["target"] != SHOOTER].sum() for row in hits)


@pytest.mark.parametrize("weapon", range(len(WEAPONS)), ids=[weapon.name for weapon in WEAPONS])
@pytest.mark.parametrize("key", UPGRADES)
def test_each_tier_adds_damage_where_the_upgrade_should_help(key, weapon):
    tiers = [tier.perks for tier in UPGRADES[key].tiers]
    (component,) = split_perks(tiers[0])[1]
    plain, *upgraded = (damage_done(component, weapon, perks) for perks in ({}, *tiers))
    assert len(upgraded) == TIERS
    assert min(upgraded) > plain + 3.0


def test_the_four_components_each_have_an_upgrade():
    assert {name for one in UPGRADES.values() for name in split_perks(one.tiers[0].perks)[1]} == set(SCENES)


def test_a_blade_throws_a_spark_only_with_a_bullet_upgrade():
    blade, aim = [weapon.name for weapon in WEAPONS].index(BLADE.name), (0, 5, 1.3)
    assert victims(fired(scene_of("blast"), blade, {"health": 5.0}, aim)) == []
    assert victims(fired(scene_of("blast"), blade, {"bounces": 1}, aim)) == [1]


@pytest.mark.parametrize(
    ("perks", "is_walled", "aim"),
    [
        ({"bounces": 1, "bounce_seek": 14.0}, True, (2, 4, 1.3)),
        ({"pierces": 1, "pierce_seek": 14.0}, False, (0, 5, 1.3)),
    ],
)
def test_a_shot_that_seeks_turns_at_the_nearest_enemy(perks, is_walled, aim):
    duel = Duel(gun(), Stage().box(*WALL) if is_walled else None)
    first = [] if is_walled else [duel.add(0, 5)]
    near, _far = duel.add(-4, 3), duel.add(-8, 8)
    assert victims(fired(duel, 0, dict(list(perks.items())[:1]), aim)) == first
    assert victims(fired(duel, 0, perks, aim)) == [*first, near]


def test_a_shot_gains_strength_and_bursts_as_it_goes():
    perks = {"pierces": 2, "pierce_gain": 0.5}
    rifle = WEAPONS[0].bullet.damage
    hits = of_kind(fired(scene_of("pierce"), 0, perks, (0, 7, 1.1)))
    assert hits["damage"][:3] == pytest.approx([rifle, 1.5 * rifle, 2.0 * rifle])
    perks = {"bounces": 1, "bounce_bursts": True, "blast_radius": 5.0, "blast_damage": 10.0}
    events = fired(scene_of("bounce"), 0, perks, (2, 4, 1.2))
    assert (of_kind(events, EventKind.BLAST)["flags"][:2] & EventFlag.SPENT).tolist() == [0, EventFlag.SPENT]
    splashed = (of_kind(events)["flags"][:3] & EventFlag.SPLASH).tolist()
    assert splashed == [EventFlag.SPLASH, EventFlag.SPLASH, 0], "the burst does not shield them from the bullet"


@pytest.mark.parametrize("weapon", [CONE, TEAPOT, CROQUET], ids=lambda weapon: weapon.name)
def test_no_upgrade_spoils_a_shot_that_was_good(weapon):
    """The target looks over a wall, which a cone's middle meets."""
    duel = Duel(weapon, Stage().box((-3, 3), (5, 5.3), (0, 1.1)))
    duel.add(0, 6.5)
    aim = (0, 5, 1.0) if weapon is CONE else (0, 6.5, 2.1 if weapon is TEAPOT else 1.6)
    plain = of_kind(fired(duel, 0, {}, aim))["damage"].sum()
    assert plain > 0.0
    for upgrade in UPGRADES.values():
        assert of_kind(fired(duel, 0, upgrade.tiers[-1].perks, aim))["damage"].sum() >= 0.95 * plain, upgrade.name
