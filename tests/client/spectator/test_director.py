import itertools
import math

import pytest

from game.client.spectator.input import SpectatorAction
from game.client.spectator.state import CameraKind
from game.core.vec import cross, dot, length, unit, vec
from game.planet.traces import ray
from tests.support.booth import Booth
from tests.support.scenes import Stage

FRAME = 0.1


def is_in_frame(booth, feet):
    view, chest = booth.view, feet + unit(feet) * 1.2
    right, offset = unit(cross(view.forward, view.up)), chest - view.position
    half_width = dot(offset, view.forward) * math.tan(math.radians(view.fov_degrees / 2))
    framed = abs(dot(offset, right)) < half_width and abs(dot(offset, cross(right, view.forward))) < half_width * 9 / 16
    return framed and not ray(booth.planet.collision, view.position, chest).hit


def crowd(stage, *places):
    booth = Booth(stage.collision())
    for slot, place in enumerate(places):
        booth.add(slot, stage.at(*place), stage.forward)
    return booth


def fight(booth, seconds, *pairs):
    for _ in range(round(seconds / FRAME)):
        for pair in pairs:
            booth.hit(*pair)
        booth.frame(FRAME)


@pytest.mark.parametrize("apart", [3, 12, 25])
def test_it_leaves_an_idler_for_a_fight_and_shows_both_sides(apart):
    stage = Stage(size=60.0)
    booth = crowd(stage, (-50, -50), (20, 10), (20 + apart, 10))
    booth.run(0.5, (FRAME,))
    assert booth.spectator.camera == CameraKind.DIRECTOR
    fight(booth, 5.0, (1, 2))
    assert is_in_frame(booth, stage.at(20, 10))
    assert is_in_frame(booth, stage.at(20 + apart, 10))
    assert length(booth.view.position - stage.at(20 + apart / 2, 10)) < 10 + apart


def test_it_finds_a_way_to_see_into_a_walled_yard():
    stage = Stage()
    for across, along in (((-4, 4), (3, 4)), ((-4, 4), (-4, -3)), ((3, 4), (-4, 4)), ((-4, -3), (-4, 4))):
        stage.box(across, along, (0, 4))
    booth = crowd(stage, (-1, 0), (1, 1))
    fight(booth, 2.0, (0, 1))
    assert is_in_frame(booth, stage.at(-1, 0))
    assert is_in_frame(booth, stage.at(1, 1))
    assert stage.local(booth.view.position).z > 5.0


def test_it_goes_to_a_capture():
    booth = Booth()
    zone = vec(booth.planet.zones["position"][1])
    booth.add(0, vec(booth.planet.spawns["position"][0]))
    booth.frame()
    booth.add(1, zone)
    booth.zones[1].progress, booth.zones[1].claimant = 200_000, 2
    booth.run(4.5, (FRAME,))
    assert booth.spectator.subject == 1
    assert is_in_frame(booth, zone)


def test_it_holds_each_shot_for_four_seconds_however_the_action_jumps_and_its_hero_vanishes():
    stage = Stage(size=80.0)
    booth = crowd(stage, (-70, 0), (-70, 4), (70, 0), (70, 4), (0, 70), (0, 74))
    cuts, before = [], None
    for frame in range(180):
        pair = 2 * (frame // 14 % 3)
        if frame == 95:
            booth.remove(booth.spectator.subject)
        fight(booth, FRAME, (pair, pair + 1))
        if before is None or length(booth.view.position - before.position) > 15.0:
            cuts.append(booth.seconds)
        before = booth.view
    assert len(cuts) >= 4
    assert min(later - earlier for earlier, later in itertools.pairwise(cuts)) >= 4.0


@pytest.mark.parametrize(
    ("cues", "camera"),
    [
        ({"forward": 0.2}, CameraKind.FREE),
        ({"held": {SpectatorAction.RISE}}, CameraKind.FREE),
        ({"turn_right": 0.002}, CameraKind.ORBIT),
        ({"pressed": [SpectatorAction.ZOOM_OUT]}, CameraKind.ORBIT),
        ({"pressed": [SpectatorAction.NEXT_PLAYER]}, CameraKind.FOLLOW),
    ],
)
def test_it_yields_to_any_input_from_where_it_was_and_stays_away(cues, camera):
    booth = crowd(Stage(), (0, 0), (9, 3))
    fight(booth, 1.0, (0, 1))
    before = booth.view
    booth.frame(**cues)
    assert booth.spectator.camera == camera
    if camera != CameraKind.FOLLOW:
        assert length(booth.view.position - before.position) < 0.2
        assert dot(booth.view.forward, before.forward) > 0.999
    booth.run(6.0, (0.5,))
    assert booth.spectator.camera == camera
    assert booth.press(SpectatorAction.DIRECTOR_CAMERA).spectator.camera == CameraKind.DIRECTOR
