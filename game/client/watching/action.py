"""Where the action is: how much each player is worth watching now."""

import math
from typing import NamedTuple

import numpy as np

from game.client.frame import Scene
from game.core.kernels import Table
from game.core.vec import Vec3, length, unit, vec
from game.sim.events import Event, EventKind
from game.sim.figure import Mode
from game.sim.limits import MAX_CHARACTERS, MAX_SEATS
from game.sim.rules.zones import is_in_zone
from game.sim.zone import FULL_PROGRESS
from game.tuning.watching import Interest

_CHEST = 1.2


class Story(NamedTuple):
    hero: int
    interest: float
    urgent: bool  # a fight or a capture


class Action:
    """Its clock is the round's, so that a fight stays hot in a paused or slowed recording."""

    def __init__(self, weights: Interest) -> None:
        self._weights, self._now = weights, 0.0
        self._heat = np.zeros(MAX_SEATS)
        self._foes: dict[int, tuple[int, float]] = {}  # whom each player last traded a hit with, and when

    def follow(self, events: Table[Event], now: float) -> None:
        weights = self._weights
        self._heat *= math.exp(min(self._now - now, 0.0) / weights.cooling_seconds)
        self._now = now
        for kind, actor, target in zip(*(events[name].tolist() for name in ("kind", "actor", "target")), strict=True):
            if kind in (EventKind.SHOT, EventKind.SWING) and 0 <= actor < MAX_SEATS:
                self._heat[actor] += weights.shot
            elif kind == EventKind.HIT and actor != target and 0 <= actor < MAX_CHARACTERS:
                for slot, foe in ((actor, target), (target, actor)):
                    if 0 <= slot < MAX_SEATS:
                        self._heat[slot] += weights.rival_hit if foe < MAX_SEATS else weights.creature_hit
                        self._foes[slot] = foe, now

    def stories(self, scene: Scene, roster: list[int]) -> list[Story]:
        """One for each living player of the roster, the best first."""
        weights, shown = self._weights, scene.characters
        shown = shown[np.isin(shown["slot"], roster) & (shown["figure"]["mode"] != Mode.DEAD)]
        slots, roots, figures = shown["slot"].tolist(), shown["root"], shown["figure"]
        fighting = np.array([self._foe_of(slot) is not None for slot in slots], bool)
        taking = np.array([self._capture_interest(scene, vec(root)) for root in roots])
        drama = np.minimum(self._heat[slots], weights.hottest) + weights.fight * fighting + taking
        near = np.linalg.norm(roots[:, np.newaxis] - roots, axis=2) < weights.company_distance
        rivals = (near & (figures["team"][:, np.newaxis] != figures["team"])).any(axis=1)
        interest = drama + weights.company * (near @ drama - drama) + weights.rival_near * rivals
        interest += weights.cargo * figures["cargo"] / max(int(figures["cargo"].max(initial=0)), 1)
        stories = map(Story, slots, interest.tolist(), (fighting | (taking > 0.0)).tolist())
        return sorted(stories, key=lambda story: -story.interest)

    def counterpart(self, scene: Scene, hero: int, feet: Vec3) -> Vec3 | None:
        """What belongs in the picture with a player: their foe, or else the zone that they are taking."""
        foe = self._foe_of(hero)
        for root in scene.characters["root"][scene.characters["slot"] == foe] if foe is not None else ():
            if length(vec(root) - feet) < self._weights.foe_distance:
                return vec(root) + unit(vec(root)) * _CHEST
        zone = _zone_at(scene, feet)
        return None if zone is None else vec(scene.planet.zones["position"][zone])

    def _foe_of(self, slot: int) -> int | None:
        foe, when = self._foes.get(slot, (0, -math.inf))
        return foe if self._now - when < self._weights.fight_seconds else None

    def _capture_interest(self, scene: Scene, feet: Vec3) -> float:
        number = _zone_at(scene, feet)
        if number is None:
            return 0.0
        zone, weights = scene.zones[number], self._weights
        return float(
            weights.capture + weights.contest * zone.contested + weights.climax * zone.progress / FULL_PROGRESS
        )


def _zone_at(scene: Scene, feet: Vec3) -> int | None:
    """Among those that are being taken or fought over."""
    zones, centres = scene.zones, scene.planet.zones["position"]
    busy = np.flatnonzero((zones["dormant"] == 0) & ((zones["progress"] > 0) | (zones["contested"] > 0))).tolist()
    return next((zone for zone in busy if is_in_zone(feet, vec(centres[zone]), scene.tuning.match.capture)), None)
