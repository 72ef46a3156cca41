"""Between two planets: the results, the vote, and who is ready."""

from game.planet.planet import PlanetSpec
from game.protocol.expedition import Intermission, Result
from game.sim.limits import TICK_RATE

_SHOWN_TICKS = 8 * TICK_RATE  # to spectators of a game without people, who have nobody to wait for


class IntermissionState:
    def __init__(
        self, last_planet: bool, choices: tuple[PlanetSpec, PlanetSpec], start_tick: int, end_tick: int
    ) -> None:
        self.votes: dict[int, int] = {}  # by slot
        self.done: set[int] = set()
        self._results: list[Result] = []
        self._last_planet, self._choices, self._start_tick, self._end_tick = last_planet, choices, start_tick, end_tick

    def add(self, results: list[Result]) -> None:
        by_total = self._last_planet
        self._results = sorted(
            self._results + results, key=lambda result: -(result.total if by_total else result.score)
        )

    def forget(self, slot: int) -> None:
        self.votes.pop(slot, None)
        self.done.discard(slot)
        self._results = [result for result in self._results if result.slot != slot]

    def winner(self) -> PlanetSpec:
        """A tie goes to the first."""
        first, second = self._tally()
        return self._choices[second > first]

    def is_over(self, tick: int, people: set[int], watched: bool) -> bool:
        if watched and not people:
            return tick >= self._deadline(people)
        return tick >= self._end_tick or people <= self.done

    def message(self, people: set[int]) -> Intermission:
        waiting = len(people - self.done)
        return Intermission(
            self._results, self._last_planet, self._choices, self._tally(), waiting, self._deadline(people)
        )

    def _deadline(self, people: set[int]) -> int:
        return self._end_tick if people else min(self._start_tick + _SHOWN_TICKS, self._end_tick)

    def _tally(self) -> tuple[int, int]:
        second = sum(self.votes.values())
        return len(self.votes) - second, second
