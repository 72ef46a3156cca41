"""The ship, its crew and the flight, as they are drawn."""

import threading
from contextlib import closing

import numpy as np
import pytest

from game.client.frame import Frame, FrameStatus
from game.client.travel.deck_camera import shot_of
from game.client.travel.flight import Flight
from game.client.travel.ship import ship_pose
from game.planet.planet import PlanetSpec
from game.protocol.travel import Course, Intermission
from game.sim.limits import ticks
from game.view.input.mapper import Panels
from game.view.travel import planet_builder
from tests.support.planets import planet_of
from tests.support.recordings import VERSION_1, Audience
from tests.support.screen import pixels
from tests.view.frames import Set, hide_hud, picture_on

NEXT = PlanetSpec(1, biome="frost")


def after_the_burst():
    film = Set()
    expedition = film.embark(430)
    expedition.burst, expedition.crew, expedition.intermission = 1.0, [0, 1], Intermission([], [], 1, 0)
    return film, expedition


def seen(context, picture, film, now=0.0):
    film.scene.viewpoint = shot_of(film.scene.expedition).seen(ship_pose(film.scene.expedition))
    picture.show(film.frame, Panels(), now)
    hide_hud(context)
    return pixels(context)


def changed(first, second):
    return np.abs(first - second).max(axis=2) > 40


@pytest.mark.parametrize("absent", [1, 2], ids=["on deck", "in tow"])
def test_everyone_is_in_view_beside_the_menu(context, absent):
    (film, _), picture = after_the_burst(), picture_on(context)
    seen(context, picture, film)
    everyone = seen(context, picture, film)
    del film.scene.players[absent]
    rows, columns = changed(everyone, seen(context, picture, film)).nonzero()
    assert len(rows) > 200
    assert np.quantile(columns, 0.02) > 0.65 * everyone.shape[1]


def test_the_rabbit_hole_hides_the_change_from_one_planet_to_the_next(context):
    (film, expedition), picture = after_the_burst(), picture_on(context)
    expedition.intermission = Intermission([], [], 0, 0, Course(NEXT, False, ticks(430)))
    wreck = seen(context, picture, film)
    expedition.tick += ticks(5)
    last = seen(context, picture, film)
    flight = Flight.leaving(film.scene, NEXT).fly(None, False, False, 0.0)
    picture.show(Frame(FrameStatus.FLYING, "", flight=flight), Panels(), 0.0)
    assert changed(last, pixels(context)).mean() < 0.03 < 0.3 < changed(wreck, last).mean()


def test_the_planet_is_built_on_another_thread_while_frames_go_on_and_is_not_built_again(context, monkeypatch):
    (film, _), picture, planet = after_the_burst(), picture_on(context), planet_of(biome="frost")
    seen(context, picture, film)
    may_build, threads, build = threading.Event(), [], planet_builder.StaticGeometry

    def build_slowly(*arguments):
        threads.append(threading.current_thread())
        may_build.wait(60)
        return build(*arguments)

    monkeypatch.setattr(planet_builder, "StaticGeometry", build_slowly)
    monkeypatch.setattr("game.view.render.context.StaticGeometry", None)
    flight = Flight.leaving(film.scene, planet.spec)

    def fly():
        frame = flight.fly(planet, not picture.travel.is_building, False, 0.1)
        picture.show(Frame(FrameStatus.FLYING, "", flight=frame), Panels(), 0.0)
        context.render()

    for _ in range(3):
        fly()
    assert (picture.travel.is_building, context.planet is planet) == (True, False)
    may_build.set()
    while picture.travel.is_building:
        fly()
    assert (context.planet is planet, len(threads), threading.main_thread() in threads) == (True, 1, False)
    film.scene.planet, film.scene.expedition = planet, None
    picture.show(film.frame, Panels(), 0.0)


def test_a_planet_is_uploaded_a_small_buffer_a_frame_before_it_is_drawn(context):
    builder = planet_builder.PlanetBuilder(context, planet_of())
    buffers = builder.geometry.vertex_buffers
    uploaded, gpu = [], context.base.win.get_gsg().get_prepared_objects()
    for _ in range(len(buffers) + 1):
        builder.step()
        context.render()
        uploaded.append(sum(buffer.get_num_bytes() for buffer in buffers if buffer.get_array(0).is_prepared(gpu)))
    assert (builder.is_done, uploaded[-1]) == (True, sum(buffer.get_num_bytes() for buffer in buffers))
    assert np.diff(uploaded, prepend=0).max() < uploaded[-1] / 5


def test_a_replay_loads_and_builds_its_next_planet_before_the_cut(context, monkeypatch):
    audience, picture = Audience(VERSION_1), picture_on(context)
    player, cut = audience.replay_player, audience.replay_player.recording.rounds[1].start
    with closing(player):
        first = audience.at(cut - 20).planet
        picture.show(audience.frame, Panels(), 0.0)
        upcoming = player.upcoming_planet
        picture.build_ahead(upcoming)
        monkeypatch.setattr("game.view.render.context.StaticGeometry", None)
        monkeypatch.setattr(player.recording, "planet", None)
        audience.advance(0.2)
        audience.advance(0.2)
        picture.show(audience.frame, Panels(), 0.4)
    assert first is not upcoming is context.planet
