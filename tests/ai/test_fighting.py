import math
import statistics

import msgspec
import pytest

from ai.combat.aiming import MAX_ATTACKERS
from game.core.vec import dot, unit, vec
from game.sim.command import STICK
from game.sim.events import EventKind
from game.sim.net_state import Signal
from game.sim.rules.spawning import remove_character
from game.tuning.skeleton import Part
from game.tuning.weapons import FireMode, Projectile, Weapon, WeaponModel, WeaponTable
from tests.ai.stages import FOOT, attackers, field_on
from tests.support.drills.ai_fights import duel
from tests.support.scenes import TUNING, Stage


def face_off(stage, weapon, archetype="grunt", distance=14.0, tuning=TUNING):
    field = field_on(stage, tuning)
    player = field.person(stage.at(0, 0), stage.at(0, distance))
    (bot,) = field.squad(archetype, [weapon], [stage.at(0, distance)], stage.at(0, 0))
    return field, player, bot


def fight(field, seconds):
    """Yields each tick's events. Nobody dies."""
    for events in field.run(seconds):
        field.heal()
        yield events


def damage_to(slot, events):
    return events["damage"][(events["kind"] == EventKind.HIT) & (events["target"] == slot)].sum()


@pytest.mark.parametrize(("weapon", "least", "most"), [("Burst rifle", 15, 20), ("Cone gun", 5, 8), ("Blade", 0, 2)])
def test_the_weapon_sets_the_range(weapon, least, most):
    field, player, bot = face_off(Stage(), weapon, distance=12.0)
    record = [(field.distance(player, bot.slot), damage_to(player, events)) for events in fight(field, 9.0)]
    assert least < statistics.median(distance for distance, _ in record[240:]) < most
    assert sum(damage for _, damage in record) > 0.0


def test_a_weapon_that_the_ai_has_never_met_is_led_and_used_within_its_reach():
    pea = Projectile(speed=30.0, seconds=0.4, damage=10.0, radius=0.2)
    weapon_table = WeaponTable([Weapon("Peashooter", WeaponModel.RIFLE, FireMode.SINGLE, 0.3, bullet=pea)])
    field, player, bot = face_off(
        Stage(), "Peashooter", distance=20.0, tuning=msgspec.structs.replace(TUNING, weapons=weapon_table)
    )
    ranges, hits = [], 0
    for events in fight(field, 12.0):
        field.aim(player, field.body(bot.slot, Part.CHEST))
        field.world.commands[player].right = STICK // 2
        ranges += [field.distance(player, bot.slot)] * len(attackers(events))
        hits += damage_to(player, events) > 0.0
    assert max(ranges) < 12.0
    assert hits > len(ranges) / 3


def test_a_launcher_lobs_over_a_wall_at_someone_it_has_only_heard():
    stage = Stage().box((-9, 9), (3, 3.4), (FOOT, 4.0))
    field, player, _ = face_off(stage, "Teapot launcher", distance=17.0)
    damage = 0.0
    for tick, events in enumerate(fight(field, 12.0)):
        field.aim(player, field.muzzle(player) + vec(field.world.planet.spawns[0].heading) * -5.0, fire=tick % 50 == 0)
        damage += damage_to(player, events)
        assert stage.local(field.position(128)).y > 3.4, "it keeps to its own side of the wall"
    assert damage > 10.0


def test_aim_settles():
    field, player, bot = face_off(Stage(), "Burst rifle")
    bot.behaviours, errors = [], []
    for _ in fight(field, 8.0):
        line, true = (
            vec(field.bot_manager.blackboards[bot.slot].attack.line),
            unit(field.muzzle(player) - field.muzzle(bot.slot)),
        )
        errors.append(math.degrees(math.acos(min(dot(line, true), 1.0))))
    assert max(errors[40:80]) > 1.3 * max(errors[200:])


def test_every_burst_follows_a_warning_and_at_most_three_attack_at_once():
    stage = Stage()
    field = field_on(stage)
    player, places = field.person(stage.at(0, 0), stage.at(0, 9)), [stage.at(2 * n - 9, 15) for n in range(10)]
    bots = [field.squad("grunt", ["Needle repeater"], [place], stage.at(0, 0))[0] for place in places]
    warnings, fired, busiest = {bot.slot: [] for bot in bots}, {}, 0
    for tick, events in enumerate(fight(field, 10.0)):
        for slot, ticks in warnings.items():
            ticks += [tick] * int(field.net_state(slot).signal == Signal.WARNING)
        for slot in attackers(events):
            assert sum(tick - warned < 80 for warned in warnings[slot]) >= 30
            fired[slot] = tick
        busiest = max(busiest, sum(tick - last < 20 for last in fired.values()))
    assert busiest == MAX_ATTACKERS
    assert len(fired) > 6
    assert field.world.characters[player].vitals.shield == 0.0


def test_grunts_reserve_different_cover_lean_out_of_it_and_call_out():
    stage = Stage().box((-4, -1.5), (15, 15.4), (FOOT, 3.0)).box((1.5, 4), (15, 15.4), (FOOT, 3.0))
    field = field_on(stage)
    field.person(stage.at(0, 0), stage.at(0, 9))
    bots = field.squad("grunt", ["Burst rifle"] * 3, [stage.at(n, 12) for n in (-1, 0, 1)], stage.at(0, 0))
    signals, leaning_shots = set(), 0
    for events in fight(field, 9.0):
        signals |= {Signal(field.net_state(bot.slot).signal) for bot in bots}
        leaning_shots += sum(abs(field.world.characters[slot].posture.lean) > 0.5 for slot in attackers(events))
        spots = [bot.spot.position for bot in bots if bot.spot]
        assert all(math.dist(a, b) > 1.0 for index, a in enumerate(spots) for b in spots[:index])
    assert leaning_shots >= 6
    assert {Signal.SPOTTED, Signal.TAKING_COVER, Signal.FLANKING, Signal.SUPPRESSING} <= signals


def test_a_hurt_grunt_falls_back():
    field, player, bot = face_off(Stage().box((-2, 2), (19, 19.4), (FOOT, 3.0)), "Cone gun", distance=12.0)
    signals = set()
    for _ in field.run(5.0):
        healthy = field.world.characters[bot.slot].vitals.health > 30.0
        field.world.commands[player].weapon = 4
        field.aim(player, field.body(bot.slot, Part.PELVIS), fire=healthy and field.world.tick % 12 == 0)
        signals.add(field.net_state(bot.slot).signal)
    assert Signal.FALLING_BACK in signals
    assert field.distance(player, bot.slot) > 19.0


def test_a_grunt_searches_where_it_last_saw_you_and_gives_up():
    stage = Stage()
    field, player, bot = face_off(stage, "Burst rifle")
    list(fight(field, 1.0))
    remove_character(field.world, player)
    record = [
        (math.dist(field.position(bot.slot), stage.at(0, 0)), field.net_state(bot.slot).signal) for _ in field.run(17.0)
    ]
    assert min(distance for distance, _ in record) < 2.0
    assert Signal.SEARCHING in {signal for _, signal in record}
    assert bot.state == "guarding"


def test_a_droid_takes_high_ground_and_dodges_when_shot_at():
    stage = Stage().box((3, 5.4), (12, 14.4), (FOOT, 4.5))
    field, player, bot = face_off(stage, "Burst rifle", "droid")
    list(fight(field, 7.0))
    assert stage.local(field.position(bot.slot)).z == pytest.approx(4.5, abs=0.1)
    perch = field.position(bot.slot)
    for tick, _ in enumerate(fight(field, 4.0)):
        field.aim(player, field.body(bot.slot, Part.CHEST), fire=tick in (0, 40))
    assert math.dist(field.position(bot.slot), perch) > 4.0


def test_a_hard_rival_beats_an_easy_one():
    assert sum(duel(1, number) for number in range(4)) >= 3
