"""Shock waves: a ring that widens over the ground from a creature's landing, and strikes whoever is on foot.

Its radius is a function of the tick. A client draws it at the time of its own character, so a jump that clears it on
the screen clears it on the server, whatever the ping.
"""

from game.core.kernels import Array, Table, inline
from game.core.vec import ZERO, Vec3, length, store, tangent, unit, vec
from game.planet.bvh import CollisionWorld
from game.planet.traces import ray
from game.sim.character.state import Character
from game.sim.events import EventKind, EventLog, emit
from game.sim.limits import TICK, TICK_RATE
from game.sim.net_state import MoveMode
from game.tuning.npcs.leaps import ShockWave
from game.tuning.skeleton import Part

CREST = 0.45  # metres either side of the radius; nobody can pass through that between two ticks

_CLIMB, _CLIMB_SLOPE = 1.5, 0.3  # how far above or below its origin it follows the ground: at first, and for each metre
_OVER = 1.6  # it runs over a prop of this height, and under a taller one
_HEIGHT = 0.6
_SPARED_TICKS = TICK_RATE // 2  # after a strike, for whoever it could not throw clear


@inline
def wave_radius(wave: ShockWave, age: float) -> float:
    """`age` is in ticks."""
    return wave.speed * age * TICK


@inline
def distance_from(origin: Vec3, place: Vec3) -> float:
    """At the origin's height."""
    return length(unit(place) * length(origin) - origin)


@inline
def wave_bed(collision: CollisionWorld, origin: Vec3, place: Vec3) -> Vec3:
    """The point above or below `place` that a wave from `origin` runs over. Zero if there is no ground for it."""
    up, level, climb = unit(place), length(origin), _CLIMB + _CLIMB_SLOPE * distance_from(origin, place)
    lowest = ray(collision, up * (level - climb), up * (level + climb))
    return ray(collision, lowest.point + up * _OVER, lowest.point).point if lowest.hit else ZERO


@inline
def spread_wave(
    characters: Table[Character],
    active_slots: Array,
    own_slot: int,
    wave: ShockWave,
    log: EventLog,
    tick: int,
    collision: CollisionWorld,
) -> None:
    creature = characters[own_slot]
    origin, radius = vec(creature.wave.origin), wave_radius(wave, 1.0 * (tick - creature.wave.began))
    for slot in active_slots:
        victim, feet = characters[slot], vec(characters[slot].position)
        on_foot = victim.mode == MoveMode.GROUND or victim.mode == MoveMode.SLIDE
        if not on_foot or victim.team == creature.team or victim.downed or tick < victim.vitals.next_wave_tick:
            continue
        if abs(distance_from(origin, feet) - radius) > CREST:
            continue
        if -_OVER <= length(feet) - length(wave_bed(collision, origin, feet)) <= _HEIGHT:
            victim.vitals.next_wave_tick = tick + _SPARED_TICKS
            up = unit(feet)
            outwards = tangent(feet - origin, up)
            hit = emit(log, EventKind.HIT, own_slot, feet + up * 0.4, outwards)
            hit.target, hit.part, hit.damage, hit.distance = slot, Part.LEFT_SHIN, wave.damage, radius
            store(hit.push, unit(outwards + up) * wave.shove)
