"""The cameras that follow nobody."""

import math

from game.client.camera.shoulder import LENS_RADIUS
from game.client.frame import Viewpoint
from game.client.spectator.gimbal import STEEPEST, Gimbal
from game.client.spectator.input import SpectatorAction, SpectatorInput
from game.client.spectator.smoothing import Lags, Odometer, Spring, Zoom
from game.core.kernels import Array
from game.core.scalars import clamp, ramp
from game.core.vec import Vec3, cross, dot, flat, length, limited, turned, unit
from game.planet.breaking.breaks import BREAK_TICKS
from game.planet.bvh import CollisionWorld, tick_of
from game.planet.planet import Planet
from game.planet.traces import ray, sweep_ball
from game.tuning.watching import WatchSettings

_MAX_SLIDES = 3
_SKIN = 0.002
_SKY, _CLEARANCE = 60.0, 1.0  # metres: above every prop, and above one that has appeared


class FreeCamera:
    """Forward is level, so it flies round the planet at one height, wherever it looks."""

    def __init__(self, planet: Planet, settings: WatchSettings, start: Viewpoint) -> None:
        self._planet, self._settings, self._zoom = planet, settings.free, Zoom(settings, start.fov_degrees)
        self._position, up = start.position, unit(start.position)
        self._gimbal = Gimbal(up, start.heading)
        self._wanted_yaw, self._wanted_pitch = 0.0, self._gimbal.pitch_of(start.forward)
        self._yaw, self._pitch = Spring(0.0), Spring(self._wanted_pitch)
        self._north, self._east, self._up = Odometer(), Odometer(), Odometer()
        self._looked_at, self._existed = tick_of(planet.collision) // BREAK_TICKS, _existing(planet.collision)

    def view(self, inputs: SpectatorInput, lags: Lags, elapsed: float) -> Viewpoint:
        turn, before = inputs.turn_right * self._zoom.turning, self._yaw.value
        self._wanted_yaw += turn
        self._wanted_pitch = clamp(self._wanted_pitch + inputs.turn_up * self._zoom.turning, -STEEPEST, STEEPEST)
        yaw = self._yaw.follow(self._wanted_yaw, lags.rotation, elapsed)
        pitch = self._pitch.follow(self._wanted_pitch, lags.rotation, elapsed)
        self._make_way()
        self._fly(inputs, (before + yaw) / 2, lags.position, elapsed)
        fov = self._zoom.fov(inputs, lags, elapsed)
        return Viewpoint(self._position, self._gimbal.direction(yaw, pitch), self._gimbal.up, fov, 1.0)

    def _make_way(self) -> None:
        """Rise over whatever has appeared overhead, or it might be shut in: a toppled prop, or ground after a seek."""
        collision = self._planet.collision
        if (step := tick_of(collision) // BREAK_TICKS) == self._looked_at:
            return
        existed, self._existed, self._looked_at = self._existed, _existing(collision), step
        up = unit(self._position)
        above = ray(collision, up * (self._planet.radius + _SKY), self._position)
        while above.hit and existed[above.piece] and length(above.point) - _SKIN > length(self._position):
            above = ray(collision, above.point - up * _SKIN, self._position)
        if above.hit and not existed[above.piece] and length(above.point) > length(self._position):
            self._position = above.point + up * _CLEARANCE

    def _fly(self, inputs: SpectatorInput, yaw: float, lag: float, elapsed: float) -> None:
        settings, gimbal, radius = self._settings, self._gimbal, length(self._position)
        speed = settings.speed + settings.speed_per_metre * max(radius - self._planet.radius, 0.0)
        speed *= inputs.prefs.speed * (settings.hurry if SpectatorAction.HURRY in inputs.held else 1.0)
        ahead, right, up = limited(Vec3(inputs.forward, inputs.right, inputs.rise), 1.0) * (speed * elapsed)
        north = self._north.step(ahead * math.cos(yaw) - right * math.sin(yaw), lag, elapsed)
        east = self._east.step(ahead * math.sin(yaw) + right * math.cos(yaw), lag, elapsed)
        height = min(radius + self._up.step(up, lag, elapsed), max(settings.ceiling * self._planet.radius, radius))
        goal = _along_the_sphere(gimbal, north / radius, east / radius) * height
        self._position = _slide(self._planet.collision, self._position, goal - self._position)
        gimbal.carry(unit(self._position))


class PlanetCamera:
    """From space, with the planet in the middle. Left alone, it drifts round."""

    def __init__(self, planet: Planet, settings: WatchSettings, over: Vec3, north: Vec3, fov: float) -> None:
        self._radius, self._settings, self._notch = planet.radius, settings.planet, settings.zoom_notch
        self._gimbal = Gimbal(unit(over), north)
        # The view is 16:9, and its height is what the planet must fit.
        half_height = math.atan(math.tan(math.radians(fov / 2)) * 9 / 16)
        self._height = self._settings.margin / math.sin(half_height) - 1.0  # in radii above the ground
        self._furthest = self._height * self._notch
        self._zoom, self._fov = Spring(math.log(self._height)), Spring(fov)
        self._pushed, self._dragged = (Odometer(), Odometer()), (Odometer(), Odometer())
        self._idle = 0.0

    def view(self, inputs: SpectatorInput, lags: Lags, elapsed: float) -> Viewpoint:
        settings, gimbal = self._settings, self._gimbal
        self._idle = 0.0 if inputs.moves or inputs.turns else self._idle + elapsed
        pace = inputs.prefs.speed * elapsed
        height = self._height * self._notch ** -inputs.zoom(elapsed) * math.exp(inputs.rise * pace)
        self._height = clamp(height, settings.lowest, max(self._furthest, settings.lowest))
        height = math.exp(self._zoom.follow(math.log(self._height), lags.zoom, elapsed))

        scale = min(height, 1.0)  # near the ground a small angle is a long way across the screen
        push = math.radians(settings.degrees_per_second) * pace * scale
        drifting = ramp(self._idle - elapsed / 2, settings.idle_seconds, 2 * settings.idle_seconds)
        drift = math.radians(settings.drift_degrees_per_second) * elapsed * scale * drifting
        north = self._pushed[0].step(inputs.forward * push, lags.position, elapsed)
        north += self._dragged[0].step(inputs.turn_up * scale, lags.rotation, elapsed)
        east = self._pushed[1].step(inputs.right * push + drift, lags.position, elapsed)
        east += self._dragged[1].step(inputs.turn_right * scale, lags.rotation, elapsed)
        gimbal.carry(_along_the_sphere(gimbal, north, east))
        fov = self._fov.follow(inputs.prefs.field_of_view, lags.zoom, elapsed)
        return Viewpoint(gimbal.up * (self._radius * (1.0 + height)), -gimbal.up, gimbal.north, fov, 1.0)


def _existing(collision: CollisionWorld) -> Array:
    states, tick = collision.states, tick_of(collision)
    existing: Array = (states["appears"] <= tick) & (tick < states["goes"])
    return existing


def _along_the_sphere(gimbal: Gimbal, north: float, east: float) -> Vec3:
    """The up vector so many radians north and east of the gimbal's."""
    way = gimbal.north * north + cross(gimbal.north, gimbal.up) * east
    return unit(turned(gimbal.up, unit(cross(gimbal.up, way)), length(way)))


def _slide(collision: CollisionWorld, position: Vec3, path: Vec3) -> Vec3:
    """Where the camera ends after moving along `path`, sliding over whatever is in its way."""
    for _ in range(_MAX_SLIDES):
        if dot(path, path) == 0.0:
            break
        trace = sweep_ball(collision, position, position + path, LENS_RADIUS)
        if not trace.hit:
            return position + path
        position += path * max(trace.fraction - _SKIN / length(path), 0.0)
        path = flat(path * (1.0 - trace.fraction), trace.normal)
    return position
