"""Bullets on a client, flown by the server's own code."""

import numpy as np

from game.client.frame import Tracer
from game.core.kernels import Table, joined, new_row, new_table
from game.planet.bvh import Solid
from game.protocol.events import SHOT_CYCLE
from game.sim.character.state import Character
from game.sim.combat.flight import fly_bullets
from game.sim.combat.state import Bullet, Bullets, Combat
from game.sim.events import Event, EventKind, EventLog, Mark, logged
from game.sim.limits import MAX_CHARACTERS, TICK
from game.tuning.tuning import Tuning
from game.tuning.weapons import FireMode


class Volley:
    def __init__(self, combat: Combat, tuned: Tuning, solid: Solid) -> None:
        self.combat, self.bullets, self.log = combat, new_row(Bullets), new_row(EventLog)
        self.characters = new_table(Character, MAX_CHARACTERS)  # those who may be cutting
        self._tuned, self._solid = tuned, solid
        self._leaves_trace = np.array([weapon.mode != FireMode.SWING for weapon in tuned.weapons.weapons])
        self._ended: list[Table[Bullet]] = []  # since the last frame: even a shot at arm's length leaves a streak

    @property
    def flying(self) -> Table[Bullet]:
        return self.bullets.rows[: self.bullets.count]

    def fly(self) -> None:
        if not self.bullets.count:
            return
        before, first_event = self.flying.copy(), self.log.count
        fly_bullets(self.bullets, self.log, self.combat, self.characters, self._tuned, self._solid)
        for event in logged(self.log)[first_event:]:
            if event.marks & Mark.SPENT:
                self._leave_streak(before, event)

    def end(self, event: Event) -> None:
        """The server says that a bullet was spent."""
        self._leave_streak(self.flying, event)
        others = self.flying[~_is_named_by(self.flying, event)]
        self.bullets.rows[: len(others)], self.bullets.count = others, len(others)

    def tracers(self, lag: float) -> Table[Tracer]:
        """The bullets as they were `lag` of a tick before their last flight."""
        if not self.bullets.count and not self._ended:
            return new_table(Tracer, 0)
        bullets = joined(self.flying, *self._ended)
        speeds = np.linalg.norm(bullets["velocity"], axis=1)
        back = np.minimum(lag * TICK, bullets["flown"] / np.maximum(speeds, 1e-9))
        back[self.bullets.count :] = 0.0
        self._ended = []

        tracers = new_table(Tracer, len(bullets))
        tracers["position"] = bullets["position"] - bullets["velocity"] * back[:, np.newaxis]
        tracers["flown"], tracers["age"] = bullets["flown"] - speeds * back, bullets["age"] * TICK - back
        for name in ("velocity", "weapon", "team"):
            tracers[name] = bullets[name]
        return tracers[self._leaves_trace[bullets["weapon"]]]

    def _leave_streak(self, bullets: Table[Bullet], event: Event) -> None:
        if event.kind != EventKind.BLAST:
            ended = bullets[_is_named_by(bullets, event)]
            ended["position"], ended["flown"] = event.position, np.linalg.norm(event.position - ended["origin"], axis=1)
            self._ended.append(ended)


def _is_named_by(bullets: Table[Bullet], event: Event) -> np.ndarray:
    named: np.ndarray = (bullets["owner"] == event.actor) & ((bullets["shot"] - event.shot) % SHOT_CYCLE == 0)
    return named
