"""The characters' meshes, and where their muzzles are."""

from collections.abc import Callable

import numpy as np

from game.core.quat import quat, rotate
from game.core.shapes import Shape, join
from game.core.vec import Vec3, vec
from game.sim.figure import Archetype
from game.sim.shown import Shown
from game.tuning.skeleton import Part, Skeleton
from game.tuning.weapons import Model
from game.view.costumes.astronaut import astronaut
from game.view.costumes.card_soldier import card_soldier
from game.view.costumes.clockwork import clockwork
from game.view.costumes.mannequin import mannequin
from game.view.weapon_meshes import HILT, MUZZLES, blade_share

_COSTUMES: dict[Archetype, Callable[[Skeleton], dict[Part, Shape]]] = {
    Archetype.PLAYER: astronaut,
    Archetype.DUMMY: mannequin,
    Archetype.GRUNT: card_soldier,
    Archetype.DROID: clockwork,
}


def muzzle_of(shown: Shown, model: int) -> Vec3:
    """Where the muzzle of a character's weapon is drawn, or the tip of the blade, in the planet's frame."""
    weapon, muzzle = shown.bodies[Part.WEAPON], MUZZLES[Model(model)]
    if model == Model.BLADE:
        share = float(blade_share(np.asarray(shown.figure.action), np.asarray(shown.figure.action_progress)))
        muzzle = Vec3(muzzle.x, HILT + (muzzle.y - HILT) * share, muzzle.z)
    return vec(weapon.position) + rotate(quat(weapon.rotation), muzzle)


def figure_mesh(archetype: Archetype, skeleton: Skeleton) -> Shape:
    """Each triangle is tagged with its part."""
    return join(*(shape.tagged(part) for part, shape in _COSTUMES[archetype](skeleton).items()))
