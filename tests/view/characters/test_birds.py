"""The birds as they are drawn."""

import math

import numpy as np
import pytest

from game.core.vec import vec
from game.sim.birds.sample import BirdFlight, PosedBird
from game.sim.events import Event, EventFlag, EventKind
from game.sim.limits import FIRST_BIRD, NOBODY
from game.view.characters.birds import BirdRenderer
from game.view.hud.notices.board import Notices
from game.view.hud.panels.feed import Feed
from game.view.hud.sight.damage_indicator import DamageIndicator
from tests.support.screen import pixels
from tests.support.tables import rows
from tests.view.frames import Set


@pytest.fixture
def portrait(context):
    """A function that draws one bird from three metres away, and returns the pixels and which are the bird."""
    place, birds = Set(), BirdRenderer(context)
    eye = place.at(0, 0, 40)
    context.place_camera(eye, place.forward, place.up, 40.0, 0.0)
    birds.show(place.scene, 0.0)
    empty = pixels(context)

    def draw(number, flight=BirdFlight.RACKED):
        bird = {"name": FIRST_BIRD + number, "flight": flight, "facing": -place.forward}
        place.scene.birds = rows(PosedBird, bird | {"position": eye + place.forward * 3.0})
        place.scene.viewpoint.position = vec(eye)
        birds.show(place.scene, 0.0)
        picture = pixels(context)
        return picture, (picture != empty).any(axis=2)

    return draw


def test_the_ball_on_screen_is_as_large_as_the_one_that_is_hit(portrait):
    _, covered = portrait(3)
    pixels_per_unit = 320 / math.tan(math.radians(20.0))
    radius = pixels_per_unit * math.tan(math.asin(Set().scene.tuning.birds.radius / 3.0))
    assert np.flatnonzero(covered[:, 320])[[0, -1]] == pytest.approx([180 - radius, 180 + radius], abs=3)


def test_every_ball_looks_different_and_a_warning_turns_it_red(portrait):
    breasts = [portrait(number)[0][200:270, 270:370] for number in range(16)]
    for first in range(16):
        for second in range(first):
            assert (np.abs(breasts[first] - breasts[second]).max(axis=2) > 60).sum() > 100, (first, second)
    (calm, covered), (angry, _) = portrait(2), portrait(2, BirdFlight.WARNING)
    assert (angry - calm)[covered].mean(axis=0)[0] > 30 > -10 > (angry - calm)[covered].mean(axis=0)[2]


def test_the_feed_and_the_death_panel_name_the_bird_that_killed():
    scene, feed, wounds = Set().scene, Feed(Notices()), DamageIndicator()
    (kill,) = rows(Event, {"kind": EventKind.KILL, "actor": NOBODY, "target": 0, "flags": EventFlag.PECK, "shot": 8})
    feed.note(scene, kill, 0.0)
    wounds.note(scene, kill, 0.0)
    assert [text for text, _ in feed._lines[0].pieces] == ["The 8 ball", "pecked", "Alice"]
    assert wounds._killer == "The 8 ball"
