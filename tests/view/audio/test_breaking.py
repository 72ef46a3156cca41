"""Everything that breaks is heard to warn, and then to go."""

import numpy as np
import pytest

from game.core.vec import unit
from tests.view.audio.test_cues import Listener
from tests.view.breaking.doomed import Doomed


class Bystander(Doomed):
    def __init__(self):
        super().__init__()
        self.listener = Listener()
        self.listener.scene = self.scene

    def hears(self, start, end):
        """When each sound first starts, in seconds after `start`."""
        firsts = {}
        for seconds in np.arange(start, end, 0.125):
            self.wind(seconds)
            for name in self.listener.hears():
                firsts.setdefault(name, seconds - start)
        return firsts


@pytest.fixture
def film():
    return Bystander()


def test_cover_cracks_and_crumbles_once_although_the_clock_wavers(film):
    film.stand(film.middle_of(film.shoot_cover(20)))
    assert film.hears(18, 20.2) == {"cover_crack": 0.75, "cover_crumble": 2.0}
    assert film.hears(19.9, 22) == {}


def test_a_break_that_is_known_late_is_still_warned_of(film):
    film.hears(18, 19.1)
    film.stand(film.middle_of(film.shoot_cover(20)))
    assert film.hears(19.1, 19.5) == {"cover_crack": 0.0}


def test_a_tall_prop_creaks_and_crashes(film):
    standing, _ = film.toppler()
    film.stand(film.middle_of(standing))
    heard = film.hears(film.goes(standing) - 3.5, film.goes(standing) + 0.5)
    assert (heard["prop_creak"], heard["prop_crash"]) == (0.5, 3.5)


def test_the_ground_underfoot_shudders_all_around_and_the_core_roars_at_whoever_falls(film):
    plate = film.plate_at(150)
    middle, goes = film.middle_of(plate), film.goes(plate)
    film.stand(middle)
    assert {"ground_crack", "shudder", "plate_fall"} <= set(film.hears(goes - 4, goes - 0.1))
    (shudder,) = (voice for voice in film.listener.mixer._voices if voice.name == "shudder")
    assert shudder.position is None
    assert shudder.pitch > 1.5
    film.stand(middle - unit(middle) * 15.0)
    assert {"core_roar", "core_splash"} <= set(film.hears(goes, goes + 2.0))


def test_a_late_joiner_does_not_hear_what_fell_before(film):
    film.stand(film.middle_of(film.plate_at(20)))
    assert not {"plate_fall", "ground_crack", "prop_crash"} & set(film.hears(400, 400.1))
