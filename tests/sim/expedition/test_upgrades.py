"""Each upgrade changes what it says it does."""

from dataclasses import replace

import numpy as np
import pytest

from game.core.vec import Y_AXIS, length, unit, vec
from game.sim.character.cable import find_anchor
from game.sim.character.spawn import apply_perks
from game.sim.combat.bullet_upgrades import upgraded
from game.sim.command import Button, point, pressed_again
from game.sim.events import EventFlag, EventKind
from game.sim.expedition.crystals import lay
from game.sim.expedition.inventory import perks_of
from game.sim.expedition.pickups import Loot
from game.sim.expedition.timeline import RoundPhase
from game.sim.lag_compensation.client_view import SUBTICKS, true_view
from game.sim.net_state import Action
from game.sim.rules.spawning import place_character
from game.tuning.tuning import packed
from game.tuning.upgrades import Perks, Tier, split_perks
from game.tuning.weapons import Homing, Pierce
from tests.sim.combat.rigs import gun
from tests.support.expeditions import Trip
from tests.support.scenes import PACKED_TUNING, TUNING, Stage
from tests.support.stepper import RULES


def puppet(stage=None, **tiers):
    puppet = (stage or Stage()).puppet()
    apply_perks(puppet.me, packed(Perks(**perks_of(tiers, RULES.catalogue))), TUNING)
    return puppet


def leap(then=None, held=0, **tiers):
    """The greatest height and speed of a jump with a second key press at its top, and its ticks in the air."""
    jumper = puppet(**tiers)
    jumper.press("jump")
    jumper.run(24)
    if then:
        jumper.press(then)
    states = jumper.run(120, held=held)
    level_speed = np.abs(states["velocity"][:, 1]).max()
    return np.linalg.norm(states["position"], axis=1).max() - 90.0, level_speed, 24 + np.count_nonzero(states["mode"])


def test_second_jump_dash_and_parasol():
    assert leap("jump")[0] == pytest.approx(1.67, abs=0.05)
    assert leap("jump", second_jump=1)[0] == pytest.approx(3.33, abs=0.1)
    assert (leap("crouch")[1], leap("crouch", dash=2)[1]) == pytest.approx((0.0, 21.0), abs=0.2)
    assert leap(held=Button.JUMP, parasol=3)[2] > 1.6 * leap(held=Button.JUMP)[2]


def test_long_cable():
    stage = Stage().box((-2, 2), (-2, 2), (41, 42))
    for tiers, reaches in ({}, False), ({"long_cable": 1}, True):
        climber = puppet(stage, **tiers)
        assert find_anchor(climber.me, stage.at(0, 0, 41), PACKED_TUNING.movement, climber.collision).hit == reaches


def test_long_burst_and_drum_roll():
    drum_roll = {"long_burst": 3, "quick_hands": 1}
    for tiers, burst, held in ({}, 3, 12), ({"long_burst": 3}, 6, 18), (drum_roll, 6, 23):
        shooter = puppet(**tiers)
        shooter.press("fire")
        assert shooter.run(60)["arms"]["shots"][-1] == burst
        assert shooter.run(96, held=Button.FIRE)["arms"]["shots"][-1] == burst + held


def test_quick_hands():
    for tiers, ticks in ({}, 84), ({"quick_hands": 2}, 42):
        shooter = puppet(**tiers)
        shooter.me.arms.spent[0] = 5
        shooter.press("reload")
        assert np.count_nonzero(shooter.run(120)["arms"]["action"] == Action.RELOAD) == ticks


def volley(targets, aim, wall=None, **tiers):
    """The hits of one aimed bullet on rivals who stand at (right, forward) on level ground."""
    stage, trip = Stage(), Trip(crystals=False)
    if wall:
        stage.box(*wall, (-1, 4))
    collision = stage.collision()._replace(states=trip.world.planet.collision.states)
    trip.world.planet = replace(trip.world.planet, collision=collision)
    for slot, place in enumerate([(0, 0), *targets]):
        trip.add(slot, **(tiers if slot == 0 else {}))
        place_character(trip.world, slot, stage.at(*place), Y_AXIS)
        trip.world.characters[slot].vitals.protection = 0
    me, command, shooter = trip.world.characters[0], trip.world.commands[0], trip.world.combat.shooters[0]
    point(command, Y_AXIS, stage.at(*aim))
    command.generation, command.buttons, shooter.hitreg_options.strict = me.generation, Button.AIM, True
    trip.run(0.4)
    command.presses.fire = pressed_again(command.presses.fire)
    for _ in range(10):
        true_view(shooter.this_view, (trip.world.tick + 1) * SUBTICKS, 0, trip.world.tick + 1)
        trip.run(1 / 60)
        me.arms.burst_left = 0
    return [
        (event.target, round(event.damage, 1), bool(event.flags & EventFlag.SPLASH))
        for event in trip.of_kind(EventKind.HIT)
    ]


def test_skewer_strong_tea_and_crackers():
    row = [(0, 5), (0, 6.2)]
    assert volley(row, (0, 5, 1.15)) == [(1, 14, False)]
    assert volley(row, (0, 5, 1.15), skewer=1) == [(1, 14, False), (2, 14, False)]
    assert volley(row, (0, 5, 1.15), strong_tea=3) == [(1, 21.0, False)]
    direct, splash = volley(row, (0, 5, 1.15), crackers=3)
    assert (direct, splash[0], splash[2], 7 < splash[1] < 14) == ((1, 14, False), 2, True, True)


def test_a_tier_can_set_any_value_of_a_bullet_component():
    _, partial = split_perks({"pierces": 2, "pierce_keep_damage": 0.5, "homing_reach": 9.0, "health": 5.0})
    bullet = upgraded(gun(pierce=Pierce(count=1)), True, partial)
    assert bullet == gun(pierce=Pierce(3, 0.5), homing=Homing(reach=9.0)).bullet
    for perks, cause in (({"blast_radios": 1}, "radios"), ({"helth": 1}, "helth"), ({"bounces": 1.5}, "int")):
        with pytest.raises(ValueError, match=cause):
            Tier("", perks)


def test_ricochet():
    bank_shot = {"targets": [(0, 8)], "aim": (2, 4, 1.15), "wall": ((2, 3), (0, 8))}
    assert (volley(**bank_shot), volley(**bank_shot, ricochet=1)) == ([], [(1, 18.2, False)])


@pytest.mark.parametrize(
    ("pair", "targets", "aim", "hurt"),
    [
        ("bank_shot", [(-3, 5)], (2, 4, 1.15), [1]),
        ("jumping_jacks", [(1, 4.5)], (2, 3.5, 1.15), [1]),
        ("cats_cradle", [(0, 5), (-4, 7)], (0, 5, 1.15), [1, 2]),
    ],
)
def test_a_pair_of_bullets_hurts_someone_whom_its_first_upgrade_misses(pair, targets, aim, hurt):
    def victims(*keys):
        return [hit[0] for hit in volley(targets, aim, ((2, 3), (0, 8)), **dict.fromkeys(keys, 1))]

    first, second = RULES.catalogue.pairs[pair].of
    assert victims(first, second) == hurt
    assert hurt[-1] not in victims(first)


def test_tempest_gives_bursts_a_shove():
    def shove(**tiers):
        return upgraded(TUNING.weapons.weapons[0], True, split_perks(perks_of(tiers, RULES.catalogue))[1]).blast.shove

    assert (shove(crackers=1), shove(crackers=1, strong_tea=1)) == (0, 9)


def test_homing():
    wide = {"targets": [(0.55, 18)], "aim": (0, 18, 1.2)}
    assert (volley(**wide), [hit[0] for hit in volley(**wide, homing=3)]) == ([], [1])


def test_magnet_deep_pockets_second_wind_and_pocket_watch():
    trip = Trip(crystals=False)
    site, sites = trip.expedition.extraction_points.checkpoints[0], trip.world.planet.spawns
    me = trip.add(0, site, magnet=2, second_wind=2, pocket_watch=2)
    victim = trip.add(1, sites[np.argmin(sites["position"] @ site.position)], cargo=100, deep_pockets=3)
    lay(
        trip.world,
        trip.expedition,
        vec(site.position) + vec(site.heading) * 6.0 + unit(vec(site.position)) * 1.5,
        10,
        Loot.CRYSTAL,
    )
    me.vitals.shield, me.vitals.shield_wait = 0.0, 100
    trip.hit(1, 500.0, actor=0)
    trip.run(0.5)
    assert (me.cargo, me.vitals.shield, victim.cargo) == (10, 50, 87)
    assert length(vec(me.position) - vec(site.position)) < 1
    trip.skip_to(RoundPhase.BANKING)
    trip.run(2.1)
    assert trip.world.scores[0].banked == 10
