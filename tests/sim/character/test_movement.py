import math

import numpy as np
import pytest

from game.core.shapes import icosphere
from game.core.vec import X_AXIS, Y_AXIS, Z_AXIS, Vec3, length, unit
from game.planet.bvh import build_collision
from game.sim.character.stance import chest_of
from game.sim.command import Button
from game.sim.net_state import MoveMode
from tests.support.drills.movement_referee import Referee
from tests.support.drills.movement_roaming import roam
from tests.support.scenes import AXES, PACKED_TUNING, Puppet, Stage


def speeds(states):
    """Over the ground, from one tick to the next."""
    return np.linalg.norm(np.diff(states["position"], axis=0), axis=1) * 60


def rise(states):
    altitudes = np.linalg.norm(states["position"], axis=1)
    return altitudes.max() - altitudes[-1]


def ramp(stage, degrees, run=6.0):
    """A slope that rises from forward = 0."""
    top = run * math.tan(math.radians(degrees))
    a, b, c, d = stage.at(-3, 0, -0.05), stage.at(3, 0, -0.05), stage.at(3, run, top), stage.at(-3, run, top)
    stage.parts.append(np.array([(a, b, c), (a, c, d)]))
    return stage


@pytest.mark.parametrize(
    ("inputs", "speed"),
    [
        ({"forward": 1}, 7.5),
        ({"forward": -1, "right": 1}, 7.5),
        ({"forward": 0.5}, 3.75),
        ({"forward": 1, "held": Button.SPRINT}, 11.0),
        ({"right": 1, "held": Button.SPRINT}, 7.5),
        ({"forward": 1, "held": Button.CROUCH}, 3.2),
        ({"forward": 1, "held": Button.AIM | Button.SPRINT}, 4.5),
    ],
)
def test_each_gait_reaches_its_speed_at_once_and_stops_at_once(inputs, speed):
    puppet = Stage().puppet()
    assert speeds(puppet.run(40, **inputs))[9:] == pytest.approx(speed, rel=0.01)
    assert speeds(puppet.run(20))[9:].max() < 1e-6


@pytest.mark.parametrize("up", AXES)
def test_a_jump_is_the_same_at_every_axis_point(up):
    puppet = Stage(up, Vec3(1.0, 2.0, 3.0)).puppet()
    start = puppet.position
    puppet.press("jump")
    states = puppet.run(60)
    assert rise(states) == pytest.approx(8.0**2 / (2 * 20.0), abs=0.08)
    assert (states["mode"] == MoveMode.AIR).sum() == pytest.approx(60 * 2 * 8.0 / 20.0, abs=1)
    assert length(puppet.position - start) < 0.01


@pytest.mark.parametrize(("start", "heading"), [(X_AXIS, Y_AXIS), (Y_AXIS, Z_AXIS), (Z_AXIS, X_AXIS)])
def test_a_sprint_round_a_great_circle_is_even_and_comes_home(start, heading):
    radius, corners = 30.0, icosphere(4).scaled(30.0).corners
    puppet = Puppet(build_collision(corners, np.zeros(len(corners), np.int64)), start * radius, heading)
    puppet.run(10, forward=1, held=Button.SPRINT)
    home = puppet.position
    states = puppet.run(round(60 * math.tau * radius / 11.0), forward=1, held=Button.SPRINT)
    assert speeds(states) == pytest.approx(11.0, rel=0.01)
    assert (states["mode"] == MoveMode.GROUND).all()
    assert length(puppet.position - home) < 0.5


def test_a_slope_is_run_up_at_full_speed_and_a_steep_one_is_a_wall():
    gentle, steep = ramp(Stage(), 35), ramp(Stage(), 62)
    states = gentle.puppet(forward=-2).run(55, forward=1)
    assert speeds(states)[8:] == pytest.approx(7.5, rel=0.03)
    assert gentle.local(states[-1].position).z > 2.0
    assert max(steep.local(place).z for place in steep.puppet(forward=-2).run(90, forward=1)["position"]) < 0.3


def test_landing_on_a_slope_keeps_the_speed():
    puppet = ramp(Stage(), 30).puppet(forward=-6)
    puppet.run(15, forward=1)
    puppet.press("jump")
    states = puppet.run(55, forward=1)
    assert states[-1].mode == MoveMode.GROUND
    assert speeds(states).min() > 7.0


@pytest.mark.parametrize("height", [0.05, 0.12, 0.22])
def test_pebbles_never_stop_a_runner(height):
    states = Stage(cells=40).box((-1, 1), (0, 0.4), (-1, height)).puppet(forward=-3).run(50, forward=1)
    assert speeds(states)[8:].mean() > 7.3


def test_a_wall_met_at_a_slant_is_run_along():
    puppet = Stage().box((-2, 12), (1, 2), (-1, 5)).puppet(degrees=60)
    assert speeds(puppet.run(60, forward=1))[30:] == pytest.approx(7.5 * math.sin(math.radians(60)), rel=0.03)


def test_a_crouch_fits_under_a_roof_and_stays_down_until_it_is_clear():
    stage = Stage().box((-2, 2), (0, 3), (1.4, 5))
    puppet = stage.puppet(forward=-1)
    puppet.run(40, forward=1)
    assert stage.local(puppet.position).y < 0.0
    puppet.run(30, forward=1, held=Button.CROUCH)
    assert (puppet.run(10)["height"] == 1.25).all()
    assert puppet.run(60, forward=1)[-1].height == 1.8
    assert stage.local(puppet.position).y > 3.0


def slide(stage, forward):
    puppet = stage.puppet(forward=forward)
    puppet.run(15, forward=1, held=Button.SPRINT)
    puppet.press("crouch")
    return puppet, puppet.run(75, forward=1, held=Button.CROUCH)


def test_a_slide_starts_faster_than_a_sprint_passes_a_low_gap_and_ends_in_a_crouch():
    stage = Stage().box((-2, 2), (5, 6), (0.9, 5))
    puppet, states = slide(stage, -2)
    assert speeds(states).max() == pytest.approx(12.5, abs=0.5)
    assert (states["mode"] == MoveMode.SLIDE).sum() == pytest.approx(60 * (12.5 - 3.2) / 9.0, abs=3)
    assert stage.local(puppet.position).y > 7.0
    assert (puppet.me.mode, puppet.me.height) == (MoveMode.GROUND, 1.25)


def test_a_slide_uphill_is_shorter():
    level, uphill = (slide(stage, -2)[1]["mode"] == MoveMode.SLIDE for stage in (Stage(), ramp(Stage(), 25)))
    assert uphill.sum() < 0.7 * level.sum()


def test_tapping_crouch_does_not_keep_up_a_slides_speed():
    puppet = Stage().puppet(forward=-20)
    puppet.run(15, forward=1, held=Button.SPRINT)
    for _ in range(60):
        puppet.press("crouch")
        puppet.step(1, held=Button.CROUCH)
        puppet.step(1)
    assert puppet.speed < 8.0


@pytest.mark.parametrize(("button", "side"), [(Button.LEAN_RIGHT, 1), (Button.LEAN_LEFT, -1)])
def test_a_lean_moves_the_chest_but_never_through_a_wall(button, side):
    def reach(stage):
        puppet = stage.puppet()
        puppet.run(20, held=button)
        assert abs(stage.local(puppet.position).x) < 0.01
        return side * stage.local(chest_of(puppet.me, PACKED_TUNING.movement)).x

    assert reach(Stage()) == pytest.approx(0.42, abs=0.02)
    assert reach(Stage().box(sorted((side * 0.4, side * 0.42)), (-1, 1), (-1, 3))) == pytest.approx(0.2, abs=0.02)


def test_aiming_eases_in_and_out():
    puppet = Stage().puppet()
    raised, lowered = (puppet.run(9, held=held)["posture"]["aiming"] for held in (Button.AIM, 0))
    assert 0.0 < raised[0] < raised[4] < raised[-1] == 1.0
    assert 1.0 > lowered[0] > lowered[4] > lowered[-1] == 0.0


@pytest.mark.parametrize(("late_ticks", "jumps"), [(0, True), (5, True), (7, False)])
def test_a_jump_still_works_a_tenth_of_a_second_after_the_edge(late_ticks, jumps):
    puppet = Stage().box((-1, 1), (-3, 0), (-1, 4)).puppet(forward=-2, height=4)
    while puppet.me.mode == MoveMode.GROUND:
        puppet.step(1)
    puppet.run(late_ticks, forward=1)
    puppet.press("jump")
    puppet.step(1)
    assert (np.dot(puppet.me.velocity, unit(puppet.position)) > 7.0) == jumps


@pytest.mark.parametrize(("early_ticks", "jumps"), [(1, True), (6, True), (8, False), (30, False)])
def test_a_jump_pressed_just_before_landing_waits_for_it(early_ticks, jumps):
    rehearsal, puppet = Stage().puppet(), Stage().puppet()
    rehearsal.press("jump")
    landed = int(np.argmax(rehearsal.run(60)["mode"] == MoveMode.GROUND)) + 1
    puppet.press("jump")
    puppet.run(landed - early_ticks)
    puppet.press("jump")
    assert (puppet.run(early_ticks + 10)[-1].mode == MoveMode.AIR) == jumps


@pytest.mark.parametrize("counter", [0, 15])
def test_a_tap_counts_once_though_its_own_command_was_lost(counter):
    puppet = Stage().puppet()
    puppet.command.presses.jump = puppet.me.presses.jump = counter
    puppet.press("jump")  # the key is up again in every command that arrives
    modes = puppet.run(120)["mode"]
    assert (modes[:45] == MoveMode.AIR).all()
    assert (modes[55:] == MoveMode.GROUND).all()


def test_one_who_is_wedged_between_steep_faces_can_jump_out():
    stage = Stage()
    for side in (-1, 1):
        a, b, c, d = stage.at(0, -2, 1), stage.at(0, 2, 1), stage.at(side, 2, 4), stage.at(side, -2, 4)
        stage.parts.append(np.array([(a, b, c), (a, c, d)]))
    puppet = stage.puppet(height=3)
    puppet.run(40)
    puppet.press("jump")
    assert rise(puppet.run(90)) > 1.0


def test_a_jump_against_a_wall_comes_all_the_way_down():
    stage = Stage().box((-2, 2), (0.5, 2), (-1, 6))
    puppet = stage.puppet()
    puppet.press("jump")
    assert stage.local(puppet.run(70, forward=1)[-1].position).z == pytest.approx(0.0, abs=0.02)


def test_one_who_is_put_down_in_a_wall_works_free():
    stage = Stage().box((-2, 2), (0.15, 2), (-1, 4))
    puppet = stage.puppet()
    assert stage.local(puppet.position) == pytest.approx((0.0, -0.2, 0.0), abs=0.03)


def test_the_fastest_fall_stops_at_a_thin_roof():
    stage = Stage().box((-1, 1), (-1, 1), (3, 3.02))
    puppet = stage.puppet(height=70)
    assert speeds(puppet.run(200)).max() == pytest.approx(45.0)
    assert stage.local(puppet.position).z == pytest.approx(3.02, abs=0.03)


def test_random_input_never_gets_inside_a_planet():
    counts = roam(3000)
    assert counts["inside"] == 0
    assert min(counts["at_prop"], counts[MoveMode.TRAVERSE], counts[MoveMode.SWING]) > 0


@pytest.mark.parametrize(
    ("place", "inside"),
    [((0, -0.36, 0.01), False), ((0, -0.3, 0.01), True), ((0, 2, 0.5), True), ((0, -3, -4), True), ((0, 2, 5), False)],
)
def test_the_referee_knows_touching_enclosed_and_underground(place, inside):
    stage = Stage().box((-2, 2), (0, 4), (-1, 5))
    assert Referee(stage.corners()).hull_inside(stage.at(*place), 1.8) == inside
