"""Surfaces that hurt whoever stands on them. Burns are reported as hits, and damage is dealt with the rest."""

from game.core.kernels import Array, Table, kernel
from game.core.vec import unit, vec
from game.sim.character.footing import effect_of
from game.sim.character.state import Character
from game.sim.events import EventFlag, EventKind, EventLog, emit
from game.sim.limits import NOBODY, TICK
from game.sim.net_state import MoveMode, is_npc
from game.tuning.skeleton import Part
from game.tuning.tuning import Tuning

BURN_TICKS = 15  # between two burns


@kernel
def burn(characters: Table[Character], active_slots: Array, log: EventLog, tick: int, tuning: Tuning) -> None:
    """The first touch burns at once, so that the cost of hopping across does not depend on luck."""
    for slot in active_slots:
        character = characters[slot]
        if (character.mode != MoveMode.GROUND and character.mode != MoveMode.SLIDE) or character.aboard:
            continue
        effect = effect_of(tuning.surfaces, character.footing)
        rate = effect.damage_per_second * (effect.npc_damage_share if is_npc(character.archetype) else 1.0)
        if rate > 0.0 and tick >= character.vitals.next_burn_tick:
            character.vitals.next_burn_tick = tick + BURN_TICKS
            feet = vec(character.position)
            hit = emit(log, EventKind.HIT, NOBODY, feet + unit(feet) * 0.3, unit(feet))
            hit.target, hit.flags, hit.part = slot, EventFlag.BURN, Part.BELLY
            hit.damage = rate * BURN_TICKS * TICK
