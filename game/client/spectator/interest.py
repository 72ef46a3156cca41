"""Interest scores for the director: how much each player is worth watching now."""

import math
from typing import NamedTuple

import numpy as np

from game.client.frame import Scene
from game.core.kernels import Table
from game.core.vec import Vec3, length, unit, vec
from game.sim.boss.sample import Stance
from game.sim.events import Event, EventKind
from game.sim.limits import BOSS, MAX_CHARACTERS, MAX_SEATS
from game.sim.net_state import MoveMode
from game.sim.rules.zone_state import FULL_PROGRESS
from game.sim.rules.zones import is_in_zone
from game.tuning.watching import Interest


class Story(NamedTuple):  # a candidate for the director's next shot
    subject: int  # a slot
    interest: float
    urgent: bool  # a fight or a capture is going on


class InterestScores:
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
            elif kind == EventKind.BOSS_HIT and 0 <= actor < MAX_SEATS:
                self._heat[actor] += weights.rival_hit
                self._foes[actor] = BOSS, now
            elif kind == EventKind.HIT and actor != target and 0 <= actor < MAX_CHARACTERS:
                for slot, foe in ((actor, target), (target, actor)):
                    if 0 <= slot < MAX_SEATS:
                        self._heat[slot] += weights.rival_hit if foe < MAX_SEATS else weights.creature_hit
                        self._foes[slot] = foe, now

    def stories(self, scene: Scene, roster: list[int]) -> list[Story]:
        """One for each living player of the roster, the best first."""
        weights, posed = self._weights, scene.characters
        alive = posed["net_state"]["mode"] != MoveMode.DEAD
        living, rows = set(posed["slot"][alive].tolist()), np.flatnonzero(alive & np.isin(posed["slot"], roster))
        slots, roots, net_states = posed["slot"][rows].tolist(), posed["root"][rows], posed["net_state"][rows]
        if (boss := scene.boss) and Stance.ASLEEP < boss.stance < Stance.POTTED:
            living.add(BOSS)
            if boss.stance == Stance.HATCHING:  # nobody has fired yet, but it is the moment to be there
                is_near = np.linalg.norm(roots - boss.centre, axis=1) < weights.foe_distance
                self._foes |= dict.fromkeys(posed["slot"][rows[is_near]].tolist(), (BOSS, self._now))
        foes = [self._foe_of(slot) for slot in slots]
        fighting = np.array([foe in living for foe in foes], bool)
        busy = _busy_zones(scene)
        zones, teams = [_zone_at(scene, busy, vec(root)) for root in roots.tolist()], net_states["team"].tolist()
        taking = np.array([self._capture_interest(scene, zone, team) for zone, team in zip(zones, teams, strict=True)])
        quiet = np.array([self._now - self._foes.get(slot, (0, -math.inf))[1] for slot in slots])
        freshness = np.exp(-quiet / weights.fight_seconds)
        heat = np.minimum(self._heat[slots], weights.hottest)
        drama = np.where(fighting, (weights.fight + heat) * freshness, heat * weights.aftermath) + taking
        near = np.linalg.norm(roots[:, np.newaxis] - roots, axis=2) < weights.company_distance
        rivals = (near & (net_states["team"][:, np.newaxis] != net_states["team"])).any(axis=1)
        interest = drama + weights.company * (near @ drama - drama) + weights.rival_near * rivals
        interest += weights.cargo * net_states["cargo"] / max(int(net_states["cargo"].max(initial=0)), 1)
        if scene.expedition and (wearer := scene.expedition.crown.wearer) in slots:
            interest[slots.index(wearer)] += weights.crown
        stories = map(Story, slots, interest.tolist(), (fighting | (taking > 0.0)).tolist())
        return sorted(stories, key=lambda story: -story.interest)

    def just_fought(self, slot: int) -> bool:
        """Whether the player was in a fight just now, even one that has ended with a death."""
        return self._now - self._foes.get(slot, (0, -math.inf))[1] < self._weights.aftermath_seconds

    def counterpart(
        self, scene: Scene, subject: int, feet: Vec3, stories: list[Story], known: int | None = None
    ) -> Vec3 | None:
        """What to frame with a player: the boss, their foe, the zone that they are taking, or the action nearby.

        A foe who is `known` in advance comes first.
        """
        if known is not None and (places := _chests(scene, [known], feet, math.inf)):
            return places[0]
        foe, reach = self._foe_of(subject), self._weights.foe_distance
        boss = scene.boss
        if boss and Stance.ASLEEP < boss.stance < Stance.POTTED and length(boss.centre - feet) < reach:
            return boss.centre
        if foe is not None and (places := _chests(scene, [foe], feet, reach)):
            return places[0]
        if (zone := _zone_at(scene, _busy_zones(scene), feet)) is not None:
            return vec(scene.planet.zones["position"][zone])
        busy = [story.subject for story in stories if story.urgent and story.subject != subject]
        return min(_chests(scene, busy, feet, reach), key=lambda place: length(place - feet), default=None)

    def _foe_of(self, slot: int) -> int | None:
        foe, when = self._foes.get(slot, (0, -math.inf))
        return foe if self._now - when < self._weights.fight_seconds else None

    def _capture_interest(self, scene: Scene, number: int | None, team: int) -> float:
        """The longer a capture has to go, the more of a shot it will fill."""
        if number is None:
            return 0.0
        zone, weights = scene.zones[number], self._weights
        if zone.contested:
            return weights.capture + weights.contest
        left = 1.0 - zone.progress / FULL_PROGRESS
        return weights.capture * min(left / weights.capture_left, 1.0) if zone.claimant == team else 0.0


def _chests(scene: Scene, slots: list[int], near: Vec3, reach: float) -> list[Vec3]:
    found = scene.characters[np.isin(scene.characters["slot"], slots)]
    heights = [scene.tuning.bodies[archetype].chest_height for archetype in found["net_state"]["archetype"].tolist()]
    roots = zip(map(vec, found["root"].tolist()), heights, strict=True)
    return [root + unit(root) * height for root, height in roots if length(root - near) < reach]


def _busy_zones(scene: Scene) -> list[int]:
    """The zones that are being taken or contested."""
    zones = scene.zones
    busy: list[int] = np.flatnonzero((zones["dormant"] == 0) & (zones["progress"] + zones["contested"] > 0)).tolist()
    return busy


def _zone_at(scene: Scene, zones: list[int], feet: Vec3) -> int | None:
    centres = scene.planet.zones["position"]
    return next((zone for zone in zones if is_in_zone(feet, vec(centres[zone]), scene.tuning.match.capture)), None)
