import typing

import numpy as np
import pytest

from game.core.kernels import Bits, new_table
from game.core.vec import Vec3
from game.sim.net_state import BLEND_STEPS, PHASE_STEPS, Action, MoveMode, NetState
from game.sim.pose.arms import BLADE_LENGTH, FOREGRIP
from game.tuning.skeleton import BONES, Part
from game.tuning.traversal import MoveKind
from game.tuning.weapons import WeaponModel
from tests.support.characters import RADII, axes, capsule_ends, centres, local, net_state_on, shown
from tests.support.scenes import AXES, TUNING, Stage

PATCH = Stage(size=6.0)
COLLISION = PATCH.collision()
HULL, STANCE = TUNING.movement.hull, TUNING.movement.stance
BLADE = next(index for index, weapon in enumerate(TUNING.weapons.weapons) if weapon.model == WeaponModel.BLADE)
FULL = BLEND_STEPS


def posed(*cases):
    return shown([net_state_on(PATCH, **case) for case in cases], COLLISION)


def apart(a, b):
    return np.linalg.norm(a - b, axis=-1)


def degrees_between(a, b):
    return np.degrees(np.arccos(a @ b / np.linalg.norm(a) / np.linalg.norm(b)))


def any_net_states(count):
    """Every field anywhere within its width on the wire, and often at an end of it."""
    dice, net_states = np.random.default_rng(1), new_table(NetState, count)
    for name, hint in typing.get_type_hints(NetState, include_extras=True).items():
        bits = next(note for note in hint.__metadata__ if isinstance(note, Bits))
        low = -(1 << bits.width - 1) if bits.signed else 0
        high = low + (1 << bits.width) - 1
        ends = dice.choice([low, 0, high], count)
        net_states[name] = np.where(dice.random(count) < 0.4, ends, dice.integers(low, high, count, endpoint=True))
    return net_states


def test_any_net_state_off_the_wire_has_a_whole_body():
    net_states = any_net_states(5000)
    table = shown(net_states, COLLISION)
    assert np.isfinite(centres(table)).all()
    assert np.linalg.norm(table["bones"]["rotation"], axis=-1) == pytest.approx(1.0, abs=1e-5)

    for axis in "xyz":  # bones are 32-bit floats, which hold a millimetre only within a few kilometres
        net_states[axis] >>= 12
        net_states[f"grip_{axis}"] >>= 12  # a traversal places the body at its grip
    has_a_players_body = np.array([body.skeleton == TUNING.skeleton for body in TUNING.bodies])
    table = shown(net_states[has_a_players_body[net_states["archetype"]]], COLLISION)
    lower, upper = capsule_ends(table)
    middles, turns, joints = centres(table), axes(table), TUNING.skeleton.joints
    for side, arm, leg in ((-1, Part.LEFT_UPPER_ARM, Part.LEFT_THIGH), (1, Part.RIGHT_UPPER_ARM, Part.RIGHT_THIGH)):
        shoulder = np.array((side * joints.shoulder_aside, 0, joints.shoulder_rise)) @ turns[:, Part.CHEST]
        hip = turns[:, Part.PELVIS, 0] * side * joints.hip_aside
        assert apart(upper[:, arm], middles[:, Part.CHEST] + shoulder).max() < 1e-3
        assert apart(upper[:, leg], middles[:, Part.PELVIS] + hip).max() < 1e-3
        for limb in (arm, leg):
            assert apart(lower[:, limb], upper[:, limb + 1]).max() < 1e-3
            assert apart(lower[:, limb + 1], lower[:, limb + 2]).max() < 1e-3
    for part in (Part.PELVIS, Part.BELLY, Part.CHEST):  # no bullet can pass between two of them
        assert apart(middles[:, part], middles[:, part + 1]).max() < RADII[part] + RADII[part + 1]


@pytest.mark.parametrize(
    ("case", "height", "slack"),
    [
        ({}, HULL.stand_height, 0.03),
        ({"aiming": FULL, "pitch": 60}, HULL.stand_height, 0.1),
        ({"crouch": FULL}, HULL.crouch_height, 0.01),
        ({"crouch": FULL, "mode": MoveMode.SLIDE, "progress": PHASE_STEPS}, HULL.slide_height + 0.04, 0.04),
        ({"mode": MoveMode.DEAD, "progress": PHASE_STEPS}, 2 * RADII[Part.HEAD], 0.05),
    ],
)
def test_the_head_is_where_the_hull_ends(case, height, slack):
    assert local(PATCH, centres(posed(case))[0, Part.HEAD])[2] + RADII[Part.HEAD] == pytest.approx(height, abs=slack)


def test_the_head_never_pokes_through_the_cover_in_front():
    stooped = (
        {"crouch": FULL, "pitch": -80},
        {"crouch": FULL, "landing": FULL},
        {"velocity": (0, 11, 0), "pitch": -80},
    )
    assert local(PATCH, centres(posed(*stooped))[:, Part.HEAD])[:, 1].max() + RADII[Part.HEAD] < HULL.radius + 0.005


@pytest.mark.parametrize("crouch", [0, FULL])
@pytest.mark.parametrize("side", [-1, 1])
def test_a_lean_moves_head_and_weapon_but_not_the_feet(side, crouch):
    upright, leaning = local(PATCH, centres(posed({"crouch": crouch}, {"crouch": crouch, "lean": side * FULL})))
    assert leaning[Part.HEAD, 0] == pytest.approx(side * STANCE.lean_reach, abs=0.01)
    assert leaning[Part.WEAPON, 0] == pytest.approx(side * STANCE.lean_reach, abs=0.05)
    assert apart(upright, leaning)[[Part.LEFT_FOOT, Part.RIGHT_FOOT]].max() < 0.005


@pytest.mark.parametrize("pitch", [-85, -40, 0, 40, 85])
def test_both_hands_hold_a_gun_that_points_along_the_gaze(pitch):
    stances = [
        {"pitch": pitch, "aiming": aiming, **stance}
        for aiming in (0, FULL)
        for stance in (
            {},
            {"crouch": FULL},
            {"lean": FULL},
            {"lean": -FULL},
            {"airborne": FULL},
            *({"velocity": (x, y, 0), "gait": gait} for x, y in ((0, 7.5), (7.5, 0), (-5, -5)) for gait in (60, 190)),
        )
    ]
    table = posed(*stances)
    middles, weapon = centres(table), axes(table)[:, Part.WEAPON]
    assert apart(weapon[:, 1], np.array((0, np.cos(np.radians(pitch)), np.sin(np.radians(pitch))))).max() < 0.005
    assert apart(middles[:, Part.RIGHT_HAND], middles[:, Part.WEAPON]).max() < 1e-3
    assert apart(middles[:, Part.LEFT_HAND], middles[:, Part.WEAPON] + np.array(FOREGRIP) @ weapon).max() < 0.01


@pytest.mark.parametrize(
    "stance", [{}, {"pitch": 50}, {"pitch": -50}, {"crouch": FULL}, {"lean": -FULL}, {"velocity": (0, 11, 0)}]
)
def test_the_blade_is_drawn_where_it_cuts(stance):
    blade, steps = TUNING.weapons.weapons[BLADE].blade, np.arange(0, 256, 15)
    table = posed(*({"weapon": BLADE, "action": Action.CUT, "action_progress": step, **stance} for step in steps))
    pitch, angles = np.radians(stance.get("pitch", 0)), np.radians(blade.arc_degrees) * (0.5 - steps / PHASE_STEPS)
    directions = np.outer(np.sin(angles), (1, 0, 0)) + np.outer(np.cos(angles), (0, np.cos(pitch), np.sin(pitch)))
    top = HULL.crouch_height if "crouch" in stance else HULL.stand_height
    pivot = table["root"] + (stance.get("lean", 0) / FULL * STANCE.lean_reach, 0, top - STANCE.muzzle_below_top)
    middles = centres(table)
    tips = middles[:, Part.WEAPON] + axes(table)[:, Part.WEAPON, 1] * BLADE_LENGTH
    assert apart(tips, pivot + directions * blade.reach).max() < 0.01
    assert apart(middles[:, Part.RIGHT_HAND], middles[:, Part.WEAPON]).max() < 0.12  # still on the hilt


@pytest.mark.parametrize("anchor", [(0, 10, 10), (-8, 2, 12), (6, 6, 12), (0, 0, 15)])
def test_the_left_hand_reaches_for_the_anchor_and_the_body_hangs_from_it(anchor):
    table = posed({"place": (0, 0, 2), "grip": anchor, "cabled": 1, "mode": MoveMode.SWING, "airborne": FULL})
    middles, shoulder = centres(table)[0], capsule_ends(table)[1][0, Part.LEFT_UPPER_ARM]
    cable = np.array(PATCH.at(*anchor)) - shoulder
    assert degrees_between(middles[Part.LEFT_HAND] - shoulder, cable) < 15
    spine = middles[Part.HEAD] - middles[Part.PELVIS]
    assert degrees_between(spine, cable) < 0.6 * degrees_between(np.array(PATCH.up), cable) + 3
    assert axes(table)[0, Part.WEAPON, 1] == pytest.approx((0, 1, 0), abs=0.005)


def sweeps():
    """Runs of net states in which one input moves by its smallest step, or by a little."""
    phases, blends = range(PHASE_STEPS + 1), range(FULL + 1)
    for velocity in ((0, 1.5, 0), (0, 11, 0), (7.5, 0, 0), (-5, -5, 0)):
        for crouch in (0, FULL):
            yield [{"gait": gait, "velocity": velocity, "crouch": crouch} for gait in (*phases, 0)]
    turn = np.linspace(0, 2 * np.pi, 400)
    for gait in (20, 90):
        yield [{"gait": gait, "velocity": (0, speed, 0)} for speed in np.arange(-12, 12, 1 / 32)]
        yield [{"gait": gait, "velocity": (7 * np.sin(angle), 7 * np.cos(angle), 0)} for angle in turn]
    yield [{"airborne": FULL, "velocity": (0, 5, speed)} for speed in np.arange(-12, 12, 0.1)]
    yield [{"pitch": pitch} for pitch in range(-88, 89)]
    yield [{"lean": lean} for lean in range(-FULL - 1, FULL + 1)]
    for name in ("crouch", "aiming", "airborne", "landing"):
        yield [{name: blend} for blend in blends]
    yield [{}] + [{"flinch": blend} for blend in reversed(blends)]
    for rise in (-3, 2, 12):
        swinging = {"cabled": 1, "mode": MoveMode.SWING, "airborne": FULL}
        yield [{"grip": (9 * np.sin(angle), 9 * np.cos(angle), rise), **swinging} for angle in turn]
    yield [{"progress": step, "crouch": min(step, FULL), "velocity": (0, 9, 0)} for step in phases]
    yield [{}] + [{"mode": MoveMode.DEAD, "progress": step} for step in phases]
    for action in (Action.RECOIL, Action.RELOAD, Action.DRAW):
        yield [{}, *({"action": action, "action_progress": step} for step in phases), {}]
    swing = (Action.WIND_UP, Action.CUT, Action.RECOVER)
    cut = [{"weapon": BLADE, "action": action, "action_progress": step} for action in swing for step in phases]
    yield [{"weapon": BLADE}, *cut, {"weapon": BLADE}]
    legs = np.array(phases) / PHASE_STEPS * 3
    for move in MoveKind:
        height = 2.0 if move in (MoveKind.CLIMB, MoveKind.CATCH) else 1.0
        ledges = zip(phases, 1.0 - 0.6 * legs, 3.0 + height * np.maximum(1.0 - legs, 0.0) ** 2, strict=True)
        passing = [
            {"mode": MoveMode.TRAVERSE, "move": move, "progress": step, "grip": (0, y, z)} for step, y, z in ledges
        ]
        for running in (0, 1):
            yield [{"place": (0, 0, 3), "running": running, **case} for case in ({}, *passing, {})]


@pytest.mark.parametrize("cases", list(sweeps()), ids=lambda cases: "-".join(map(str, cases[1].items()))[:70])
def test_no_input_makes_a_bone_jump_or_flip(cases):
    table = posed(*cases)
    jumps = np.linalg.norm(np.diff(centres(table), axis=0), axis=-1)
    turns = np.linalg.norm(np.diff(axes(table), axis=0), axis=-1).max(axis=-1)
    for changes, most in ((jumps, 0.07), (turns, np.radians(20))):
        assert changes.max() < most, (Part(changes.max(axis=0).argmax()).name, cases[changes.max(axis=1).argmax()])


@pytest.mark.parametrize("up", AXES)
def test_the_pose_is_the_same_all_over_the_planet(up):
    cases = [
        {"velocity": (3, 6, 0), "gait": 70, "pitch": 30, "lean": 9},
        {"mode": MoveMode.TRAVERSE, "move": MoveKind.VAULT, "progress": 90, "place": (0, 0, 1), "grip": (0, 0.3, 1)},
        {"mode": MoveMode.SWING, "cabled": 1, "airborne": FULL, "grip": (4, 5, 9)},
        {"mode": MoveMode.DEAD, "progress": 140},
    ]
    patch = Stage(up, Vec3(0.3, 0.5, 0.7), size=6.0)
    there, here = shown([net_state_on(patch, **case) for case in cases], patch.collision()), posed(*cases)
    assert apart(local(patch, centres(there)), local(PATCH, centres(here))).max() < 0.01
    assert apart(axes(there) @ np.array([patch.right, patch.forward, patch.up]).T, axes(here)).max() < 0.03


def test_nothing_sinks_into_level_ground():
    cases = [{"gait": gait, "velocity": (0, 3.2, 0), "crouch": FULL} for gait in range(0, 256, 8)]
    cases += [{"gait": gait, "velocity": (0, 11, 0)} for gait in range(0, 256, 4)]
    cases += [{"progress": step, "crouch": step // 8} for step in range(0, 256, 8)]
    cases += [{"progress": step, "mode": MoveMode.DEAD} for step in range(0, 256, 8)]
    depths = RADII - local(PATCH, np.array(capsule_ends(posed(*cases))))[..., :BONES, 2].min(axis=0)
    assert depths.max() < 0.06, (cases[depths.max(axis=1).argmax()], Part(depths.max(axis=0).argmax()))
