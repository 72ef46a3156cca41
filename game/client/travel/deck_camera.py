"""The camera of whoever is aboard, and of everyone once the ship has left."""

import math

from game.client.expedition.frame import ExpeditionFrame
from game.client.frame import Viewpoint
from game.client.travel import deck
from game.client.travel.ending import moment_of
from game.client.travel.ship import entry_of, landed_pose, ship_pose
from game.core.scalars import clamp, mix, smoothstep
from game.core.vec import Vec3, cross, dot, length, lerp, tangent, turned, unit
from game.sim.limits import TICK

_SWOOP_SECONDS = 1.3
_TURN_TO_THE_CREW_SECONDS = 1.0
_ROUND_THE_RIM, _ROUND_THE_TEAPOT = Vec3(13.0, 0.0, 0.0), Vec3(3.0, 5.0, 0.0)  # detours, at their furthest
_ARCH = 25.0  # metres by which a swoop rises for each radian that it goes round the planet


class DeckCamera:
    """Swoops from `start`, wherever that is, to the ship."""

    def __init__(self, start: Viewpoint) -> None:
        self._start, self._seconds = start, 0.0

    def view(self, expedition: ExpeditionFrame, elapsed: float) -> Viewpoint:
        self._seconds += elapsed
        ship, t = ship_pose(expedition) or landed_pose(expedition), smoothstep(self._seconds, 0.0, _SWOOP_SECONDS)
        view = swoop(self._start, shot_of(expedition).seen(ship), t)
        view.position += ship.direction(_ROUND_THE_RIM) * math.sin(t * math.pi)
        return view


def shot_of(expedition: ExpeditionFrame) -> deck.Shot:
    if expedition.burst is None:
        return deck.MOORED
    if moment := moment_of(expedition):
        return moment.shot
    after_burst = (expedition.tick - expedition.departure) * TICK - expedition.rules.expedition.burst_seconds
    shot = deck.MOORED.towards(deck.WIDE, smoothstep(expedition.burst, 0.0, 0.22))
    closing = smoothstep(expedition.burst, 0.25, 0.7)
    shot = shot.towards(deck.RAIL, closing)
    shot = shot._replace(eye=shot.eye + _ROUND_THE_TEAPOT * math.sin(closing * math.pi))
    has_ending = expedition.ending and expedition.rules.expedition.ending_seconds  # which begins with a cut
    if expedition.intermission and not (has_ending and after_burst < 0.0):  # a replay has none
        shot = shot.towards(deck.CREW, smoothstep(after_burst, -_TURN_TO_THE_CREW_SECONDS, 0.0))
    return towards_the_chase(shot, smoothstep(entry_of(expedition), 0.0, 1.0))


def towards_the_chase(shot: deck.Shot, leaving: float) -> deck.Shot:
    """The fraction `leaving` of the way from a shot on deck to that of the flight."""
    shot = shot.towards(deck.CHASE, leaving)
    return shot._replace(eye=shot.eye + _ROUND_THE_TEAPOT * math.sin(leaving * math.pi))


def swoop(start: Viewpoint, end: Viewpoint, t: float) -> Viewpoint:
    """The fraction `t` of the way from one view to another: round the planet, and never through it."""
    if t >= 1.0:
        return end
    first, last = unit(start.position), unit(end.position)
    angle, axis = math.acos(clamp(dot(first, last), -1.0, 1.0)), tangent(cross(first, last), first)
    height = mix(length(start.position), length(end.position), t) + _ARCH * angle * math.sin(t * math.pi)

    def between(early: Vec3, late: Vec3) -> Vec3:
        """Both are carried along with the camera, so that what faces the planet keeps facing it."""
        return _slerp(turned(early, axis, angle * t), turned(late, axis, angle * (t - 1.0)), t)

    forward = between(start.forward, end.forward)
    top = between(tangent(start.up, start.forward), tangent(end.up, end.forward))
    fov = mix(start.fov_degrees, end.fov_degrees, t)
    opacity = mix(start.own_opacity, end.own_opacity, t)
    return Viewpoint(turned(first, axis, angle * t) * height, forward, tangent(top, forward), fov, opacity)


def _slerp(first: Vec3, last: Vec3, t: float) -> Vec3:
    cosine = clamp(dot(first, last), -1.0, 1.0)
    if cosine > 0.999:
        return unit(lerp(first, last, t))
    return turned(first, tangent(cross(first, last), first), math.acos(cosine) * t)
