import pytest

from game.core.vec import Y_AXIS, store, vec
from game.sim.net_state import MoveMode
from tests.support.drills.movement_course import run_course, whole_lap


@pytest.mark.parametrize("link", ["lan", "bad"])
def test_every_move_and_swing_of_the_course_is_predicted_without_a_correction(link):
    record = run_course(link, laps=1)
    assert record.laps == [whole_lap()]
    assert len(record.sizes) > 200
    assert (record.corrections, max(record.sizes), record.worst_prediction) == (0, 0.0, 0.0)


def test_a_server_that_moves_differently_shows_up_as_corrections():
    def drift(player):
        if player.character.mode == MoveMode.GROUND:
            store(player.character.position, vec(player.character.position) + Y_AXIS * 0.001)

    record = run_course("lan", laps=1, lap_seconds=2.0, meddle=drift)
    assert record.corrections > 2
    assert min(max(record.sizes), record.worst_prediction) > 0.001
