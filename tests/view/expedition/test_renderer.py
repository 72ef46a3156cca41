"""The expedition in the world, judged by its pixels and its geometry."""

from itertools import combinations, product

import numpy as np
import pytest
from msgspec.structs import replace

from game.client.expedition.frame import Meteor
from game.client.frame import Viewpoint
from game.core.vec import length, unit, vec
from game.sim.events import EventKind
from game.sim.expedition.pickups import Loot
from game.sim.limits import ticks
from game.view.breaking.timetable import DETONATION
from game.view.hud.drawing.style import team_tint
from game.view.input.mapper import Panels
from tests.support.screen import pixels
from tests.view.effects.test_effects import HEIGHT, Studio
from tests.view.expedition_frames import lay
from tests.view.frames import Set, picture_on


def from_orbit(film):
    ship = film.scene.expedition.extraction_points.ship
    up = unit(vec(ship.position))
    film.scene.viewpoint = Viewpoint(up * 270.0, -up, vec(ship.heading), 90.0, 1.0)


@pytest.fixture
def studio(context):
    studio = Studio(context, seconds=10)
    studio.scene.characters = studio.characters((0, 0), (2, 2))
    studio.empty = studio.shoot(0.0)
    return studio


def test_loot_shows_where_it_lies_blinks_before_it_expires_and_flies_to_its_taker(studio):
    expedition, place = studio.scene.expedition, studio.at(-3, 3)
    lay(expedition, place, 50, Loot.DROPPED)

    def seen_with(seconds_left):
        expedition.pickups["expires"] = expedition.tick + ticks(seconds_left)
        return bool(studio.changes(0.0)[studio.pixel_of(studio.at(-3, 3, 0.9))])

    assert {seen_with(20 + step / 10) for step in range(4)} == {True}
    assert {seen_with(3 + step / 10) for step in range(4)} == {True, False}

    expedition.pickups["value"] = 0
    studio.happen({"kind": EventKind.LOOT, "actor": 1, "position": place, "cargo": 50})
    studio.shoot(0.0)
    assert np.flatnonzero(studio.changes(0.35).any(axis=0)).max() > studio.pixel_of(studio.at(1, 2, 1))[1]


def test_a_pack_grows_with_its_cargo_and_a_heavy_one_lights_a_beacon(studio):
    areas, overhead = [], []
    for cargo in (10, 80, 199, 200):
        studio.scene.characters["net_state"]["cargo"][1] = cargo
        changed = studio.changes(0.0)
        areas.append(changed.sum())
        overhead.append(changed[studio.pixel_of(studio.at(2, 2, 4.2))])
    assert 20 < areas[0] < areas[1] < areas[2]
    assert overhead == [False, False, False, True]


def test_a_drop_and_a_glide_show_above_whoever_is_at_it(studio):
    net_states = studio.scene.characters["net_state"]
    for state, row in product(("dropping", "gliding"), (0, 1)):
        net_states[state][row] = 1
        assert studio.changes(0.0)[: HEIGHT // 2].sum() > 100, (state, row)
        net_states[state][row] = 0


def test_four_teams_have_four_outlines(studio):
    studio.scene.characters = studio.characters((0, 0))
    studio.scene.viewpoint.own_opacity = 0.0
    studio.empty, outlines = studio.shoot(0.0), []
    studio.scene.characters = studio.characters((0, 0), (0.6, -1.5))
    for team in range(1, 5):
        studio.scene.characters["net_state"]["team"] = team
        outlines.append(studio.changes(0.0))
    assert all((first ^ second).sum() > 60 for first, second in combinations(outlines, 2))


def test_a_meteors_warning_is_as_wide_as_its_blast(studio):
    studio.scene.viewpoint = Viewpoint(studio.at(0, 6, 20), -studio.up, studio.forward, 90.0, 1.0)
    studio.empty = studio.shoot(0.0)
    studio.scene.expedition.meteors = [Meteor(studio.at(0, 6), 1.9)]
    width = np.ptp(np.flatnonzero(studio.changes(0.0).any(axis=0)))
    assert width == pytest.approx(2 * 5.0 * 320 / 20, rel=0.15)


@pytest.mark.parametrize("wanted", [0.0, 1.0])
def test_shake_and_flashes_can_be_turned_off_and_shake_never_moves_the_aim(open_context, wanted):
    context, film = open_context((160, 90)), Set()
    picture, expedition = picture_on(context), film.embark(121)
    picture.preferences = replace(picture.preferences, shake=wanted, flashes=wanted)
    film.happen({"kind": EventKind.QUAKE})
    shifts = []
    for frame in range(8):
        picture.show(film.frame, Panels(), frame / 60)
        film.happen()
        shifts.append(length(vec(context.base.camera.get_pos()) - film.scene.viewpoint.position))
        assert tuple(context.base.camera.get_quat().get_forward()) == pytest.approx(film.forward, abs=1e-3)
    assert (max(shifts) > 0.05) == (max(shifts) > 1e-4) == bool(wanted)

    expedition.burst = DETONATION
    from_orbit(film)
    picture.show(film.frame, Panels(), 9.0)
    assert (pixels(context).min() > 150) == bool(wanted)


def test_four_teams_are_told_apart_without_red_or_green_cones(context):
    # Vienot, Brettel and Mollon's simulation, in linear light.
    eyes = [
        [(0.112, 0.888, 0), (0.112, 0.888, 0), (0.004, -0.004, 1)],
        [(0.293, 0.707, 0), (0.293, 0.707, 0), (-0.022, 0.022, 1)],
    ]
    film, picture = Set(), picture_on(context)

    def least_difference(colour_blind):
        picture.preferences = replace(picture.preferences, colour_blind=colour_blind)
        picture.show(film.frame, Panels(), 0.0)
        light = np.array([team_tint(team)[:3] for team in range(1, 5)]) ** 2.2
        seen = [(light @ np.transpose(eye)).clip(0) ** (1 / 2.2) for eye in eyes]
        return min(np.linalg.norm(first - second) for colours in seen for first, second in combinations(colours, 2))

    assert least_difference(True) > 0.55 > least_difference(False)
