"""The occlusion cache: it remembers what is far out of a viewer's sight, so that it is not tested in every snapshot.

Most of the planet is hidden from a viewer, and stays hidden for seconds. So each eye and each character has a **fat**
extent, as in a physics engine's broad phase: its true extent with a margin, fitted again only once the true one leaves
it. While the ground hides one fat extent from another, it hides whatever is inside them. Only the pairs that fail this
test take the exact one, so the margin never lets a client be told more.
"""

import math
from typing import Annotated

from game.core.kernels import Array, ArrayLayout, inline
from game.core.vec import length, store, unit, vec
from game.server.replication.visibility import Extent, Eyes
from game.sim.expedition.pickups import MAX_PICKUPS
from game.sim.limits import MAX_CHARACTERS

_ASIDE, _ABOVE = 6.0, 2.0  # the margins, in metres. With wider ones, more pairs are left for the exact test
_MOST_ABOVE = 3 * _ABOVE  # an extent that is taller by more, as after a drop from orbit, is fitted again too


class OcclusionCache:
    """One viewer's. A **verdict** is the tick of a test with the fat eyes, negated unless the thing can be skipped."""

    eyes: Eyes  # fat
    opened: int  # how many plates the horizon had given up
    since: int  # the tick at which either changed
    characters: Annotated[Array, ArrayLayout("i8", (MAX_CHARACTERS,))]  # verdicts
    pickups: Annotated[Array, ArrayLayout("i8", (MAX_PICKUPS,))]


@inline
def keep_around(fat: Extent, exact: Extent) -> bool:
    """Fit `fat` again unless it holds `exact`. Returns whether it has changed."""
    centre, place = vec(fat.place), vec(exact.place)
    if exact.top <= fat.top <= exact.top + _MOST_ABOVE and length(place - centre) + exact.reach <= fat.reach:
        angle = 2.0 * math.asin(min(length(unit(place) - unit(centre)) / 2.0, 1.0))
        if angle + exact.spread <= fat.spread:
            return False
    store(fat.place, place)
    fat.reach, fat.top = exact.reach + _ASIDE, exact.top + _ABOVE
    fat.spread = exact.spread + _ASIDE / max(length(place), 1.0)
    return True


@inline
def follow_eyes(cache: OcclusionCache, eyes: Eyes, opened: int, tick: int) -> None:
    """Call it before the verdicts are used in a tick."""
    fat = cache.eyes
    has_changed = fat.count != eyes.count or fat.see_all != eyes.see_all or cache.opened != opened
    fat.count, fat.see_all, cache.opened = eyes.count, eyes.see_all, opened
    for index in range(eyes.count):
        has_changed |= keep_around(fat.rows[index], eyes.rows[index])
    if has_changed:
        cache.since = tick


@inline
def is_stale(verdict: int, cache: OcclusionCache, changed: int) -> bool:
    """`changed` is the tick at which the thing, or its fat extent, last changed."""
    return abs(verdict) < max(cache.since, changed)
