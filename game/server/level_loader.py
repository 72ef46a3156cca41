"""Loads the next planet in the background, so that no tick is held up.

Generating a planet and its navigation graph takes about a second. A worker prepares them while the old world runs,
during the intermission if the vote allows. The old world then stands still while the worker activates the new round.
"""

from concurrent.futures import Executor, Future
from typing import NamedTuple

from game.planet.planet import Planet, PlanetSpec
from game.server.ai_interface import AiController
from game.server.app.worker import start
from game.server.expedition.saves import Saves
from game.server.round import Round, new_world
from game.server.settings import ServerSettings
from game.sim.world import World
from game.tuning.expedition import Rules
from game.tuning.tuning import Tuning

_MAX_PREFETCHES = 4  # per intermission, or a restless voter would keep the worker busy


class NextRound(NamedTuple):
    number: int
    spec: PlanetSpec
    earlier: tuple[PlanetSpec, ...] = ()  # the planets that its expedition has left behind
    shuffle: bool = False  # the teams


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
        self._prepared_spec: PlanetSpec | None = None
        self._prepared: Future[World] | None = None
        self._activation: Future[Round] | None = None
        self._prefetches = _MAX_PREFETCHES

    def first_round(self, tick: int, planet: Planet | None) -> Round:
        spec = self._settings.first_spec
        return self._activate(NextRound(0, spec), new_world(spec, self._tuning, planet), tick)

    def prefetch(self, spec: PlanetSpec) -> None:
        """Start on the planet that leads the vote."""
        if self._worker and self._prefetches and self.prepare(spec):
            self._prefetches -= 1

    def try_to_activate(self, next_round: NextRound, tick: int) -> bool:
        """False until the planet is prepared. The new round then begins at `tick`, where the old world must stop."""
        self.prepare(next_round.spec)
        if self._prepared is None or self._prepared_spec != next_round.spec or not self._prepared.done():
            return False
        world = self._prepared.result()
        self._activation = start(self._worker, lambda: self._activate(next_round, world, tick))
        return True

    def take_round(self) -> Round | None:
        """None until it has been activated."""
        if self._activation is None or not self._activation.done():
            return None
        round_ = self._activation.result()
        self._prepared_spec = self._prepared = self._activation = None
        self._prefetches = _MAX_PREFETCHES
        return round_

    def prepare(self, spec: PlanetSpec) -> bool:
        """Start on a planet, unless it is started already or the worker is busy. Returns whether it did."""
        if spec == self._prepared_spec or (self._prepared and not self._prepared.done()):
            return False
        self._prepared_spec, self._prepared = spec, start(self._worker, lambda: self._make_world(spec))
        return True

    def _make_world(self, spec: PlanetSpec) -> World:
        world = new_world(spec, self._tuning)
        self._ai.prepare(world)
        return world

    def _activate(self, next_round: NextRound, world: World, tick: int) -> Round:
        number, earlier = next_round.number, next_round.earlier
        round_ = Round(number, world, tick, self._settings, self._tuning, self._rules, self._saves, earlier)
        self._ai.begin(world)
        return round_
