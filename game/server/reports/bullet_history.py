"""Where each bullet has been, for the audit of a kill. The simulation itself keeps only where it is."""

from typing import Annotated

import numpy as np

from game.core.kernels import Array, ArrayLayout, Table, Vector, inline, new_table, tick_kernel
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
def _extend(path: BulletPath, position: Vec3, flown: float) -> None:
    bends = path.bends
    if path.count >= 2:
        before, last = vec(bends[path.count - 2].position), vec(bends[path.count - 1].position)
        if flown <= bends[path.count - 1].flown:
            return
        if dot(unit(last - before), unit(position - last)) > _STRAIGHT:
            path.count -= 1
    if path.count == _MOST_BENDS:
        path.count //= 2
        for index in range(1, path.count):
            store(bends[index].position, vec(bends[2 * index + 1].position))
            bends[index].flown = bends[2 * index + 1].flown
    store(bends[path.count].position, position)
    bends[path.count].flown = flown
    path.count += 1


@tick_kernel
def follow_bullets(paths: Table[BulletPath], log: EventLog, bullets: Bullets) -> int:
    """Call it after each step. Returns how many kills the step had."""
    kills = 0
    for index in range(log.count):
        event = log.rows[index]
        kills += event.kind == EventKind.KILL
        if event.kind == EventKind.SHOT or event.kind == EventKind.IMPACT:
            path = paths[event.actor, event.shot % _RECENT_SHOTS]
            if event.kind == EventKind.SHOT:
                path.shot, path.count = event.shot, 0
                store(path.heading, vec(event.direction))
            if path.shot == event.shot:
                _extend(path, vec(event.position), event.distance)
    for index in range(bullets.count):
        bullet = bullets.rows[index]
        path = paths[bullet.owner, bullet.shot % _RECENT_SHOTS]
        if path.shot == bullet.shot and path.count:
            _extend(path, vec(bullet.position), bullet.flown)
            store(path.heading, unit(vec(bullet.velocity)))
    return kills


def path_of(paths: Table[BulletPath], event: Event) -> Array | None:
    """The points of the bullet that an event names, as far as it had flown then. None if it has been forgotten."""
    path = paths[event.actor, event.shot % _RECENT_SHOTS]
    if path.shot != event.shot or not path.count:
        return None
    points, flown = path.bends["position"][: path.count], path.bends["flown"][: path.count]
    end = np.array([np.interp(event.distance, flown, axis) for axis in points.T])
    end += path.heading * max(event.distance - flown[-1], 0.0)
    return np.vstack([points[: max(int((flown < event.distance - 1e-6).sum()), 1)], end])
