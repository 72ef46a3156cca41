"""The log of a tick's gameplay events. Kernels append to it; everyone else reads it after the step."""

from enum import IntEnum, IntFlag, auto
from typing import Annotated, Self

from game.core.kernels import ArrayLayout, Table, Vector, inline, kernel
from game.core.vec import ZERO, Vec3, store, unit
from game.sim.limits import MAX_EVENTS, NOBODY


class Route(IntFlag):
    """Who is sent an event, and how."""

    EVERYONE = auto()  # reliably
    WITNESSES = auto()  # reliably, to those who could see or hear it. With EVERYONE, only they are told where it was
    IF_SLOW = auto()  # as WITNESSES, and to its actor, if its bullet is slow enough to dodge
    ACTOR = auto()  # reliably
    TARGET = auto()  # reliably
    NEARBY = auto()  # unreliably, to the other witnesses nearby
    UNRECORDED = auto()  # replays leave it out


_ANNOUNCED = Route.EVERYONE | Route.WITNESSES
_BULLET = "actor weapon shot distance"
_BLOW = f"{_BULLET} target part damage"


class EventKind(IntEnum):
    """Each kind is declared once: its number, its route, and the fields of `Event` that it fills."""

    _value_: int
    route: int
    fields: list[str]

    def __new__(cls, number: int, route: int = 0, fields: str = "") -> Self:
        kind = int.__new__(cls, number)
        kind._value_, kind.route, kind.fields = number, route, ["flags", "position", "direction", *fields.split()]
        return kind

    SHOT = 1, Route.NEARBY | Route.IF_SLOW, f"{_BULLET} head_start"
    SWING = 2, Route.NEARBY, _BULLET  # a cut begins
    IMPACT = 3, Route.NEARBY, f"{_BULLET} surface"  # a bullet met the world; `direction` is the normal
    BLAST = 4, Route.NEARBY | Route.IF_SLOW, f"{_BULLET} radius"
    HIT = 5, Route.ACTOR | Route.TARGET | Route.NEARBY, _BLOW
    KILL = 6, _ANNOUNCED, f"{_BLOW} species suit"  # the hit that killed, once more
    SPAWN = 7, Route.NEARBY, "target"
    CAPTURE = 8, Route.EVERYONE, "actor target"  # one for each captor; the target is a zone
    REFUSED = 9, Route.ACTOR | Route.UNRECORDED, _BLOW  # on an extrapolated target that was truly behind cover
    PASSED = 10, Route.UNRECORDED, _BLOW  # a bullet went close by; for the shot audit
    TOO_LATE = 11, Route.ACTOR | Route.UNRECORDED, _BLOW  # on a target that had died since its shooter saw it
    BIRD_HIT = 12, Route.ACTOR | Route.NEARBY, _BLOW
    BIRD_SPARED = 13, Route.ACTOR | Route.NEARBY, _BLOW  # on a bird that was already dead, or truly behind cover
    BIRD_KILL = 14, Route.ACTOR, f"{_BULLET} target chain"
    LOOT = 15, Route.ACTOR | Route.NEARBY, "actor cargo"  # gathered
    SPILL = 16, _ANNOUNCED, "target cargo suit"  # dropped by a player, or burst from an elite
    BANK = 17, _ANNOUNCED, "actor cargo"  # what it paid, at a checkpoint
    BOARD = 18, Route.EVERYONE, "actor cargo"  # the same at the ship
    UPGRADE = 19, Route.ACTOR, "actor"
    QUAKE = 20, Route.EVERYONE
    METEOR = 21, Route.WITNESSES, "seconds"  # one will strike `position`
    STRIKE = 22, Route.WITNESSES, "radius"  # it has
    WAVE = (
        23,
        Route.WITNESSES,
        "target seconds",
    )  # a troop has entered, to hunt so long at most; 0 ends the wave
    DOWN = 24, _ANNOUNCED, f"{_BLOW} species suit"  # the hit that downed a player, once more
    REVIVE = 25, _ANNOUNCED, "actor target"
    BOSS_HIT = 26, Route.ACTOR | Route.NEARBY, _BLOW  # `part` is its shell, or a weak point's number
    BOSS_KILL = (
        27,
        Route.EVERYONE,
        "actor target part cargo",
    )  # a weak point broke or, as part 8, it was potted

    # Never sent: a client reads these from the birds that it draws.
    BIRD_SCATTER = 28, Route.UNRECORDED, "target"  # a flock broke
    BIRD_WARNING = 29, Route.UNRECORDED, "target"  # it is about to dive
    BIRD_CLICK = 30, Route.UNRECORDED, "target"  # it bounced off something
    BIRD_BURST = 31, Route.UNRECORDED, "target"  # the end of a dead one

    PAY = 32, Route.ACTOR, "actor target part cargo"  # every point that is scored; `part` is a `Reason`
    PRIZE = 33, Route.EVERYONE, "actor target part cargo"  # of the crown or the leader; `part` is a `PrizeNews`
    ORBIT = 34, Route.WITNESSES, f"{_BULLET} seconds"  # a ball that was fired from `position` so long ago is in orbit
    WITHDRAW = 35, Route.EVERYONE, "actor"  # who has left play, and whose bullets in flight have ended with that


class EventFlag(IntEnum):
    """Bits of `Event.flags`."""

    HEADSHOT = 1
    NEAR_MISS = 2
    SHIELD_BROKEN = 4
    SPLASH = 8  # the damage came from a blast
    SPENT = 16  # the bullet ended here
    CLAMPED = 32  # the shooter's view failed validation, and true history was used
    PREDICTED = 64  # made by this client; the server confirms a hit later
    EARLIER = 128  # it happened in an earlier tick
    PECK = 256  # a diving bird did it; `shot` is the number on its ball
    METEOR = 512
    COLLAPSE = 1024
    UNPLACED = 2048  # this client could neither see nor hear it, so it has no position or direction
    BURN = 4096  # a surface did it
    BLED = 8192  # a downed player's time ran out
    CRUSH = 16384  # the boss did it
    SHOVED = 32768  # the actor shoved the target into the hazard or, with PECK, sent a felled bird into it


class Event:
    kind: int
    actor: int
    target: int
    species: int  # the actor's archetype, for a client that has not been sent the actor
    suit: int  # of that actor, or of the elite that spills
    weapon: int
    model: int  # that weapon's WeaponModel. The client fills it in, for the effects
    shot: int  # the actor's count of shots and swings, which names a bullet
    flags: int
    part: int  # of the target's body
    surface: int
    head_start: int  # ticks that the bullet flies at once
    damage: float
    radius: float
    cargo: int
    seconds: float  # from now
    chain: int  # the birds that this shot has killed so far
    distance: float  # that the bullet had flown
    position: Vector
    direction: Vector
    push: Vector  # the shove that a hit gives its target, or a blast its actor. It is never sent


class EventLog:
    count: int
    dropped: int  # for want of room; whoever reports it resets it
    kinds: int  # of those events and perhaps of discarded ones, as a `kinds_of` mask; meaningless without events
    rows: Annotated[Table[Event], ArrayLayout(Event, (MAX_EVENTS,))]


@kernel
def emit(log: EventLog, kind: int, actor: int, position: Vec3, direction: Vec3) -> Event:
    """Append an event and return it, for the caller to complete.

    A full log overwrites its last row. The server's never fills, because its step heeds `is_crowded`.
    """
    log.dropped += log.count == MAX_EVENTS
    log.kinds = (log.kinds if log.count else 0) | 1 << kind
    log.count = min(log.count + 1, MAX_EVENTS)
    event = log.rows[log.count - 1]
    event.kind, event.actor, event.target = kind, actor, NOBODY
    event.weapon = event.shot = event.flags = event.part = event.surface = event.head_start = 0
    event.species = event.suit = event.cargo = event.chain = 0
    event.damage = event.radius = event.seconds = event.distance = 0.0
    store(event.position, position)
    store(event.direction, direction)
    store(event.push, ZERO)
    return event


def kinds_of(*kinds: EventKind) -> int:
    """A set of kinds, as a mask."""
    return sum(1 << kind for kind in kinds)


EXPENDABLE = kinds_of(
    EventKind.SHOT, EventKind.SWING, EventKind.IMPACT, EventKind.BLAST, EventKind.HIT, EventKind.REFUSED,
    EventKind.PASSED, EventKind.TOO_LATE, EventKind.BIRD_HIT, EventKind.BIRD_SPARED, EventKind.SPAWN, EventKind.LOOT,
    EventKind.BOSS_HIT, EventKind.PAY, EventKind.ORBIT,
)  # fmt: skip
"""The kinds that are only shown, once the step has applied them. No other kind is ever dropped for want of room."""


def kinds_on(route: Route) -> int:
    return kinds_of(*(kind for kind in EventKind if kind.route & route))


def kinds_with(field: str) -> int:
    return kinds_of(*(kind for kind in EventKind if field in kind.fields))


@inline
def is_of(event: Event, kinds: int) -> bool:
    return kinds >> event.kind & 1 == 1


@inline
def is_crowded(log: EventLog) -> bool:
    """Whether room must be made before another bullet flies or another hazard strikes.

    Only hits have no useful bound: every bullet's blast may reach every target. The spare half of the log holds one
    bullet's events, and a kill, a capture of each zone or a pickup for everything that can have one in a tick.
    """
    return log.count > MAX_EVENTS // 2


@inline
def drop_expendable(log: EventLog) -> None:
    """Make room. Any hits in the log must have been applied."""
    kept = 0
    for index in range(log.count):
        if not is_of(log.rows[index], EXPENDABLE):
            log.rows[kept] = log.rows[index]
            kept += 1
    log.dropped += log.count - kept
    log.count = kept


@inline
def size_of(blast: Event) -> float:
    """A blast's or a strike's radius, as a multiple of the one for which its sound and its effects were made."""
    return blast.radius / (5.0 if blast.kind == EventKind.STRIKE else 4.5)


def holds_any(log: EventLog, kinds: int) -> bool:
    return log.count > 0 and log.kinds & kinds != 0


def discard_oldest(log: EventLog, count: int) -> None:
    """Those that have been read. `kinds` may still name them, which costs a reader only a search in vain."""
    if count:
        left = log.count = log.count - count
        if left:
            log.rows[:left] = log.rows[count : count + left]


def logged(log: EventLog) -> Table[Event]:
    return log.rows[: log.count]


def announce(log: EventLog, kind: EventKind, position: Vec3, **fields: float | Vec3) -> None:
    """`emit`, for plain Python: there, the row that a kernel returns is only a copy."""
    emit(log, kind.value, NOBODY, position, unit(position))
    for name, value in fields.items():
        logged(log)[name][-1] = value
