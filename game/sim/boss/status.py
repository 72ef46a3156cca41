"""What the rest of the rules may ask about the boss."""

from dataclasses import dataclass

from game.core.vec import Vec3
from game.sim.limits import TICK


@dataclass(slots=True)
class BossStatus:
    nest: Vec3
    place: Vec3  # of its centre
    hatches: int  # the tick
    potted: int | None = None  # the tick
    victor: int | None = None  # the slot of the player whose shot potted it

    @property
    def alive(self) -> bool:
        """From the start of the round, when it still sleeps, until it is potted."""
        return self.potted is None

    @property
    def fight_seconds(self) -> float | None:
        return None if self.potted is None else (self.potted - self.hatches) * TICK
