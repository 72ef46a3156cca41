"""The numbers for the HUD."""

from collections import deque

from game.client.aim import blocked_at
from game.client.frame import Hud
from game.core.kernels import Array
from game.core.vec import Vec3, vec
from game.planet.planet import Planet
from game.sim.character.cable import find_anchor
from game.sim.character.stance import chest_of
from game.sim.character.state import Character
from game.sim.character.weapon import rounds_left
from game.sim.combat.launch import spread_of
from game.sim.figure import Action, Mode
from game.sim.limits import TICK
from game.sim.rules.zones import is_in_zone
from game.tuning.tuning import Tuning
from game.tuning.weapons import FireMode
from netcode.connection import Stats


def read_hud(
    me: Character, aim: Vec3, ticks_left: float | None, names: list[int], live: Array, planet: Planet, tuned: Tuning
) -> Hud:
    arms, vitals, match, solid = me.arms, me.vitals, tuned.match, planet.solid
    weapon, alive = tuned.weapons.weapons[arms.weapon], me.mode != Mode.DEAD
    shoots = alive and weapon.mode != FireMode.SWING
    position, centres = vec(me.position), planet.zones["position"]
    zones = [number for number in live.tolist() if is_in_zone(position, vec(centres[number]), match.capture)]
    return Hud(
        health=float(vitals.health),
        shield=float(vitals.shield),
        weapon=int(arms.weapon),
        ammunition=int(rounds_left(arms, weapon)),
        reload_progress=arms.action_tick / max(arms.action_ticks, 1) if arms.action == Action.RELOAD else None,
        spread_degrees=spread_of(me, weapon),
        blocked_at=blocked_at(solid, chest_of(me, tuned.movement), aim) if shoots else None,
        anchor_in_reach=alive and find_anchor(me, aim, tuned.movement, solid).hit,
        respawn_seconds=None if alive else max(match.health.respawn_seconds - vitals.dead_ticks * TICK, 0.0),
        zone=zones[0] if zones and alive else None,
        round_seconds=None if ticks_left is None else max(ticks_left * TICK, 0.0),
        names_in_sight=names,
    )


def onlookers_hud(ticks_left: float | None) -> Hud:
    """Of someone without a character."""
    seconds = None if ticks_left is None else max(ticks_left * TICK, 0.0)
    return Hud(0.0, 0.0, 0, 0, None, 0.0, None, False, None, None, seconds, [])


class Bandwidth:
    """Over the last second."""

    def __init__(self) -> None:
        self._totals: deque[tuple[float, int, int]] = deque()

    def kilobytes_per_second(self, stats: Stats, now: float) -> tuple[float, float]:
        """Down, and up."""
        self._totals.append((now, stats.bytes_received, stats.bytes_sent))
        while now - self._totals[0][0] > 1.0:
            self._totals.popleft()
        then, received, sent = self._totals[0]
        milliseconds = max(now - then, TICK) * 1000
        return (stats.bytes_received - received) / milliseconds, (stats.bytes_sent - sent) / milliseconds
