"""The elites in a scene, and where their cards and domes are."""

from typing import NamedTuple

import numpy as np

from game.client.frame import Scene
from game.core.kernels import inline
from game.core.scalars import clamp
from game.core.vec import Vec3, length, unit, vec
from game.sim.combat.damage import did_damage
from game.sim.events import Event, EventKind
from game.sim.net_state import MoveMode, PowerPhase
from game.tuning.npcs.elites import Suit, known_suit

CARD_HEIGHT = 1.15  # with its crown, before it grows with distance

_ABOVE_FEET = 2.15  # for one of a player's size
_GROWS_FROM, _MOST_GROWTH = 16.0, 1.9  # metres from the camera, so that a far suit can still be read


class Wearer(NamedTuple):
    slot: int
    feet: Vec3
    suit: Suit
    generation: int
    alive: bool
    phase: int  # a PowerPhase


def wearers_in(scene: Scene) -> list[Wearer]:
    wearers = []
    for row in np.flatnonzero(scene.characters["net_state"]["suit"]).tolist():
        posed = scene.characters[row]
        state = posed.net_state
        if suit := known_suit(state.suit):
            alive = state.mode != MoveMode.DEAD
            wearers.append(Wearer(posed.slot, vec(posed.root), suit, state.generation, alive, state.power))
    return wearers


@inline
def card_size(distance: float) -> float:
    return clamp(distance / _GROWS_FROM, 1.0, _MOST_GROWTH)


@inline
def card_foot(feet: Vec3, scale: float) -> Vec3:
    """It does not follow the head, so that it shows over the cover behind which its wearer ducks."""
    return feet + unit(feet) * (_ABOVE_FEET * scale)


@inline
def card_top(feet: Vec3, scale: float, eye: Vec3) -> Vec3:
    return card_foot(feet, scale) + unit(feet) * (CARD_HEIGHT * card_size(length(feet - eye)))


def blunting_dome(scene: Scene, hit: Event) -> Vec3 | None:
    """The middle of the dome that blunted a hit by the scene's player, if one did."""
    if hit.kind != EventKind.HIT or hit.actor != scene.slot or not did_damage(hit):
        return None
    posed, reach = scene.characters, scene.tuning.elites.spades.reach
    for feet in posed["root"][(posed["slot"] == hit.target) & (posed["net_state"]["warded"] == 1)]:
        for wearer in wearers_in(scene):
            is_raised = wearer.suit == Suit.SPADES and wearer.phase == PowerPhase.ACTIVE
            if is_raised and length(vec(feet) - wearer.feet) <= reach < length(vec(posed["root"][0]) - wearer.feet):
                return wearer.feet
    return None
