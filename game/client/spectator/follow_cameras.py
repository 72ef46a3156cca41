"""The cameras that stay with one player."""

import math
from dataclasses import replace

from game.client.camera.shoulder import WIDEST_FOV, Camera, CameraTarget, settings_for
from game.client.frame import Viewpoint
from game.client.spectator.camera_arm import CameraArm, Framing, pivot_of
from game.client.spectator.gimbal import STEEPEST, Gimbal
from game.client.spectator.input import SpectatorInput
from game.client.spectator.smoothing import Lags, Spring, Zoom, leashed
from game.client.spectator.subject import Subject
from game.core.scalars import clamp
from game.core.vec import ZERO, length, unit
from game.planet.bvh import CollisionWorld
from game.sim.character.pockets import same_side
from game.tuning.camera import CameraSettings
from game.tuning.watching import WatchSettings


class FollowCamera:
    """The player's own camera, over their shoulder."""

    def __init__(
        self, collision: CollisionWorld, settings: WatchSettings, own: CameraSettings, subject: Subject, fov: float
    ) -> None:
        """`own` are the settings of the player's camera, at WIDEST_FOV."""
        self._leash, self._zoom = settings.follow_leash, Zoom(settings, fov)
        self._camera = Camera(collision, own)
        self._gimbal = Gimbal(unit(subject.feet), subject.gaze)
        self._feet = Spring(subject.feet)
        self._yaw, self._pitch = Spring(0.0), Spring(self._gimbal.pitch_of(subject.gaze))
        self._gaze_yaw = 0.0

    def view(self, subject: Subject, inputs: SpectatorInput, lags: Lags, elapsed: float) -> Viewpoint:
        gimbal = self._gimbal
        gimbal.carry(unit(subject.feet))
        self._gaze_yaw = gimbal.yaw_of(subject.gaze, near=self._gaze_yaw)
        yaw = self._yaw.follow(self._gaze_yaw, lags.rotation, elapsed)
        forward = gimbal.direction(yaw, self._pitch.follow(gimbal.pitch_of(subject.gaze), lags.rotation, elapsed))
        feet = leashed(self._feet.follow(subject.feet, lags.position, elapsed), subject.feet, self._leash)
        target = CameraTarget(subject.safe, feet, forward, subject.height, subject.lean, subject.aiming)
        view = self._camera.follow(target, elapsed)
        return replace(view, fov_degrees=self._zoom.fov(inputs, lags, elapsed) * view.fov_degrees / WIDEST_FOV)


class OrbitCamera:
    """Orbits the player under the spectator's control."""

    def __init__(
        self, collision: CollisionWorld, settings: WatchSettings, subject: Subject, fov: float, start: Viewpoint | None
    ) -> None:
        """From `start`, if that already looks at the subject, or else from behind them."""
        self._settings, self._notch = settings.orbit, settings.zoom_notch
        towards = pivot_of(subject, settings.crane) - start.position if start else subject.gaze
        gimbal = Gimbal(unit(subject.feet), towards)
        self._framing = first = Framing(0.0, math.radians(self._settings.pitch_degrees), self._settings.distance, fov)
        if start:
            pitch, aside = gimbal.pitch_of(unit(towards)), start.forward - unit(towards)
            distance = clamp(length(towards), self._settings.nearest, self._settings.furthest)
            first = Framing(0.0, pitch, distance, start.fov_degrees, aside * distance)
            self._framing = Framing(0.0, min(pitch, self._framing.pitch), max(distance, self._settings.distance), fov)
        self._arm = CameraArm(collision, settings.crane, subject, gimbal, first)

    def view(self, subject: Subject, inputs: SpectatorInput, lags: Lags, elapsed: float) -> Viewpoint:
        settings, (yaw, pitch, distance, *_) = self._settings, self._framing
        pace = inputs.prefs.speed * elapsed
        turn = math.radians(settings.degrees_per_second) * pace
        distance *= self._notch ** -inputs.zoom(elapsed) * math.exp(-inputs.forward * settings.dolly_rate * pace)
        self._framing = Framing(
            yaw + inputs.turn_right - inputs.right * turn,
            clamp(pitch + inputs.turn_up - inputs.rise * turn, -STEEPEST, math.radians(settings.lowest_degrees)),
            clamp(distance, settings.nearest, settings.furthest),
            inputs.prefs.field_of_view,
        )
        return self._arm.view(subject, self._framing, lags, elapsed)


class Tracker:
    """Keeps a follow or orbit camera on a subject, and restarts it for another camera, player, respawn or pocket."""

    def __init__(self, collision: CollisionWorld, settings: WatchSettings, own: CameraSettings | None) -> None:
        self.cuts = 0
        self._collision, self._settings, self._own = collision, settings, settings_for(WIDEST_FOV, own)
        self._camera: FollowCamera | OrbitCamera | None = None
        self._on: tuple[bool, int, int] | None = None
        self._feet = ZERO

    @property
    def is_running(self) -> bool:
        return self._camera is not None

    def stop(self) -> None:
        self._camera = self._on = None

    def camera_on(
        self, subject: Subject, orbits: bool, last: Viewpoint | None, fov: float
    ) -> FollowCamera | OrbitCamera:
        """`last` is the last frame's view, if that was on the same player."""
        was_potted, self._feet = not same_side(self._feet, subject.feet), subject.feet
        if self._camera is None or self._on != (orbits, subject.slot, subject.generation) or was_potted:
            takes_over = orbits and not isinstance(self._camera, OrbitCamera)
            is_near = last and length(subject.feet - last.position) < self._settings.orbit.furthest
            start = last if takes_over and is_near else None
            if orbits:
                self._camera = OrbitCamera(self._collision, self._settings, subject, fov, start)
            else:
                self._camera = FollowCamera(self._collision, self._settings, self._own, subject, fov)
            self._on, self.cuts = (orbits, subject.slot, subject.generation), self.cuts + (start is None)
        return self._camera
