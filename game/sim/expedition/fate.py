"""How a round ends for the expedition. Only a co-op crew can lose it."""

from enum import IntEnum

from game.sim.expedition.state import ExpeditionState


class Fate(IntEnum):
    ONWARD = 0  # to the next planet
    COMPLETED = 1  # in co-op, that is a win
    NO_FUEL = 2
    NOBODY_ABOARD = 3
    BOSS_ALIVE = 4

    @property
    def is_loss(self) -> bool:
        return self > Fate.COMPLETED


def fate_of(expedition: ExpeditionState) -> Fate:
    """If the ship left now."""
    if expedition.is_barred:
        return Fate.BOSS_ALIVE
    if expedition.quota and not expedition.boardings:
        stranded = sum(stats.lost for stats in expedition.round_stats.values())
        return Fate.NO_FUEL if stranded < expedition.shortfall else Fate.NOBODY_ABOARD
    if expedition.shortfall:
        return Fate.NO_FUEL
    return Fate.COMPLETED if expedition.rules.is_last_planet else Fate.ONWARD
