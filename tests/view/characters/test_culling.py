"""Culling, judged by the pixels of the whole frame with it and without it."""

import numpy as np
import pytest

from game.client.frame import Viewpoint
from game.client.prediction.aim import SightLine, aim_point
from game.client.remote.characters import interpolate_characters
from game.client.remote.culling import NO_CULLING, is_occluded
from game.client.remote.frustum import Frustum, culling_of
from game.core.directions import encode_direction
from game.core.kernels import new_row, new_table
from game.core.vec import Vec3, tangent, turned, unit, vec
from game.planet.bvh import build_collision
from game.planet.horizon import horizon_of
from game.planet.planet import Surface
from game.planet.traces import ray
from game.sim.lag_compensation.client_view import SUBTICKS, ClientView
from game.sim.lag_compensation.history import new_history
from game.sim.limits import MAX_CHARACTERS
from game.sim.net_state import (
    DIRECTION_BITS,
    POSITION_STEPS,
    VELOCITY_STEPS,
    Action,
    Archetype,
    MoveMode,
    NetState,
    Signal,
)
from game.sim.posed_character import PosedCharacter
from game.view.input.mapper import Panels
from tests.support.scenes import ARCHETYPES, PACKED_TUNING, Stage
from tests.support.screen import pixels
from tests.view.frames import Set, hide_hud, picture_on

TICK = 10
SPECIALS = [
    {"action": Action.CUT, "weapon": 3, "action_progress": 200},
    {"gliding": 1, "mode": MoveMode.AIR},
    {"archetype": ARCHETYPES["grunt"], "signal": Signal.WARNING},
    {"archetype": ARCHETYPES["droid"], "signal": Signal.BOOSTING, "mode": MoveMode.AIR},
    {"mode": MoveMode.DEAD, "progress": 255},
]


class Throng:
    """A character in every slot, running about within 60 m of a place, some of them in the air."""

    def __init__(self, planet, middle, rng):
        self.planet, (self.history, _) = planet, new_history()
        self.view = new_row(ClientView, time=TICK * SUBTICKS, lead=3 * SUBTICKS, newest=TICK, samples=1, spacing=2)
        for slot, net_state in enumerate(self.history.net_states[TICK]):
            up = unit(middle + tangent(Vec3(*rng.normal(size=3)), unit(middle)) * rng.uniform(2.0, 60.0))
            heading = tangent(Vec3(*rng.normal(size=3)), up)
            fields = {"archetype": Archetype.PLAYER, "team": 1 + slot % 9, "cargo": slot % 12 * 10, "generation": 1}
            for name, value in (fields | (SPECIALS[slot // 4 % 5] if slot % 4 == 0 else {})).items():
                net_state[name] = value
            ground = ray(planet.collision, up * (planet.radius + 9.0), up * (planet.radius - 20.0)).point
            root = ground + up * (rng.uniform(0.0, 9.0) if net_state.mode == MoveMode.AIR else 0.0)
            net_state.x, net_state.y, net_state.z = np.rint(np.array(root) * POSITION_STEPS)
            net_state.velocity_x, net_state.velocity_y, net_state.velocity_z = np.rint(
                np.array(heading) * 7 * VELOCITY_STEPS
            )
            net_state.look_u, net_state.look_v = encode_direction(heading, DIRECTION_BITS)

    def shown(self, sight, table=None):
        table = new_table(PosedCharacter, MAX_CHARACTERS + 1) if table is None else table
        held = np.ones(MAX_CHARACTERS, np.int64)
        assert (
            interpolate_characters(
                table[1:], self.history, held, self.view, PACKED_TUNING, self.planet.collision, sight
            )
            == MAX_CHARACTERS
        )
        return table


def viewpoints(planet, count, rng):
    for site in planet.spawns[:: len(planet.spawns) // count][:count]:
        up = unit(vec(site.position))
        forward = unit(turned(vec(site.heading), up, rng.uniform(0, 6)) + up * rng.uniform(-0.5, 0.3))
        yield Viewpoint(vec(site.position) + up * 1.8, forward, up, rng.choice([55.0, 90.0, 110.0]), 1.0)


@pytest.mark.parametrize(("quality", "size", "least_culled"), [("low", (400, 170), 0.6), ("medium", (240, 240), 0.3)])
def test_culling_changes_no_pixel_of_a_net_state_or_its_shadow(open_context, quality, size, least_culled):
    context, film, rng = open_context(size, quality), Set(), np.random.default_rng(1)
    picture, planet, shares = picture_on(context), film.scene.planet, []
    hide_hud(context)
    for view in viewpoints(planet, 4, rng):
        throng, film.scene.viewpoint, pictures = Throng(planet, view.position, rng), view, []
        for culls in (False, True):
            film.scene.characters = throng.shown(
                culling_of(view, context.frustum, horizon_of(planet)) if culls else NO_CULLING
            )
            picture.show(film.frame, Panels(), 0.0)
            pictures.append(pixels(context))
        shares.append(film.scene.characters["culled"].mean())
        changes = np.sort(np.abs(pictures[0] - pictures[1]).max(axis=2), axis=None)
        assert changes[-2] <= 2
        assert changes[-1] <= 20, "one pixel varies a little between runs, though the same characters are culled"
    assert np.mean(shares) > least_culled


def test_nobody_is_culled_of_whom_a_ray_finds_any_part_and_the_aim_is_the_same(context):
    planet, rng, screened = Set().scene.planet, np.random.default_rng(2), 0
    for view in viewpoints(planet, 25, rng):
        throng, sight = Throng(planet, view.position, rng), culling_of(view, context.frustum, horizon_of(planet))
        culled = throng.shown(sight)[1:]
        assert not throng.history.posed[TICK, culled["culled"]].any()
        whole = throng.shown(NO_CULLING)[1:]
        assert culled[~culled["culled"]]["bones"].tobytes() == whole[~culled["culled"]]["bones"].tobytes()
        line = (
            PACKED_TUNING,
            planet.collision,
            SightLine(view.position, view.forward, view.position + view.forward * 3.0),
        )
        assert aim_point(culled, *line) == aim_point(whole, *line)

        context.place_camera(view.position, view.forward, view.up, view.fov_degrees, 0.0)
        for parts in whole["bones"]["position"][culled["culled"], ::3, :3].tolist():
            in_frame = [
                part
                for part in parts
                if context.base.camNode.is_in_view(context.base.cam.get_relative_point(context.scene, tuple(part)))
            ]
            assert all(ray(planet.collision, view.position, Vec3(*part)).hit for part in in_frame)
            screened += bool(in_frame)
    assert screened > 100


def test_someone_is_culled_behind_a_wall_but_not_behind_a_wall_with_a_small_hole():
    whole = [((-6, 6), (-1, 6))]
    holed = [((-6, 0.5), (-1, 6)), ((0.7, 6), (-1, 6)), ((0.5, 0.7), (-1, 0.8)), ((0.5, 0.7), (1.0, 6))]
    for pieces, is_hidden in ((whole, True), (holed, False)):
        stage = Stage()
        for across, heights in pieces:
            stage.box(across, (9.0, 9.5), heights)
        collision = build_collision(stage.corners(), np.full(len(stage.corners()), Surface.STONE))
        eye, root, net_state = stage.at(0, 0, 1.5), stage.at(0.3, 10.5), new_row(NetState, mode=MoveMode.GROUND)
        view = Viewpoint(eye, unit(stage.at(9, 10, 1.5) - eye), stage.up, 110.0, 1.0)
        culling = culling_of(view, Frustum(16 / 9, None), horizon_of(Set().scene.planet))
        assert ray(collision, eye, stage.at(0.7, 10.5, 0.83)).hit == is_hidden
        assert is_occluded(culling, net_state, PACKED_TUNING.bodies[1], root, collision) == is_hidden


def test_the_hidden_are_culled_within_eight_frames_and_drawn_again_in_the_first_that_shows_them():
    planet, rng, spared = Set().scene.planet, np.random.default_rng(3), 0
    for view in viewpoints(planet, 6, rng):
        throng = Throng(planet, view.position, rng)
        here = culling_of(view, Frustum(16 / 9, None), horizon_of(planet))
        hidden, table = throng.shown(here)["culled"], throng.shown(NO_CULLING)
        spared += (hidden & ~throng.shown(here._replace(frame=0), table)["culled"]).sum()
        for frame in range(1, 8):
            throng.shown(here._replace(frame=frame), table)
        assert np.array_equal(table["culled"], hidden)
        above = here._replace(eye=view.position + view.up * 6.0)
        assert not (throng.shown(above._replace(frame=8), table)["culled"] & ~throng.shown(above)["culled"]).any()
    assert spared > 5
