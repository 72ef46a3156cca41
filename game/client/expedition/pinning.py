"""Who is pinned by a creature, among the player and their team mates."""

from typing import NamedTuple

import numpy as np

from game.client.frame import Scene
from game.core.vec import Vec3, length, vec
from game.sim.net_state import BLEND_STEPS, PinPhase


class PinnedMate(NamedTuple):
    name: str
    place: Vec3


def own_pin(scene: Scene) -> tuple[PinPhase, float]:
    """The player's phase, and how far their struggle has got."""
    states = scene.characters["net_state"]
    if not len(states) or scene.characters["slot"].item(0) != scene.slot:
        return PinPhase.FREE, 0.0
    return PinPhase(min(states["pinned"].item(0), PinPhase.UNAIDED)), states["struggle"].item(0) / BLEND_STEPS


def pinned_mates(scene: Scene) -> list[PinnedMate]:
    """Those who count on the player for help, the nearest first. They are within earshot, and so are never withheld."""
    characters, players = scene.characters, scene.players
    if not characters["net_state"]["pinned"][1:].any() or scene.slot not in players:
        return []
    here, mates = vec(characters["root"][0]), []
    for row in np.flatnonzero(characters["net_state"]["pinned"]).tolist():
        slot, place = characters["slot"].item(row), vec(characters["root"][row])
        is_mate = slot != scene.slot and slot in players and players[slot].team == players[scene.slot].team
        if is_mate and length(place - here) <= scene.tuning.match.pinned.mate_reach:
            mates.append(PinnedMate(players[slot].name, place))
    return sorted(mates, key=lambda mate: length(mate.place - here))
