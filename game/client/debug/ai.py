"""Chooses the bot whose AI state the debug overlay shows."""

import numpy as np

from game.core.kernels import Table
from game.protocol.messages import Inspect, encode
from game.sim.ai_debug import AiDebugState
from game.sim.posed_character import PosedCharacter
from netcode.transport.connection import Connection

_CANDIDATES = 4


class AiInspector:
    def __init__(self, connection: Connection) -> None:
        self.mind: AiDebugState | None = None  # only ever set where the server allows it
        self._connection = connection
        self._slot: int | None = None
        self._waiting: list[int | None] = []

    def next(self, characters: Table[PosedCharacter]) -> None:
        """Step through the few who are nearest to the player, the first of `characters`, and then to nobody."""
        if not self._waiting:
            order = np.argsort(np.linalg.norm(characters["root"][1:] - characters["root"][:1], axis=1))
            self._waiting = [*characters["slot"][1:][order[:_CANDIDATES]].tolist(), None]
        slot = self._waiting.pop(0)
        self._connection.send_message(encode(Inspect(slot)))
        self._slot, self.mind = slot, None

    def show(self, state: AiDebugState | None) -> None:
        self.mind = state if state and state.slot == self._slot else None
