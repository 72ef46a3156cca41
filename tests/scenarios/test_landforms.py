"""The ideas of the chessboard, the sea of tea and the billiard moon, between a server and its clients."""

import numpy as np
import pytest

from ai.director import AiDirector
from game.client.prediction.controls import Controls
from game.core.vec import X_AXIS, dot, length, tangent, unit, vec
from game.planet.planet import Surface
from game.sim.limits import ticks
from tests.support.planets import open_ground_of, pockets_of
from tests.support.scenes import TUNING
from tests.support.stepper import Match


def beside(pocket, metres):
    return unit(pocket + tangent(X_AXIS, unit(pocket)) * metres) * length(pocket)


@pytest.fixture(scope="module", params=["lan", "bad"])
def potted(request):
    """Alice runs into a pocket while Bob stands by its twin. Returns the frames of each, and her corrections."""
    match = Match(controller=AiDirector(0.0), biome="billiards")
    alice, bob = match.join("Alice", request.param), match.join("Bob", request.param)
    pocket = pockets_of(match.world.planet)[0]
    match.place(alice, beside(pocket, 4.6), pocket)
    match.place(bob, beside(-pocket, 4.6), -pocket)
    match.run(1.5)
    hers, his, corrections = [], [], alice.scene.net.corrections
    alice.watch = lambda _: hers.append((alice.scene.viewpoint, alice.sees(alice.slot).copy(), alice.sees(bob.slot)))
    bob.watch = lambda _: his.append(seen.copy()) if (seen := bob.sees(alice.slot)) is not None else None
    alice.controls = Controls(forward=1.0)
    match.run(2.8)
    return request.param, pocket, hers, his, alice.scene.net.corrections - corrections


def test_the_drop_is_predicted_exactly(potted):
    link, pocket, hers, _, corrections = potted
    assert dot(vec(hers[-1][1].root), pocket) < 0.0
    assert corrections == 0 or link == "bad"


def test_the_camera_cuts_to_the_far_side_and_keeps_its_heading(potted):
    _, _, hers, _, _ = potted
    assert all(length(view.position - vec(own.root)) < 8.0 for view, own, _ in hers)
    assert all(dot(view.heading, hers[0][0].heading) > 0.9 for view, _, _ in hers)


def test_nobody_is_drawn_between_the_two_sides_or_upside_down(potted):
    _, pocket, hers, his, _ = potted
    drawn = [own for _, own, _ in hers] + [seen for seen in his if not seen.culled]
    assert len(drawn) > len(hers) + 30
    for posed in drawn:
        root = vec(posed.root)
        assert length(root) > length(pocket) - 5.0
        assert np.linalg.norm(posed.bones["position"][:, :3], axis=1).mean() > length(root) + 0.3


def test_whoever_waits_on_the_far_side_is_withheld_until_the_fall_and_known_before_the_cut(potted):
    _, pocket, hers, _, _ = potted
    assert hers[0][2] is None
    assert all(other is not None for _, own, other in hers if dot(vec(own.root), pocket) < 0.0)


def test_the_tide_is_predicted_exactly():
    tide = TUNING.surfaces.tide
    match = Match(controller=AiDirector(0.0), biome="tea", tick=ticks(tide.low_seconds - 1.0))
    alice = match.join()
    bar = open_ground_of(match.world.planet, Surface.SHALLOWS)
    match.place(alice, bar, bar + X_AXIS)
    match.run(0.5)
    footings, corrections = [], alice.scene.net.corrections
    match.watch = lambda _: footings.append(int(alice.character.footing))
    alice.script = lambda _: Controls(forward=1.0, turn_right=0.2)  # in a small circle
    match.run(5.0)
    assert (footings[0], footings[-1]) == (Surface.SHALLOWS, Surface.TEA)
    assert alice.scene.net.corrections == corrections
    assert alice.character.vitals.shield < TUNING.match.health.shield
