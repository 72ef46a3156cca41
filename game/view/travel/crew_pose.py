"""Poses characters on the ship with the game's own animation, which knows only a planet's up."""

from game.core.kernels import Table, kernel
from game.core.quat import oriented, quat, rotate
from game.core.vec import Vec3, vec
from game.planet.bvh import CollisionWorld
from game.sim.net_state import POSITION_STEPS
from game.sim.pose.pose import pose
from game.sim.pose.rig import compose, place
from game.sim.posed_character import PosedCharacter
from game.tuning.tuning import Tuning

_STUDIO_HEIGHT = 500  # on the z axis, where up is z and the feet find no ground


@kernel
def pose_crew(crew: Table[PosedCharacter], forward: Vec3, up: Vec3, tuning: Tuning, nothing: CollisionWorld) -> None:
    """The net states' directions are in the ship's axes, and the roots and the bones in the planet's coordinates."""
    turn = oriented(up, forward)
    for index in range(len(crew)):
        member = crew[index]
        member.net_state.z = _STUDIO_HEIGHT * POSITION_STEPS
        pose(member.net_state, tuning, nothing, member.bones)
        for part in range(len(member.bones)):
            bone = member.bones[part]
            place(bone, vec(member.root) + rotate(turn, vec(bone.position)), compose(turn, quat(bone.rotation)))
