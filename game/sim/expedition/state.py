"""The expedition's state for one round."""

import math
from dataclasses import dataclass, field

import numpy as np

from game.core.kernels import Array, Table, new_table
from game.core.vec import Vec3, unit, vec
from game.planet.planet import ExtractionPoints, Planet
from game.sim.boss.status import BossStatus
from game.sim.expedition.inventory import Inventory
from game.sim.expedition.pickups import MAX_PICKUPS, Pickup
from game.sim.expedition.quota import Quota, takes_aboard
from game.sim.expedition.timeline import RoundPhase, Timeline
from game.sim.prizes.state import Crown
from game.tuning.expedition import Rules


def points_in_use(points: ExtractionPoints, rules: Rules) -> ExtractionPoints:
    return points if rules.expedition.banking.checkpoints else points._replace(checkpoints=points.checkpoints[:0])


@dataclass(slots=True)
class CrystalLedger:
    """Accounts for every crystal. What was created is always carried, lying, banked or destroyed."""

    created: int = 0
    banked: int = 0  # before the greed multiplier
    destroyed: int = 0


@dataclass(slots=True)
class RoundStats:
    """One player's results in this round, and what is kept while they are away from it."""

    gathered: int = 0
    banked: int = 0  # before the greed multiplier
    boarded: bool = False
    lost: int = 0
    upgrades_lost: int = 0
    inventory: Inventory | None = None  # as it was when they last left
    left_at: int = 0  # that tick
    missed_ticks: int = 0  # of the collapse, before they joined or while they were away
    abandoned: int = 0  # cargo that they dropped by leaving. Gaining that much again heals nothing
    withheld: dict[int, int] = field(default_factory=dict)  # of that, what only they can regain, by its pile's expiry
    number: int = 0  # in the order of arrival, from 1. Unlike a slot, it is never anyone else's
    arrived: int = 0  # the tick
    crowned_ticks: int = 0  # for which they have worn the crown
    next_capture: dict[int, int] = field(default_factory=dict)  # by zone, the tick from which it pays them again
    next_bounty: dict[int, int] = field(default_factory=dict)  # the same, by a victim's `number`


@dataclass(slots=True)
class ExpeditionState:
    rules: Rules
    timeline: Timeline
    extraction_points: ExtractionPoints
    seats: int  # that the planet was made for
    spawn_plates: Array  # the piece under each spawn
    pickups: Table[Pickup] = field(default_factory=lambda: new_table(Pickup, MAX_PICKUPS))
    rows_used: int = 0  # no later row of `pickups` has ever been used
    pickups_changed: bool = False  # whoever publishes them resets it
    meteors: list[tuple[int, Vec3]] = field(default_factory=list)  # the tick and the place of each that is on its way
    inventories: dict[int, Inventory] = field(default_factory=dict)
    round_stats: dict[int, RoundStats] = field(default_factory=dict)
    ledger: CrystalLedger = field(default_factory=CrystalLedger)
    crew: list[int] = field(default_factory=list)  # the slots of those who are aboard, in the order of boarding
    boardings: int = 0  # so far. Leaving the server afterwards undoes none
    boss: BossStatus | None = None  # only the last planet has one
    arrivals: int = 0  # the players who have been on the planet
    crown: Crown = field(default_factory=Crown)  # a new object whenever it has changed
    crown_checked: int = 0  # the tick at which the ground under it was last looked at
    wanted: int | None = None  # the leader, who has a bounty on their head
    quota: Quota | None = field(init=False)  # only a co-op crew has one
    last_refuge: Vec3 = field(init=False)  # the direction that the collapse closes in on

    def __post_init__(self) -> None:
        self.extraction_points = points_in_use(self.extraction_points, self.rules)
        self.last_refuge = unit(vec(self.extraction_points.ship.position))
        self.quota = Quota(self.rules, self.timeline, self.seats) if self.rules.stage.co_operative else None

    @property
    def shortfall(self) -> int:
        """The fuel that the quota still lacks."""
        return max(self.quota.needed - self.ledger.banked, 0) if self.quota else 0

    @property
    def is_barred(self) -> bool:
        """In co-op a living boss bars the ship."""
        return self.quota is not None and self.boss is not None and self.boss.alive

    def may_board(self, slot: int, cargo: int, tick: int) -> bool:
        """Whether the ship, once it has landed, takes this player with so much cargo."""
        fuel = cargo + (self.crown.fuel if self.crown.wearer == slot else 0)
        return not self.is_barred and takes_aboard(self.timeline, tick, self.shortfall - fuel)

    def earns_bonus(self, slot: int) -> bool:
        """The ship's bonus is for outrunning the collapse, which also brings every late spawn near to the ship."""
        collapse_ticks = self.timeline.end - self.timeline.begins(RoundPhase.COLLAPSE)
        return self.round_stats[slot].missed_ticks <= collapse_ticks * self.rules.expedition.ship.absence_share

    def holds(self, places: Array, tick: float) -> Array:
        """Which of an (n, 3) array of places the collapse has not reached at `tick`."""
        if self.timeline.safe_angle(tick) >= math.pi:
            return np.ones(places.shape[:-1], np.bool_)
        alignment = places @ np.array(self.last_refuge) / np.linalg.norm(places, axis=-1)
        sound: Array = alignment >= math.cos(self.timeline.safe_angle(tick)) - 1e-9
        return sound

    def lasting_spawns(self, planet: Planet, tick: int) -> Array:
        """Which spawns are on sound ground until `tick`."""
        standing = planet.collision.states["goes"][self.spawn_plates] > tick
        lasting: Array = standing & self.holds(planet.spawns["position"], tick)
        return lasting
