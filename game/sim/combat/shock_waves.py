"""Shock waves: a ring that widens over the ground from a creature's landing, and strikes whoever is on foot.

Its radius is a function of the tick. A client draws it at the time of its own character, so a jump that clears it on
the screen clears it on the server, whatever the ping.
"""

from game.core.kernels import Array, Table, inline, kernel
from game.core.vec import Vec3, length, store, tangent, unit, vec
from game.sim.character.state import Character
from game.sim.events import EventKind, EventLog, emit
from game.sim.limits import TICK, TICK_RATE
from game.sim.net_state import MoveMode
from game.tuning.npcs.leaps import ShockWave
from game.tuning.skeleton import Part

CREST = 0.45  # metres either side of the radius; nobody can pass through that between two ticks

_CLIMB, _CLIMB_SLOPE = 1.5, 0.3
_SPARED_TICKS = TICK_RATE // 2  # after a strike, for whoever it could not throw clear


@inline
def wave_radius(wave: ShockWave, age: float) -> float:
    """`age` is in ticks."""
    return wave.speed * age * TICK


@inline
def wave_climb(radius: float) -> float:
    """How far above or below its origin a wave follows the ground."""
    return _CLIMB + _CLIMB_SLOPE * radius


@inline
def distance_from(origin: Vec3, place: Vec3) -> float:
    """At the origin's height."""
    return length(unit(place) * length(origin) - origin)


@kernel
def spread_wave(
    characters: Table[Character], active_slots: Array, own_slot: int, wave: ShockWave, log: EventLog, tick: int
) -> None:
    creature = characters[own_slot]
    origin, radius = vec(creature.wave.origin), wave_radius(wave, 1.0 * (tick - creature.wave.began))
    for slot in active_slots:
        victim, feet = characters[slot], vec(characters[slot].position)
        on_foot = victim.mode == MoveMode.GROUND or victim.mode == MoveMode.SLIDE
        if not on_foot or victim.team == creature.team or victim.downed or tick < victim.vitals.next_wave_tick:
            continue
        is_reached = abs(length(feet) - length(origin)) <= wave_climb(radius)
        if is_reached and abs(distance_from(origin, feet) - radius) <= CREST:
            victim.vitals.next_wave_tick = tick + _SPARED_TICKS
            up = unit(feet)
            outwards = tangent(feet - origin, up)
            hit = emit(log, EventKind.HIT, own_slot, feet + up * 0.4, outwards)
            hit.target, hit.part, hit.damage, hit.distance = slot, Part.LEFT_SHIN, wave.damage, radius
            store(hit.push, unit(outwards + up) * wave.shove)
