"""The log of a tick's gameplay events. Kernels append to it; everyone else reads it after the step."""

from enum import IntEnum
from typing import Annotated

from game.core.kernels import ArrayLayout, Table, Vector, kernel
from game.core.vec import Vec3, store, unit
from game.sim.limits import MAX_EVENTS, NOBODY


class EventKind(IntEnum):
    SHOT = 1  # `actor` fired from `position` in `direction`; `part` is the head start, in ticks
    SWING = 2  # `actor` began a cut
    IMPACT = 3  # a bullet met the world; `direction` is the normal and `part` the Surface
    BLAST = 4  # `amount` is its radius
    HIT = 5  # `actor` hit `part` of `target` for `amount`; `direction` is that of the blow
    KILL = 6  # the hit that killed, once more
    SPAWN = 7  # of `target`
    CAPTURE = 8  # `actor` took the zone numbered `target`; one for each captor
    REFUSED = 9  # a hit on an extrapolated `target` that was truly behind cover
    PASSED = 10  # a bullet went close by `target`; for the shot audit
    TOO_LATE = 11  # a hit on a `target` that had died since its shooter saw it
    BIRD_HIT = 12  # `actor` hit the bird `target` for `amount`; `direction` is the way that sends the ball
    BIRD_SPARED = 13  # a hit on a bird that had been killed since, or was truly behind cover
    BIRD_KILL = 14  # `actor` killed the bird `target`; `amount` is the length of that shot's chain so far
    LOOT = 15  # `actor` gathered `amount` from `position`
    SPILL = 16  # `target` dropped `amount` of cargo
    BANK = 17  # `actor` was paid `amount` at a checkpoint
    BOARD = 18  # the same at the ship
    UPGRADE = 19  # `actor` picked one
    QUAKE = 20
    METEOR = 21  # one will strike `position` in `amount` seconds
    STRIKE = 22  # it has; `amount` is its radius

    # Never sent: a client reads these from the birds that it draws. Each names a bird as its `target`.
    BIRD_SCATTER = 28  # a flock broke
    BIRD_WARNING = 29  # it is about to dive
    BIRD_CLICK = 30  # it bounced off something; `amount` is its change of velocity
    BIRD_BURST = 31  # the end of a dead one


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
    kinds: int  # of those events, as `kinds_of` gives them; meaningless while there are none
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


def holds_any(log: EventLog, kinds: int) -> bool:
    return log.count > 0 and log.kinds & kinds != 0


def logged(log: EventLog) -> Table[Event]:
    return log.rows[: log.count]


def announce(log: EventLog, kind: EventKind, position: Vec3, **fields: float | Vec3) -> None:
    """`emit`, for plain Python: there, the row that a kernel returns is only a copy."""
    emit(log, kind.value, NOBODY, position, unit(position))
    for name, value in fields.items():
        logged(log)[name][-1] = value
