from dataclasses import replace

import numpy as np
import pytest

from game.core.vec import Vec3, dot, unit, vec
from game.planet.traces import ray
from game.sim.character.probe_result import ProbeVerdict
from game.sim.command import Button
from game.sim.net_state import MoveMode
from game.tuning.traversal import MoveKind
from game.tuning.tuning import packed
from tests.support.drills.movement_obstacles import Case, attempt, build, complaint, judge
from tests.support.planets import catalogue, planet_of
from tests.support.scenes import AXES, TUNING, Puppet, Stage

CASES = {
    MoveKind.STEP_UP: Case(height=0.45, depth=2.0),
    MoveKind.HURDLE: Case(height=1.0, depth=0.3),
    MoveKind.VAULT: Case(height=1.0, depth=0.9),
    MoveKind.MANTLE: Case(height=1.0, depth=2.4),
    MoveKind.CLIMB: Case(height=2.0, depth=2.0),
    MoveKind.SLIDE_UNDER: Case(height=1.4, depth=1.5, gap=1.05),
    MoveKind.CATCH: Case(height=3.0, depth=2.6, press_at=2.2),
}
PROPS = dict(zip(("book", "domino", "hedge", "flower_bed", "die", "table", "present"), CASES, strict=True))


def moves_in(states):
    begun = states[(states["mode"] == MoveMode.TRAVERSE) & (states["traversal"]["tick"] == 1)]
    return [MoveKind(kind) for kind in begun["traversal"]["kind"]]


@pytest.mark.parametrize("kind", CASES)
@pytest.mark.parametrize(("speed", "running"), [(2.0, False), (7.5, True), (11.0, True)])
def test_each_move_has_its_variant_ends_in_its_place_and_keeps_the_speed(kind, speed, running):
    case = replace(CASES[kind], speed=speed, press_at=CASES[kind].press_at if running else 0.4, degrees=20.0)
    outcome = attempt(case)
    assert (outcome.kind, outcome.running, complaint(case, outcome)) == (kind, running, None)


def test_a_running_mantle_takes_three_tenths_of_a_second_and_a_climb_half_of_one():
    assert attempt(CASES[MoveKind.MANTLE]).ticks <= 18
    assert attempt(CASES[MoveKind.CLIMB]).ticks <= 31


def test_nobody_vaults_into_a_pit():
    assert attempt(replace(CASES[MoveKind.VAULT], drop=1.5)).kind == MoveKind.VAULT
    assert attempt(replace(CASES[MoveKind.VAULT], drop=3.0)).kind == MoveKind.MANTLE


@pytest.mark.parametrize(
    ("case", "verdict"),
    [
        (Case(height=2.65, depth=2.0), ProbeVerdict.NO_MOVE),
        (Case(height=5.0, depth=2.0), ProbeVerdict.NO_LEDGE),
        (Case(height=1.0, depth=2.0, headroom=1.1), ProbeVerdict.NO_ROOM),
        (Case(height=1.0, depth=0.3, room_behind=0.5), ProbeVerdict.NO_ROOM),
        (Case(height=1.4, depth=0.5, gap=1.0, room_behind=0.4), ProbeVerdict.NO_ROOM),
        (Case(height=1.0, depth=2.0, degrees=60.0), ProbeVerdict.GLANCING),
    ],
)
def test_a_refused_move_says_why_and_leaves_a_plain_jump(case, verdict):
    puppet = build(case).puppet(forward=-0.45, degrees=case.degrees)
    puppet.press("jump")
    puppet.step(1)
    assert (puppet.probe_result.verdict, puppet.me.mode) == (verdict, MoveMode.AIR)


def test_the_probe_measures_the_obstacle():
    puppet = build(Case(height=1.1, depth=0.8, drop=0.6)).puppet(forward=-0.8, height=0.6, degrees=25.0)
    puppet.press("jump")
    puppet.step()
    probe_result = puppet.probe_result
    assert (probe_result.height, probe_result.depth, probe_result.drop, probe_result.distance) == pytest.approx(
        (1.1, 0.8, 0.6, 0.45), abs=0.02
    )
    assert probe_result.angle_degrees == pytest.approx(25.0, abs=0.5)


@pytest.mark.parametrize("kind", CASES)
def test_the_same_approach_gives_the_same_move_anywhere_on_the_planet(kind):
    outcomes = [attempt(replace(CASES[kind], up=up, forward=Vec3(3.0, 1.0, 2.0))) for up in AXES]
    assert {(outcome.kind, outcome.running, outcome.ticks) for outcome in outcomes} == {(kind, True, outcomes[0].ticks)}
    assert np.ptp([outcome.forward for outcome in outcomes]) < 0.01


@pytest.mark.parametrize(("height", "depth"), [(1.0, 0.3), (1.0, 2.4), (2.0, 2.0)])
def test_no_timing_of_a_jump_stalls_on_the_ledge(height, depth):
    stage = Stage(size=9.0, cells=12).box((-1.5, 1.5), (0.0, depth), (-1.0, height))
    for run_up in range(8, 56, 2):
        puppet = stage.puppet(forward=-7.5)
        puppet.run(run_up, forward=1)
        puppet.press("jump")
        puppet.run(100 - run_up, forward=1)
        assert stage.local(puppet.position).y > 3.0, run_up  # an open run would reach 4.7


def test_a_slide_under_from_close_up_never_pauses():
    puppet = build(CASES[MoveKind.SLIDE_UNDER]).puppet(forward=-2.3)
    puppet.run(14, forward=1, held=Button.SPRINT)
    puppet.press("crouch")
    states = puppet.run(25, forward=1, held=Button.SPRINT)
    assert moves_in(states) == [MoveKind.SLIDE_UNDER]
    assert np.linalg.norm(states["velocity"], axis=1).min() > 6.0


def test_a_jump_at_a_low_step_is_a_jump():
    puppet = build(CASES[MoveKind.STEP_UP]).puppet(forward=-3.0)
    puppet.run(15, forward=1)
    puppet.press("jump")
    assert (puppet.run(30, forward=1)["mode"] == MoveMode.AIR).all()


def test_nobody_vaults_unasked_or_backwards():
    stage = build(CASES[MoveKind.VAULT])
    assert moves_in(stage.puppet(forward=-1.0).run(30, forward=1)) == []
    puppet = stage.puppet(forward=-0.5, degrees=180.0)
    puppet.press("jump")
    assert puppet.run(1, forward=-1)[0].mode == MoveMode.AIR


def test_every_obstacle_of_every_arena_gives_its_move_from_both_sides():
    planet, met = planet_of(seats=32), set()  # five zones: one of each layout
    for prop in planet.placements:
        name, middle = catalogue().names[prop.model], vec(prop.position)
        if name not in PROPS or np.linalg.norm(planet.zones["position"] - prop.position, axis=1).min() > 16.0:
            continue
        met.add(name)
        for heading in (vec(prop.heading), -vec(prop.heading)):
            start = middle - heading * (CASES[PROPS[name]].depth / 2 + 1.3)
            puppet = Puppet(
                planet.collision, ray(planet.collision, start + unit(start), start - unit(start)).point, heading
            )
            puppet.run(4, forward=1)
            if name != "book":
                puppet.press("crouch" if name == "table" else "jump")
            states = puppet.run(70, forward=1)
            assert moves_in(states)[:1] == [PROPS[name]]
            assert dot(puppet.position - middle, heading) > 0.0
    assert met == set(PROPS)


def test_random_obstacles_get_the_right_move_and_a_wrong_table_is_noticed():
    assert [(case, fault) for case, _, fault in judge(60) if fault] == []
    wrong = packed(TUNING)
    wrong.traversal.moves["kind"][wrong.traversal.moves["kind"] == MoveKind.VAULT] = MoveKind.MANTLE
    assert "MANTLE in place of VAULT" in {fault for _, _, fault in judge(30, packed_tuning=wrong)}
