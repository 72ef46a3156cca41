"""The sounds of the expedition that no event announces: banking under way, the collapse, the ship and the burst."""

import math

from game.client.expedition.frame import ExpeditionFrame
from game.client.frame import Scene
from game.core.vec import Vec3, dot, length, tangent, unit, vec
from game.sim.expedition.timeline import RoundPhase
from game.view.audio.mixer import Mixer

_OPENINGS = {RoundPhase.ESCAPE: ("ship_arrival",), RoundPhase.OVER: ("ship_departure", "planet_burst")}
_DISTANT_RUMBLE = 70.0  # metres: the collapse never sounds further away, wherever it is


class ExpeditionSounds:
    def __init__(self, mixer: Mixer) -> None:
        self._mixer = mixer
        self._phase: RoundPhase | None = None

    def follow(self, scene: Scene, expedition: ExpeditionFrame) -> None:
        phase, mixer = expedition.phase, self._mixer
        if self._phase is not None and phase == self._phase + 1:
            for name in _OPENINGS.get(phase, ()):
                mixer.play(name)
        if self._phase is None or phase != self._phase - 1:  # the clock is an estimate, and can waver
            self._phase = phase

        if expedition.extraction is not None:
            mixer.hold("banking", semitones=12.0 * expedition.extraction)
        if phase == RoundPhase.ESCAPE:
            ship = expedition.extraction_points.ship
            mixer.hold("ship_engine", position=None if expedition.aboard else vec(ship.position))
        if RoundPhase.COLLAPSE <= phase < RoundPhase.OVER and not expedition.aboard:
            mixer.hold("collapse", position=_rumble_place(scene.viewpoint.position, expedition))


def _rumble_place(ear: Vec3, expedition: ExpeditionFrame) -> Vec3 | None:
    """On the listener's level, directly away from the ship. Within the collapse it is all around."""
    up, ship = unit(ear), unit(vec(expedition.extraction_points.ship.position))
    margin = expedition.timeline.safe_angle(expedition.tick) - math.acos(min(max(dot(up, ship), -1.0), 1.0))
    return ear - tangent(ship, up) * min(margin * length(ear), _DISTANT_RUMBLE) if margin > 0.0 else None
