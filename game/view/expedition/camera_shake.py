"""The camera's shake. It shifts and rolls, and never turns, so the crosshair stays on its target."""

import math
from dataclasses import replace

from game.client.expedition.footing import footing_at
from game.client.expedition.objective import past_edge, whereabouts
from game.client.frame import Scene, Viewpoint
from game.core.scalars import ramp
from game.core.vec import cross, length, turned, unit, vec
from game.sim.boss.sample import Stance
from game.sim.events import Event, EventKind, size_of
from game.sim.limits import TICK
from game.sim.net_state import grip_of, wave_age
from game.view.breaking.timetable import DETONATION
from game.view.render.throttle import Throttle

_SHIFT, _ROLL = 0.13, math.radians(1.6)  # at full strength
_FELT_WITHIN: dict[int, float] = {EventKind.STRIKE: 35.0, EventKind.BLAST: 12.0}  # metres, at the usual size
_QUAKE_SECONDS, _BLOW_SECONDS = 2.8, 0.6
_STOMP_FELT_WITHIN = 28.0


class CameraShake:
    def __init__(self) -> None:
        self._jolts: list[tuple[float, float, float]] = []  # when each ends, how long it lasts, and its strength
        self._rumble, self._throttle = 0.0, Throttle(15)

    def note(self, scene: Scene, event: Event, now: float) -> None:
        if event.kind == EventKind.QUAKE:
            self._jolts.append((now + _QUAKE_SECONDS, _QUAKE_SECONDS, 1.0))
        elif reach := _FELT_WITHIN.get(event.kind, 0.0) * size_of(event):
            nearness = 1.0 - ramp(length(vec(event.position) - scene.viewpoint.position), 0.0, reach)
            self._jolts.append((now + _BLOW_SECONDS, _BLOW_SECONDS, nearness * min(size_of(event), 1.0)))

    def shaken(self, scene: Scene, scale: float, now: float) -> Viewpoint:
        """The scene's viewpoint with shake applied. `scale` is the player's shake preference."""
        if self._throttle.is_due(now):
            self._rumble = max(_rumble(scene), _stomping(scene))
        if not (self._jolts or self._rumble):
            return scene.viewpoint
        self._jolts = [jolt for jolt in self._jolts if jolt[0] > now]
        jolts = (strength * (end - now) / seconds for end, seconds, strength in self._jolts)
        view, strength = scene.viewpoint, scale * max([self._rumble, *jolts])
        if not strength or (scene.expedition and scene.expedition.paused):
            return view
        across, along, roll = (math.sin(now * pace) * math.cos(now * pace * 0.37) for pace in (43.0, 57.0, 31.0))
        shift = (unit(cross(view.forward, view.up)) * across + view.up * along) * (_SHIFT * strength)
        return replace(view, position=view.position + shift, up=turned(view.up, view.forward, _ROLL * roll * strength))


def _stomping(scene: Scene) -> float:
    """The jolt of the landings that have just started shock waves."""
    states, strength = scene.characters["net_state"], 0.0
    for row in [row for row, wave in enumerate(states["wave"].tolist()) if wave]:
        state = scene.characters[row].net_state
        nearness = 1.0 - ramp(length(grip_of(state) - scene.viewpoint.position), 0.0, _STOMP_FELT_WITHIN)
        strength = max(strength, nearness * (1.0 - ramp(wave_age(state, scene.planet_tick) * TICK, 0.2, 0.8)))
    return strength


def _rumble(scene: Scene) -> float:
    expedition = scene.expedition
    if expedition is None:
        return 0.0
    if expedition.burst is not None:
        return ramp(expedition.burst, 0.0, DETONATION) * (1.0 - ramp(expedition.burst, DETONATION, 0.6))
    if expedition.aboard:
        return 0.0
    eye = scene.viewpoint.position
    underfoot = footing_at(scene, whereabouts(scene)).warning
    on_planet = 1.0 - ramp(length(eye) - scene.planet.radius, 10.0, 30.0)
    return on_planet * max(
        _of_boss(scene), 0.1 * ramp(past_edge(expedition, eye), -20.0, 0.0), underfoot and 0.25 + 0.3 * underfoot
    )


def _of_boss(scene: Scene) -> float:
    boss = scene.boss
    if boss is None or boss.stance not in (Stance.HATCHING, Stance.CHARGING, Stance.LAPPING, Stance.FALLING):
        return 0.0
    return 0.6 * (1.0 - ramp(length(boss.centre - scene.viewpoint.position), 5.0, 45.0))
