"""Counts each player's deeds on one planet, and tells people of their own."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping

import numpy as np

from game.protocol.cast import Deeds
from game.protocol.messages import encode
from game.server.players.seats import PlayerRoundState, Seat
from game.sim.boss.sample import EIGHT
from game.sim.events import EventFlag, EventKind, holds_any, kinds_of, logged
from game.sim.limits import MAX_AMOUNT, MAX_SEATS, TICK, TICK_RATE
from game.sim.net_state import MoveMode
from game.sim.world import World
from netcode.transport.connection import Connection

_COUNTED = kinds_of(EventKind.KILL, EventKind.BIRD_KILL, EventKind.BANK, EventKind.BOARD, EventKind.BOSS_KILL)
_TALLIED = kinds_of(EventKind.PAY, EventKind.REVIVE)  # a capture is paid too
_NO_SHOT = EventFlag.SHOVED | EventFlag.BLED | EventFlag.PECK
_SWING_TICKS = 20  # between samples of who is swinging, and of who wears the crown
_REPORTS_PER_TICK = 4  # zones can pay a full server in one tick


def deeds_of(state: PlayerRoundState) -> Counter[str]:
    """By the keys of assets/cast/deeds.toml."""
    tally, stats = state.tally, state.stats
    tallied = Counter(
        score=tally.score, banked=tally.banked, captures=tally.captures, kills=tally.kills, revives=tally.revives,
        deaths=tally.deaths, lost=stats.lost, boarded=int(stats.boarded), crowned=stats.crowned_ticks // TICK_RATE,
    )  # fmt: skip
    return Counter({key: min(amount, MAX_AMOUNT) for key, amount in (state.deeds + tallied).items()})


class DeedCounter:
    def __init__(self, world: World, seats: Mapping[int, Seat]) -> None:
        """`seats` holds those who are on the planet, and the caller keeps it up to date."""
        self._world, self._seats = world, seats
        characters = np.asarray(world.characters)[:MAX_SEATS]
        self._modes, self._velocities = characters["mode"], characters["velocity"]
        self._due: dict[int, None] = {}  # the slots whose deeds may have changed, in that order

    def follow(self) -> None:
        """Call it after each step. A deed is told as it happens, since a client that quits can be told no more."""
        world, due = self._world, self._due
        if holds_any(world.events, _COUNTED):
            self._count_events()
        if holds_any(world.events, _TALLIED):
            events = logged(world.events)
            due |= dict.fromkeys(events["actor"][_TALLIED >> events["kind"] & 1 == 1].tolist())
        if world.tick % _SWING_TICKS == 0 and not world.is_over:
            self._count_swings()
            if world.expedition and (wearer := world.expedition.crown.wearer) is not None:
                due[wearer] = None
        due[world.tick % MAX_SEATS] = None  # for the tallies that neither a record nor a hat depends on
        reports = 0
        while due and reports < _REPORTS_PER_TICK:
            del due[slot := next(iter(due))]
            if (seat := self._seats.get(slot)) and seat.connection and seat.round_state:
                _report(seat.connection, seat.round_state)
                reports += 1

    def credit(self, deed: str, slots: Iterable[int]) -> None:
        """For a deed that is done once on a planet, or not at all."""
        for slot in slots:
            if (seat := self._seats.get(slot)) and seat.round_state:
                seat.round_state.deeds[deed] = 1
                self._due[slot] = None

    def _count_events(self) -> None:
        events, seats = logged(self._world.events), self._seats
        columns = (events[name].tolist() for name in ("kind", "actor", "target", "part", "flags", "cargo", "distance"))
        for kind, actor, target, part, flags, cargo, distance in zip(*columns, strict=True):
            if not (_COUNTED >> kind & 1 and (seat := seats.get(actor)) and seat.round_state):
                continue
            deeds = seat.round_state.deeds
            if kind == EventKind.BIRD_KILL:
                deeds["birds"] += 1
            elif kind in (EventKind.BANK, EventKind.BOARD):
                deeds["deposit"] = max(deeds["deposit"], cargo)
            elif kind == EventKind.BOSS_KILL and part == EIGHT:
                self.credit("potted", [slot for slot, mate in seats.items() if mate.team == seat.team])
            elif kind == EventKind.KILL and target != actor:
                deeds["creatures"] += target >= MAX_SEATS
                if not flags & _NO_SHOT:
                    deeds["longest_shot"] = max(deeds["longest_shot"], round(distance))
            self._due[actor] = None

    def _count_swings(self) -> None:
        for slot in np.flatnonzero(self._modes == MoveMode.SWING.value).tolist():
            seat = self._seats.get(slot)
            if seat and seat.round_state and not (self._world.silent[slot] or seat.round_state.stats.boarded):
                seat.round_state.deeds["swung"] += round(math.hypot(*self._velocities[slot]) * _SWING_TICKS * TICK)
                self._due[slot] = None


def _report(connection: Connection, state: PlayerRoundState) -> None:
    deeds = deeds_of(state)
    if gained := deeds - state.deeds_sent:
        state.deeds_sent += gained
        connection.send_message(encode(Deeds({key: deeds[key] for key in gained}, dict(gained))))
