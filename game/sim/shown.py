"""A character as it appears in one frame: the same bodies are drawn and hit."""

from typing import Annotated

from game.core.kernels import ArrayLayout, Table, Vector
from game.sim.figure import Body, Figure
from game.tuning.skeleton import PARTS


class Shown:
    slot: int
    figure: Figure  # the sample that the pose starts from
    root: Vector
    smoothed: Vector  # the root without the lead
    culled: bool  # nobody can see it, so it is only roughly placed, and not posed
    extrapolated: bool  # the root lies beyond the newest sample
    bodies: Annotated[Table[Body], ArrayLayout(Body, (PARTS,))]  # in the planet's frame
