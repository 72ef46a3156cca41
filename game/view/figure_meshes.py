"""The characters' meshes."""

from collections.abc import Callable

from game.core.shapes import Shape, join
from game.sim.figure import Archetype
from game.tuning.skeleton import Part, Skeleton
from game.view.costumes.astronaut import astronaut
from game.view.costumes.card_soldier import card_soldier
from game.view.costumes.clockwork import clockwork
from game.view.costumes.mannequin import mannequin

_COSTUMES: dict[Archetype, Callable[[Skeleton], dict[Part, Shape]]] = {
    Archetype.PLAYER: astronaut,
    Archetype.DUMMY: mannequin,
    Archetype.GRUNT: card_soldier,
    Archetype.DROID: clockwork,
}
_made: dict[Archetype, tuple[Skeleton, Shape]] = {}


def figure_mesh(archetype: Archetype, skeleton: Skeleton) -> Shape:
    """Each triangle is tagged with its part."""
    if archetype not in _made or _made[archetype][0] != skeleton:
        parts = _COSTUMES[archetype](skeleton).items()
        _made[archetype] = skeleton, join(*(shape.tagged(part) for part, shape in parts))
    return _made[archetype][1]
