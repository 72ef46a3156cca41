"""Between two planets: the results, the vote, and who is ready."""

from game.planet.planet import PlanetSpec
from game.protocol.expedition import Intermission, Result
from game.sim.limits import TICK_RATE

_SHOWN_TICKS = 8 * TICK_RATE  # how long spectators see the results when there is no human player to wait for


class IntermissionState:
    def __init__(
        self, last_planet: bool, choices: tuple[PlanetSpec, PlanetSpec], start_tick: int, end_tick: int
    ) -> None:
        self.votes: dict[int, int] = {}  # by slot
        self.done: set[int] = set()
        self._results: list[Result] = []
        self._last_planet, self._choices, self._start_tick, self._end_tick = last_planet, choices, start_tick, end_tick

    def add(self, results: list[Result]) -> None:
        self._results = self._results + results
        self._results.sort(key=lambda result: -(result.total if self._last_planet else result.score))

    def forget(self, slot: int) -> None:
        self.votes.pop(slot, None)
        self.done.discard(slot)
        self._results = [result for result in self._results if result.slot != slot]

    def winner(self) -> PlanetSpec:
        """A tie goes to the first."""
        first, second = self._vote_counts()
        return self._choices[second > first]

    def is_over(self, tick: int, humans: set[int], watched: bool) -> bool:
        if watched and not humans:
            return tick >= self._deadline(humans)
        return tick >= self._end_tick or humans <= self.done

    def message(self, humans: set[int]) -> Intermission:
        waiting, deadline = len(humans - self.done), self._deadline(humans)
        return Intermission(self._results, self._last_planet, self._choices, self._vote_counts(), waiting, deadline)

    def _deadline(self, humans: set[int]) -> int:
        return self._end_tick if humans else min(self._start_tick + _SHOWN_TICKS, self._end_tick)

    def _vote_counts(self) -> tuple[int, int]:
        second = sum(self.votes.values())
        return len(self.votes) - second, second
