"""The over-the-shoulder camera.

It is carried from a point inside the hull to the head, out to the shoulder and back. Each leg is a swept ball that
starts where the last one stopped, so no trace starts inside anything, and the last ball holds the whole near plane.
"""

import math

import msgspec

from game.client.boom import Boom
from game.client.frame import Viewpoint
from game.core.geometry import nearest_share
from game.core.scalars import approach, clamp, mix, smoothstep
from game.core.vec import Vec3, cross, dot, length, lerp, tangent, unit
from game.planet.bvh import Solid
from game.planet.traces import ray, sweep_ball
from game.tuning.camera import CameraSettings, load_camera_settings

NEAR_PLANE = 0.1
SAFE_RADIUS = 0.33  # of the free space around the point that the camera is carried from
WIDEST_FOV = 110.0  # that a watcher may choose

_WIDEST_WINDOW = 32 / 9
_HEADROOM = 3.0  # a higher roof is no concern
_SPARE = 0.005  # each leg's ball is smaller than the last, so that it never starts in contact
_BEFORE_CROSSHAIR, _BESIDE_CROSSHAIR = 0.15, 0.35  # sideways, from the head to the camera


def near_plane_radius(fov_degrees: float) -> float:
    """From a camera to the corners of its near plane, in the widest window."""
    half_height = math.tan(math.radians(fov_degrees) / 2.0) * 9 / 16
    return NEAR_PLANE * math.hypot(1.0, half_height, half_height * _WIDEST_WINDOW)


LENS_RADIUS = near_plane_radius(WIDEST_FOV) + _SPARE
"""Of a ball that holds the near plane of any watcher's camera."""


def settings_for(fov_degrees: float, usual: CameraSettings | None) -> CameraSettings:
    """Aiming narrows it in proportion."""
    usual = usual or load_camera_settings()
    aiming = usual.aim_fov_degrees * fov_degrees / usual.fov_degrees
    return msgspec.structs.replace(usual, fov_degrees=fov_degrees, aim_fov_degrees=aiming)


class Camera:
    def __init__(self, solid: Solid, settings: CameraSettings | None = None) -> None:
        self._solid = solid
        self._settings = settings = settings or load_camera_settings()
        lens = near_plane_radius(max(settings.fov_degrees, settings.aim_fov_degrees)) + _SPARE
        self._aside = Boom(solid, settings.aside, SAFE_RADIUS - 2.0 * _SPARE)
        self._back = Boom(solid, settings.back, lens)
        self._shoulder = 1.0  # to the right
        self.reset()

    def swap_shoulder(self) -> None:
        self._shoulder = -self._shoulder

    def reset(self) -> None:
        """Forget the last place, as after a respawn."""
        self._aside.reset()
        self._back.reset()
        self._side = self._shoulder
        self._altitude: float | None = None
        self._ride = 0.0

    def follow(
        self, safe: Vec3, feet: Vec3, height: float, lean: float, aiming: float, forward: Vec3, elapsed: float
    ) -> Viewpoint:
        """Call once a frame.

        `safe` has SAFE_RADIUS of free space around it; `feet`, where the figure is drawn, need not. `height` is that
        of the head's top, `lean` is in metres to the right, and `aiming` runs from 0 to 1.
        """
        settings, up = self._settings, unit(feet)
        heading = tangent(forward, up)
        right = cross(heading, up)
        head = feet + up * height + right * lean
        eye_height = max(height - settings.below_head, settings.min_height)
        eye_height = min(eye_height, self._ceiling(safe, heading) - length(feet))
        wanted = head + up * (eye_height - height - self._trail(length(feet) + eye_height, elapsed))
        pivot = lerp(safe, wanted, sweep_ball(self._solid, safe, wanted, SAFE_RADIUS - _SPARE).share)

        self._side = approach(self._side, self._shoulder, 2.0 * elapsed / settings.swap_seconds)
        outwards = right * math.copysign(1.0, self._side)
        aside = settings.aside.length * math.sin(abs(self._side) * math.pi / 2.0)
        shoulder = pivot + outwards * min(aside, self._aside.room(pivot, outwards, elapsed))

        aimed = smoothstep(aiming, 0.0, 1.0)
        distance = mix(settings.back.length, settings.aim_distance, aimed)
        position = shoulder - forward * min(distance, self._back.room(shoulder, -forward, elapsed))
        fov_degrees = mix(settings.fov_degrees, settings.aim_fov_degrees, aimed)
        return Viewpoint(position, forward, up, fov_degrees, self._opacity(position, feet, head, right))

    def _ceiling(self, safe: Vec3, heading: Vec3) -> float:
        """The altitude that fits under any roof here or just ahead, so that the camera ducks in time."""
        up, room = unit(safe), _HEADROOM
        ahead = ray(self._solid, safe, safe + heading * self._settings.duck_ahead).point
        for share in (0.0, 0.45, 0.9):
            start = lerp(safe, ahead, share)
            room = min(room, _HEADROOM * ray(self._solid, start, start + up * _HEADROOM).share)
        return length(safe) + max(room - SAFE_RADIUS, 0.0)

    def _trail(self, altitude: float, elapsed: float) -> float:
        """How far the camera's height lags, which smooths steps. Exact for an even climb, at any frame rate."""
        settings = self._settings
        climbed, self._altitude = altitude - (self._altitude or altitude), altitude
        spans = max(elapsed / settings.ride_seconds, 1e-9)
        ride = self._ride * math.exp(-spans) - climbed * math.expm1(-spans) / spans
        self._ride = clamp(ride, -settings.max_ride, settings.max_ride)
        return self._ride

    def _opacity(self, position: Vec3, feet: Vec3, head: Vec3, right: Vec3) -> float:
        settings = self._settings
        distance = length(position - lerp(feet, head, nearest_share(feet, head, position)))
        beside = smoothstep(abs(dot(position - head, right)), _BEFORE_CROSSHAIR, _BESIDE_CROSSHAIR)
        return min(
            smoothstep(distance, settings.fade_to, settings.fade_from), mix(settings.veiled_opacity, 1.0, beside)
        )
