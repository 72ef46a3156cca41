"""Numbers the rounds that have results, adds them to the standings, and hands them over to be stored."""

from collections.abc import Callable

from game.server.expedition.results import StoredResults, results_of
from game.server.expedition.tally import Tally
from game.server.lobby.standings import EveningStandings
from game.server.round import Round


class Ledger:
    def __init__(self, store_results: Callable[[StoredResults], None]) -> None:
        self.standings = EveningStandings()
        self._store_results = store_results
        self._rounds = self._expeditions = 0  # that have results, so that the files' numbers have no gaps
        self._is_new_expedition = True

    def begin_expedition(self) -> None:
        self._is_new_expedition = True

    def store(self, round_: Round, tally: Tally) -> None:
        self._rounds += 1
        self._expeditions += self._is_new_expedition
        self._is_new_expedition = False
        self.standings.add(round_, tally)
        results = results_of(round_, tally, self._rounds, self._expeditions)
        self._store_results(results | {"standings": self.standings.stored()})
