"""A cache for what is worked out from a planet. A loading thread fills it, and frames read it."""

import weakref
from collections.abc import Callable
from typing import TypeVar

from game.planet.planet import Planet

T = TypeVar("T")


def per_planet(derive: Callable[[Planet], T]) -> Callable[[Planet], T]:
    """Keep each result for as long as its planet lives. The result must not refer to the planet."""
    kept: dict[int, T] = {}  # by `id`, since a planet cannot be hashed

    def derived(planet: Planet) -> T:
        if id(planet) not in kept:
            kept[id(planet)] = derive(planet)
            weakref.finalize(planet, kept.pop, id(planet), None)
        return kept[id(planet)]

    return derived
