import math

import numpy as np
import pytest
from msgspec.structs import replace

from game.core.vec import cross, dot, length, tangent, unit, vec
from game.planet.biome import biome_names
from game.planet.breaking.breaks import break_pieces, break_tick, own_breaks, plates_under
from game.planet.breaking.pieces import PieceKind
from game.planet.bvh import FOREVER
from game.sim.birds.flocks import add_flock
from game.sim.birds.sample import BirdFlight
from game.sim.boss.damage import toughness
from game.sim.boss.sample import EIGHT, SHELL, Stance
from game.sim.boss.seen import way_clear
from game.sim.character.stance import chest_of
from game.sim.command import Button, point, pressed_again
from game.sim.events import EventFlag, EventKind, announce
from game.sim.expedition import upgrades
from game.sim.expedition.inventory import Inventory, Savings
from game.sim.limits import FIRST_BIRD, MAX_EVENTS, MAX_SEATS, TICK, TICK_RATE
from game.sim.rules.spawning import remove_character
from game.sim.step import fly_waiting_bullets
from game.tuning.danger import Difficulty, Stage
from game.tuning.weapons import WeaponModel
from tests.sim.boss.table import Table, last_planet
from tests.support.expeditions import Trip, unaccounted
from tests.support.scenes import TUNING

BOSS_RULES = last_planet().boss


def crushes(table):
    return [hit for hit in table.of_kind(EventKind.HIT) if hit.flags & EventFlag.CRUSH]


def with_moves(*moves, **changes):
    return last_planet(phases=[replace(BOSS_RULES.phases[0], balls=7, moves=list(moves))], **changes)


def test_only_the_last_planet_has_a_boss_and_a_host_can_turn_it_off():
    assert Trip().expedition.boss is None
    assert Trip(last_planet(appears=False)).expedition.boss is None
    assert Trip(last_planet()).expedition.boss.alive


def test_it_sleeps_unhurt_until_its_time():
    table = Table(last_planet(hatches=0.005))
    table.run(0.5)
    assert table.strike(1e4).damage == 0.0
    assert table.seen().stance == Stance.ASLEEP
    table.run(2.0)
    assert table.seen().stance == Stance.HATCHING


@pytest.mark.parametrize("move", ["charge", "leap", "lap"])
@pytest.mark.parametrize("dodges", [False, True])
def test_each_attack_warns_for_over_a_second_and_spares_whoever_heeds_the_warning(move, dodges):
    table = Table(with_moves(move, lap=replace(BOSS_RULES.lap, seconds=6.0)))
    table.until({"charge": Stance.AIMING, "leap": Stance.LEAPING, "lap": Stance.WINDING}[move])
    warned = None
    while not crushes(table) and (warned is None or table.seen().is_attacking):
        table.run(0.1)
        table.boss.obstacle = None
        if way := way_clear(table.seen(), BOSS_RULES, table.position(0), 0.5):
            warned = warned or table.world.tick
            if dodges:
                table.put(0, table.boss.ground.floor(table.position(0) + way * 1.05).point)
    assert bool(crushes(table)) != dodges
    assert table.world.tick - warned > TICK_RATE


def test_a_lap_goes_round_the_planet_and_flattens_cover_with_a_second_of_notice():
    table = Table(with_moves("lap", lap=replace(BOSS_RULES.lap, seconds=6.0)))
    planet = table.world.planet
    before = own_breaks(planet)
    table.until(Stance.WINDING)
    start, after = table.boss.up, own_breaks(planet)
    flattened = (after < before) & (planet.pieces["kind"] == PieceKind.PROP)
    assert flattened.sum() > 15
    assert after[flattened].min() >= TICK_RATE
    table.until(Stance.LAPPING)
    table.run(3.0)
    assert dot(table.boss.up, start) < -0.99
    table.until(Stance.STALKING)
    assert dot(table.boss.up, start) > 0.999


def test_a_shot_on_its_left_turns_a_charge_to_the_right():
    table = Table()
    table.until(Stance.CHARGING)
    right = cross(table.boss.heading, table.boss.up)
    table.strike(20.0, direction=right)
    assert dot(table.boss.heading, right) > 0.05


def test_fire_stuns_it_only_after_it_has_attacked_and_only_players_count():
    table = Table()
    table.until(Stance.STALKING)
    assert table.strike(1e4, actor=MAX_SEATS).damage == 0.0
    assert table.boss.daze == 0.0
    table.strike(1e4)
    table.until(Stance.CHARGING)
    assert not table.seen().weak_points
    table.until(Stance.STUNNED, 1.0)
    table.run(1.0)
    assert list(table.seen().weak_points) == [1, 2, 3]


def test_a_felled_bird_that_strikes_it_dazes_it():
    table = Table()
    table.until(Stance.STALKING)
    world, boss = table.world, table.boss
    add_flock(world, table.position(0), boss.heading)
    bird = world.flocks[0].birds[0]
    bird.flight, bird.until = BirdFlight.FELLED, world.tick + TICK_RATE
    bird.position[:], bird.velocity[:] = boss.centre + boss.up * (BOSS_RULES.radius + 1.0), boss.up * -15.0
    announce(world.events, EventKind.BIRD_KILL, boss.centre, actor=0, target=FIRST_BIRD, chain=1)
    table.run(0.3)
    assert boss.daze == BOSS_RULES.stun.bird_share


@pytest.mark.parametrize("weapon", range(len(TUNING.weapons.weapons)))
def test_every_weapon_hurts_a_weak_point(weapon):
    table = Table(last_planet(phases=[replace(phase, orbit_degrees=0.0) for phase in BOSS_RULES.phases]))
    table.until(Stance.STALKING)
    table.stun()
    table.run(1.5)
    model = TUNING.weapons.weapons[weapon].model
    number, mark = min(table.seen().weak_points.items(), key=lambda item: length(item[1]))
    outwards = tangent(mark - table.boss.centre, unit(mark))
    table.put(0, table.boss.ground.floor(mark + outwards * (1.4 if model == WeaponModel.BLADE else 4.0)).point)
    fire(table, mark, weapon)
    assert number in [hit.part for hit in table.of_kind(EventKind.BOSS_HIT) if hit.flags & EventFlag.HEADSHOT]
    assert table.boss.healths[number - 1] < 0.97


def test_a_cone_does_not_reach_a_weak_point_through_the_shell():
    table = Table(last_planet(phases=[replace(phase, orbit_degrees=0.0) for phase in BOSS_RULES.phases]))
    table.until(Stance.STALKING)
    table.boss.healths[1:3] = 0.0, 0.0
    table.stun()
    table.run(1.5)
    mark, boss = table.seen().weak_points[1], table.boss
    table.put(0, boss.ground.floor(boss.centre + tangent(boss.centre - mark, boss.up) * 6.0).point)
    fire(table, mark, [weapon.model for weapon in TUNING.weapons.weapons].index(WeaponModel.CONE))
    assert [hit.part for hit in table.of_kind(EventKind.BOSS_HIT)] == [SHELL]


def fire(table, aim, weapon=0):
    me, command = table.world.characters[0], table.world.commands[0]
    command.generation, command.weapon = me.generation, weapon
    table.run(0.6)
    point(command, unit(aim - chest_of(me, table.world.packed_tuning.movement)), aim)
    command.presses.fire = pressed_again(command.presses.fire)
    table.run(0.6)


@pytest.mark.parametrize(("tier", "hits"), [(0, False), (3, True)])
def test_homing_bullets_seek_its_weak_points(tier, hits):
    table = Table(last_planet(phases=[replace(phase, orbit_degrees=0.0) for phase in BOSS_RULES.phases]))
    table.until(Stance.STALKING)
    table.stun()
    table.run(1.5)
    mark = max(table.seen().weak_points.values(), key=length)
    outwards = tangent(mark - table.boss.centre, unit(mark))
    table.put(0, table.boss.ground.floor(mark + outwards * 15.0).point)
    if tier:
        upgrades.set_inventory(table.world, table.expedition, 0, Inventory.of(Savings(0, {"homing": 3}, ["homing"])))
    table.world.commands[0].buttons = Button.AIM  # for no spread
    fire(table, mark + unit(mark) * 0.8)
    assert any(hit.part != SHELL for hit in table.of_kind(EventKind.BOSS_HIT)) == hits


def test_breaking_a_phases_weak_points_pays_for_each_and_begins_the_next_phase():
    table = Table()
    table.until(Stance.STALKING)
    table.stun()
    assert not table.strike(1e4, part=4).flags & EventFlag.HEADSHOT  # not out yet; it counts as the shell
    table.strike(1e4, part=2)
    table.strike(1e4, part=3)
    assert [kill.part for kill in table.of_kind(EventKind.BOSS_KILL)] == [1, 2, 3]
    assert table.world.characters[0].cargo == 3 * BOSS_RULES.prize.ball
    assert (table.boss.phase, table.boss.stance) == (1, Stance.WINDING)


@pytest.mark.parametrize("biome", biome_names())
def test_one_player_can_pot_it_on_every_biome_and_the_last_shot_steals_the_prize(biome):
    table = Table(biome=biome, players=2)
    table.loosen()
    planet, mark, ship = table.world.planet, table.boss.mark, table.boss.ground.ship
    pocket, ships = plates_under(planet, np.array([mark, ship]))
    assert pocket != ships
    assert planet.collision.states["goes"][pocket] >= table.world.tick + 2 * TICK_RATE
    for slot in range(2):
        table.put(slot, ship)
    table.push_to_pocket(1.0, actor=0)
    table.push_to_pocket(BOSS_RULES.pot.seconds, actor=1)
    table.until(Stance.POTTED, 3.0)
    status = table.expedition.boss
    assert (status.alive, status.victor) == (False, 1)
    assert 0.0 < status.fight_seconds < table.world.tick * TICK
    (pot,) = [kill for kill in table.of_kind(EventKind.BOSS_KILL) if kill.part == EIGHT]
    assert (pot.actor, pot.cargo) == (1, BOSS_RULES.prize.pot)
    assert table.world.characters[1].cargo >= BOSS_RULES.prize.pot
    assert unaccounted(table.world) == 0


@pytest.mark.parametrize("ground_goes", [False, True])
def test_unless_it_is_shot_in_it_wakes_even_if_its_ground_falls(ground_goes):
    table = Table(last_planet(pot=replace(BOSS_RULES.pot, seconds=4.0)))
    table.loosen()
    if ground_goes:
        floors = table.boss.ground.rim(table.boss.centre, 2.0) + table.boss.ground.rim(table.boss.centre, 0.5)
        plates = np.array([floor.plate for floor in floors])
        break_pieces(table.world.planet, plates, break_tick(table.world.tick + TICK_RATE))
    table.until(Stance.STALKING, 2.0 if ground_goes else 4.1)
    assert table.expedition.boss.alive
    assert table.boss.unbroken == [7]
    assert length(table.boss.centre) > table.world.planet.radius - 8.0


def test_its_landing_breaks_the_ground_but_never_the_ships():
    table = Table(with_moves("leap"))
    planet, ground = table.world.planet, table.boss.ground
    assert not ground.crack(ground.floor(ground.ship).plate, 600)
    before = own_breaks(planet)
    sites = sorted(map(vec, planet.spawns["position"]), key=lambda site: math.dist(site, table.boss.centre))
    for site in sites[1:6]:
        table.put(0, site)
        table.until(Stance.LEAPING)
        table.until(Stance.STALKING)
    cracked = (own_breaks(planet) < np.minimum(before, FOREVER)) & (planet.pieces["kind"] == PieceKind.PLATE)
    assert cracked.sum() == BOSS_RULES.leap.plates


def test_it_is_tougher_against_more_players_and_on_hard_but_softer_in_a_short_round():
    def toughness_of(*arguments, **options):
        table = Table(*arguments, **options)
        return toughness(table.world, table.expedition, table.boss)

    assert toughness_of() == 1.0
    assert 4.0 < toughness_of(players=4) < 5.0
    capped = replace(last_planet().boss.scaling, most_players=2)
    assert toughness_of(last_planet(scaling=capped), players=4) == toughness_of(players=2)
    assert toughness_of(last_planet(Stage(Difficulty.EASY))) < 1.0 < toughness_of(last_planet(Stage(Difficulty.HARD)))
    assert toughness_of(last_planet(hatches=0.8)) < 0.5


def test_with_little_time_left_it_has_hatched_and_stays_stunned_between_phases():
    table = Table(last_planet(hatches=0.8, scaling=replace(BOSS_RULES.scaling, hurry_seconds=600.0)))
    table.until(Stance.STALKING, 1.0)
    table.stun()
    for _ in range(7):
        assert table.boss.stance == Stance.STUNNED
        table.strike(1e6)
    assert table.boss.stance == Stance.LOOSE


def test_it_bars_a_crews_ship_until_it_is_potted():
    table = Table(last_planet(Stage(co_operative=True)))
    table.loosen()
    assert table.expedition.is_barred
    table.push_to_pocket(BOSS_RULES.pot.seconds)
    table.until(Stance.POTTED, 3.0)
    assert not table.expedition.is_barred


def test_a_crowded_log_loses_no_hit_on_it():
    table = Table()
    table.until(Stance.STALKING)
    announce(table.world.events, EventKind.BOSS_HIT, table.boss.centre, actor=0, damage=30.0)
    for _ in range(MAX_EVENTS // 2):
        announce(table.world.events, EventKind.IMPACT, table.boss.centre)
    fly_waiting_bullets(table.world)
    assert table.world.events.count == 0
    table.run(TICK)
    assert table.boss.daze == pytest.approx(30.0 / BOSS_RULES.stun.damage)


def test_rolling_it_into_a_rival_earns_their_fall_but_into_a_mate_does_not():
    table = Table(players=3)
    table.loosen()
    _, mate, rival = characters = table.world.characters[:3]
    mate.team = characters[0].team
    table.strike(1.0, actor=0)
    table.run(0.5)
    for slot in (1, 2):
        table.stand(slot, 1.5, 2.0 * slot)
    table.run(0.05)
    assert {1, 2} <= table.boss.spared_until.keys()
    assert (mate.shoved.credited, rival.shoved.credited, rival.shoved.by) == (False, True, 0)


def test_the_next_owner_of_the_last_strikers_slot_does_not_win_the_prize():
    table = Table()
    table.loosen()
    table.put(0, table.boss.ground.ship)
    table.push_to_pocket(BOSS_RULES.pot.seconds)
    table.world.mode.leave(table.world, 0)
    remove_character(table.world, 0)
    newcomer = table.add(0)
    table.until(Stance.POTTED, 3.0)
    assert (table.expedition.boss.alive, table.expedition.boss.victor) == (False, None)
    assert newcomer.cargo < BOSS_RULES.prize.pot
