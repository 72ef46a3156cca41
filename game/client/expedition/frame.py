"""The expedition's state in one frame, as the view needs it."""

from dataclasses import dataclass, field

from game.core.kernels import Table
from game.core.vec import Vec3
from game.planet.planet import ExtractionPoints
from game.protocol.expedition import Ending, Fuel, InventoryUpdate, Results
from game.protocol.travel import Intermission, StarMap
from game.sim.expedition.pickups import Pickup
from game.sim.expedition.timeline import RoundPhase, Timeline
from game.sim.limits import TICK_RATE
from game.sim.prizes.state import Crown
from game.sim.rules.teams import Sides
from game.tuning.expedition import Rules

ARRIVAL_SECONDS = 6.0  # for which the place where a troop has entered is shown


@dataclass(slots=True)
class Meteor:
    position: Vec3  # where it will strike
    seconds: float  # until then


@dataclass(frozen=True, slots=True)
class Wave:
    """A wave that hunts one player."""

    origin: Vec3  # where its latest troop entered,
    announced: int  # and the tick
    troops: int  # so far
    ends: float  # the tick by which it is over

    def is_arriving(self, tick: float) -> bool:
        return tick < self.announced + ARRIVAL_SECONDS * TICK_RATE


@dataclass(slots=True)
class ExpeditionFrame:
    rules: Rules
    mode: Sides
    planet_number: int  # from 1 to rules.expedition.planets
    timeline: Timeline
    tick: float  # the server's, now
    extraction_points: ExtractionPoints
    pickups: Table[Pickup]
    meteors: list[Meteor]

    cargo: int
    inventory_update: InventoryUpdate  # a new object whenever it has changed
    extraction: float | None  # how far banking or boarding has got; None unless the player is at it
    dropping: bool  # from orbit
    aboard: bool  # the camera is then at the ship, as it is for everyone at the end

    crew: list[int]  # the slots of those who are aboard, in the order of boarding
    departure: int  # the tick at which the ship leaves and the round ends; `timeline.end` at the latest
    burst: float | None  # from 0 to 1 while the planet bursts, and 1 from then on
    intermission: Intermission | None  # once the player is aboard or the ship has left; never in a replay
    star_map: StarMap | None  # whenever there is an intermission
    results: Results  # empty until the ship has left
    paused: bool
    waves: dict[int, Wave] = field(default_factory=dict)  # by the slot that each hunts
    fuel: Fuel | None = None  # only a co-op crew has a quota
    ending: Ending | None = None  # once the ship has left the expedition's last planet
    crown: Crown = field(default_factory=Crown)
    wanted: int | None = None  # the slot of the leader, who has a bounty on their head

    @property
    def has_checkpoints(self) -> bool:
        return self.rules.expedition.banking.checkpoints

    @property
    def is_last_planet(self) -> bool:
        """A loss makes any planet the last."""
        return self.ending is not None or self.planet_number == self.rules.expedition.planets

    @property
    def phase(self) -> RoundPhase:
        return RoundPhase.OVER if self.tick >= self.departure else self.timeline.phase(self.tick)
