"""The cache of what is worked out from a planet."""

import weakref
from dataclasses import replace

import numpy as np

from game.client.per_planet import per_planet
from tests.support.planets import planet_of


def test_a_result_is_kept_for_its_own_planet_and_goes_with_it():
    derived, planet = per_planet(lambda _: np.zeros(1)), replace(planet_of())
    result = weakref.ref(derived(planet))
    assert derived(planet) is result() is not derived(planet_of())
    del planet
    assert result() is None
