"""The switches and overlays of the practice range."""

import numpy as np

from game.client.frame import DebugState
from game.client.net.snapshot_decoder import SnapshotDecoder
from game.client.prediction.controls import Control
from game.core.kernels import Table
from game.core.vec import ZERO, store
from game.planet.bvh import CollisionWorld
from game.protocol.messages import Audit, SetHitregOptions
from game.sim.lag_compensation.history import bodies_at
from game.sim.lag_compensation.interpolation import blend_bodies, extrapolate
from game.sim.lag_compensation.options import RewindMode
from game.sim.limits import SNAPSHOT_TICKS, TICK
from game.sim.net_state import root_of
from game.sim.posed_character import PosedCharacter
from game.tuning.tuning import Tuning
from netcode.replication.entities import RING

_RECENT_SNAPSHOTS = 6


class HitregDebug:
    def __init__(self) -> None:
        self.switches = SetHitregOptions()
        self.leading = True
        self.audit: Audit | None = None
        self._hitboxes = False

    def operate(self, pressed: set[Control]) -> bool:
        """Returns whether anything changed that bears on hits."""
        before = self.switches, self.leading
        rewind = RewindMode((self.switches.rewind + (Control.NEXT_REWIND in pressed)) % len(RewindMode))
        self.switches = SetHitregOptions(rewind, self.switches.near_miss ^ (Control.TOGGLE_NEAR_MISS in pressed))
        self.leading ^= Control.TOGGLE_LEAD in pressed
        self._hitboxes ^= Control.TOGGLE_HITBOXES in pressed
        return (self.switches, self.leading) != before

    def overlay(
        self,
        others: Table[PosedCharacter],
        receiver: SnapshotDecoder,
        server_time: float,
        tuned: Tuning,
        solid: CollisionWorld,
    ) -> DebugState:
        """The server's present cannot be known here: it is each newest sample, carried on to the server's time."""
        assert receiver.newest is not None
        present, arrivals, history = others[: len(others) if self._hitboxes else 0].copy(), [], receiver.history
        for shown in present:
            held = int(receiver.held[shown.slot])
            ticks = [receiver.newest - age * SNAPSHOT_TICKS for age in range(held.bit_length()) if held >> age & 1]
            arrivals += [root_of(history.figures[tick % RING, shown.slot]) for tick in ticks[:_RECENT_SNAPSHOTS]]
            figure, pose = (
                history.figures[ticks[0] % RING, shown.slot],
                bodies_at(history, ticks[0], shown.slot, tuned, solid),
            )
            root = extrapolate(figure, ZERO, max(server_time - ticks[0], 0.0) * TICK, tuned, solid)
            store(shown.root, root)
            blend_bodies(shown.bodies, root, pose, pose, 0.0)
        lead_ms = tuned.rewind.lead_seconds * 1000 * self.leading
        return DebugState(
            self.switches.rewind, self.switches.near_miss, lead_ms, self._hitboxes, present,
            np.array(arrivals).reshape(-1, 3), self.audit if self._hitboxes else None,
        )  # fmt: skip
