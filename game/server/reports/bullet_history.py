"""Where each bullet has been, for the audit of a kill. The simulation itself keeps only where it is."""

from typing import Annotated

import numpy as np

from game.core.kernels import Array, ArrayLayout, Table, Vector, inline, kernel, new_table
from game.core.vec import Vec3, dot, store, unit, vec
from game.sim.combat.state import Bullets
from game.sim.events import Event, EventKind, EventLog
from game.sim.limits import MAX_CHARACTERS

_RECENT_SHOTS = 32  # of each character
_MOST_BENDS = 32
_STRAIGHT = 0.9986  # the cosine of three degrees


class Bend:
    position: Vector
    flown: float


class BulletPath:
    shot: int
    count: int
    heading: Vector  # at its end
    bends: Annotated[Table[Bend], ArrayLayout(Bend, (_MOST_BENDS,))]


def new_bullet_paths() -> Table[BulletPath]:
    return new_table(BulletPath, MAX_CHARACTERS, _RECENT_SHOTS)


@inline
def _extend(trail: BulletPath, position: Vec3, flown: float) -> None:
    bends = trail.bends
    if trail.count >= 2:
        before, last = vec(bends[trail.count - 2].position), vec(bends[trail.count - 1].position)
        if flown <= bends[trail.count - 1].flown:
            return
        if dot(unit(last - before), unit(position - last)) > _STRAIGHT:
            trail.count -= 1
    if trail.count == _MOST_BENDS:
        trail.count //= 2
        for index in range(1, trail.count):
            store(bends[index].position, vec(bends[2 * index + 1].position))
            bends[index].flown = bends[2 * index + 1].flown
    store(bends[trail.count].position, position)
    bends[trail.count].flown = flown
    trail.count += 1


@kernel
def follow_bullets(paths: Table[BulletPath], log: EventLog, bullets: Bullets) -> int:
    """Call it after each step. Returns how many kills the step had."""
    kills = 0
    for index in range(log.count):
        event = log.rows[index]
        kills += event.kind == EventKind.KILL
        if event.kind == EventKind.SHOT or event.kind == EventKind.IMPACT:
            trail = paths[event.actor, event.shot % _RECENT_SHOTS]
            if event.kind == EventKind.SHOT:
                trail.shot, trail.count = event.shot, 0
                store(trail.heading, vec(event.direction))
            if trail.shot == event.shot:
                _extend(trail, vec(event.position), event.distance)
    for index in range(bullets.count):
        bullet = bullets.rows[index]
        trail = paths[bullet.owner, bullet.shot % _RECENT_SHOTS]
        if trail.shot == bullet.shot and trail.count:
            _extend(trail, vec(bullet.position), bullet.flown)
            store(trail.heading, unit(vec(bullet.velocity)))
    return kills


def path_of(paths: Table[BulletPath], event: Event) -> Array | None:
    """The points of the bullet that an event names, as far as it had flown then. None if it has been forgotten."""
    trail = paths[event.actor, event.shot % _RECENT_SHOTS]
    if trail.shot != event.shot or not trail.count:
        return None
    points, flown = trail.bends["position"][: trail.count], trail.bends["flown"][: trail.count]
    end = np.array([np.interp(event.distance, flown, axis) for axis in points.T])
    end += trail.heading * max(event.distance - flown[-1], 0.0)
    return np.vstack([points[: max(int((flown < event.distance - 1e-6).sum()), 1)], end])
