"""The log of a tick's gameplay events. Kernels append to it; everyone else reads it after the step."""

from enum import IntEnum, IntFlag, auto
from typing import Annotated, Self

from game.core.kernels import ArrayLayout, Table, Vector, kernel
from game.core.vec import Vec3, store, unit
from game.sim.limits import MAX_EVENTS, NOBODY


class Route(IntFlag):
    """Who is sent an event, and how."""

    EVERYONE = auto()  # reliably
    IF_SLOW = auto()  # the same, if its bullet is slow enough to dodge
    ACTOR = auto()  # reliably
    TARGET = auto()  # reliably
    NEARBY = auto()  # unreliably, to the others in earshot
    UNRECORDED = auto()  # replays leave it out


class EventKind(IntEnum):
    """Each kind is declared once: its number, its route, and what its fields mean."""

    _value_: int
    route: int

    def __new__(cls, number: int, route: int = 0) -> Self:
        kind = int.__new__(cls, number)
        kind._value_, kind.route = number, route
        return kind

    SHOT = 1, Route.NEARBY | Route.IF_SLOW  # `actor` fired from `position` in `direction`, `part` ticks ahead
    SWING = 2, Route.NEARBY  # `actor` began a cut
    IMPACT = 3, Route.NEARBY  # a bullet met the world; `direction` is the normal and `part` the Surface
    BLAST = 4, Route.NEARBY | Route.IF_SLOW  # `amount` is its radius
    HIT = 5, Route.ACTOR | Route.TARGET | Route.NEARBY  # `actor` hit `part` of `target` for `amount`, in `direction`
    KILL = 6, Route.EVERYONE  # the hit that killed, once more
    SPAWN = 7, Route.NEARBY  # of `target`
    CAPTURE = 8, Route.EVERYONE  # `actor` took the zone numbered `target`; one for each captor
    REFUSED = 9, Route.ACTOR | Route.UNRECORDED  # a hit on an extrapolated `target` that was truly behind cover
    PASSED = 10, Route.UNRECORDED  # a bullet went close by `target`; for the shot audit
    TOO_LATE = 11, Route.ACTOR | Route.UNRECORDED  # a hit on a `target` that had died since its shooter saw it
    BIRD_HIT = 12, Route.ACTOR | Route.NEARBY  # `actor` hit the bird `target` for `amount`, in `direction`
    BIRD_SPARED = (
        13,
        Route.ACTOR | Route.NEARBY,
    )  # a hit on a bird that was already dead, or truly behind cover
    BIRD_KILL = 14, Route.ACTOR  # `actor` killed the bird `target`; `amount` is the length of that shot's chain so far
    LOOT = 15, Route.ACTOR | Route.NEARBY  # `actor` gathered `amount` from `position`
    SPILL = 16, Route.EVERYONE  # `target` dropped `amount` of cargo
    BANK = 17, Route.EVERYONE  # `actor` was paid `amount` at a checkpoint
    BOARD = 18, Route.EVERYONE  # the same at the ship
    UPGRADE = 19, Route.ACTOR  # `actor` picked one
    QUAKE = 20, Route.EVERYONE
    METEOR = 21, Route.EVERYONE  # one will strike `position` in `amount` seconds
    STRIKE = 22, Route.EVERYONE  # it has; `amount` is its radius

    # Never sent: a client reads these from the birds that it draws. Each names a bird as its `target`.
    BIRD_SCATTER = 28, Route.UNRECORDED  # a flock broke
    BIRD_WARNING = 29, Route.UNRECORDED  # it is about to dive
    BIRD_CLICK = 30, Route.UNRECORDED  # it bounced off something; `amount` is its change of velocity
    BIRD_BURST = 31, Route.UNRECORDED  # the end of a dead one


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


class Event:
    kind: int
    actor: int
    target: int
    weapon: int
    shot: int  # the actor's count of shots and swings, which names a bullet
    part: int
    flags: int
    amount: float
    distance: float  # that the bullet had flown
    position: Vector
    direction: Vector


class EventLog:
    count: int
    kinds: int  # of those events and perhaps of discarded ones, as a `kinds_of` mask; meaningless without events
    rows: Annotated[Table[Event], ArrayLayout(Event, (MAX_EVENTS,))]


@kernel
def emit(log: EventLog, kind: int, actor: int, position: Vec3, direction: Vec3) -> Event:
    """Append an event and return it, for the caller to complete. A full log overwrites its last row."""
    log.kinds = (log.kinds if log.count else 0) | 1 << kind
    log.count = min(log.count + 1, MAX_EVENTS)
    event = log.rows[log.count - 1]
    event.kind, event.actor, event.target = kind, actor, NOBODY
    event.weapon = event.shot = event.part = event.flags = 0
    event.amount = event.distance = 0.0
    store(event.position, position)
    store(event.direction, direction)
    return event


def kinds_of(*kinds: EventKind) -> int:
    """A set of kinds, as a mask."""
    return sum(1 << kind for kind in kinds)


def kinds_on(route: Route) -> int:
    return kinds_of(*(kind for kind in EventKind if kind.route & route))


def holds_any(log: EventLog, kinds: int) -> bool:
    return log.count > 0 and log.kinds & kinds != 0


def discard_oldest(log: EventLog, count: int) -> None:
    """Those that have been read. `kinds` may still name them, which costs a reader only a search in vain."""
    log.count -= count
    if log.count:
        log.rows[: log.count] = log.rows[count : count + log.count]


def logged(log: EventLog) -> Table[Event]:
    return log.rows[: log.count]


def announce(log: EventLog, kind: EventKind, position: Vec3, **fields: float | Vec3) -> None:
    """`emit`, for plain Python: there, the row that a kernel returns is only a copy."""
    emit(log, kind.value, NOBODY, position, unit(position))
    for name, value in fields.items():
        logged(log)[name][-1] = value
