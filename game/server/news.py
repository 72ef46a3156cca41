"""Sorting a tick's events by how they must travel."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from game.core.kernels import Array, Table, new_table, words_of
from game.protocol.events import MAX_PACKED, WireEvent, pack_events, quantise
from game.protocol.messages import News, encode
from game.sim.events import Event, EventKind
from game.tuning.tuning import Tuning

_ON_BIRDS = {EventKind.BIRD_HIT, EventKind.BIRD_SPARED}
_FOR_EVERYONE = {
    EventKind.KILL, EventKind.CAPTURE, EventKind.SPILL, EventKind.BANK, EventKind.BOARD,
    EventKind.QUAKE, EventKind.METEOR, EventKind.STRIKE,
}  # fmt: skip
_SIGHTS = {
    EventKind.SHOT,
    EventKind.SWING,
    EventKind.IMPACT,
    EventKind.BLAST,
    EventKind.HIT,
    EventKind.SPAWN,
    EventKind.LOOT,
    *_ON_BIRDS,
}
_FOR_ACTOR = {
    EventKind.HIT,
    EventKind.REFUSED,
    EventKind.TOO_LATE,
    EventKind.BIRD_KILL,
    EventKind.LOOT,
    EventKind.UPGRADE,
    *_ON_BIRDS,
}


class Bulletin:
    """The events of one tick. Those that change what a player does are sent reliably; the rest ride in one snapshot."""

    def __init__(self, events: Table[Event], tick: int, tuning: Tuning) -> None:
        wire = new_table(WireEvent, len(events))
        quantise(events, wire)
        self._tick, self._words = tick, words_of(wire)
        self._for_everyone: list[int] = []
        self._for_slot: dict[int, list[int]] = defaultdict(list)
        sights = []
        columns = (events[name].tolist() for name in ("kind", "actor", "target", "weapon"))
        for index, (kind, actor, target, weapon) in enumerate(zip(*columns, strict=True)):
            is_slow = tuning.weapons.weapons[weapon].bullet.speed < tuning.rewind.fast_bullet_speed
            to_dodge = is_slow and kind in (EventKind.SHOT, EventKind.BLAST)
            if to_dodge or kind in _FOR_EVERYONE:
                self._for_everyone.append(index)
            elif kind in _SIGHTS:
                sights.append(index)
            if kind in _FOR_ACTOR:
                for slot in {actor, target} if kind == EventKind.HIT else {actor}:
                    self._for_slot[slot].append(index)
        self.sights: Table[Event] = events[np.array(sights, np.int64)]
        self.sight_words: Array = self._words[sights]
        self._common = list(self._messages(self._for_everyone))

    def messages_for(self, slot: int) -> list[bytes]:
        if slot not in self._for_slot:
            return self._common
        return list(self._messages(sorted(self._for_everyone + self._for_slot[slot])))

    def _messages(self, indices: list[int]) -> Iterator[bytes]:
        for start in range(0, len(indices), MAX_PACKED):
            yield encode(News(self._tick, pack_events(self._words, np.array(indices[start : start + MAX_PACKED]))))
