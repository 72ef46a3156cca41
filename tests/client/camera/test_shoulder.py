import math

import numpy as np
import pytest

from game.client.camera.shoulder import Camera, CameraTarget
from game.client.frame import Viewpoint
from game.core.errors import BadSettings
from game.core.kernels import new_table
from game.core.vec import Vec3, cross, dot, flat, length, tangent, turned, unit
from game.planet.catalogue import placed
from game.planet.planet import Placement
from game.tuning.loading import FOLDER, load_camera_settings
from tests.support.drills.movement_referee import Referee
from tests.support.drills.movement_roaming import film
from tests.support.planets import catalogue
from tests.support.scenes import AXES, Stage


class Rig:
    """A camera behind someone on a stage."""

    def __init__(self, stage):
        self.stage, self.camera = stage, Camera(stage.collision())

    def view(self, feet=None, degrees=0.0, pitch=0.0, aiming=0.0, lean=0.0, elapsed=1 / 60, drawn=None):
        """`degrees` turns it to the right."""
        self.feet = feet = feet or self.stage.at(0, 0)
        up = unit(feet)
        level = turned(tangent(self.stage.forward, up), up, -math.radians(degrees))
        forward = turned(level, cross(level, up), math.radians(pitch))
        return self.camera.follow(CameraTarget(feet + up * 1.45, drawn or feet, forward, 1.8, lean, aiming), elapsed)

    def distance(self, **inputs):
        """Behind the character."""
        view = self.view(**inputs)
        return dot(self.feet - view.position, tangent(view.forward, view.up))

    def offset(self, frames=1, **inputs):
        """To the right, ahead and up from the feet, after so many frames."""
        away = [self.view(**inputs) for _ in range(frames)][-1].position - self.feet
        return dot(away, self.stage.right), dot(away, self.stage.forward), dot(away, self.stage.up)


def with_prop(name):
    stage, placement = Stage(size=15.0), new_table(Placement, 1)
    placement["position"], placement["heading"], placement["scale"] = stage.at(0, 0), stage.forward, 1.0
    stage.parts.append(placed(catalogue().models[catalogue().variants(name)[0]].collision, placement).astype(float))
    return stage


def steep_slope():
    stage = Stage(size=15.0)
    a, b, c, d = stage.at(9, 0, -0.5), stage.at(-9, 0, -0.5), stage.at(-9, -4, 7), stage.at(9, -4, 7)
    stage.parts.append(np.array([(a, c, b), (a, d, c)]))
    return stage


def pole(stage, right, forward, width=0.03):
    return stage.box((right - width / 2, right + width / 2), (forward - width / 2, forward + width / 2), (-1, 4))


def pumps(distances, slack=0.15):
    """How often the camera comes in again after going out."""
    count, extreme, going_out = 0, distances[0], False
    for distance in distances:
        extreme = max(extreme, distance) if going_out else min(extreme, distance)
        if abs(distance - extreme) > slack:
            count, extreme, going_out = count + going_out, distance, not going_out
    return count


@pytest.mark.parametrize("up", AXES)
def test_it_looks_over_the_right_shoulder_at_every_axis_point(up):
    rig = Rig(Stage(up, Vec3(1.0, 2.0, 3.0)))
    assert rig.offset() == pytest.approx((0.6, -3.5, 1.75), abs=0.01)
    assert (rig.view().fov_degrees, rig.view().own_opacity) == (90.0, 1.0)


def test_aiming_comes_closer_along_the_line_of_sight_and_narrows_the_view():
    rig = Rig(Stage())
    hip, aimed = rig.view(pitch=-20.0), rig.view(pitch=-20.0, aiming=1.0)
    assert length(aimed.position - hip.position - hip.forward * 1.7) < 0.01
    assert (aimed.fov_degrees, aimed.own_opacity) == (64.0, 1.0)


def test_it_swaps_shoulders_smoothly_and_follows_a_lean():
    rig = Rig(Stage())
    rig.camera.swap_shoulder()
    sides = [rig.offset()[0] for _ in range(15)]
    assert -0.2 < np.diff(sides).min() < np.diff(sides).max() <= 0.0
    assert sides[-1] == pytest.approx(-0.6)
    rig.camera.reset()
    assert rig.offset(lean=-0.4)[0] == pytest.approx(-1.0)


def test_it_pulls_in_at_once_and_eases_out_the_same_at_any_frame_rate():
    regained = []
    for frame_times in ([1 / 30] * 18, [1 / 60] * 36, [1 / 240] * 144, [0.005, 0.035, 0.02] * 10):
        rig = Rig(Stage().box((-2, 2), (-2, -1), (-1, 4)))
        assert 0.6 < rig.distance(elapsed=frame_times[0]) < 0.8
        regained.append([rig.distance(degrees=180.0, elapsed=elapsed) for elapsed in frame_times][-1])
    assert 2.0 < regained[0] < 3.0
    assert np.ptp(regained) < 0.01


def test_it_rides_over_a_step_smoothly_at_any_frame_rate():
    heights = []
    for fps in (30, 60, 240):
        rig = Rig(Stage())
        feet = [rig.stage.at(0, 0, min(frame / fps / 0.1, 1.0) * 0.45) for frame in range(fps + 1)]
        path = [dot(rig.view(at, elapsed=1 / fps).position - feet[0], rig.stage.up) for at in feet]
        assert np.diff(path).max() * fps < 3.0  # the feet rise at 4.5 m/s
        assert path[-1] == pytest.approx(1.75 + 0.45, abs=0.01)
        heights.append(path[fps // 5])
    assert np.ptp(heights) < 0.001


def test_it_ducks_under_a_table_and_rises_again_without_a_jolt():
    stage = Stage().box((-1.8, 1.8), (0, 1.5), (1.05, 1.4))
    camera, heights = Camera(stage.collision()), []
    for forward in np.arange(-4.0, 7.0, 7.5 / 60):
        feet, tucked = stage.at(0, forward), -1.3 < forward < 2.5
        up = unit(feet)
        safe = feet + up * (0.45 if tucked else 1.45)
        view = camera.follow(CameraTarget(safe, feet, tangent(stage.forward, up), 1.8, 0.0, 0.0), 1 / 60)
        heights.append(dot(view.position - feet, up))
    assert min(heights) < 0.75
    assert np.abs(np.diff(heights)).max() < 0.25


@pytest.mark.parametrize("name", [*sorted(set(catalogue().names) - {"floating_rock"}), "steep slope"])
def test_backing_into_a_prop_and_turning_fully_neither_clips_nor_pumps(name):
    stage = steep_slope() if name == "steep slope" else with_prop(name)
    rig, referee = Rig(stage), Referee(stage.corners())
    path = stage.puppet(forward=5.0).run(50, forward=-1)["position"].tolist()
    feet = Vec3(*path[-1])
    views = [rig.view(Vec3(*place)) for place in path] + [rig.view(feet, turn) for turn in range(0, 360, 3)]
    assert not any(referee.view_clipped(view) for view in views)
    distances = [length(flat(view.position - feet, view.up)) for view in views[len(path) :]]
    assert pumps(distances) <= (2 if name in ("hoop", "crossed_cues") else 1)  # once for each post that comes round


@pytest.mark.parametrize("degrees_a_second", [30, 90, 180])
def test_a_thin_pole_is_foreseen_and_not_lost_between_the_rays(degrees_a_second):
    rig = Rig(pole(Stage(), 0.6, -2.0))
    distances = [rig.distance(degrees=turn) for turn in np.arange(-60.0, 60.0, degrees_a_second / 60)]
    assert min(distances) < 1.8
    assert -np.diff(distances).min() < 0.006 * degrees_a_second  # unforeseen, it would jump by 1.7 m
    assert pumps(distances, slack=0.02) == 0


def test_a_pole_that_has_been_seen_holds_the_camera_wherever_it_lies_between_the_rays():
    rig = Rig(pole(Stage(), 0.6, -2.0, width=0.02))
    for turn in np.arange(-20.0, -8.0, 0.25):
        distance = [rig.distance(degrees=turn) for _ in range(40)][-1]
        assert turn < -14.0 or distance < 3.2


def test_running_past_a_row_of_poles_does_not_pump():
    stage = Stage()
    for right in range(-8, 9):
        pole(stage, right, -2.0, width=0.06)
    rig = Rig(stage)
    assert pumps([rig.distance(feet=stage.at(right, 0)) for right in np.arange(-7.0, 6.0, 7.5 / 60)]) == 0


def test_a_character_drawn_inside_a_wall_does_not_take_the_camera_with_it():
    stage = Stage().box((0.4, 3), (-6, 6), (-1, 4))
    assert not Referee(stage.corners()).view_clipped(Rig(stage).view(drawn=stage.at(1.5, 0)))


def test_the_character_fades_when_the_camera_is_close_or_right_behind_it():
    assert Rig(Stage().box((-2, 2), (-1, -0.36), (-1, 4))).view().own_opacity < 0.2
    assert Rig(Stage().box((0.36, 1), (-1, 1), (-1, 4))).view().own_opacity == pytest.approx(0.35)


def test_random_play_among_props_never_clips():
    counts = film(2000)
    assert counts["clipped"] == 0
    assert counts["near_world"] > 50


@pytest.mark.parametrize(
    ("place", "clipped"), [((0, -0.3, 1), False), ((0, -0.09, 1), True), ((0, 2, 2), True), ((5.15, -0.1, 1), True)]
)
def test_the_referee_knows_a_wall_a_pole_and_the_inside_of_a_block(place, clipped):
    stage = pole(Stage().box((-2, 2), (0, 4), (-1, 4)), 5.0, 0.0, width=0.01)
    view = Viewpoint(stage.at(*place), stage.forward, stage.up, 90.0, 1.0)
    assert Referee(stage.corners()).view_clipped(view) == clipped


def test_a_field_of_view_too_wide_for_the_hull_is_refused(tmp_path):
    path = tmp_path / "camera.toml"
    path.write_text((FOLDER / "camera.toml").read_text().replace("fov_degrees = 90.0", "fov_degrees = 140.0"))
    with pytest.raises(BadSettings, match=r"camera\.toml.*`fov_degrees` must be a number from 20 to 110"):
        load_camera_settings(path)
