"""The modes that a server can play, by name. A new one subclasses `Mode`, and is listed here."""

from game.sim.expedition.mode import ExpeditionMode
from game.sim.world import Mode


class PracticeRange(Mode):
    """An endless round with no hazards and nothing to win."""

    timed = False


MODES: dict[str, type[Mode]] = {"expedition": ExpeditionMode, "range": PracticeRange}
