"""The objective line. An emergency comes first; otherwise the venture that gains the most points in a second.

A venture is kept until it is done, has become impossible, or is clearly beaten, so that the line does not flicker.
"""

import math
import re
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from game.client.advice.emergencies import emergency
from game.client.advice.memory import Memory
from game.client.advice.outlook import EDGE_WARNING, Outlook
from game.client.advice.ventures import SOURCES, Source, Venture, to_the_ship
from game.client.expedition.footing import footing_at
from game.client.expedition.objective import Objective, Task, Tone, ZoneReport, surface_distance
from game.client.frame import Scene
from game.core.vec import ZERO, length, unit
from game.planet.planet import Planet, Surface
from game.planet.traces import ray

_REVIEW_SECONDS = 1.0  # between two looks at the other ventures
_DWELL_SECONDS = 3.0  # for which a new venture is kept, whatever comes up
_LOYALTY = 1.5  # times the rate of the present venture, which another must beat
_READING_SECONDS = 2.0  # for which a venture's words stay, as guards and the player step in and out of a ring
_GLANCE_SECONDS = 1.0  # the same for an emergency's, which are more pressing
# A new venture must be in time by this much. The present one needs no margin, so neither wavers at the limit.
_MARGIN_SECONDS = 5.0
_BEGUN = 0.25  # of a capture or a deposit: the player has chosen it, whatever the line said
_ON_THE_WAY = 35.0  # metres
_IN_REACH, _PATIENCE = 6.0, 5.0  # a pile that has been so near for so long is out of reach
_HARMFUL = Surface.LAVA, Surface.TEA, Surface.POCKET


class _Wording(NamedTuple):
    key: Hashable  # of the venture
    words: str
    is_there: bool


class Advisor:
    def __init__(self, sources: Sequence[Source] = SOURCES) -> None:
        self._sources = sources
        self._subject: tuple[Planet, int] | None = None  # the planet and the slot that the memory is of
        self._memory: Memory
        self._venture: Venture | None = None
        self._source: Source | None = None  # of that venture. None for the last call, which nothing replaces
        self._now = self._chosen = self._reviewed = self._last_far = self._worded = 0.0
        self._wording: _Wording | None = None
        self._urgent: Objective | None = None  # the emergency that was last told
        self._urgent_since, self._was_downed = 0.0, False

    def advise(self, scene: Scene, zones: list[ZoneReport]) -> Objective:
        if scene.expedition is None:
            return Objective("Shoot the dummies, or run the course")
        outlook = Outlook(scene, scene.expedition, zones)
        is_same = self._subject and self._subject[0] is scene.planet and self._subject[1] == scene.slot
        if not is_same or outlook.now < self._now - 1.0:  # a spectator follows someone else, or a replay has gone back
            self._subject, self._memory, self._venture = (scene.planet, scene.slot), Memory(scene.planet), None
            self._reviewed = self._worded = -math.inf
            self._urgent = None
        self._now = outlook.now
        if scene.hud.respawn_seconds is not None:
            self._venture = self._urgent = None  # the next life begins somewhere else
            return Objective("Wait to come back")
        if urgent := self._emergency(outlook):
            return urgent
        venture = self._follow(outlook)
        if scene.expedition.dropping:
            return Objective("Steer towards the marker", venture.place, Tone.PLAIN, venture.task, venture.within)
        return _objective(outlook, venture, self._word(outlook, venture))

    def _emergency(self, outlook: Outlook) -> Objective | None:
        """A reviver steps in and out of reach, so the words about a revival stay long enough to read."""
        before, is_downed = self._urgent, outlook.scene.hud.bleed_seconds is not None
        urgent = emergency(outlook, before is not None and before.task == Task.RESCUE)
        if urgent and not (before and _without_numbers(before.text) == _without_numbers(urgent.text)):
            is_revival = (is_downed and self._was_downed) or (before and before.task == urgent.task == Task.RESCUE)
            if before and is_revival and outlook.now < self._urgent_since + _GLANCE_SECONDS:
                return urgent._replace(text=before.text, tone=before.tone)
            self._urgent_since = outlook.now
        self._urgent, self._was_downed = urgent, is_downed
        return urgent

    def _word(self, outlook: Outlook, venture: Venture) -> _Wording:
        is_there, before = bool(venture.there) and _is_at(outlook, venture), self._wording
        wording = _Wording(venture.key, venture.there if is_there else venture.words, is_there)
        if (
            before is None
            or before.key != wording.key
            or _without_numbers(before.words) != _without_numbers(wording.words)
        ):
            is_too_soon = before is not None and outlook.now < self._worded + _READING_SECONDS
            if before and is_too_soon and before.key == wording.key and venture.task not in (Task.BANK, Task.BOARD):
                return before
            self._worded = outlook.now
        self._wording = wording
        return wording

    def _follow(self, outlook: Outlook) -> Venture:
        if outlook.travel(outlook.ship) >= outlook.last_call or (self._venture and self._source is None):
            self._venture, self._source = to_the_ship(outlook), None
            return self._venture
        if self._venture and self._source is _nothing and outlook.now < self._chosen + _DWELL_SECONDS:
            self._venture = to_the_ship(outlook)
            return self._venture
        self._venture = venture = self._renewed(outlook)
        if venture is None or outlook.now >= self._reviewed + _REVIEW_SECONDS:
            self._reviewed = outlook.now
            self._memory.note(outlook)
            self._review(outlook)
        assert self._venture is not None
        return self._venture

    def _renewed(self, outlook: Outlook) -> Venture | None:
        """The present venture as it is now, or None if it is over."""
        if self._venture is None or self._source is None:
            return None
        key, place = self._venture.key, self._venture.place
        if self._venture.task != Task.GATHER or outlook.distance(place) > _IN_REACH:
            self._last_far = outlook.now
        elif outlook.now > self._last_far + _PATIENCE:
            self._memory.shun(place, outlook.now)
        venture = next((venture for venture in self._source(outlook, self._memory) if venture.key == key), None)
        return venture if venture and _is_possible(outlook, venture, 0.0) else None

    def _review(self, outlook: Outlook) -> None:
        present, bar = self._venture, 0.0
        if present and _has_begun(outlook, present):
            return
        if present and present.task != Task.SEARCH:
            bar = math.inf if outlook.now < self._chosen + _DWELL_SECONDS else _LOYALTY * _rate(outlook, present)
        offers = [(venture, source) for source in self._sources for venture in source(outlook, self._memory)]
        rated = [(_appeal(outlook, venture, present), venture, source) for venture, source in offers]
        for rate, venture, source in sorted(rated, key=lambda offer: -offer[0]):
            if rate < bar or rate <= 0.0:
                break
            if present and present.task == Task.SEARCH == venture.task:
                return
            margin = 0.0 if rate == math.inf else _MARGIN_SECONDS
            if _is_possible(outlook, venture, margin) and self._has_sound_ground(outlook, venture):
                self._venture, self._source, self._chosen, self._last_far = venture, source, outlook.now, outlook.now
                return
        if present is None:
            if self._source is not _nothing:
                self._chosen = outlook.now
            self._venture, self._source = to_the_ship(outlook), _nothing

    def _has_sound_ground(self, outlook: Outlook, venture: Venture) -> bool:
        """A quake may take the ground long before the collapse would, and cargo may be dropped in lava."""
        if venture.task not in (Task.GATHER, Task.SEARCH):
            return True
        place, footing = venture.place, footing_at(outlook.scene, venture.place)
        surface = ray(outlook.scene.planet.collision, place + unit(place) * 0.5, ZERO).surface
        if footing.depth or footing.seconds < venture.seconds + 2.0 * _MARGIN_SECONDS or surface in _HARMFUL:
            self._memory.shun(place, outlook.now)
            return False
        return True


def _nothing(_outlook: Outlook, _memory: Memory) -> Iterator[Venture]:
    return iter(())


def _appeal(outlook: Outlook, venture: Venture, present: Venture | None) -> float:
    """A near pile on the way to the present venture costs only the detour."""
    if _has_begun(outlook, venture):
        return math.inf
    is_near_pile = venture.task == Task.GATHER and outlook.distance(venture.place) < _ON_THE_WAY
    if present and is_near_pile and present.task in (Task.CAPTURE, Task.HOLD, Task.BANK):
        onward = surface_distance(venture.place, present.place, outlook.scene.planet.radius) / outlook.speed
        venture = venture._replace(seconds=venture.seconds + min(onward - outlook.travel(present.place), 0.0))
    return _rate(outlook, venture)


def _rate(outlook: Outlook, venture: Venture) -> float:
    """A zone pays its owner for whatever they do near it."""
    scoring = outlook.match.scoring
    near = (zone for zone in outlook.zones if zone.owner == outlook.team)
    is_paid = venture.task != Task.HOLD and any(
        length(venture.place - zone.position) < scoring.holding_distance for zone in near
    )
    return venture.rate + is_paid * scoring.holding / scoring.holding_seconds


def _is_possible(outlook: Outlook, venture: Venture, margin: float) -> bool:
    if venture.task == Task.BOARD:
        return True
    done = outlook.travel(venture.place) + 2.0 if venture.task == Task.HOLD else venture.seconds
    return outlook.allows(venture.place, done + margin)


def _has_begun(outlook: Outlook, venture: Venture) -> bool:
    if venture.task in (Task.BANK, Task.BOARD):
        return (outlook.expedition.extraction or 0.0) > _BEGUN and _is_at(outlook, venture)
    zone = next((zone for zone in outlook.zones if zone.number == outlook.scene.hud.zone), None)
    return bool(
        zone and venture.key == ("zone", zone.number) and zone.claimant == outlook.team and zone.progress > _BEGUN
    )


def _is_at(outlook: Outlook, venture: Venture) -> bool:
    if venture.task in (Task.CAPTURE, Task.HOLD):
        return venture.key == ("zone", outlook.scene.hud.zone)
    return length(venture.place - outlook.here) <= venture.within


def _without_numbers(words: str) -> str:
    return re.sub(r"\d", "", words)


def _objective(outlook: Outlook, venture: Venture, wording: _Wording) -> Objective:
    if wording.is_there:
        tone = Tone.GOOD if outlook.expedition.extraction is not None else Tone.PLAIN
        return Objective(wording.words, venture.place, tone, venture.task, venture.within)
    text, tone = f"{wording.words}, {outlook.away(venture.place)}", venture.tone
    if outlook.clearance(outlook.here, 0.0) < EDGE_WARNING:  # every venture leads clear of it
        text, tone = f"The collapse is close! {text}", Tone.URGENT
    return Objective(text, venture.place, tone, venture.task, venture.within)
