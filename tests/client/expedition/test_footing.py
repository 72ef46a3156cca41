"""The warnings are about the very ground under the player's feet."""

import math

import pytest

from game.client.expedition.footing import Footing, footing_at
from game.client.expedition.objective import Tone
from game.core.vec import Vec3, unit
from game.planet.breaking.breaks import plates_under
from game.planet.breaking.pieces import PieceKind
from game.planet.bvh import at_tick
from game.planet.traces import ray
from game.sim.limits import ticks
from game.view.expedition.camera_shake import CameraShake
from game.view.hud.lessons import LESSONS
from tests.support.advice import advice_for
from tests.view.breaking.doomed import Doomed


def told(film, seconds):
    film.wind(seconds)
    return advice_for(film.scene)


def test_the_line_counts_down_on_a_chasm_and_points_to_ground_that_stays():
    film = Doomed()
    chasm = film.chasm()
    film.stand(film.middle_of(chasm))
    assert told(film, film.goes(chasm) - 20).tone != Tone.URGENT
    text, place, tone = told(film, film.goes(chasm) - 2.5)[:3]
    assert (text, tone) == ("This ground falls in 3 s: get off it", Tone.URGENT)
    assert film.goes(plates_under(film.planet, [place])[0]) > film.goes(chasm) + 5
    assert math.dist(place, film.middle_of(chasm)) < 15
    film.stand(place)
    assert told(film, film.goes(chasm) - 2.5).tone != Tone.URGENT


def test_a_jump_across_a_gap_is_no_fall_but_a_drop_into_it_is():
    film = Doomed()
    plate = film.plate_at(150)
    middle = film.middle_of(plate)
    film.wind(film.goes(plate))
    assert footing_at(film.scene, middle - unit(middle) * 0.3).depth > 0.0
    film.wind(film.goes(plate) + 1)
    assert footing_at(film.scene, middle + unit(middle)) == Footing()
    assert footing_at(film.scene, unit(middle) * film.planet.core).depth == 1.0
    film.stand(middle - unit(middle) * 6.0)
    assert told(film, film.goes(plate) + 1).text == "Falling! Fire the cable at the cliff"
    film.scene.characters["net_state"]["cabled"] = 1
    assert told(film, film.goes(plate) + 1).text.startswith("Reel in")


def test_a_bridge_is_as_sound_as_the_plate_that_it_goes_with():
    film = Doomed()
    film.wind(230)
    collision = at_tick(film.planet.collision, ticks(230))
    tops = [ray(collision, unit(place) * 100.0, unit(place) * 70.0) for place in over_chasms(film)]
    bridges = [top for top in tops if film.pieces["kind"][top.piece] == PieceKind.FALLEN]
    assert bridges
    for top in bridges:
        expected = film.goes(film.pieces["support"][top.piece]) - 230
        assert min(footing_at(film.scene, top.point).seconds, 1e3) == pytest.approx(min(expected, 1e3))


def over_chasms(film):
    centres = film.planet.terrain.corners[film.pieces["quake"][film.planet.terrain.pieces] > 0].mean(axis=1)
    return [Vec3(*centre) for centre in centres.tolist()]


def test_the_camera_shakes_on_warned_ground_and_the_lessons_come_in_time():
    film = Doomed()
    chasm = film.chasm()
    film.stand(film.middle_of(chasm))
    for before, shakes, teaches in ((20.0, False, False), (8.0, False, True), (1.0, True, True)):
        film.wind(film.goes(chasm) - before)
        assert (CameraShake().shaken(film.scene, 1.0, 0.3) != film.scene.viewpoint) == shakes
        assert LESSONS["cracks"].applies(film.scene, None) == teaches
    for lesson, piece in (("topple", film.toppler()[0]), ("cover", film.shoot_cover(20))):
        film.stand(film.middle_of(piece))
        for before in (10.0, 1.0):
            film.wind(film.goes(piece) - before)
            assert LESSONS[lesson].applies(film.scene, None) == (before == 1.0)
