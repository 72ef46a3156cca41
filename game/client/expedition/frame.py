"""The expedition's state in one frame, as the view needs it."""

from dataclasses import dataclass

from game.core.kernels import Table
from game.core.vec import Vec3
from game.planet.planet import ExtractionPoints
from game.protocol.expedition import Intermission, InventoryUpdate, Results
from game.sim.expedition.pickups import Pickup
from game.sim.expedition.timeline import RoundPhase, Timeline
from game.sim.rules.teams import Sides
from game.tuning.expedition import Rules


@dataclass(slots=True)
class Meteor:
    position: Vec3  # where it will strike
    seconds: float  # until then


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
    aboard: bool  # the camera then looks at the planet from the ship's side, as it does for everyone at the end

    burst: float | None  # from 0 to 1 while the planet bursts, and 1 from then on
    intermission: Intermission | None  # after the burst
    results: Results  # empty until then
    paused: bool

    @property
    def has_checkpoints(self) -> bool:
        return self.rules.expedition.banking.checkpoints

    @property
    def phase(self) -> RoundPhase:
        return self.timeline.phase(self.tick)
