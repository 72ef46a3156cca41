"""The sounds of pieces that warn and go. They follow from the timetable that the picture has."""

import math

import numpy as np

from game.client.expedition.footing import Footing, footing_at
from game.client.expedition.objective import whereabouts
from game.client.frame import Scene
from game.core.arrays import lengths
from game.core.kernels import Array
from game.core.scalars import clamp
from game.core.vec import Vec3, unit, vec
from game.planet.planet import Planet
from game.view.audio.mixer import Mixer
from game.view.breaking.timetable import SPLASH, STEP, Timetable
from game.view.render.throttle import Throttle

_EARSHOT = 120.0
_AT_ONCE = 2  # of one sound, in one step: a whole rank of the chessboard falls together
_LONGEST_GAP = 1.0  # seconds. After a longer one, what happened in it is not heard late
_USUAL_PLATE = 10.0  # its radius. A smaller one sounds higher


class BreakingSounds:
    def __init__(self, mixer: Mixer) -> None:
        self._mixer = mixer
        self._known: tuple[Planet, Timetable] | None = None
        self._footing, self._throttle = Footing(), Throttle(10)
        self._heard_until = -math.inf
        self._warned = np.zeros(0, np.bool_)
        self._shuddering: Vec3 | None = None  # the nearest plate that is

    def follow(self, scene: Scene, now: float) -> None:
        expedition = scene.expedition
        if expedition is None or expedition.burst is not None or not scene.planet.core:
            return
        if self._known is None or self._known[0] is not scene.planet:
            self._known, self._heard_until = (scene.planet, Timetable(scene.planet.pieces)), -math.inf
        if (timetable := self._known[1]).follow(scene):
            self._play_changes(timetable, scene.viewpoint.position, scene.planet.core)
        if expedition.aboard:
            return
        if self._throttle.is_due(now):
            self._footing = footing_at(scene, whereabouts(scene))
        footing = self._footing
        if footing.warning:
            self._mixer.hold("shudder", gain=0.6 + 0.4 * footing.warning, semitones=9.0 * footing.warning)
        elif self._shuddering:
            self._mixer.hold("shudder", position=self._shuddering, gain=0.7)
        if footing.depth:
            self._mixer.hold("core_roar", gain=0.3 + 0.7 * footing.depth)

    def _play_changes(self, table: Timetable, ear: Vec3, core: float) -> None:
        now, before = table.seconds // STEP * STEP, self._heard_until
        if before - _LONGEST_GAP < now < before:  # the clock is an estimate, and can waver
            return
        distances = lengths(table.pieces["centre"] - ear)
        heavy = table.carriers == np.arange(len(distances))
        # A warning is heard when it is first known, which may be after it should have begun.
        warned = table.moving & ~table.gone & (heavy | table.topples | table.crumbles)
        warns = warned & ~self._warned if 0.0 <= now - before <= _LONGEST_GAP else np.zeros_like(warned)
        self._heard_until, self._warned = now, warned
        shuddering = np.flatnonzero(warned & heavy)
        nearest = shuddering[np.argsort(distances[shuddering])[:1]]
        self._shuddering = vec(table.pieces["centre"][nearest[0]].tolist()) if len(nearest) else None
        if not 0.0 <= now - before <= _LONGEST_GAP:
            return

        def went(ago: float) -> Array:
            since: Array = (before < table.goes + ago) & (table.goes + ago <= now)
            return since

        changes = {
            "ground_crack": warns & heavy,
            "prop_creak": warns & table.topples,
            "cover_crack": warns & table.crumbles,
            "plate_fall": went(0.0) & heavy,
            "core_splash": went(SPLASH) & heavy,
            "prop_crash": went(0.0) & table.topples,
            "cover_crumble": went(0.0) & table.crumbles,
        }
        for name, flags in changes.items():
            pieces = np.flatnonzero(flags & (distances < _EARSHOT))
            for piece in pieces[np.argsort(distances[pieces])[:_AT_ONCE]].tolist():
                place, radius = vec(table.pieces["centre"][piece].tolist()), table.pieces["radius"].item(piece)
                size = clamp(radius / _USUAL_PLATE, 0.5, 1.3) if heavy[piece] else 1.0
                place = unit(place) * core if name == "core_splash" else place
                self._mixer.play(name, place, size, -8.0 * math.log2(size))
