"""Starting a character's life."""

from game.core.directions import encode_direction
from game.core.kernels import new_row
from game.core.vec import Vec3, put, unit
from game.sim.character.state import Character
from game.sim.command import LOOK_BITS
from game.sim.figure import Mode
from game.sim.limits import ticks
from game.tuning.tuning import Tuning

_DROP = 0.25  # the round foot of the hull needs room over sloping ground
_LIVES = 255


def reborn(former: Character, ground: Vec3, heading: Vec3, tuning: Tuning) -> Character:
    """A fresh character just above `ground`, which keeps only what outlasts a life."""
    character = new_row(Character, archetype=former.archetype, team=former.team, presses=former.presses)
    character.life = former.life % _LIVES + 1
    character.arms.weapon, character.arms.shots = former.arms.weapon, former.arms.shots
    put(character.position, ground + unit(ground) * _DROP)
    character.look_u, character.look_v = encode_direction(heading, LOOK_BITS)
    character.mode, character.height = Mode.AIR, tuning.movement.hull.stand_height
    full, vitals = tuning.match.health, character.vitals
    vitals.health, vitals.shield, vitals.protection = full.health, full.shield, ticks(full.protection_seconds)
    return character
