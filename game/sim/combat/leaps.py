"""Steps what the leaps of creatures do to players, once everyone has moved. Only the server runs it."""

from game.core.kernels import Array, Table, inline
from game.planet.bvh import CollisionWorld
from game.sim.character.state import Character, LeapPhase
from game.sim.combat.pinning import hold, is_held, seize
from game.sim.combat.shock_waves import spread_wave
from game.sim.events import EventLog
from game.tuning.tuning import Tuning


@inline
def resolve_leaps(
    characters: Table[Character], slots: Array, log: EventLog, tick: int, tuning: Tuning, collision: CollisionWorld
) -> None:
    for slot in slots:
        creature = characters[slot]
        leap = tuning.species.rows[creature.archetype].leap
        if creature.wave.running:
            spread_wave(characters, slots, slot, leap.wave, log, tick, collision)
        if creature.leap.phase == LeapPhase.FLYING and leap.pin.reach > 0.0:
            seize(characters, slots, slot, log, tick, tuning, collision)
        if creature.leap.phase == LeapPhase.PINNING:
            hold(characters, slot, log, tick, tuning)
    for slot in slots:
        characters[slot].pinned = characters[slot].pinned and is_held(characters, slot)
