"""Between two planets: the results, the vote, and who is ready."""

from game.planet.planet import Recipe
from game.protocol.expedition import Interlude, Result


class Intermission:
    def __init__(self, results: list[Result], last_planet: bool, choices: tuple[Recipe, Recipe], end_tick: int) -> None:
        self.votes: dict[int, int] = {}  # by slot
        self.done: set[int] = set()
        self._results = sorted(results, key=lambda result: -(result.total if last_planet else result.score))
        self._last_planet, self._choices, self._end_tick = last_planet, choices, end_tick

    def forget(self, slot: int) -> None:
        self.votes.pop(slot, None)
        self.done.discard(slot)
        self._results = [result for result in self._results if result.slot != slot]

    def winner(self) -> Recipe:
        """A tie goes to the first."""
        first, second = self._tally()
        return self._choices[second > first]

    def is_over(self, tick: int, people: set[int]) -> bool:
        return tick >= self._end_tick or people <= self.done

    def message(self, people: set[int]) -> Interlude:
        waiting = len(people - self.done)
        return Interlude(self._results, self._last_planet, self._choices, self._tally(), waiting, self._end_tick)

    def _tally(self) -> tuple[int, int]:
        second = sum(self.votes.values())
        return len(self.votes) - second, second
