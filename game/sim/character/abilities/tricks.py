"""A trick is a use of an upgrade that everyone nearby sees and hears. The net state carries the last, and a count."""

from game.core.kernels import inline
from game.sim.character.state import Character
from game.sim.net_state import TRICK_CYCLE


@inline
def show_trick(character: Character, kind: int) -> None:
    trick = character.trick
    trick.kind, trick.count = kind, (trick.count + 1) % TRICK_CYCLE
