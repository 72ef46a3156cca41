"""The sheet of tea, in pixels."""

import numpy as np

from game.core.vec import X_AXIS, tangent, unit
from game.planet.breaking.breaks import break_pieces, intact, of_kind
from game.planet.breaking.pieces import PieceKind
from game.planet.planet import Surface
from game.sim.limits import ticks
from game.view.breaking.piece_texture import Burst
from tests.support.planets import open_ground_of, planet_of
from tests.support.scenes import TUNING
from tests.support.screen import pixels
from tests.view.expedition_frames import expedition_on
from tests.view.frames import Set

TIDE = TUNING.surfaces.tide
HIGH = ticks(TIDE.low_seconds + TIDE.turn_seconds + 1.0)


def test_the_tea_covers_a_bar_only_at_high_tide_and_goes_with_its_plates(context):
    planet = intact(planet_of(biome="tea"))
    context.show_planet(planet)
    bar = open_ground_of(planet, Surface.SHALLOWS)
    eye = bar + unit(bar) * 6.0
    context.place_camera(eye, -unit(bar), tangent(X_AXIS, unit(bar)), 60.0, 0.0)
    bare = pixels(context).astype(int)
    sea = context.static_geometry.sea

    def covered(tick):
        sea.draw(TIDE, tick)
        return np.abs(pixels(context) - bare).max(axis=2) > 12

    assert not covered(1)[140:220, 280:360].any()
    assert covered(HIGH)[140:220, 280:360].mean() > 0.5
    break_pieces(planet, of_kind(planet, PieceKind.PLATE), HIGH + 15)
    scene = Set().scene
    scene.planet, scene.expedition, scene.planet_tick = planet, expedition_on(planet, 0), HIGH + ticks(1.5)
    context.static_geometry.show_breaks(scene, context.size, Burst())
    assert context.scene.find("scenery/sea").node().get_num_geoms() == 0
