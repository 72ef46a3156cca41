"""The player's own hits are reported twice: predicted at once, and confirmed by the server a round trip later."""

from collections import deque

from game.protocol.events import SHOT_CYCLE
from game.sim.events import Event, EventFlag, EventKind


class PredictionDedup:
    def __init__(self) -> None:
        self._predicted: deque[tuple[int, int, int, int]] = deque(maxlen=64)

    def is_echo(self, event: Event) -> bool:
        """Whether the event confirms a predicted one that was already shown. Call once for each event, in order."""
        if event.kind not in (EventKind.HIT, EventKind.BIRD_HIT, EventKind.BOSS_HIT, EventKind.IMPACT):
            return False
        hit = event.kind, event.actor, event.shot % SHOT_CYCLE, event.target
        if event.flags & EventFlag.PREDICTED:
            self._predicted.append(hit)
        elif hit in self._predicted:
            self._predicted.remove(hit)
            return True
        return False
