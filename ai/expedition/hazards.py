"""The planet's own dangers, declared as hazards so that every bot keeps out of them."""

import math

from ai.nav.hazards import MAX_DECLARED, Hazards
from game.core.vec import Vec3
from game.sim.expedition.state import ExpeditionState
from game.sim.expedition.timeline import RoundPhase
from game.sim.limits import ticks

_FORESIGHT = ticks(4.0)  # bots avoid ground that will collapse within this time
_REACTION = ticks(0.4)  # to a meteor's warning


class PlanetHazards:
    def __init__(self, expedition: ExpeditionState, hazards: Hazards) -> None:
        self._expedition, self._hazards = expedition, hazards
        self._meteors: set[tuple[int, Vec3]] = set()

    def declare(self, tick: int) -> None:
        expedition, timeline = self._expedition, self._expedition.timeline
        if tick + _FORESIGHT > timeline.begins(RoundPhase.COLLAPSE):
            collapsed = (math.pi - timeline.safe_angle(tick + _FORESIGHT)) * timeline.radius
            self._hazards.cap("collapse", expedition.last_refuge * -timeline.radius, collapsed)

        tuning = expedition.rules.expedition.meteors
        latest = tick + ticks(tuning.warning_seconds) - _REACTION
        noticed = [(lands, place) for lands, place in expedition.meteors[: MAX_DECLARED // 2] if lands <= latest]
        for meteor in self._meteors.difference(noticed):
            self._hazards.lift(meteor)
        for meteor in noticed:
            self._hazards.sphere(meteor, meteor[1], tuning.radius)
        self._meteors = set(noticed)
