"""Where a replay is, and how it moves. Its positions are moments: ticks from the start of the recording."""

import math

from game.core.scalars import clamp
from game.sim.limits import TICK_RATE

SPEEDS = (0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0)

_LOUDEST_SPEED = 2.0


class Playhead:
    def __init__(self, length: int) -> None:
        self.last = length - 1
        self.position, self.speed, self.paused = 0.0, 1.0, False
        self.held = False  # paused by a menu, or by scrubbing
        self.jumps = 0
        self.first_chosen: int | None = None  # of the stretch to export
        self.last_chosen: int | None = None

    @property
    def at_end(self) -> bool:
        return self.position >= self.last

    @property
    def moving(self) -> bool:
        return not (self.paused or self.held or self.at_end)

    @property
    def is_audible(self) -> bool:
        return self.moving and self.speed <= _LOUDEST_SPEED

    @property
    def stretch(self) -> tuple[int, int]:
        """The stretch to export. Its start defaults to the playhead, and its end to that of the recording."""
        last = self.last if self.last_chosen is None else self.last_chosen
        if self.first_chosen is not None:
            return self.first_chosen, last
        return int(self.position) if self.position < last else 0, last

    def run(self, seconds: float) -> None:
        if self.moving:
            self.position = min(self.position + seconds * self.speed * TICK_RATE, self.last)

    def toggle_pause(self) -> None:
        """At the end, it plays again from the start."""
        self.paused = not self.paused and not self.at_end
        if self.at_end:
            self.seek(0.0)

    def change_speed(self, steps: int) -> None:
        self.speed = SPEEDS[int(clamp(SPEEDS.index(self.speed) + steps, 0, len(SPEEDS) - 1))]

    def seek(self, moment: float) -> None:
        moment = clamp(moment, 0.0, self.last)
        if moment != self.position:
            self.position, self.jumps = moment, self.jumps + 1

    def step(self, forwards: bool) -> None:
        """Step to the next whole tick. A step forwards is not a seek, so that effects survive it."""
        self.paused = True
        if forwards:
            self.position = min(math.floor(self.position) + 1.0, self.last)
        else:
            self.seek(math.ceil(self.position) - 1.0)

    def choose_first(self) -> None:
        self.first_chosen = int(self.position)
        if self.last_chosen is not None and self.last_chosen <= self.first_chosen:
            self.last_chosen = None

    def choose_last(self) -> None:
        self.last_chosen = int(self.position)
        if self.first_chosen is not None and self.first_chosen >= self.last_chosen:
            self.first_chosen = None

    def choose_nothing(self) -> None:
        self.first_chosen = self.last_chosen = None
