"""Replicates crystals and dropped cargo. A client learns of a change only when it could see it.

A crystal that vanishes over the horizon would give away whoever took it, and dropped cargo the place of a fight.
"""

from game.core.kernels import Array, Table, inline, kernel
from game.core.vec import vec
from game.protocol.expedition import Pickups, PickupState
from game.server.replication.occlusion import OcclusionCache, is_stale
from game.server.replication.visibility import Eyes, Senses, can_perceive, presence_at
from game.sim.expedition.pickups import Loot, Pickup

_LOOT = tuple(Loot)
_ASIDE = 5.0  # its own width, and how far the viewer may get until the next review


class PickupChange:
    """The last change to one row of the pickups."""

    tick: int
    to: Pickup


@inline
def _is_visible(pickup: Pickup, eyes: Eyes, senses: Senses) -> bool:
    footprint = senses.footprints.crystal if pickup.kind == Loot.CRYSTAL else senses.footprints.cargo
    return pickup.value > 0 and can_perceive(eyes, presence_at(vec(pickup.position), _ASIDE, footprint), senses.horizon)


@inline
def _is_same(old: Pickup, new: Pickup) -> bool:
    return old.value == new.value and (old.value == 0 or vec(old.position) == vec(new.position))


@inline
def note_changes(changes: Table[PickupChange], pickups: Table[Pickup], tick: int) -> None:
    for row in range(len(pickups)):
        if not _is_same(changes[row].to, pickups[row]):
            changes[row].tick, changes[row].to = tick, pickups[row]


@inline
def list_unsettled(
    rows: Array, known: Table[Pickup], changes: Table[PickupChange], cache: OcclusionCache, senses: Senses, tick: int
) -> int:
    """List the rows that are worth a review: the client may be out of date, and is not far off. Returns how many."""
    count = 0
    for row in range(len(changes)):
        if is_stale(cache.pickups[row], cache, changes[row].tick):
            old, new, eyes = known[row], changes[row].to, cache.eyes
            is_unsettled = not _is_same(old, new) and (_is_visible(new, eyes, senses) or _is_visible(old, eyes, senses))
            cache.pickups[row] = -tick if is_unsettled else tick
        if cache.pickups[row] <= 0:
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


def pickups_message(known: Table[Pickup], rows: list[int]) -> Pickups:
    pickups = (known[row] for row in rows)
    return Pickups(
        [
            PickupState(row, pickup.value, _LOOT[pickup.kind], pickup.expires, tuple(pickup.position.tolist()))
            for row, pickup in zip(rows, pickups, strict=True)
        ]
    )
