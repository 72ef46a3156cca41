import math

import numpy as np
import pytest

from game.client.camera.shoulder import WIDEST_FOV, near_plane_radius
from game.client.frame import Viewpoint
from game.client.spectator.free_cameras import FreeCamera
from game.client.spectator.input import SpectatorAction, SpectatorInput, SpectatorPrefs
from game.client.spectator.smoothing import Lags
from game.client.spectator.state import UNSEATED, CameraKind
from game.core.vec import X_AXIS, Z_AXIS, cross, dot, length, tangent, turned, unit, vec
from game.planet.traces import Capsule, overlap, ray
from game.tuning.loading import load_watch_settings
from tests.support.booth import CINEMATIC, RAW, Booth
from tests.support.scenes import AXES, RADIUS, Stage
from tests.view.breaking.doomed import Doomed

CAMERAS = {kind: SpectatorAction[f"{kind.name}_CAMERA"] for kind in CameraKind}
RATES = {"30": (1 / 30,), "60": (1 / 60,), "uneven": (0.004, 0.031, 0.012, 0.055, 0.007)}


def degrees_between(a, b):
    return math.degrees(math.atan2(length(cross(a, b)), dot(a, b)))


def off_centre(view, feet):
    return degrees_between(view.forward, feet + unit(feet) * 1.3 - view.position)


def assert_usable(view):
    assert np.isfinite([*view.position, *view.forward, *view.up, view.fov_degrees]).all()
    assert length(view.forward) == pytest.approx(1.0)
    assert 3.0 < degrees_between(view.forward, view.up) < 177.0
    assert RADIUS < length(view.position) < 10 * RADIUS


def booth_with_one(stage, camera, prefs=None):
    booth = Booth(stage.collision(), prefs)
    booth.add(0, stage.at(0, 0), stage.forward)
    booth.run(0.1)
    booth.press(CAMERAS[camera])
    return booth


@pytest.mark.parametrize("up", AXES)
def test_every_camera_works_on_an_axis_point(up):
    stage = Stage(up, tangent(X_AXIS, up), cells=6)
    booth = booth_with_one(stage, CameraKind.DIRECTOR)
    for kind, action in CAMERAS.items():
        booth.press(action)
        for view in booth.run(0.3):
            assert_usable(view)
        assert booth.spectator.camera == kind
        assert off_centre(booth.view, stage.at(0, 0)) < 20.0
        if kind != CameraKind.PLANET:
            assert degrees_between(booth.view.up, up) < 6.0


@pytest.mark.parametrize("axis", range(3))
def test_free_flight_goes_right_round_the_planet_upright_and_at_one_height(axis):
    up, forward = AXES[2 * axis], AXES[(2 * axis + 2) % 6]
    booth = booth_with_one(
        Stage(up, forward, size=2.0, cells=1), CameraKind.FOLLOW, SpectatorPrefs(0.0, 0.0, 0.0, speed=4.0)
    )
    booth.press(SpectatorAction.FREE_CAMERA)
    start = booth.view
    views = booth.run(4.7, (0.05,), forward=1.0, held={SpectatorAction.HURRY})
    assert max(degrees_between(view.position, start.position) for view in views) > 177.0
    assert min(length(view.position - start.position) for view in views[40:]) < 4.0
    for view in views:
        assert length(view.position) == pytest.approx(length(start.position))
        assert degrees_between(view.up, view.position) < 1e-6
        assert degrees_between(view.forward, view.up) == pytest.approx(
            degrees_between(start.forward, unit(start.position))
        )


def test_free_flight_starts_where_the_last_camera_was_and_slides_along_a_wall():
    stage = Stage().box((-20, 20), (4, 5), (0, 12))
    booth = booth_with_one(stage, CameraKind.FOLLOW, RAW)
    before = booth.view
    booth.press(SpectatorAction.FREE_CAMERA)
    assert length(booth.view.position - before.position) < 1e-9
    assert degrees_between(booth.view.forward, before.forward) < 1e-3
    booth.run(1.5, forward=1.0, right=0.5, held={SpectatorAction.SINK})
    right, ahead, height = stage.local(booth.view.position)
    assert 3.4 < ahead < 3.8
    assert 0.2 < height < 0.5
    assert right > 4.0


@pytest.mark.parametrize("camera", [CameraKind.FOLLOW, CameraKind.ORBIT, CameraKind.DIRECTOR])
@pytest.mark.parametrize("prefs", [RAW, CINEMATIC])
def test_no_camera_enters_the_walls_of_a_tunnel_that_its_player_runs_through(camera, prefs):
    stage = Stage().box((-3, -1.2), (-5, 5), (0, 4)).box((1.2, 3), (-5, 5), (0, 4)).box((-3, 3), (-5, 5), (2.4, 4))
    booth = Booth(stage.collision(), prefs)
    booth.add(0, lambda t: stage.at(0, 8 * t - 10, 0.02), lambda t: turned(stage.forward, stage.up, 2 * t))
    booth.run(0.1)
    booth.press(CAMERAS[camera])
    lens_radius = near_plane_radius(prefs.field_of_view)
    assert lens_radius <= near_plane_radius(WIDEST_FOV)
    for view in booth.run(2.5, turn_right=0.05 * (camera == CameraKind.ORBIT)):
        assert overlap(booth.planet.collision, Capsule(view.position, view.position, lens_radius))[0] == 0.0


def moved(camera, prefs, frames):
    """The viewpoint after the same second of running, turning and zooming."""
    stage = Stage(cells=6)
    booth = Booth(stage.collision(), prefs)
    booth.add(0, lambda t: stage.at(3 * math.sin(2 * t), 5 * t, 1.0), lambda t: turned(stage.forward, stage.up, t))
    booth.frame(0.0)
    booth.frame(0.0, pressed=[CAMERAS[camera]])
    booth.frame(0.0, pressed=[SpectatorAction.ZOOM_IN] * 2)
    lengths = iter(frames * 200)
    while (left := 1.0 - booth.seconds) > 1e-9:
        elapsed = min(next(lengths), left)
        booth.frame(elapsed, forward=0.6, right=0.3, turn_right=0.8 * elapsed, turn_up=-0.2 * elapsed)
    return booth.view


@pytest.mark.parametrize("camera", [CameraKind.FOLLOW, CameraKind.ORBIT, CameraKind.FREE, CameraKind.PLANET])
@pytest.mark.parametrize("prefs", [SpectatorPrefs(), CINEMATIC])
def test_smoothing_is_the_same_at_any_frame_rate(camera, prefs):
    fine = moved(camera, prefs, (1 / 144,))
    reach = length(fine.position) / RADIUS if camera == CameraKind.PLANET else 1.0
    for frames in RATES.values():
        view = moved(camera, prefs, frames)
        assert length(view.position - fine.position) < 0.03 * reach
        assert degrees_between(view.forward, fine.forward) < 0.1
        assert view.fov_degrees == pytest.approx(fine.fov_degrees, abs=0.01)


@pytest.mark.parametrize("slider", ["position_smoothing", "rotation_smoothing", "zoom_smoothing"])
def test_each_smoothing_slows_its_own_motion_and_no_other(slider):
    def change(prefs):
        booth = booth_with_one(Stage(cells=6), CameraKind.FOLLOW, prefs)
        before = booth.press(SpectatorAction.FREE_CAMERA).viewpoint
        after = booth.frame(
            0.1, held={SpectatorAction.RISE}, turn_right=0.3, pressed=[SpectatorAction.ZOOM_IN]
        ).viewpoint
        return {
            "position_smoothing": length(after.position - before.position),
            "rotation_smoothing": degrees_between(after.forward, before.forward),
            "zoom_smoothing": before.fov_degrees - after.fov_degrees,
        }

    raw, smoothed = change(RAW), change(SpectatorPrefs(**{**dict.fromkeys(change(RAW), 0.0), slider: 1.0}))
    assert raw["zoom_smoothing"] == pytest.approx(80 - 80 / 1.2)
    for name, whole in raw.items():
        assert 0.0 < smoothed[name] < whole / 20 if name == slider else smoothed[name] == pytest.approx(whole)


def test_the_whole_planet_fits_the_view_at_any_field_of_view():
    for degrees in (40.0, 110.0):
        view = booth_with_one(Stage(cells=2), CameraKind.PLANET, SpectatorPrefs(field_of_view=degrees)).view
        half_height = math.atan(math.tan(math.radians(view.fov_degrees / 2)) * 9 / 16)
        assert 0.7 < math.asin(RADIUS / length(view.position)) / half_height < 0.95


def test_following_shows_that_players_hud_and_other_cameras_nobodys():
    stage = Stage(cells=6)
    booth = Booth(stage.collision())
    booth.add(0, stage.at(0, 0))
    state = booth.add(5, stage.at(10, 0))
    state.vitals.health, state.cargo = 37.0, 120
    booth.frame()
    scene = booth.frame(player=5)
    assert (scene.slot, scene.characters[0].slot, scene.hud.health, scene.expedition.cargo) == (5, 5, 37.0, 120)
    assert scene.spectator.personal
    scene = booth.press(SpectatorAction.ORBIT_CAMERA)
    assert (scene.slot, scene.spectator.subject, scene.spectator.personal) == (UNSEATED, 5, False)


def test_a_player_is_picked_from_the_list_by_number_or_by_pointing():
    stage = Stage(cells=6)
    booth = Booth(stage.collision(), RAW)
    for slot, (right, ahead) in {0: (0, 0), 1: (-9, 0), 9: (9, 0), 11: (0.6, 12)}.items():
        booth.add(slot, stage.at(right, ahead), stage.forward)
    booth.frame()

    def after(*actions):
        booth.run(0.9, (0.3,))
        return booth.press(*actions).spectator.subject

    assert after(SpectatorAction.DIGIT_2) == 1
    assert after(SpectatorAction.DIGIT_1, SpectatorAction.DIGIT_2) == 11
    assert after(SpectatorAction.DIGIT_7) == 11  # nobody has that number
    assert after(SpectatorAction.DIGIT_0) == 9
    assert [after(SpectatorAction.NEXT_PLAYER) for _ in range(2)] == [11, 0]
    assert after(SpectatorAction.PICK_PLAYER) == 11
    assert after(SpectatorAction.PREVIOUS_PLAYER) == 9
    assert booth.spectator.camera == CameraKind.FOLLOW


def test_an_empty_planet_is_shown_whole_until_someone_comes():
    stage = Stage(cells=2)
    booth = Booth(stage.collision())
    for action in (
        SpectatorAction.FOLLOW_CAMERA,
        SpectatorAction.NEXT_PLAYER,
        SpectatorAction.PICK_PLAYER,
        SpectatorAction.ORBIT_CAMERA,
        SpectatorAction.DIRECTOR_CAMERA,
    ):
        assert_usable(booth.press(action).viewpoint)
        assert degrees_between(booth.view.forward, -booth.view.position) < 1e-6
    booth.add(3, stage.at(0, 0))
    booth.run(0.4)
    assert booth.spectator.subject == 3
    assert dot(booth.view.up, Z_AXIS) > 0.99


@pytest.mark.parametrize("case", ["a prop topples onto it", "a seek brings back the ground above it"])
def test_the_free_camera_is_never_shut_in(case):
    film = Doomed()
    (standing, fallen), plate = film.toppler(), film.plate_at(150)
    if case.startswith("a prop"):
        corners = film.planet.props.corners[film.planet.props.pieces == fallen]
        inside, times = vec(corners.mean(axis=(0, 1)).tolist()), (film.goes(standing) - 1, film.goes(standing))
    else:
        inside, times = unit(film.middle_of(plate)) * 75.0, (film.goes(plate) + 1, 10.0)
    up, heights = unit(inside), []
    film.wind(times[0])
    camera = FreeCamera(film.planet, load_watch_settings(), Viewpoint(inside, tangent(X_AXIS, up), up, 90.0, 1.0))
    for seconds in (times[0] + 0.5, times[1]):
        film.wind(seconds)
        heights.append(length(camera.view(SpectatorInput(), Lags(0.0, 0.0, 0.0), 1 / 60).position))
    top = ray(film.planet.collision, up * (heights[1] + 0.1), inside)
    assert heights[0] == pytest.approx(length(inside))
    assert top.hit
    assert length(top.point) < heights[1]
