import math

import numpy as np
import pytest

from game.core.vec import dot, flat, length, store, tangent, unit, vec
from game.planet.arenas import routes
from game.sim.character.cable import find_anchor
from game.sim.command import Button
from game.sim.net_state import MoveMode
from game.tuning.traversal import MoveKind
from tests.support.planets import planet_of
from tests.support.scenes import PACKED_TUNING, RADIUS, Puppet, Stage


def under_rock(height, ahead=0.0, stage=None):
    """A puppet at the stage's centre, aiming at the underside of a block."""
    stage = (stage or Stage()).box((-1, 1), (ahead - 1, ahead + 1), (height, height + 1))
    puppet = stage.puppet()
    puppet.aim = stage.at(0, ahead, height)
    return stage, puppet


def hanging(cable_length, degrees):
    """At rest on a taut cable, far above the ground."""
    stage, puppet = under_rock(30.0)
    slant = math.radians(degrees)
    harness = puppet.aim + (stage.forward * math.sin(slant) - stage.up * math.cos(slant)) * cable_length
    store(puppet.me.position, harness - unit(harness) * 0.45)
    puppet.me.mode = MoveMode.AIR
    puppet.press("cable")
    puppet.step()
    return stage, puppet


@pytest.mark.parametrize(("height", "catches"), [(36.0, True), (37.0, False)])
def test_the_cable_reaches_35_metres_from_the_chest(height, catches):
    _, puppet = under_rock(height)
    assert find_anchor(puppet.me, puppet.aim, PACKED_TUNING.movement, puppet.collision).hit == catches
    puppet.press("cable")
    assert puppet.run(2)[-1].cable.attached == catches


@pytest.mark.parametrize("cable_length", [5.0, 15.0])
def test_a_swing_has_a_pendulums_period(cable_length):
    stage, puppet = hanging(cable_length, 8.0)
    sway = puppet.run(900)["position"] @ np.array(stage.forward)
    crossings = np.flatnonzero(np.diff(np.sign(sway)))
    # Gravity points at the planet's centre, which adds a pull back towards the middle.
    stiffness = 20.0 * (1.0 / cable_length + 1.0 / (RADIUS + 30.0 - cable_length))
    assert 2 * np.diff(crossings).mean() / 60 == pytest.approx(math.tau / math.sqrt(stiffness), rel=0.01)
    assert 0.9 * sway[0] < sway[crossings[1] :].max() <= sway[0]


def test_a_swing_turns_height_into_speed():
    _, puppet = hanging(15.0, 60.0)
    top = length(puppet.position)
    states = puppet.run(120)
    fall = top - np.linalg.norm(states["position"], axis=1).min()
    assert np.linalg.norm(states["velocity"], axis=1).max() == pytest.approx(math.sqrt(2 * 20.0 * fall), rel=0.03)


def test_reeling_climbs_at_its_speed_and_the_cable_never_pays_out_again():
    _, puppet = hanging(20.0, 0.0)
    lengths = puppet.run(45, held=Button.SPRINT)["cable"]["length"]
    assert -np.diff(lengths)[20:] * 60 == pytest.approx(13.0, rel=0.01)
    assert puppet.run(120)["cable"]["length"].max() <= lengths[-1]


@pytest.mark.parametrize(("key", "hop"), [("cable", 0.0), ("jump", 3.5)])
def test_letting_go_keeps_the_momentum(key, hop):
    _, puppet = hanging(15.0, 60.0)
    puppet.run(80)
    before, up = vec(puppet.me.velocity), unit(puppet.position)
    puppet.press(key)
    puppet.step()
    assert (puppet.me.mode, puppet.me.cable.attached) == (MoveMode.AIR, False)
    assert length(before) > 15.0
    assert length(vec(puppet.me.velocity) - before - up * (hop - 20.0 / 60)) < 0.01


def test_shooting_works_on_the_cable_and_leaves_the_swing_alone():
    (_, shooter), (_, other) = hanging(15.0, 60.0), hanging(15.0, 60.0)
    assert sum(shooter.step(held=Button.FIRE) for _ in range(60)) >= 6
    other.run(60)
    assert (shooter.me.mode, shooter.position) == (MoveMode.SWING, other.position)


def test_a_cable_fired_overhead_lifts_off_by_itself_and_clears_low_cover():
    stage, puppet = under_rock(13.0, 22.0, Stage().box((-2, 2), (4, 5), (-1, 1)).box((-2, 2), (12, 14), (-1, 2)))
    puppet.press("cable")
    states = puppet.run(110, forward=1)
    assert (states["mode"] == MoveMode.SWING).all()
    assert 20.0 < np.linalg.norm(states["velocity"], axis=1).max() <= 26.0 + 1e-9
    assert stage.local(puppet.position).y > 25.0


def test_a_cable_in_the_ground_is_a_leash_and_reels_along_it():
    stage = Stage()
    puppet = stage.puppet()
    puppet.aim = stage.at(0, 8, -0.1)
    puppet.press("cable")
    assert (puppet.run(40, forward=-1)["mode"] == MoveMode.GROUND).all()
    assert stage.local(puppet.position).y > -0.3
    puppet.run(90, held=Button.SPRINT)
    assert length(puppet.position - vec(puppet.me.cable.anchor)) < 1.2


def test_reeling_up_a_wall_catches_its_ledge():
    stage = Stage().box((-2, 2), (8, 12), (-1, 9))
    puppet = stage.puppet()
    puppet.aim = stage.at(0, 8, 8.6)
    puppet.press("cable")
    states = puppet.run(180, held=Button.SPRINT)
    assert states[states["mode"] == MoveMode.TRAVERSE][0].traversal.kind == MoveKind.CATCH
    assert (puppet.me.mode, puppet.me.cable.attached) == (MoveMode.GROUND, False)
    assert stage.local(puppet.position).z == pytest.approx(9.0, abs=0.1)


def test_a_ledge_on_the_way_to_a_high_anchor_does_not_end_the_swing():
    _, puppet = under_rock(14.0, 8.0, Stage().box((-2, 2), (1.0, 1.5), (-1, 2.2)))
    puppet.press("cable")
    assert puppet.run(90, forward=1)["cable"]["attached"].all()


def test_the_cable_lets_go_when_something_stays_across_it():
    stage = Stage().box((1, 8), (2, 2.5), (-1, 5)).box((-1, 1), (10, 11), (-1, 5))
    puppet = stage.puppet()
    puppet.aim = stage.at(0, 10, 1.4)
    puppet.press("cable")
    assert puppet.run(20, right=1)["cable"]["attached"].all()
    assert not puppet.run(30)[-1].cable.attached


@pytest.mark.parametrize("route", range(3))
def test_swinging_from_zone_to_zone_beats_a_sprint(route):
    planet = planet_of()
    start, end = (int((planet.zones["position"] @ up).argmax()) for up in routes(planet.zones)[route])
    origin, goal = vec(planet.zones[start].position), vec(planet.zones[end].position)
    anchors = [vec(position) for position in planet.anchors["position"].tolist()]
    puppet, modes = Puppet(planet.collision, origin, goal - origin), []
    while length(goal - puppet.position) > 20.0 and len(modes) < 1200:
        feet, cable = puppet.position, puppet.me.cable
        puppet.heading = heading = tangent(goal - feet, unit(feet))
        if cable.attached and dot(vec(cable.anchor) - feet, heading) < 0.0:
            puppet.press("jump")
        elif not cable.attached and len(modes) % 15 == 0:
            near = [at for at in anchors if math.dist(at, feet) < 30.0 and dot(at - feet, heading) > 8.0]
            if near:
                puppet.aim = min(near, key=lambda at: length(flat(flat(at - feet, unit(feet)), heading)))
                puppet.press("cable")
        puppet.step(1)
        modes.append(puppet.me.mode)
    assert len(modes) / 60 < 0.8 * (length(goal - origin) - 20.0) / 11.0
    assert modes.count(MoveMode.GROUND) < 0.1 * len(modes)
