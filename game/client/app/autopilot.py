"""A scripted player for headless clients. Like a human, it reads only the frame and acts through the controls."""

import math
import time

import numpy as np

from game.client.frame import Frame, Scene, Viewpoint
from game.client.prediction.controls import Control, Controls
from game.core.progress import ConsoleProgress
from game.core.vec import Vec3, cross, dot, length, tangent, unit, vec
from game.sim.limits import TICK
from game.tuning.skeleton import Part

_FIGHT_DISTANCE = 6.0
_WEAVE_SECONDS = 1.6
_STUCK_SECONDS = 1.0
_STUCK_METRES = 1.5


def turn_towards(viewpoint: Viewpoint, direction: Vec3) -> tuple[float, float]:
    """The turns to the right and upwards that point the camera along `direction`."""
    up, direction = viewpoint.up, unit(direction)
    heading = tangent(viewpoint.forward, up)
    right = math.atan2(dot(direction, cross(heading, up)), dot(direction, heading))
    return right, math.asin(max(min(dot(direction, up), 1.0), -1.0)) - math.asin(dot(viewpoint.forward, up))


class Pilot:
    """Runs to the first zone that it does not own, and shoots at whoever it sees."""

    def __init__(self) -> None:
        self._mark: tuple[float, Vec3] | None = None  # when and where it last checked for progress
        self._detours = 0
        self._detour_until = 0.0

    def controls(self, scene: Scene | None, now: float) -> Controls:
        controls = Controls()
        if scene is None or (scene.spectator and not scene.spectator.seated):  # a spectator leaves it to the director
            return controls
        eye, feet = scene.viewpoint.position, vec(scene.characters[0].root)
        seen = scene.characters[np.isin(scene.characters["slot"], scene.hud.names_in_sight)]
        team = scene.characters[0].net_state.team
        chests = [vec(other.bones[Part.CHEST].position) for other in seen if other.net_state.team != team]
        weave = 1.0 if now % _WEAVE_SECONDS < _WEAVE_SECONDS / 2 else -1.0
        if chests:
            chest = min(chests, key=lambda position: length(position - feet))
            controls.turn_right, controls.turn_up = turn_towards(scene.viewpoint, chest - eye)
            controls.forward, controls.right = float(length(chest - feet) > _FIGHT_DISTANCE), 0.4 * weave
            if abs(controls.turn_right) + abs(controls.turn_up) < 0.1 and scene.hud.blocked_at is None:
                controls.held.add(Control.FIRE)
        elif (goal := self._goal(scene)) and length(goal - feet) > scene.tuning.match.capture.radius / 3:
            controls.turn_right, controls.turn_up = turn_towards(scene.viewpoint, tangent(goal - feet, unit(feet)))
            controls.forward = 1.0
            controls.held.add(Control.SPRINT)
        else:
            controls.turn_right, controls.right = 0.03, weave
        self._get_unstuck(controls, feet, now)
        return controls

    @staticmethod
    def _goal(scene: Scene) -> Vec3 | None:
        zones, team = scene.zones, scene.characters[0].net_state.team
        wanted = scene.planet.zones["position"][(zones["owner"] != team) & (zones["dormant"] == 0)]
        return vec(wanted[0]) if len(wanted) else None

    def _get_unstuck(self, controls: Controls, feet: Vec3, now: float) -> None:
        if self._mark is None or not controls.forward:
            self._mark = now, feet
        elif now - self._mark[0] > _STUCK_SECONDS:
            if length(feet - self._mark[1]) < _STUCK_METRES:
                self._detours += 1
                self._detour_until = now + _STUCK_SECONDS
                controls.pressed.add(Control.JUMP)
            self._mark = now, feet
        if now < self._detour_until:
            controls.forward, controls.right = 0.2, 1.0 if self._detours % 2 else -1.0


class Autopilot:
    """Stands in for the window of a headless client."""

    closed = idle = False

    def __init__(self) -> None:
        self._pilot, self._controls, self._progress = Pilot(), Controls(), ConsoleProgress()

    def fit_quality(self) -> None:
        """There is no window, so there is no quality to choose."""

    def controls(self) -> Controls:
        return self._controls

    def draw(self, frame: Frame, now: float) -> None:
        self._controls = self._pilot.controls(frame.scene, now)
        time.sleep(max(now + TICK - time.perf_counter(), 0.0))  # as a display would make it wait

    def show_progress(self, _text: str, fraction: float, /) -> None:
        self._progress(fraction)
