"""Which planet comes next, and the intermission before it: the vote, who is ready, and how long the others have."""

from collections import Counter
from dataclasses import replace

from game.core.hashing import combine
from game.planet.planet import PlanetSpec
from game.protocol.travel import Course, Intermission
from game.server.route import Route
from game.sim.limits import TICK_RATE, ticks
from game.sim.world import World
from game.tuning.expedition import ExpeditionRules

_SHOWN_TICKS = 8 * TICK_RATE  # how long spectators see the results when there is no human player to wait for


class Rotation:
    def __init__(self, world: World, rules: ExpeditionRules, route: Route) -> None:
        self.route, self.choices = route, route.choices()
        self.ready: dict[int, int] = {}  # by slot: the tick since which
        self.course: Course | None = None  # once the vote has closed
        self._votes: dict[int, int] = {}  # by slot
        self._world, self._rules = world, rules
        self._lot = combine(world.planet.spec.seed, world.tick)  # drawn now, so that its planet can be made in advance

    @property
    def is_tied(self) -> bool:
        return len(self._leaders()) > 1

    def abandon(self) -> None:
        """The expedition is lost, so the choice is of a new one's first planet."""
        self.route = replace(self.route, is_lost=True)
        self.choices, self._votes = self.route.choices(), {}

    def vote(self, slot: int, choice: int) -> None:
        if self.course is None and choice < len(self.choices):
            self._votes[slot] = choice

    def set_ready(self, slot: int, ready: bool) -> None:
        if ready:
            self.ready.setdefault(slot, self._world.tick)
        else:
            self.ready.pop(slot, None)

    def forget(self, slot: int) -> None:
        self.ready.pop(slot, None)
        if self.course is None:
            self._votes.pop(slot, None)

    def destination(self) -> PlanetSpec:
        """The planet that leads the vote."""
        leaders = self._leaders()
        return self.choices[leaders[self._lot % len(leaders)]]

    def is_due(self, humans: set[int], watched: bool) -> bool:
        """Whether the vote closes now. It never does before everyone has seen the planet burst."""
        tick = self._world.tick
        has_audience = bool(self._awaited(humans)) if humans else watched
        if has_audience:
            return tick >= self._deadline(humans)
        # Whoever was ready before the ship left has not chosen to skip the ending.
        was_early = any(since < (self._world.end_tick or 0) for since in self.ready.values())
        return tick >= (self._opening() if was_early else self._burst_ends())

    def message(self, humans: set[int]) -> Intermission:
        votes, waiting = sorted(self._votes.items()), len(self._awaited(humans))
        return Intermission(votes, sorted(self.ready), waiting, self._deadline(humans), self.course)

    def _leaders(self) -> list[int]:
        counts = Counter(self._votes.values())
        most = max(counts.values(), default=0)
        return [choice for choice in range(len(self.choices)) if counts[choice] == most]

    def _awaited(self, humans: set[int]) -> set[int]:
        """Those who are ready do not wait for a silent client. While nobody is ready, it keeps its time to shop."""
        return {slot for slot in humans - self.ready.keys() if not (self.ready and self._world.silent[slot])}

    def _burst_ends(self) -> int:
        return (self._world.end_tick or 0) + ticks(self._rules.burst_seconds)

    def _opening(self) -> int:
        """When the intermission's clock starts: after the burst, and after the ending if there is one."""
        has_ending = self.route.is_complete and self._world.expedition is not None
        return self._burst_ends() + ticks(self._rules.ending_seconds) * has_ending

    def _deadline(self, humans: set[int]) -> int:
        opening, rules = self._opening(), self._rules
        deadlines = [opening + ticks(rules.shop_seconds)]
        if self.ready:
            deadlines.append(max(min(self.ready.values()), opening) + ticks(rules.patience_seconds))
        if not humans:
            deadlines.append(opening + _SHOWN_TICKS)
        return min(deadlines)
