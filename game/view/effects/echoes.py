"""A player's own hit is reported twice: predicted at once, and by the server a round trip later."""

from collections import deque

from game.sim.events import Event, EventKind, Mark


class Echoes:
    def __init__(self) -> None:
        self._predicted: deque[tuple[int, int, int]] = deque(maxlen=64)

    def is_echo(self, event: Event) -> bool:
        """Whether this is the server's word on a hit that was predicted. Ask once for every event, in order."""
        if event.kind != EventKind.HIT:
            return False
        hit = event.actor, event.shot, event.target
        if event.marks & Mark.PREDICTED:
            self._predicted.append(hit)
        elif hit in self._predicted:
            self._predicted.remove(hit)
            return True
        return False
