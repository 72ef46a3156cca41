"""Rivals bowl the croquet ball at a file, and step out of its lane. Creatures do not."""

from ai.behaviours.fighting import ChooseWeapon, Fight
from ai.bot import Personality
from game.sim.combat.launch import add_bullet
from game.sim.combat.orbit import join_orbit, landing_seconds
from game.sim.events import EventKind
from game.sim.limits import ticks
from tests.ai.stages import field_on
from tests.support.drills.ai_field import GoTo
from tests.support.drills.hitreg_cast import CROQUET
from tests.support.scenes import TUNING, Stage

BALL = TUNING.weapons.weapons.index(CROQUET)


def weapons_that_hit(places):
    stage = Stage()
    field = field_on(stage)
    rival = field.rival(stage.at(0, 0), stage.at(0, 9), "hard", Personality(distance=16.0))
    rival.behaviours = [ChooseWeapon(0.5), Fight(0.01, 0.01)]
    for place in places:
        field.person(stage.at(*place), stage.at(0, 0), team=9)
    weapons = set()
    for events in field.run(6.0):
        field.heal()
        weapons |= set(events["weapon"][events["kind"] == EventKind.HIT].tolist())
    return weapons


def test_a_rival_takes_the_ball_for_a_file_and_not_for_a_row():
    assert BALL in weapons_that_hit([(0, 12), (0, 15), (0, 18)])
    at_a_row = weapons_that_hit([(-5, 12), (0, 15), (5, 18)])
    assert at_a_row
    assert BALL not in at_a_row


def test_a_rival_steps_out_of_the_lane_and_a_creature_is_bowled_over():
    stage = Stage(size=45.0)
    field = field_on(stage)
    owner = field.person(stage.at(20, 0), stage.at(20, 9))
    rival = field.rival(stage.at(0, 5), stage.at(0, 9))
    (creature,) = field.squad("grunt", ["Blade"], [stage.at(0, -10)], stage.at(0, -20))
    rival.behaviours, creature.behaviours = [GoTo(stage.at(0, 5))], [GoTo(stage.at(0, -10))]
    world = field.world
    add_bullet(world.combat, owner, 1, BALL, 1, stage.at(0, 0, 1.4), stage.forward, world.packed_tuning)
    join_orbit(world.bullets.rows[0], ticks(landing_seconds(CROQUET.bullet) - 2.5), world.planet.collision)
    hit = [slot for events in field.run(4.0) for slot in events["target"][events["kind"] == EventKind.HIT].tolist()]
    assert hit == [creature.slot]
