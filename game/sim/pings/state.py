"""The pings that are up in a round. Each player has at most one."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from game.core.vec import Vec3
from netcode.transport.rate_limit import TokenBucket

MAX_ANSWERS = 4
PING_NUMBERS = 256


class PingKind(IntEnum):
    PLACE = 0
    ENEMY = 1
    LOOT = 2


class Target(NamedTuple):
    """An enemy that the server agrees the pinger saw."""

    slot: int
    generation: int
    archetype: int
    suit: int


@dataclass(slots=True, eq=False)
class Ping:
    pinger: int
    team: int
    number: int  # tells it from the pinger's last
    kind: PingKind
    place: Vec3  # for an enemy, where the pinger last saw it
    ends: int  # the tick at which it is no longer shown
    target: Target | None = None
    in_sight: bool = False  # the pinger sees the target now
    settled: bool = False  # it was replaced, or its enemy or loot is gone. One that merely ended is still worth a trip
    answers: dict[int, bool] = field(default_factory=dict)  # by a bot's slot: whether it is coming


@dataclass(slots=True)
class Pings:
    live: dict[int, Ping] = field(default_factory=dict)  # by pinger
    changed: dict[int, Ping] = field(default_factory=dict)  # the same; whoever publishes them empties it
    rations: dict[int, TokenBucket] = field(default_factory=dict)  # by slot. Leaving and coming back refills none
