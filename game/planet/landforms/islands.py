"""The sea of tea's landform: saucers and cakes on a level bed, and bars of sugar between the saucers.

The bed is always under the tea. The bars and the feet of the saucers are dry at low tide, and the rest is always dry.
"""

from collections.abc import Callable, Iterable
from functools import partial

import numpy as np

from game.core.arrays import dots, lengths, units
from game.core.kernels import Array
from game.planet.landforms.cube_sphere import CubeSphere, Nearby
from game.planet.landforms.settings import IslandsSettings
from game.planet.landforms.sphere_grid import Grid, clearances, scattered
from game.planet.planet import Surface
from game.planet.scatter import drawn
from game.planet.terrain import Feature, Fixtures, Ground, Paintwork

# Metres above the planet's radius.
_BED = -1.0
_LOW_TIDE = -0.55
_BAR = -0.3
_WELL = 0.35  # just above the high tide
_RIM = 0.65

# Metres inwards from a saucer's foot.
_RIM_STARTS = 2.6
_RIM_ENDS = 3.1
_WELL_STARTS = 4.6

_SLOPE = (_RIM - _BED) / _RIM_STARTS
_BAR_WIDTH = 4.0
_SHORT_CUTS = 1.6  # a bar may be so many times as long as the longer of two that lead round by a third saucer
_SITES_APART = 4.5  # between the places that are tried for a saucer or a cake
_CAKES_APART = 20.0
_CAKE_ROOM = 6.5  # from a cake's middle to any saucer or bar
_CELL = 2.8  # metres between the mesh's points: a bar is wider than its diagonal, so no cut misses one
_CHINA, _GILT = 0xEEE6E0, 0xD8A850


class Islands(Feature):
    paints_all = True

    def __init__(self, settings: IslandsSettings, ground: Ground) -> None:
        self._settings, self._radius, self._rng = settings, ground.radius, ground.rng.about("islands")
        self._zones, self._coarseness = len(ground.clearings), ground.coarseness
        self._middles, self._reaches = self._saucers(ground)
        self._near_saucers = Nearby(self._radius, len(self._middles), self._outside_saucers)
        starts, ends = self._bars()
        self._bar_middles, self._bar_sides = units(starts + ends), units(np.cross(starts, ends))
        self._bar_cosines = dots(starts, self._bar_middles)  # of half the angle that each spans
        self._near_bars = Nearby(self._radius, len(starts), self._outside_bars)

    def grid(self) -> Grid:
        return CubeSphere.with_cells(self._radius, _CELL * self._coarseness).grid([0.0])

    def edges(self) -> Iterable[Callable[[Array], Array]]:
        """The middle one of a saucer's circles comes first, since each cut leaves more edges for its neighbours."""
        yield from (partial(self._within_saucers, inset) for inset in (_RIM_STARTS, _WELL_STARTS, _RIM_ENDS))
        yield self._above_low_tide
        yield self._beside_bars

    def elevations(self, ups: Array, heights: Array) -> Array:
        saucers, bars = self._outside(ups)
        dished = np.clip((-saucers - _RIM_ENDS) / (_WELL_STARTS - _RIM_ENDS), 0.0, 1.0)
        return np.clip(_slopes(saucers, np.maximum(bars, 0.0)), _BED, _RIM + (_WELL - _RIM) * dished)

    def paint(self, work: Paintwork) -> None:
        saucers, outside = self._near_saucers.nearest(work.ups)
        first, second, third = lengths(work.corners).T - self._radius
        inset, wet = -outside, (first + second + third) / 3.0 < _LOW_TIDE + 0.01
        work.fill(~wet, work.palette.ground[1], surface=Surface.SHALLOWS)
        work.colours[:, :3] *= self._rng.about("grains").between(0.94, 1.06, len(inset))[:, np.newaxis]
        work.fill(inset > (_LOW_TIDE - _BED) / _SLOPE, _CHINA)
        work.fill(wet, work.palette.ground[0], surface=Surface.TEA)
        work.fill(inset > _RIM_STARTS, _CHINA, surface=Surface.GROUND)
        work.fill((inset > _RIM_STARTS) & (inset < _RIM_ENDS), _GILT, 0.02)
        patterns = (*work.palette.caps, work.palette.hedge)
        for index, colour in enumerate(patterns):
            work.fill((inset > _RIM_ENDS) & (inset < _WELL_STARTS) & (saucers % len(patterns) == index), colour)

    def room(self, ups: Array) -> Array:
        """Props stand in the well of a saucer, or out in the tea."""
        saucers, bars = self._outside(ups)
        return np.maximum(-saucers - _RIM_ENDS, np.minimum(saucers, bars - 1.0))

    def spawn_room(self, ups: Array) -> Array:
        return self._within_saucers(_RIM_STARTS, ups)

    def fixtures(self) -> Iterable[Fixtures]:
        """A centrepiece on some saucers, and cakes in the widest waters."""
        settings, rng = self._settings, self._rng.about("centrepieces")
        laid = self._middles[self._zones :]
        laid = laid[rng.between(0.0, 1.0, len(laid)) < settings.centrepiece_share]
        yield Fixtures(drawn(settings.centrepieces, rng, len(laid)), laid, rng.headings(laid))

        rng = self._rng.about("cakes")
        ups = scattered(rng, self._radius, _SITES_APART)
        room = np.minimum(*self._outside(ups))
        ups = ups[np.argsort(-room, kind="stable")[: np.count_nonzero(room > _CAKE_ROOM)]]
        cakes = []
        while len(ups):
            cakes.append(ups[0])
            ups = ups[lengths(ups - ups[0]) * self._radius > _CAKES_APART]
        ups = np.reshape(cakes, (-1, 3))
        yield Fixtures(drawn(settings.cakes, rng, len(ups)), ups, rng.headings(ups))

    def _saucers(self, ground: Ground) -> tuple[Array, Array]:
        """Their middles and radii. The zones' come first, and each holds a whole clearing."""
        middles = [clearing.up for clearing in ground.clearings]
        reaches = [clearing.reach + _WELL_STARTS - 1.0 for clearing in ground.clearings]
        ups = scattered(self._rng, self._radius, _SITES_APART)
        room = clearances(ups, self._radius, np.array(middles), np.array(reaches))
        wanted = self._rng.about("radii").between(*self._settings.radius, len(ups)) * self._coarseness
        needed = wanted + self._rng.about("straits").between(*self._settings.strait, len(ups))
        # Each new saucer takes the place that only just has room for it, which packs them closely.
        while (fits := room >= needed).any():
            best = np.where(fits, room - needed, np.inf).argmin()
            middles.append(ups[best])
            reaches.append(wanted[best])
            ups, wanted, needed, room = (values[fits] for values in (ups, wanted, needed, room))
            room = np.minimum(room, lengths(ups - middles[-1]) * self._radius - reaches[-1])
        return np.array(middles), np.array(reaches)

    def _bars(self) -> tuple[Array, Array]:
        """The ends of each. Two saucers are joined unless a third is much nearer to both, so all are connected."""
        apart = lengths(self._middles - self._middles[:, np.newaxis]) * self._radius
        apart -= self._reaches + self._reaches[:, np.newaxis]
        np.fill_diagonal(apart, np.inf)
        by_a_third = np.array([np.maximum(row, apart).min(axis=1) for row in apart])
        firsts, seconds = np.nonzero(np.triu(apart <= by_a_third * _SHORT_CUTS, 1))
        return self._middles[firsts], self._middles[seconds]

    def _outside_saucers(self, ups: Array, saucers: Array) -> Array:
        outside: Array = lengths(ups - self._middles.take(saucers, axis=0)) * self._radius - self._reaches[saucers]
        return outside

    def _outside_bars(self, ups: Array, bars: Array) -> Array:
        """Only roughly beyond a bar's ends, which lie in the middles of saucers."""
        beside = (
            np.abs(dots(ups, self._bar_sides.take(bars, axis=0))) * self._radius - _BAR_WIDTH / 2.0 * self._coarseness
        )
        beyond = self._bar_cosines.take(bars) - dots(ups, self._bar_middles.take(bars, axis=0))
        outside: Array = np.maximum(beside, beyond * (self._radius * self._radius / _BAR_WIDTH))
        return outside

    def _within_saucers(self, inset: float, ups: Array) -> Array:
        """How far each of `ups` lies inside the circle that is `inset` from a saucer's foot."""
        return -self._near_saucers.distances(ups) - inset

    def _above_low_tide(self, ups: Array) -> Array:
        """As if the bars had no level tops, on which the search for the waterline would lose its way."""
        return _slopes(*self._outside(ups)) - _LOW_TIDE

    def _beside_bars(self, ups: Array) -> Array:
        """How far each of `ups` lies from the top of a bar, which ends where a saucer rises through it."""
        saucers, bars = self._outside(ups)
        return np.maximum(bars, -saucers - (_BAR - _BED) / _SLOPE)

    def _outside(self, ups: Array) -> tuple[Array, Array]:
        """The distances to the foot of the nearest saucer, and to the top of the nearest bar."""
        return self._near_saucers.distances(ups), self._near_bars.distances(ups)


def _slopes(outside_saucers: Array, outside_bars: Array) -> Array:
    """The height of the saucers' outer slopes and of the bars' banks, as if those went on up and down."""
    return np.maximum(_BED - outside_saucers * _SLOPE, _BAR - outside_bars * _SLOPE)
