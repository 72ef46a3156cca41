"""What the HUD says, and where."""

import math

import numpy as np
import pytest

from game.client.expedition.objective import surface_distance
from game.client.frame import Viewpoint
from game.core.kernels import new_row
from game.core.vec import Vec3, cross, turned, unit
from game.sim.character.probe_result import ProbeResult, ProbeVerdict
from game.sim.events import EventFlag, EventKind
from game.view.hud.drawing.canvas import Canvas
from game.view.hud.drawing.font_atlas import FontAtlas
from game.view.hud.drawing.widgets import clock
from game.view.hud.panels.standings import Entry, best_of, entries_of
from game.view.hud.sight.markers import bearing_of, marker_place
from game.view.input.mapper import Panels
from tests.support.scenes import AXES
from tests.support.screen import pixels
from tests.view.frames import Set, picture_on

NAMES = ("Alice", "Zoë", "李雷", "a\x01red\x01b\x02", "\u202eAlice", "two\nlines", "\u00a0", "W" * 300, "\U0001f600")


def test_markup_and_unknown_characters_are_drawn_as_letters_in_silence(capfd):
    font_atlas = FontAtlas()
    for text in ("a\x01red\x01b\x02", "\u202eAlice", "\U0010fffd\ud800\uffff", "Дима"):
        assert len(font_atlas.lay_out(text, 18).letters) == len(text)
    assert capfd.readouterr() == ("", "")


def test_a_letter_that_the_main_font_lacks_comes_from_another():
    font_atlas = FontAtlas()
    assert len({font_atlas.lay_out(letter, 18).letters[0, :4].tobytes() for letter in "ЖгΩ\ufffd"}) == 4


def test_the_atlas_grows_without_losing_letters():
    font_atlas = FontAtlas()
    x, y = font_atlas.lay_out("I", 60).letters[0, 4:].astype(int)
    font_atlas.lay_out("".join(map(chr, range(0x100, 0x500))), 60)
    font_atlas.upload()
    assert font_atlas.atlas.get_y_size() > 256
    assert np.frombuffer(font_atlas.atlas.get_ram_image(), np.uint8).reshape(-1, 1024, 2)[y, x, 0] == 255


@pytest.mark.parametrize("size", [(1024, 600), (1720, 720), (800, 800)])
def test_at_odd_sizes_the_crosshair_is_central_and_all_text_is_inside(open_context, said, size):
    context, film = open_context(size), Set(NAMES)
    picture = picture_on(context)
    film.happen(*({"kind": EventKind.KILL, "actor": 7, "target": slot} for slot in (2, 3, 7)))
    picture.show(film.frame, Panels(), 0.0)
    context.scene.hide()
    context.glow.hide()
    x, y = size[0] // 2, size[1] // 2
    rows, columns = np.nonzero(pixels(context)[y - 24 : y + 24, x - 24 : x + 24].min(axis=2) > 170)
    assert (rows.min() + rows.max(), columns.min() + columns.max()) == (47, 47)

    film.open_laboratory()
    film.frame.notice = "A long warning. " * 30
    picture.show(film.frame, Panels(scoreboard=True, net_graph=True), 0.0)
    picture.show(film.frame, Panels(help=True), 0.0)
    assert {text: place for text, place in said.items() if min(place) < 0 or max(place) > 1} == {}


@pytest.mark.parametrize(("share", "start"), [(0.02, 0.0), (0.1, 2.0), (0.24, 4.0), (0.26, 1.0), (0.8, 5.0)])
def test_an_arc_is_drawn_whole(context, share, start):
    canvas = Canvas(context.base)
    before = pixels(context)
    canvas.begin()
    scale = context.size[0] / canvas.width
    canvas.ring(canvas.width / 2, canvas.height / 2, 150 / scale, 20 / scale, (0.0, 1.0, 0.0, 1.0), share, start)
    canvas.finish()
    painted = np.abs(pixels(context) - before).max(axis=2) > 60
    down, right = np.indices(painted.shape) + 0.5 - np.array(painted.shape)[:, np.newaxis, np.newaxis] / 2
    turns = (np.arctan2(right, -down) - start) / math.tau % 1.0
    inside = (abs(np.hypot(right, down) - 140) < 9) & (turns > 0.002) & (turns < share - 0.002)
    assert painted[inside].all()
    assert painted.sum() == pytest.approx(share * math.tau * 140 * 20, rel=0.15)


def test_it_tells_the_state_of_play(context, said):
    film, picture = Set(), picture_on(context)
    film.embark(259)
    film.scene.hud.health, film.frame.notice = 0.2, "The server is silent"
    picture.show(film.frame, Panels(), 0.0)
    assert {"1", "50", "24", "/ 30", "2:41", "Burst rifle", "The server is silent"} <= set(said)

    said.clear()
    film.scene.hud.respawn_seconds = 2.5
    film.happen(
        {"kind": EventKind.KILL, "actor": 1, "weapon": 1, "position": film.at(3, 1), "flags": EventFlag.HEADSHOT}
    )
    picture.show(film.frame, Panels(), 60.0)
    assert {"FELLED BY", "Cone gun  ·  headshot  ·  6 m", "Back in 3"} <= set(said)


def test_only_those_in_sight_are_named(context, said):
    film, picture = Set(), picture_on(context)
    picture.show(film.frame, Panels(), 0.0)
    assert "Hatter" not in said
    film.scene.hud.names_in_sight = [1]
    picture.show(film.frame, Panels(), 0.0)
    left, _, right = said["Hatter"]
    assert (left + right) / 2 == pytest.approx(0.5 + 0.5 * 2.4 / 10.5, abs=0.01)


@pytest.mark.parametrize(
    ("places", "named"),
    [
        ([(3.0, 7), (-2.0, 7)], {"Hatter", "Zoë"}),
        ([(3.0, 7), (2.8, 7)], {"Zoë"}),
        ([(2.8, 7), (3.0, 7)], {"Hatter"}),
    ],
)
def test_of_two_names_that_would_overlap_the_one_nearer_the_crosshair_shows(context, said, places, named):
    film = Set()
    film.scene.characters, film.scene.hud.names_in_sight = film.characters((0, 0), *places), [1, 2]
    picture_on(context).show(film.frame, Panels(), 0.0)
    assert set(said) & {"Hatter", "Zoë"} == named


@pytest.mark.parametrize("found", list(ProbeVerdict))
def test_the_probe_names_the_row_only_once_there_is_one(context, said, found):
    film = Set()
    film.scene.probe_result = new_row(ProbeResult, verdict=found, row=6, height=1.1)
    picture_on(context).show(film.frame, Panels(), 0.0)
    assert ("Running vault" in said) == ("1.10 m" in said) == (found >= ProbeVerdict.NO_MOVE)


def test_a_marker_shows_only_for_damage_that_the_server_has_dealt(context):
    film, picture = Set(), picture_on(context)

    def centre_after(now, *events):
        film.happen(*events)
        picture.show(film.frame, Panels(), now)
        context.scene.hide()
        context.glow.hide()
        return pixels(context)[165:195, 305:335]

    def hit(shot, flags=0, kind=EventKind.HIT):
        return {"kind": kind, "target": 1, "shot": shot, "flags": flags, "damage": 9.0, "position": film.at(9, 5)}

    calm = centre_after(0.0)

    def shows(now, event):
        return np.abs(centre_after(now, event) - calm).max() > 80

    assert not shows(1.0, hit(1, EventFlag.PREDICTED))
    assert shows(2.0, hit(1))
    assert not shows(3.0, hit(2) | {"damage": 0.0})  # the target was protected
    assert not shows(4.0, hit(3, kind=EventKind.TOO_LATE))
    assert not shows(4.5, hit(3, EventFlag.PREDICTED, EventKind.BIRD_HIT))
    assert shows(5.0, hit(3, kind=EventKind.BIRD_HIT))
    assert not shows(6.0, hit(4) | {"actor": 2})

    kinds = [hit(5), hit(6, EventFlag.HEADSHOT), hit(7, EventFlag.SHIELD_BROKEN), hit(8, kind=EventKind.KILL)]
    looks = [centre_after(10.0 + index, event) for index, event in enumerate(kinds)]
    assert all(np.abs(look - other).max() > 60 for index, look in enumerate(looks) for other in looks[:index])


@pytest.mark.parametrize("arc_degrees", [40, 100, 175])
def test_a_zone_beyond_the_horizon_is_marked_at_its_bearing(context, arc_degrees):
    film, canvas = Set(), Canvas(context.base)
    view = film.scene.viewpoint = Viewpoint(film.at(0, 0, 2), film.forward, film.up, 90.0, 1.0)
    context.place_camera(view.position, view.forward, view.up, 90.0, 0.0)
    canvas.begin()

    def marked(bearing_degrees):
        way, arc = turned(film.forward, film.up, -math.radians(bearing_degrees)), math.radians(arc_degrees)
        place = (film.up * math.cos(arc) + way * math.sin(arc)) * 90.0
        x, _, side = marker_place(canvas, film.scene, place, 90.0 * arc)
        return pytest.approx(x / canvas.width, abs=0.005), side

    assert marked(0) == (0.5, 0)
    assert marked(30) == (0.5 + 0.5 * math.tan(math.radians(30)), 0)
    assert [marked(80), marked(170), marked(-120)] == [(0.96, 1), (0.96, 1), (0.04, -1)]


@pytest.mark.parametrize("up", AXES)
def test_bearings_and_distances_hold_at_the_poles(up):
    ahead = unit(cross(up, Vec3(1.0, 2.0, 3.0)))
    view = Viewpoint(up * 90.0, unit(ahead - up), up, 90.0, 1.0)
    assert bearing_of(view, cross(ahead, up)) == pytest.approx(math.pi / 2)
    assert surface_distance(up * 92.0, ahead * 90.0, 90.0) == pytest.approx(45 * math.pi)
    assert surface_distance(up, -up, 90.0) == pytest.approx(90 * math.pi)


def test_the_player_is_listed_however_far_down():
    scene = Set([f"Player {number}" for number in range(100)]).scene
    scene.slot = 60
    assert [line.rank for line in best_of(entries_of(scene), scene.slot, most=4)] == [1, 2, 3, 61]


def test_equals_share_a_place():
    entries = [Entry("", 0, slot, points, ()) for slot, points in enumerate((50, 50, 0, 0))]
    assert [line.rank for line in best_of(entries, 3, most=3)] == [1, 1, 3]


def test_the_clock_rounds_up():
    assert [clock(seconds) for seconds in (420, 59.5, 0.1, -1)] == ["7:00", "1:00", "0:01", "0:00"]
