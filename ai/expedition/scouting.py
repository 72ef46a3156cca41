"""What rivals see of crystals and flocks just before they decide. One kernel looks for all who decide in a tick."""

from dataclasses import dataclass

import numpy as np

from ai.blackboard import Blackboard
from ai.expedition.flock_spotting import spot_flock
from ai.expedition.pickup_memory import NO_SIGHTING, Sighting, prospect
from ai.nav.known_ground import KnownGround
from game.core.kernels import Array, Table, Vector, new_table, sparse_table, tick_kernel
from game.core.vec import Vec3, store, vec
from game.sim.birds.state import Flock
from game.sim.character.state import Character
from game.sim.expedition.pickups import MAX_PICKUPS, Pickup
from game.sim.expedition.state import ExpeditionState
from game.sim.limits import MAX_SEATS, ticks
from game.sim.world import World
from game.tuning.tuning import Tuning

_FORESIGHT = ticks(15.0)  # crystals on ground that collapses sooner are ignored


@dataclass(slots=True)
class Findings:
    """One rival's, with what its HUD would show of its own state."""

    sighting: int  # the row of the best crystals that it knows of, or NO_SIGHTING
    value: int
    place: Vector
    reachable: bool
    flock: int  # the best in sight, or NO_FLOCK
    prize: int
    under_flock: Vector
    cargo: int
    depositing: bool
    cable_reach: float


class Scout:
    def __init__(
        self, world: World, expedition: ExpeditionState, blackboards: Table[Blackboard], ground: KnownGround
    ) -> None:
        # By seat. They outlive a death, so a rival goes back for its cargo.
        self.sightings = sparse_table(Sighting, MAX_SEATS, MAX_PICKUPS)
        self._world, self._expedition, self._blackboards, self._ground = world, expedition, blackboards, ground

    def forget(self, slot: int) -> None:
        self.sightings[slot, : self._expedition.rows_used] = 0

    def look(self, slots: list[int]) -> list[Findings]:
        world, expedition, findings = self._world, self._expedition, new_table(Findings, len(slots))
        _look(
            findings, np.array(slots, np.int64), self.sightings, self._blackboards, world.characters,
            expedition.pickups[: expedition.rows_used], world.flocks, float(expedition.rules.expedition.drop_height),
            expedition.last_refuge, expedition.timeline.safe_angle(world.tick + _FORESIGHT),
            self._ground, world.tick, world.packed_tuning,
        )  # fmt: skip
        return [Findings(*row) for row in findings.tolist()]


@tick_kernel
def _look(
    findings: Table[Findings], slots: Array, sightings: Table[Sighting], blackboards: Table[Blackboard],
    characters: Table[Character], pickups: Table[Pickup], flocks: Table[Flock], drop_height: float,
    refuge: Vec3, safe_angle: float, ground: KnownGround, tick: int, tuning: Tuning,
) -> None:  # fmt: skip
    """From orbit a rival sees crystals as much further as it is higher."""
    for index, slot in enumerate(slots):
        me, skill, known = characters[slot], blackboards[slot].skill, sightings[slot, : len(pickups)]
        reach, noticed = skill.sight_range + (drop_height if me.flight.dropping else 0.0), tick - skill.reaction
        found = findings[index]
        found.sighting = prospect(known, pickups, me, reach, tick, refuge, safe_angle, ground, noticed, tuning)
        if found.sighting != NO_SIGHTING:
            best = known[found.sighting]
            found.value, found.reachable = best.value, best.reachable
            store(found.place, vec(best.position))
        found.flock, found.prize, under = spot_flock(flocks, me, skill.sight_range, ground, noticed, tuning)
        store(found.under_flock, under)
        found.cargo, found.depositing, found.cable_reach = me.cargo, me.extraction > 0.0, me.perks.cable_reach
