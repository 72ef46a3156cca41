"""Dressing an NPC in a suit, and the part that suits play in damage."""

from game.core.kernels import Table, inline
from game.core.vec import length, vec
from game.sim.character.state import Character
from game.sim.events import Event
from game.sim.net_state import MoveMode, PowerPhase
from game.tuning.npcs.elites import Suit
from game.tuning.tuning import Tuning


def wear_suit(character: Character, suit: Suit, tuning: Tuning) -> None:
    """Make an elite of an NPC that has just spawned."""
    if traits := tuning.elites.of(suit):
        character.elite.suit = suit
        toughen(character, traits.health_factor, tuning)


def toughen(character: Character, factor: float, tuning: Tuning) -> None:
    """Multiply the health and shield of an NPC that has just spawned."""
    vitals, modifiers, full = character.vitals, character.modifiers, tuning.match.health
    vitals.health *= factor
    vitals.shield *= factor
    modifiers.extra_health = vitals.health - full.health
    modifiers.extra_shield = vitals.shield - full.shield


@inline
def is_within(character: Character, elite: Character, reach: float) -> bool:
    return length(vec(character.position) - vec(elite.position)) <= reach


@inline
def share_through_domes(characters: Table[Character], hit: Event, tuning: Tuning) -> float:
    """The fraction of a hit's damage that reaches its target. Domes do not stack, and they stop no hazard."""
    victim, spades = characters[hit.target], tuning.elites.spades
    if victim.elite.warded and 0 <= hit.actor < len(characters):
        for slot in range(len(characters)):
            spade = characters[slot]
            is_raised = spade.elite.suit == Suit.SPADES and spade.elite.phase == PowerPhase.ACTIVE
            covers = is_raised and spade.mode != MoveMode.DEAD and is_within(victim, spade, spades.reach)
            if covers and not is_within(characters[hit.actor], spade, spades.reach):
                return spades.damage_share
    return 1.0
