"""Matches with birds and nobody else, and records of where the birds truly were and where they were drawn."""

import msgspec
import numpy as np

from ai.population.flocks import FlockController
from game.server.ai_interface import NullAi
from game.sim.birds.sample import BirdFlight
from game.sim.lag_compensation.client_view import SUBTICKS
from game.sim.limits import FIRST_BIRD, TICK

SCATTERED = (BirdFlight.LOOSE, BirdFlight.HOMING, BirdFlight.FELLED)


class Aviary(NullAi):
    def __init__(self, npcs=1.0):
        self._npcs = npcs

    def begin(self, world):
        self._flocks = FlockController(world, self._npcs)

    def think(self, world, bots):
        self._flocks.think(world)


def retuned(section, **changes):
    """A copy with new values. A dict stands for changes to the section, or to the items of the list, of that name."""
    for name, change in changes.items():
        if isinstance(change, dict):
            old = getattr(section, name)
            if isinstance(old, list):
                changes[name] = [retuned(item, **change.get(index, {})) for index, item in enumerate(old)]
            else:
                changes[name] = retuned(old, **change)
    return msgspec.structs.replace(section, **changes)


class Sightings:
    """Compares what one player draws with the server's unquantised flight. Call `tick` and `frame` after each."""

    def __init__(self):
        self.errors = []  # arrays of metres, for scattered birds
        self.jumps = []  # arrays of metres by which a drawn step was longer than the bird's true speed allows
        self._truth, self._last = {}, None

    def tick(self, world):
        birds = world.flocks["birds"].reshape(-1)
        due = world.tick + world.tuning.birds.samples.foresight_ticks
        self._truth[due] = birds["position"].copy(), np.linalg.norm(birds["velocity"], axis=1), birds["flight"].copy()
        self._truth.pop(due - 120, None)

    def frame(self, view, names, positions):
        time, indices = view.time / SUBTICKS, names - FIRST_BIRD
        tick, last, self._last = int(time), self._last, (time, indices, positions)
        if tick - 12 not in self._truth or not len(names):
            return
        (early, _, flights), (late, _, next_flights) = self._truth[tick], self._truth[tick + 1]
        errors = np.linalg.norm(positions - (early + (late - early) * (time - tick))[indices], axis=1)
        self.errors.append(errors[(np.isin(flights, SCATTERED) & (next_flights != BirdFlight.ABSENT))[indices]])
        if last and np.array_equal(last[1], indices):
            speeds = np.max([self._truth[tick + step][1] for step in range(-12, 9, 2)], axis=0)[indices]
            self.jumps.append(np.linalg.norm(positions - last[2], axis=1) - speeds * (time - last[0]) * TICK)
