"""Builds a character's state at the start of a life. `game/sim/rules/spawning.py` decides when and where."""

from game.core.directions import encode_direction
from game.core.kernels import new_row
from game.core.vec import Vec3, store, unit
from game.sim.character.state import Character
from game.sim.command import LOOK_BITS
from game.sim.limits import ticks
from game.sim.net_state import MoveMode, is_npc
from game.tuning.tuning import Tuning
from game.tuning.upgrades import Perks

_DROP = 0.25  # the round foot of the hull needs room over sloping ground
_GENERATIONS = 255


def next_generation(character: Character) -> int:
    return character.generation % _GENERATIONS + 1


def respawned(former: Character, ground: Vec3, heading: Vec3, tuning: Tuning) -> Character:
    """A fresh character just above `ground`, in the next generation. It keeps only what survives a death."""
    character = new_row(Character, archetype=former.archetype, team=former.team, presses=former.presses)
    character.generation = next_generation(former)
    character.arms.weapon, character.arms.shots = former.arms.weapon, former.arms.shots
    store(character.position, ground + unit(ground) * _DROP)
    character.look_u, character.look_v = encode_direction(heading, LOOK_BITS)
    character.mode, character.height = MoveMode.AIR, tuning.bodies[former.archetype].movement.hull.stand_height
    full, vitals = tuning.match.health, character.vitals
    vitals.health, vitals.shield, vitals.protection = full.health, full.shield, ticks(full.protection_seconds)
    if is_npc(former.archetype):
        species, modifiers = tuning.species.rows[former.archetype], character.modifiers
        vitals.health, vitals.shield, vitals.protection = species.health, species.shield, 0
        modifiers.extra_health, modifiers.extra_shield = species.health - full.health, species.shield - full.shield
        modifiers.extra_damage = species.damage_factor - 1.0
        modifiers.exposed_damage = (species.leap if species.leap.reach else species.booster).exposed_factor - 1.0
        modifiers.steadiness, character.posture.prone = species.steadiness, 1.0 if species.body.on_all_fours else 0.0
    else:
        character.cargo = former.cargo
        apply_perks(character, former.perks, tuning)
    return character


def apply_perks(character: Character, perks: Perks, tuning: Tuning) -> None:
    """Give a player `perks`, a packed record, in place of the old ones."""
    modifiers, vitals = character.modifiers, character.vitals
    if character.mode != MoveMode.DEAD and not character.downed:
        gained = max(perks.health - modifiers.extra_health, 0.0)
        vitals.health = min(vitals.health + gained, tuning.match.health.health + perks.health)
    character.perks, modifiers.extra_health, modifiers.extra_damage = perks, perks.health, perks.damage_share
