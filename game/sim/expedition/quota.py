"""The fuel that a co-op crew must bank on one planet."""

from game.sim.expedition.timeline import RoundPhase, Timeline
from game.sim.limits import TICK, ticks
from game.tuning.expedition import Rules

_ROUNDING = 10


def takes_aboard(timeline: Timeline, tick: float, shortfall: int) -> bool:
    """A ship that would still be short of fuel takes only cargo, so that nobody sits aboard who could save the crew."""
    return shortfall <= 0 or tick >= timeline.end - ticks(timeline.rules.quota.last_boarding_seconds)


class Quota:
    """Each player adds their share for the time that they are there before the ship lands.

    So one who joins late asks little of the crew, one who leaves takes the rest of their share along, and once the
    ship has landed the quota is fixed.
    """

    def __init__(self, rules: Rules, timeline: Timeline, seats: int) -> None:
        """A planet grows crystals for its `seats`, so players beyond those add nothing."""
        tuning, minutes = rules.expedition.quota, (timeline.end - timeline.start) * TICK / 60.0
        level: float = getattr(tuning.difficulty, rules.stage.difficulty.value)
        self._alone = tuning.per_minute * minutes * level * (tuning.last_planet if rules.is_last_planet else 1.0)
        self._teamwork, self._timeline, self._seats = tuning.teamwork, timeline, seats
        self._shares = self._exact = 0.0

    @property
    def needed(self) -> int:
        return round(self._exact / _ROUNDING) * _ROUNDING

    def recount(self, crew: int, tick: int) -> None:
        """Call it whenever a player has joined or left."""
        landing = self._timeline.begins(RoundPhase.ESCAPE)
        remaining = max(landing - tick, 0) / max(landing - self._timeline.start, 1)
        shares = min(crew, self._seats) ** self._teamwork if crew else 0.0
        self._exact += self._alone * (shares - self._shares) * remaining
        self._shares = shares
