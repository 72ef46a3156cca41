"""Loads the next planet in the background, so that no tick is held up.

Generating a planet and its navigation graph takes about a second. A worker prepares them while the old world runs,
during the intermission if the vote allows. The old world then stands still while the worker activates the new round.
"""

from concurrent.futures import Executor, Future
from typing import NamedTuple

from game.planet.planet import Planet, PlanetSpec
from game.server.ai_interface import AiController
from game.server.app.worker import start
from game.server.round import Round, new_world
from game.server.terms import Terms
from game.sim.world import World
from game.tuning.tuning import Tuning

_MAX_PREFETCHES = 4  # per intermission, or a restless voter would keep the worker busy


class NextRound(NamedTuple):
    behind: int  # how many planets of its expedition came before it
    spec: PlanetSpec
    earlier: tuple[PlanetSpec, ...] = ()  # those planets
    shuffle: bool = False  # the teams


class LevelLoader:
    def __init__(self, ai: AiController, worker: Executor | None) -> None:
        """Without a `worker` everything happens at once, which keeps a manual clock's matches repeatable."""
        self._ai, self._worker = ai, worker
        self._prepared_for: tuple[PlanetSpec, Tuning] | None = None
        self._prepared: Future[World] | None = None
        self._activation: Future[Round] | None = None
        self._prefetches = _MAX_PREFETCHES

    def first_round(self, terms: Terms, tick: int, planet: Planet | None) -> Round:
        round_ = Round(0, new_world(terms.settings.first_spec, terms.tuning, planet), tick, *terms)
        self._ai.begin(round_.world)
        return round_

    def prefetch(self, spec: PlanetSpec, tuning: Tuning) -> None:
        """Start on the planet that leads the vote."""
        if self._worker and self._prefetches and self.prepare(spec, tuning):
            self._prefetches -= 1

    def try_to_activate(self, next_round: NextRound, terms: Terms, old: Round) -> bool:
        """False until the planet is prepared. The new round then begins at this tick, where the `old` one must stop."""
        self.prepare(next_round.spec, terms.tuning)
        if self._prepared is None or self._prepared_for != (next_round.spec, terms.tuning) or not self._prepared.done():
            return False
        world = self._prepared.result()
        self._activation = start(self._worker, lambda: self._activate(next_round, terms, world, old))
        return True

    def take_round(self) -> Round | None:
        """None until it has been activated."""
        if self._activation is None or not self._activation.done():
            return None
        round_ = self._activation.result()
        self._prepared_for = self._prepared = self._activation = None
        self._prefetches = _MAX_PREFETCHES
        return round_

    def prepare(self, spec: PlanetSpec, tuning: Tuning) -> bool:
        """Start on a planet, unless it is started already or the worker is busy. Returns whether it did."""
        if (spec, tuning) == self._prepared_for or (self._prepared and not self._prepared.done()):
            return False
        self._prepared_for = spec, tuning
        self._prepared = start(self._worker, lambda: self._make_world(spec, tuning))
        return True

    def _make_world(self, spec: PlanetSpec, tuning: Tuning) -> World:
        world = new_world(spec, tuning)
        self._ai.prepare(world)
        return world

    def _activate(self, next_round: NextRound, terms: Terms, world: World, old: Round) -> Round:
        round_ = Round(old.number + 1, world, old.world.tick, *terms, next_round.earlier, next_round.behind + 1)
        if (population := (terms.settings.npcs, terms.settings.skill)) != (old.settings.npcs, old.settings.skill):
            self._ai.configure(*population)
        self._ai.begin(world)
        return round_
