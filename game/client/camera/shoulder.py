"""The over-the-shoulder camera.

It is carried from a point inside the hull to the head, out to the shoulder and back. Each leg is a swept ball that
starts where the last one stopped, so no trace starts inside anything, and the last ball holds the whole near plane.
"""

import math

import msgspec

from game.client.camera.spring_arm import Arm, extend_arm
from game.client.frame import Viewpoint
from game.core.geometry import nearest_share
from game.core.kernels import inline, kernel, new_row
from game.core.scalars import approach, clamp, mix, smoothstep
from game.core.vec import Vec3, cross, dot, length, lerp, tangent, unit
from game.planet.bvh import CollisionWorld
from game.planet.traces import ray, sweep_ball
from game.tuning.camera import CameraSettings, load_camera_settings
from game.tuning.tuning import packed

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


class _Carriage:
    """All that the camera remembers."""

    shoulder: float  # 1 for the right one, and -1 for the left
    side: float  # on its way there
    altitude: float  # of the eye in the last frame; 0 if there was none
    ride: float
    aside: Arm
    back: Arm


class Camera:
    def __init__(self, collision: CollisionWorld, settings: CameraSettings | None = None) -> None:
        self._collision, self._settings = collision, packed(settings or load_camera_settings())
        self._frustum = near_plane_radius(max(self._settings.fov_degrees, self._settings.aim_fov_degrees)) + _SPARE
        self._carriage = new_row(_Carriage, shoulder=1.0)
        self.reset()

    def swap_shoulder(self) -> None:
        self._carriage.shoulder = -self._carriage.shoulder

    def reset(self) -> None:
        """Forget the last place, as after a respawn."""
        self._carriage = carriage = new_row(_Carriage, shoulder=self._carriage.shoulder, side=self._carriage.shoulder)
        carriage.aside.room, carriage.back.room = self._settings.aside.length, self._settings.back.length

    def follow(
        self, safe: Vec3, feet: Vec3, height: float, lean: float, aiming: float, forward: Vec3, elapsed: float
    ) -> Viewpoint:
        """Call once a frame.

        `safe` has SAFE_RADIUS of free space around it; `feet`, where the figure is drawn, need not. `height` is that
        of the head's top, `lean` is in metres to the right, and `aiming` runs from 0 to 1.
        """
        rig = self._carriage, self._settings, self._collision, self._frustum
        position, up, fov_degrees, opacity = _carry(
            *rig, safe, feet, float(height), float(lean), float(aiming), forward, float(elapsed)
        )
        return Viewpoint(position, forward, up, fov_degrees, opacity)


@kernel
def _carry(
    carriage: _Carriage,
    settings: CameraSettings,
    collision: CollisionWorld,
    frustum: float,
    safe: Vec3,
    feet: Vec3,
    height: float,
    lean: float,
    aiming: float,
    forward: Vec3,
    elapsed: float,
) -> tuple[Vec3, Vec3, float, float]:
    """Returns the position, up, the field of view, and the opacity of the player's own figure."""
    up = unit(feet)
    heading = tangent(forward, up)
    right = cross(heading, up)
    head = feet + up * height + right * lean
    eye_height = max(height - settings.below_head, settings.min_height)
    eye_height = min(eye_height, _ceiling(collision, safe, heading * settings.duck_ahead) - length(feet))
    wanted = head + up * (eye_height - height - _trail(carriage, settings, length(feet) + eye_height, elapsed))
    pivot = lerp(safe, wanted, sweep_ball(collision, safe, wanted, SAFE_RADIUS - _SPARE).share)

    carriage.side = approach(carriage.side, carriage.shoulder, 2.0 * elapsed / settings.swap_seconds)
    outwards = right * math.copysign(1.0, carriage.side)
    aside = settings.aside.length * math.sin(abs(carriage.side) * math.pi / 2.0)
    room = extend_arm(carriage.aside, settings.aside, collision, pivot, outwards, SAFE_RADIUS - 2.0 * _SPARE, elapsed)
    shoulder = pivot + outwards * min(aside, room)

    aimed = smoothstep(aiming, 0.0, 1.0)
    room = extend_arm(carriage.back, settings.back, collision, shoulder, -forward, frustum, elapsed)
    position = shoulder - forward * min(mix(settings.back.length, settings.aim_distance, aimed), room)
    fov_degrees = mix(settings.fov_degrees, settings.aim_fov_degrees, aimed)
    return position, up, fov_degrees, _opacity(settings, position, feet, head, right)


@inline
def _ceiling(collision: CollisionWorld, safe: Vec3, way: Vec3) -> float:
    """The altitude that fits under any roof here or along `way`, so that the camera ducks in time."""
    up, room, ahead = unit(safe), _HEADROOM, ray(collision, safe, safe + way).point
    for share in (0.0, 0.45, 0.9):
        start = lerp(safe, ahead, share)
        room = min(room, _HEADROOM * ray(collision, start, start + up * _HEADROOM).share)
    return length(safe) + max(room - SAFE_RADIUS, 0.0)


@inline
def _trail(carriage: _Carriage, settings: CameraSettings, altitude: float, elapsed: float) -> float:
    """How far the camera's height lags, which smooths steps. Exact for an even climb, at any frame rate."""
    climbed, carriage.altitude = altitude - (carriage.altitude or altitude), altitude
    spans = max(elapsed / settings.ride_seconds, 1e-9)
    ride = carriage.ride * math.exp(-spans) - climbed * math.expm1(-spans) / spans
    carriage.ride = clamp(ride, -settings.max_ride, settings.max_ride)
    return carriage.ride


@inline
def _opacity(settings: CameraSettings, position: Vec3, feet: Vec3, head: Vec3, right: Vec3) -> float:
    distance = length(position - lerp(feet, head, nearest_share(feet, head, position)))
    beside = smoothstep(abs(dot(position - head, right)), _BEFORE_CROSSHAIR, _BESIDE_CROSSHAIR)
    return min(smoothstep(distance, settings.fade_to, settings.fade_from), mix(settings.veiled_opacity, 1.0, beside))
