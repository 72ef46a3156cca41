"""A ring keeps the heights that it has traced for a short way, but never its place."""

from types import SimpleNamespace

import numpy as np

from game.core.kernels import new_row
from game.core.vec import vec
from game.view.effects.instance_buffer import InstanceBuffer
from game.view.effects.rings import GroundRings
from game.view.hud.drawing.style import WHITE
from tests.view.frames import Set


def drawn(rings, scene, origin, radius):
    """The start of each stroke, by its direction from the planet's centre."""
    sketch = SimpleNamespace(strokes=new_row(InstanceBuffer))
    rings.draw(sketch, scene, "wave", origin, radius, WHITE, 0.0)
    points = sketch.strokes.rows["values"][: sketch.strokes.count, :3]
    heights = np.linalg.norm(points, axis=1)
    return dict(zip(map(tuple, np.round(points / heights[:, np.newaxis], 4).tolist()), heights, strict=True))


def test_a_spreading_ring_is_in_its_true_place_and_stays_near_the_ground():
    scene, rings, errors, shares = Set().scene, GroundRings(), [], []
    origin = vec(scene.planet.spawns[0].position)
    for radius in np.arange(1.0, 12.0, 0.07).tolist():
        kept, true = drawn(rings, scene, origin, radius), drawn(GroundRings(), scene, origin, radius)
        errors += [abs(kept[place] - true[place]) for place in kept.keys() & true.keys()]
        shares.append(len(kept.keys() & true.keys()) / len(true))
    assert np.mean(shares) > 0.95
    assert 0.001 < np.percentile(errors, 99) < 0.12, "it lies 0.12 m above the ground"
