import numpy as np
import pytest

from tests.support.oracle import Oracle


@pytest.mark.parametrize(("height", "blocked"), [(-0.0001, False), (0.0001, True), (-1.0, False), (1.0, True)])
def test_the_oracles_sight_lines_are_exact_at_an_edge(height, blocked):
    wall = Oracle(np.array([[(-5.0, 3.0, 0.0), (5.0, 3.0, 0.0), (0.0, 3.0, 9.0)]]))
    assert wall.blocks((0.0, 0.0, height), (0.0, 6.0, height)) == blocked
