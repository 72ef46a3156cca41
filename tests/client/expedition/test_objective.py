"""The facts that the objective line rests on."""

from game.client.expedition.objective import marked, open_checkpoints, past_edge
from game.core.vec import vec
from game.sim.net_state import MoveMode
from tests.view.frames import Set


def test_no_ground_is_burning_before_the_collapse_and_no_checkpoint_is_open_inside_it():
    film = Set()
    expedition = film.embark(239)
    far_side = -vec(expedition.extraction_points.ship.position)
    expedition.extraction_points.checkpoints["position"][0] = far_side
    assert past_edge(expedition, far_side) < -1000
    assert len(open_checkpoints(expedition)) == 2
    expedition.tick += 600
    assert len(open_checkpoints(expedition)) == 1


def test_the_living_are_marked_from_200_cargo():
    film = Set()
    film.embark(90)
    film.scene.characters = film.characters((0, 0), (1, 1), (2, 2))
    net_states = film.scene.characters["net_state"]
    net_states["cargo"], net_states["mode"][2] = (199, 200, 200), MoveMode.DEAD
    assert marked(film.scene).tolist() == [False, True, False]
