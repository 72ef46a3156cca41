"""The server ghost, seen from over the shoulder."""

import numpy as np
import pytest

from game.view.input.mapper import Panels
from tests.support.screen import pixels
from tests.view.frames import Set, hide_hud, picture_on


@pytest.mark.parametrize("behind", [0.8, 1.8, 2.6, 5.0])  # a run on `average`; a run, a sprint and a swing on `bad`
def test_running_straight_ahead_it_can_be_seen_and_never_covers_the_player(context, said, behind):
    film, picture = Set(), picture_on(context)
    scene = film.scene
    hide_hud(context)

    def shown():
        picture.show(film.frame, Panels(), 0.0)
        return pixels(context)

    def differs(one, other):
        return np.abs(one - other).max(axis=2) > 12

    plain = shown()
    scene.characters["net_state"]["flinch"][0] = 31
    player = differs(plain, shown())
    scene.characters["net_state"]["flinch"][0] = 0
    scene.ghost, scene.ghost_opacity = film.characters((0, -behind)), 0.6
    ghost = differs(plain, shown())
    assert player.sum() > 1000
    assert ("Ghost 5 m" in said) if behind > 4 else (ghost.sum() > 150)
    assert (ghost & player).sum() <= 0.01 * player.sum()
