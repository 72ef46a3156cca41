"""Replicates crystals and dropped cargo. A client learns of a change only when it could see it.

A crystal that vanishes over the horizon would give away whoever took it, and dropped cargo the place of a fight.
"""

from typing import NamedTuple

import numpy as np

from game.core.kernels import Array, Table, inline, kernel, new_table
from game.core.vec import vec
from game.protocol.expedition import Pickups, PickupState
from game.server.replication.occlusion import OcclusionCache, is_stale
from game.server.replication.visibility import Eyes, Senses, can_perceive, presence_at
from game.sim.expedition.pickups import Loot, Pickup
from game.sim.limits import SNAPSHOT_TICKS

_LOOT = tuple(Loot)
_REVIEW_TICKS = 8  # between two reviews of the pickups that have not changed, for viewers who have moved
_ASIDE = 5.0  # its own width, and how far the viewer may get until the next review


class PickupChanges(NamedTuple):
    """The last change to each row of the pickups."""

    ticks: Array
    states: Table[Pickup]


def new_pickup_changes(rows: int) -> PickupChanges:
    return PickupChanges(np.zeros(rows, np.int64), new_table(Pickup, rows))


@inline
def is_review_due(tick: int) -> bool:
    return tick % _REVIEW_TICKS < SNAPSHOT_TICKS


@inline
def _is_visible(pickup: Pickup, eyes: Eyes, senses: Senses) -> bool:
    footprint = senses.footprints.crystal if pickup.kind == Loot.CRYSTAL else senses.footprints.cargo
    return pickup.value > 0 and can_perceive(eyes, presence_at(vec(pickup.position), _ASIDE, footprint), senses.horizon)


@inline
def _is_same(old: Pickup, new: Pickup) -> bool:
    return old.value == new.value and (old.value == 0 or vec(old.position) == vec(new.position))


@inline
def note_changes(changes: PickupChanges, pickups: Table[Pickup], tick: int) -> None:
    for row in range(len(pickups)):
        if not _is_same(changes.states[row], pickups[row]):
            changes.ticks[row], changes.states[row] = tick, pickups[row]


@inline
def list_unsettled(
    rows: Array, known: Table[Pickup], changes: PickupChanges, cache: OcclusionCache, senses: Senses, tick: int
) -> int:
    """List the rows of `known` that are due for a review, and return how many there are.

    They are those that are out of date and not far out of sight: at once, and then in each periodic review.
    """
    count, is_periodic = 0, is_review_due(tick)
    for row in range(len(known)):
        is_due = is_stale(cache.pickups[row], cache, changes.ticks[row])
        if is_due:
            old, new, eyes = known[row], changes.states[row], cache.eyes
            is_unsettled = not _is_same(old, new) and (_is_visible(new, eyes, senses) or _is_visible(old, eyes, senses))
            cache.pickups[row] = -tick if is_unsettled else tick
        if cache.pickups[row] <= 0 and (is_due or is_periodic):
            rows[count] = row
            count += 1
    return count


@kernel
def review_pickups(rows: Array, known: Table[Pickup], pickups: Table[Pickup], eyes: Eyes, senses: Senses) -> int:
    """Bring those `rows` of what one client knows up to date, where it can see.

    The ones that changed are moved to the front of `rows`. Returns how many they are.
    """
    count = 0
    for row in rows:
        old, new = known[row], pickups[row]
        if _is_same(old, new):
            continue
        if _is_visible(new, eyes, senses):
            known[row] = new
        elif _is_visible(old, eyes, senses):
            old.value = 0
        else:
            continue
        rows[count] = row
        count += 1
    return count


def pickups_message(known: Table[Pickup], rows: Array) -> Pickups:
    return Pickups(
        [
            PickupState(row, value, _LOOT[kind], expires, tuple(position.tolist()))
            for row, (value, kind, expires, position) in zip(rows.tolist(), known[rows].tolist(), strict=True)
        ]
    )
