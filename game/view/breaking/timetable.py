"""When each piece warns, goes and is out of sight. The picture and the sound both read it.

    at rest ---> warning ---> going ---> gone
             ^            ^
          `stirs`       `goes`, as in the collision world

Times are in seconds from the start of the round. Each is on a break tick, so states change four times a second.
"""

import math

import numpy as np

from game.client.frame import Scene
from game.core.kernels import Array, Table
from game.planet.breaking.breaks import BREAK_TICKS
from game.planet.breaking.pieces import BEDROCK, Piece, PieceKind
from game.planet.bvh import FOREVER
from game.sim.limits import TICK_RATE

STEP = BREAK_TICKS / TICK_RATE
NEVER = 1e9
DETONATION = 0.28
"""The fraction of the burst at which the pieces fly. Until then the planet swells."""

# In seconds from when a piece goes. pieces.glsl has the motions that they belong to.
SINKING, SPLASH = 9.0, 1.75  # of a plate or a floating prop
SETTLING = 0.5  # of a prop that topples or crumbles

_CRACKING = 16.0  # a plate shows cracks for so long before it goes, and a chasm from the start
_SUBSTEPS = 128  # time is rounded to these, so that 32 bits in a shader agree on which step it is


class Timetable:
    def __init__(self, pieces: Table[Piece]) -> None:
        """Cliffs get no rows: they follow from their plates."""
        self.pieces = pieces = pieces[: np.searchsorted(pieces["kind"], PieceKind.CLIFF)]
        kinds, rows = pieces["kind"], np.arange(len(pieces))
        self.is_plate: Array = kinds == PieceKind.PLATE
        self.carriers: Array = np.where(self.is_plate | (kinds == PieceKind.FLOATING), rows, pieces["support"])
        """What each piece falls with: its plate, or itself."""
        self.fallen = np.flatnonzero(kinds == PieceKind.FALLEN)
        self.standing: Array = pieces["replaces"][self.fallen]
        self.is_brittle: Array = (pieces["toughness"] > 0.0) | (pieces["loose"] != 0)
        self.seconds, self.warning = 0.0, STEP
        self.has_burst = self.has_flown = False  # once the pieces fly, time stands still here
        self.revision = 0
        """Counts the changes to the times."""
        self._read: tuple[int, ...] = ()
        self._step: int | None = None
        self._plan(np.full(len(pieces), NEVER), STEP)
        self._sort()

    def follow(self, scene: Scene) -> bool:
        """Move to the scene's time. Returns whether any piece may have changed its state."""
        expedition, collision = scene.expedition, scene.planet.collision
        if expedition is None:
            return False
        start = expedition.timeline.start // BREAK_TICKS * BREAK_TICKS
        rules, has_burst = expedition.rules.expedition, expedition.burst is not None
        detonation = expedition.departure + DETONATION * rules.burst_seconds * TICK_RATE
        has_flown = has_burst and scene.planet_tick >= detonation
        tick = detonation if has_flown else scene.planet_tick
        self.seconds = math.floor((tick - start) / BREAK_TICKS * _SUBSTEPS) * (STEP / _SUBSTEPS)
        if (read := (id(collision.states), collision.present[0].revision, start, has_burst, has_flown)) != self._read:
            self._read, self._step, self.has_burst, self.has_flown = read, None, has_burst, has_flown
            ticks = np.full(len(self.pieces), FOREVER)
            if scene.planet.core:
                ticks = collision.states["goes"][: len(self.pieces)]
            self.warning = _whole_steps(rules.collapse.warning_seconds)
            goes = np.where(ticks < FOREVER, (ticks - start) / TICK_RATE, NEVER)
            self._plan(goes, _whole_steps(rules.cover.crumble_seconds) + STEP)
        if (step := math.floor(self.seconds / STEP)) == self._step:
            return False
        self._step = step
        self._sort()
        return True

    def between(self, times: Array, earliest: float, latest: float) -> Array:
        """Whether now is from `earliest` up to `latest` seconds after each of `times`."""
        ages = self.seconds - times
        within: Array = (earliest <= ages) & (ages < latest)
        return within

    def _plan(self, goes: Array, crumble_warning: float) -> None:
        self.revision += 1
        self.goes, falls = goes, goes[self.carriers]
        goes_alone = goes < falls
        self.topples = np.zeros(len(goes), np.bool_)
        self.topples[self.standing] = goes_alone[self.standing]
        self.crumbles: Array = goes_alone & ~self.topples
        warnings = np.where(self.crumbles, crumble_warning, self.warning)
        self.stirs: Array = np.minimum(goes - warnings, falls - self.warning)
        self.ends: Array = goes + np.where(goes_alone, SETTLING, SINKING)
        # The standing prop is what is seen to topple, so the fallen one takes over only when that has settled.
        self.begins = np.full(len(goes), -NEVER)
        self.begins[self.fallen] = np.where(self.topples[self.standing], self.ends[self.standing], NEVER)
        # Nobody can know long before that thin ice will be shot, or a loose square trodden on.
        cracks = np.where(self.is_brittle, self.stirs, goes - max(_CRACKING, self.warning))
        self.cracks: Array = np.where((self.pieces["quake"] > 0) & (goes < NEVER), np.minimum(cracks, 0.0), cracks)

    def _sort(self) -> None:
        """In the burst, nothing is at rest."""
        shown = (self.begins <= self.seconds) & (self.seconds < self.ends)
        self.resting: Array = shown & (self.seconds < self.stirs) & (not self.has_burst)
        self.moving: Array = shown & ~self.resting
        self.gone: Array = self.goes <= self.seconds
        self.gone[BEDROCK] = False


def _whole_steps(seconds: float) -> float:
    return math.ceil(seconds / STEP) * STEP
