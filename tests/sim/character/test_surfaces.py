"""What each surface does to whoever stands on it."""

from itertools import pairwise

import numpy as np
import pytest

from game.core.kernels import new_row
from game.planet.planet import Surface
from game.sim.character.footing import VentPhase, vent_phase
from game.sim.combat.burns import BURN_TICKS, burn
from game.sim.command import Button
from game.sim.events import EventFlag, EventLog, logged
from game.sim.limits import TICK_RATE
from game.sim.net_state import MoveMode
from tests.support.scenes import PACKED_TUNING, RADIUS, TUNING, Stage

SURFACES, RUN, GRAVITY = TUNING.surfaces, TUNING.movement.run, TUNING.movement.air.gravity


def heights_of(states):
    return np.linalg.norm(states["position"], axis=1) - RADIUS


def sliding(stage, seconds, right=0.0):
    puppet = stage.puppet(right, -55.0)
    puppet.run(50, forward=1.0, held=Button.SPRINT)
    puppet.press("crouch")
    return puppet, puppet.run(round(seconds * TICK_RATE), forward=1.0, held=Button.CROUCH)


def test_a_spring_throws_a_sprinter_high_and_far():
    stage = Stage().box((-2, 2), (-14, -11), (-1, 0.1), Surface.SPRING)
    states = stage.puppet(0.0, -20.0).run(150, forward=1.0, held=Button.SPRINT)
    top = states[int(heights_of(states).argmax())]
    assert heights_of(states).max() == pytest.approx(SURFACES.spring.launch_speed**2 / (2 * GRAVITY), rel=0.2)
    assert np.linalg.norm(top.velocity) == pytest.approx(SURFACES.spring.throw_speed, rel=0.1)


def test_a_spring_bounces_whoever_lands_on_it_until_they_crouch():
    puppet = Stage(surface=Surface.SPRING).puppet()
    assert (np.diff(puppet.run(240)["mode"]) != 0).sum() == 4  # down and up again, twice
    assert (puppet.run(240, held=Button.CROUCH)["mode"][-100:] == MoveMode.GROUND).all()


def test_a_vent_throws_only_while_it_erupts_and_warns_first():
    stage, vent = Stage(surface=Surface.VENT), SURFACES.vent
    cycle = round((vent.rest_seconds + vent.warning_seconds + vent.eruption_seconds) * TICK_RATE)
    puppet = stage.puppet(height=0.1)
    puppet.run(200, held=Button.CROUCH)
    standing, phases = puppet.table.copy(), []
    for tick in range(1000, 1000 + cycle):
        puppet.table[0], puppet.collision.present[0].tick = standing[0], tick
        phases.append(vent_phase(vent, puppet.position, tick))
        puppet.step()
        assert (puppet.me.mode == MoveMode.AIR) == (phases[-1] == VentPhase.ERUPTING)
    assert phases.count(VentPhase.WARNING) == pytest.approx(vent.warning_seconds * TICK_RATE, abs=1)
    assert set(pairwise(phases * 2)) - {(phase, phase) for phase in VentPhase} == {(0, 1), (1, 2), (2, 0)}


def test_a_runner_takes_longer_to_stop_on_ice():
    def skid(surface):
        puppet = Stage(surface=surface).puppet(0.0, -10.0)
        puppet.run(60, forward=1.0)
        return np.count_nonzero(puppet.run(60)["velocity"].any(axis=1))

    assert skid(Surface.ICE) == pytest.approx(skid(Surface.GROUND) / SURFACES.ice.grip, abs=4)


def test_a_slide_speeds_up_on_ice_and_ends_on_plain_ground():
    on_ice, _ = sliding(Stage(size=70.0, surface=Surface.ICE), 3.0)
    assert (on_ice.me.mode, on_ice.speed) == (MoveMode.SLIDE, pytest.approx(SURFACES.ice.slide_speed, rel=0.03))
    assert sliding(Stage(size=70.0), 3.0)[0].me.mode == MoveMode.GROUND


def test_a_slope_of_ice_turns_a_slide_downhill():
    def drift(surface):
        stage = Stage(size=70.0, cells=40, surface=surface)
        for part in stage.parts:  # a trough along the middle
            part *= 1.0 + np.abs(part @ stage.right)[..., np.newaxis] * 0.3 / RADIUS
        puppet = stage.puppet(6.0, 0.0, 1.9)
        puppet.run(40, forward=1.0, held=Button.SPRINT)
        puppet.press("crouch")
        before = puppet.position @ np.array(stage.right)
        puppet.run(40, held=Button.CROUCH)
        return before - puppet.position @ np.array(stage.right)

    assert drift(Surface.ICE) > drift(Surface.GROUND) + 0.8


def test_a_cushion_gives_back_the_speed_that_a_wall_takes():
    def speed_after(surface):
        puppet = Stage().box((-5, 5), (0, 1), (-1, 9), surface).puppet(0.0, -9.0)
        puppet.run(40, forward=1.0, held=Button.SPRINT)
        puppet.press("jump")
        puppet.step(forward=1.0, held=Button.SPRINT)
        return puppet.run(25)["velocity"][-1] @ np.array(puppet.heading)

    assert speed_after(Surface.STONE) == pytest.approx(0.0, abs=0.1)
    assert speed_after(Surface.CUSHION) == pytest.approx(-RUN.sprint_speed * SURFACES.cushion.rebound, rel=0.05)


@pytest.mark.parametrize(("surface", "rate"), [(Surface.LAVA, SURFACES.lava.damage_per_second), (Surface.ICE, 0.0)])
def test_lava_burns_from_the_first_touch_at_its_rate(surface, rate):
    puppet, log = Stage(surface=surface).puppet(), new_row(EventLog)
    for tick in range(7, 7 + TICK_RATE):
        burn(puppet.table, np.array([0]), log, tick, PACKED_TUNING)
        assert log.count == (1 + (tick - 7) // BURN_TICKS if rate else 0)
    assert logged(log)["damage"].sum() == pytest.approx(rate)
    assert (logged(log)["flags"] == EventFlag.BURN).all()


def test_lava_slows_a_runner_and_spares_whoever_is_above_it():
    puppet, log = Stage(surface=Surface.LAVA).puppet(), new_row(EventLog)
    puppet.run(30, forward=1.0)
    assert puppet.speed == pytest.approx(RUN.speed * SURFACES.lava.speed, rel=0.01)
    puppet.press("jump")
    puppet.run(5)
    burn(puppet.table, np.array([0]), log, 100, PACKED_TUNING)
    assert log.count == 0
