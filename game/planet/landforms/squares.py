"""The chessboard's landform: level squares at stepped heights, with giant pieces on some. Each square is a plate."""

import math
from collections.abc import Iterable

import numpy as np

from game.core.arrays import dots, face_normals, lengths, units
from game.core.kernels import Array
from game.core.shapes import channels
from game.planet.breaking.faults import QUAKES
from game.planet.landforms.cube_sphere import CubeSphere
from game.planet.landforms.settings import SquaresSettings
from game.planet.landforms.sphere_grid import Grid
from game.planet.scatter import drawn
from game.planet.terrain import NO_PLATE, Feature, Fixtures, Ground, Paintwork, PlateWork

_BEVEL = 1.0  # metres. One step is a ramp this long, which can be run up; two are a wall
_TOWER_STEPS = 3
_RUN = 3  # loose squares in a row
_STRETCH = 5  # squares of a rank that the collapse takes together
_LOOSE_GLOW = 8  # of 255
_HIGHEST = 4.5  # metres above or below the radius, towers apart
_LONGEST_CELL = 5.5  # metres. A longer triangle would sag too far below the sphere
_LEVEL = 0.99  # the cosine of a slope that counts as none
_ROUNDS = 16  # enough to spread a limit over every step from the lowest square to the highest


class Squares(Feature):
    paints_all = True

    def __init__(self, settings: SquaresSettings, ground: Ground) -> None:
        self._settings, self._radius, self._rng = settings, ground.radius, ground.rng.about("squares")
        quarter = ground.radius * math.pi / 2.0
        self.board = CubeSphere(2 * max(round(quarter / (settings.width * ground.coarseness) / 2.0), 1))
        self._width, self._coarseness = quarter / self.board.side, ground.coarseness
        self._cells = math.ceil((self._width - _BEVEL) / (_LONGEST_CELL * ground.coarseness))
        self.middles = self.board.within(0.5, 0.5)
        faces, ranks, files = self.board.addresses
        self.dark = (ranks + files + faces + faces // 2) % 2 == 0

        levelled = self._levelled(ground)
        self._open = np.isnan(levelled)
        self._heights = self._stepped(ground, levelled)
        self._runs = self._loose_runs()
        # No two towers touch, even at a corner, so they never wall anything in.
        apart = (ranks % 2 == 1) & (files % 2 == 1) & (np.maximum(ranks, files) < self.board.side - 1)
        chosen = self._rng.about("towers").between(0.0, 1.0, len(apart)) < 4.0 * settings.tower_share
        self._towers = apart & chosen & self._open & (self._runs == 0)
        self._heights[self._towers] += _TOWER_STEPS * settings.step

    def grid(self) -> Grid:
        rim, cells = _BEVEL / 2.0 / self._width, self._cells
        return self.board.grid([0.0, *(rim + (1.0 - 2.0 * rim) * cell / cells for cell in range(cells + 1))])

    def elevations(self, ups: Array, heights: Array) -> Array:
        """The border between two squares is half way up from one to the other, which makes the bevel."""
        nudges = np.array([(1, 1, 1), (1, -1, -1), (-1, 1, -1), (-1, -1, 1)]) * (1.0, 1.3, 1.7) * (0.02 / self._radius)
        around = np.array([self._heights[self.board.squares(ups + nudge)] for nudge in (*nudges, *-nudges)])
        halfway: Array = (around.min(axis=0) + around.max(axis=0)) / 2.0
        return halfway

    def paint(self, work: Paintwork) -> None:
        squares = self.board.squares(work.ups)
        work.fill(self.dark[squares], work.palette.ground[0])
        work.fill(~self.dark[squares], work.palette.ground[1])
        work.fill(dots(face_normals(work.corners), work.ups) < _LEVEL, work.palette.rock)
        work.colours[:, :3] *= self._rng.about("veins").between(0.94, 1.04, len(self.dark))[squares, np.newaxis]

    def room(self, ups: Array) -> Array:
        """To the bevel of the square that each is on, so that no prop stands on two plates."""
        squares = self.board.squares(ups)
        corners = [self.board.within(*corner)[squares] for corner in ((0, 0), (1, 0), (1, 1), (0, 1))]
        sides = [units(np.cross(corners[index - 1], corner)) for index, corner in enumerate(corners)]
        inset: Array = np.abs([dots(side, ups) for side in sides]).min(axis=0) * self._radius - _BEVEL / 2.0
        return inset / self._coarseness  # so that larger squares hold no more props for their area

    def spawn_room(self, ups: Array) -> Array:
        return np.where((self._towers | (self._runs != 0))[self.board.squares(ups)], -1.0, self.room(ups) + _BEVEL)

    def plates(self, ups: Array) -> Array:
        return self.board.squares(ups)

    def mark_plates(self, work: PlateWork) -> None:
        plates = np.flatnonzero(work.labels != NO_PLATE)
        squares, pieces = work.labels[plates], work.pieces
        faces, ranks, files = self.board.addresses[:, squares]
        pieces["rank"][plates] = self._ranks_facing(work.ship)[squares]
        pieces["loose"][plates] = self._runs[squares]
        # Each of the first quakes takes what is left loose in some ranks, from one end to the other.
        quakes = self._rng.about("quakes").below(2 * QUAKES, 6 * self.board.side)[faces * self.board.side + ranks] + 1
        pieces["quake"][plates] = np.where((self._runs[squares] != 0) & (quakes <= QUAKES), quakes, 0)
        pieces["along"][plates] = files / self.board.side
        # Every other triangle, so that the mark is a pattern as well as a colour.
        marked = (pieces["loose"][work.plate_of] != 0) & (np.arange(len(work.plate_of)) % 2 == 0)
        marked[marked] = self.room(work.ups[marked]) > 0.0  # not the bevel, half of which is a neighbour's
        work.colours[marked] = (*channels(self._settings.loose_colour), _LOOSE_GLOW)

    def fixtures(self) -> Iterable[Fixtures]:
        """Pieces stand in the middles of their squares, and face along a rank or a file."""
        if not self._settings.pieces:
            return
        rng = self._rng.about("pieces")
        taken = np.flatnonzero(self._open & (rng.between(0.0, 1.0, len(self._open)) < self._settings.piece_share))
        ahead = np.array([self.board.within(*side) for side in ((1, 0.5), (0.5, 1), (0, 0.5), (0.5, 0))])
        ups, faced = self.middles[taken], ahead[rng.about("facing").below(4, len(taken)), taken]
        yield Fixtures(drawn(self._settings.pieces, rng, len(taken)), ups, units(np.cross(np.cross(ups, faced), ups)))

    def _loose_runs(self) -> Array:
        """For each square, the number of the run of loose ones that it is in, or 0.

        Runs lie in every third rank, with a firm square between two of them, so the firm squares are all connected.
        """
        side, (faces, ranks, files) = self.board.side, self.board.addresses
        runs = (faces * side + ranks) * side + files // (_RUN + 1) + 1
        loose = (ranks % 3 == 1) & (files % (_RUN + 1) != 0) & (np.maximum(ranks, files) < side - 1) & self._open
        chosen = self._rng.about("runs").between(0.0, 1.0, runs.max() + 1)[runs] < self._settings.loose_share
        return np.where(loose & chosen, runs, 0)

    def _ranks_facing(self, ship: Array) -> Array:
        """For each square, a number that it shares with its stretch of the rank or file that lies across its way."""
        side, (faces, ranks, files) = self.board.side, self.board.addresses
        next_rank, next_file = (units(self.board.within(*edge) - self.middles) for edge in ((0.6, 0.5), (0.5, 0.6)))
        by_rank = np.abs(dots(next_rank, ship)) >= np.abs(dots(next_file, ship))
        lines, along = np.where(by_rank, ranks, files + side), np.where(by_rank, files, ranks)
        numbers: Array = (faces * 2 * side + lines) * side + along // _STRETCH + 1
        return numbers

    def _levelled(self, ground: Ground) -> Array:
        """The height of each square that reaches into a clearing, and NaN for the others."""
        heights = np.full(len(self.middles), math.nan)
        for clearing in ground.clearings:
            near = lengths(self.middles - clearing.up) * self._radius < clearing.reach + 0.65 * self._width
            heights[near] = round(clearing.elevation / self._settings.step) * self._settings.step
        return heights

    def _stepped(self, ground: Ground, levelled: Array) -> Array:
        """The relief in whole steps, with no square more than one step from its neighbours."""
        step, neighbours = self._settings.step, self.board.neighbours()
        rough = ground.elevations(self.middles) + self._rng.about("rough").between(-step, step, len(levelled))
        heights = np.where(self._open, np.rint(np.clip(rough, -_HIGHEST, _HIGHEST) / step) * step, levelled)
        lowest = np.where(self._open, -math.inf, levelled)
        for _ in range(_ROUNDS):
            lowest = np.where(self._open, np.maximum(lowest, lowest[neighbours].max(axis=0) - step), lowest)
        heights = np.maximum(heights, lowest)
        for _ in range(_ROUNDS):
            heights = np.where(self._open, np.minimum(heights, heights[neighbours].min(axis=0) + step), heights)
        return heights
