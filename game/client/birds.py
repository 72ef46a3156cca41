"""The birds in one frame, and the events that can be read from them instead of being sent."""

import numpy as np

from game.core.kernels import Array, Table, joined, kernel, new_table
from game.core.vec import Vec3, dot, length
from game.sim.birds.sample import Flight, FlockSample, ShownBird
from game.sim.birds.show import show_bird, span_of
from game.sim.combat.state import Combat
from game.sim.combat.view import View, samples_of
from game.sim.events import Event, EventKind
from game.sim.limits import FIRST_BIRD, FLOCK_SIZE, MAX_BIRDS, MAX_FLOCKS, NOBODY
from game.sim.shown import Shown
from game.tuning.birds import Birds
from netcode.replication import NEVER

_CLICK_SPEED = 6.0  # no bird changes its velocity by so much between two samples without striking something
_BITE = 0.03  # into a ball, so that the shot does not merely graze it
_LEADING = 1.2  # a crosshair so near to a bird is taken to be leading it
_NEAR_SOMEONE = 3.0


@kernel
def show_birds(shown: Table[ShownBird], flocks: Table[FlockSample], held: Array, view: View, tuning: Birds) -> int:
    """Fill `shown` with every bird in a view that ends at the newest snapshot. Returns how many there are."""
    count = 0
    for flock in range(MAX_FLOCKS):
        span = span_of(samples_of(view, held[flock], view.newest), view, tuning)
        for number in range(FLOCK_SIZE if span.early != NEVER else 0):
            if show_bird(shown[count], flocks, flock, number, span, tuning):
                count += 1
    return count


class BirdWatcher:
    def __init__(self, combat: Combat, slot: int, tuned: Birds) -> None:
        self.birds = new_table(ShownBird, 0)  # in the frame on screen
        self._flocks, self._held, self._tuned = combat.flocks, combat.held_flocks[slot], tuned
        self._scratch = new_table(ShownBird, MAX_BIRDS)

    def follow(self, view: View) -> Table[Event]:
        """Move on to `view`. Returns what the birds were seen to do since the last one."""
        count = show_birds(self._scratch, self._flocks, self._held, view, self._tuned)
        before, self.birds = self.birds, self._scratch[:count].copy()
        return _changes(before, self.birds) if len(before) else new_table(Event, 0)

    def aim(self, aim: Vec3, others: Table[Shown], camera: Vec3, forward: Vec3, chest: Vec3) -> Vec3:
        """The point under the crosshair, given the one that was found without the birds."""
        if not len(self.birds):
            return aim
        radius, offsets = float(self._tuned.radius), self.birds["position"] - camera
        along = offsets @ forward
        aside = np.linalg.norm(offsets - along[:, np.newaxis] * forward, axis=1)
        entry = along - np.sqrt(np.maximum(radius * radius - aside * aside, 0.0))
        ahead = (entry > dot(chest - camera, forward)) & (entry < length(aim - camera))
        ahead &= self.birds["flight"] != Flight.FELLED
        if (under := ahead & (aside <= radius)).any():
            return camera + forward * (float(entry[under].min()) + _BITE)
        beside = ahead & (aside < _LEADING) & (entry > dot(chest - camera, forward) + _NEAR_SOMEONE)
        if not beside.any() or (np.linalg.norm(others["root"] - aim, axis=1) < _NEAR_SOMEONE).any():
            return aim
        return camera + forward * float(along[beside][aside[beside].argmin()])


def _changes(before: Table[ShownBird], after: Table[ShownBird]) -> Table[Event]:
    still_there, at = np.ones(len(before), np.bool_), np.arange(len(before))
    if not np.array_equal(before["name"], after["name"]):
        still_there, at = np.isin(before["name"], after["name"]), np.searchsorted(after["name"], before["name"])
    old, new = before[still_there], after[at[still_there]]
    jolts = np.linalg.norm(new["velocity"] - old["velocity"], axis=1)
    was, flight = old["flight"], new["flight"]
    if still_there.all() and np.array_equal(was, flight) and jolts.max() < _CLICK_SPEED:
        return new_table(Event, 0)

    broke = np.flatnonzero((flight == Flight.LOOSE) & (was != Flight.LOOSE))
    flocks = (new["name"] - FIRST_BIRD) // FLOCK_SIZE
    broke = broke[~np.isin(flocks[broke], flocks[was == Flight.LOOSE])]
    clicked = (jolts >= _CLICK_SPEED) & (flight >= Flight.DIVING)
    clicks = _events(EventKind.BIRD_CLICK, new[clicked])
    clicks["amount"] = jolts[clicked]
    return joined(
        _events(EventKind.BIRD_SCATTER, new[broke[np.unique(flocks[broke], return_index=True)[1]]]),
        _events(EventKind.BIRD_WARNING, new[(flight == Flight.WARNING) & (was != Flight.WARNING)]),
        clicks,
        _events(EventKind.BIRD_BURST, before[~still_there & (before["flight"] == Flight.FELLED)]),
    )


def _events(kind: EventKind, birds: Table[ShownBird]) -> Table[Event]:
    events = new_table(Event, len(birds))
    events["kind"], events["actor"], events["target"] = kind, NOBODY, birds["name"]
    events["position"], events["direction"] = birds["position"], birds["facing"]
    return events
