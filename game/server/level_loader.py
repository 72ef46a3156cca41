"""Getting from one round to the next without holding up a tick.

A planet takes about a second to make and to chart for the AI. A worker does that while the old world goes on, during
the interlude if the vote allows. Then the old world stands still while the worker sets up the round on the new one.
"""

from collections.abc import Callable
from concurrent.futures import Executor, Future
from typing import TypeVar

from game.planet.planet import Planet, PlanetSpec
from game.server.ai_interface import AiController
from game.server.expedition.saves import Saves
from game.server.round import Round, new_world
from game.server.settings import ServerSettings
from game.sim.world import World
from game.tuning.expedition import Rules
from game.tuning.tuning import Tuning

T = TypeVar("T")

_GUESSES = 4  # in one interlude, or a restless voter would keep the worker busy


class LevelLoader:
    def __init__(
        self,
        settings: ServerSettings,
        tuning: Tuning,
        rules: Rules,
        saves: Saves,
        ai: AiController,
        worker: Executor | None,
    ) -> None:
        """Without a `worker` everything happens at once, which keeps a manual clock's matches repeatable."""
        self._settings, self._tuning, self._rules, self._saves = settings, tuning, rules, saves
        self._ai, self._worker = ai, worker
        self._destination: tuple[int, PlanetSpec] | None = None
        self._charted: PlanetSpec | None = None
        self._chart: Future[World] | None = None
        self._landing: Future[Round] | None = None
        self._guesses = _GUESSES

    @property
    def under_way(self) -> bool:
        return self._destination is not None

    @property
    def landing(self) -> bool:
        """The controller belongs to the worker now, and the old world must not be stepped."""
        return self._landing is not None

    def first_round(self, tick: int, planet: Planet | None) -> Round:
        return self._land(0, new_world(self._settings.first_spec, self._tuning, planet), tick)

    def expect(self, spec: PlanetSpec) -> None:
        """The vote leans to this planet."""
        if self._worker and self._guesses and self._start_chart(spec):
            self._guesses -= 1

    def set_out(self, number: int, spec: PlanetSpec) -> None:
        self._destination = number, spec

    def arrival(self, tick: int) -> Round | None:
        """Call it every tick while under way. The new round begins at the `tick` where the old world stopped."""
        assert self._destination is not None
        number, spec = self._destination
        if self._landing is None:
            self._start_chart(spec)
            if self._chart is None or self._charted != spec or not self._chart.done():
                return None
            world = self._chart.result()
            self._landing = self._start(lambda: self._land(number, world, tick))
        if not self._landing.done():
            return None
        round_ = self._landing.result()
        self._destination = self._charted = self._chart = self._landing = None
        self._guesses = _GUESSES
        return round_

    def _start_chart(self, spec: PlanetSpec) -> bool:
        if spec == self._charted or (self._chart and not self._chart.done()):
            return False
        self._charted, self._chart = spec, self._start(lambda: self._make_chart(spec))
        return True

    def _make_chart(self, spec: PlanetSpec) -> World:
        world = new_world(spec, self._tuning)
        self._ai.prepare(world)
        return world

    def _land(self, number: int, world: World, tick: int) -> Round:
        round_ = Round(number, world, tick, self._settings, self._tuning, self._rules, self._saves)
        self._ai.begin(world)
        return round_

    def _start(self, job: Callable[[], T]) -> Future[T]:
        if self._worker:
            return self._worker.submit(job)
        finished: Future[T] = Future()
        finished.set_result(job())
        return finished
