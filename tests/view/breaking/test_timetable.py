"""What is drawn at each tick, against what is solid."""

import numpy as np

from game.planet.breaking.breaks import BREAK_TICKS, mend
from game.sim.limits import TICK, TICK_RATE
from game.view.breaking.timetable import Timetable
from tests.view.breaking.doomed import Doomed


def test_whatever_is_solid_is_drawn_whatever_rests_is_solid_and_everything_warns():
    film = Doomed()
    film.shoot_cover(50)
    table = Timetable(film.pieces)
    states = film.planet.collision.states[: len(table.pieces)]
    warned, standing = np.zeros(len(states)), np.zeros(len(states), np.int64)
    standing[table.fallen] = table.standing
    for step in range(0, 430 * TICK_RATE, BREAK_TICKS):
        for tick in (step - 0.001, step):
            film.scene.planet_tick = tick
            table.follow(film.scene)
            solid = (states["appears"] <= tick) & (tick < states["goes"])
            assert not (table.resting & ~solid).any()
            assert (table.resting | table.moving | table.moving[standing])[solid].all()
        warned += (table.moving & solid) * (BREAK_TICKS * TICK)

    went = (states["appears"] < 0) & ~solid
    assert went.mean() > 0.8
    assert set(warned[went & ~table.crumbles]) == {3.0}
    assert set(warned[table.crumbles]) == {1.25}
    assert not table.moving.any()


def test_a_seek_that_forgets_a_break_brings_the_piece_back():
    film = Doomed()
    table, plate = Timetable(film.pieces), film.plate_at(200)
    film.wind(400)
    assert table.follow(film.scene)
    assert table.gone[plate]
    assert not table.follow(film.scene)
    mend(film.planet)
    assert table.follow(film.scene)
    assert table.resting[plate]


def test_plates_that_are_falling_at_the_detonation_fly_on_and_never_sink():
    film = Doomed()
    table, plate = Timetable(film.pieces), film.plate_at(60)
    film.expedition.departure = round((film.goes(plate) - 1.0) / TICK)
    film.wind(film.goes(plate) + 20.0, burst=1.0)
    table.follow(film.scene)
    assert table.moving[plate]
    assert table.seconds - table.goes[plate] < 1.0
