"""A character as it appears in one frame, interpolated and posed: the same bones are drawn and hit."""

from typing import Annotated

from game.core.kernels import ArrayLayout, Table, Vector
from game.sim.net_state import Bone, NetState
from game.tuning.skeleton import PARTS


class PosedCharacter:
    slot: int
    net_state: NetState  # the sample that the pose starts from
    root: Vector
    smoothed: Vector  # the root without the extrapolation offset
    culled: bool  # nobody can see it, so it is only roughly placed, and not posed
    extrapolated: bool  # the root lies beyond the newest sample
    bones: Annotated[Table[Bone], ArrayLayout(Bone, (PARTS,))]  # in the planet's frame
