"""Where the ship is: it lands, hovers, backs away from the bursting planet, and dives into the wreck.

All of that is a function of the tick, so everyone sees the same, and so does a replay. The ship never turns: it keeps
its site's up and heading until the next planet, whose coordinates are laid out to suit (see flight.py).
"""

import math

from game.client.expedition.frame import ExpeditionFrame
from game.client.frame import ShipPose
from game.core.scalars import mix, ramp, smoothstep
from game.core.vec import Vec3, length, tangent, unit, vec
from game.sim.expedition.timeline import RoundPhase
from game.sim.limits import TICK

HOVER_HEIGHT = 11.0
ORBIT_HEIGHT = 260.0
DIP = math.radians(9.0)
"""How far below the bow the planet's centre lies, in space."""
ENTRY = 0.25
"""The fraction of a flight that the dive into the wreck takes."""

_DESCENT_SECONDS = 9.0
_LIFT_OFF = 0.5  # of the burst
_WATCHING_RADII, _ENTRY_RADII = 3.4, 0.9  # how far from the centre it stops, and how much of that it dives
_CLEARANCE = 30.0  # by which it rises first, to clear the props


def outwards_of(ship: ShipPose) -> Vec3:
    """In space, the direction from the planet's centre to the ship."""
    return ship.up * math.sin(DIP) - ship.forward * math.cos(DIP)


def landed_pose(expedition: ExpeditionFrame) -> ShipPose:
    site = expedition.extraction_points.ship
    ground = vec(site.position.tolist())
    up = unit(ground)
    return ShipPose(ground + up * HOVER_HEIGHT, tangent(vec(site.heading.tolist()), up), up)


def ship_altitude(expedition: ExpeditionFrame) -> float | None:
    """The ship's height above its site until it leaves, or None before it appears. It is down as boarding opens."""
    early = (expedition.timeline.begins(RoundPhase.ESCAPE) - expedition.tick) * TICK / _DESCENT_SECONDS
    return None if early > 1.0 else HOVER_HEIGHT + ORBIT_HEIGHT * max(early, 0.0) ** 3


def entry_of(expedition: ExpeditionFrame) -> float:
    """How far the dive into the wreck has got, from 0 to 1."""
    course = expedition.intermission.course if expedition.intermission else None
    if course is None:
        return 0.0
    seconds = max(ENTRY * expedition.rules.expedition.flight_seconds, TICK)
    return ramp((expedition.tick - course.tick) * TICK, 0.0, seconds)


def ship_pose(expedition: ExpeditionFrame) -> ShipPose | None:
    """None before the ship appears."""
    altitude = ship_altitude(expedition)
    if altitude is None:
        return None
    landed, lift = landed_pose(expedition), ramp(expedition.burst or 0.0, 0.0, _LIFT_OFF)
    distance = expedition.timeline.radius * (_WATCHING_RADII - _ENTRY_RADII * entry_of(expedition) ** 2)
    away = smoothstep(lift, 0.05, 1.0)
    height = mix(length(landed.position) + altitude - HOVER_HEIGHT, distance * math.sin(DIP), away**2)
    height += _CLEARANCE * smoothstep(lift, 0.0, 0.35) * (1.0 - away) + 0.3 * math.sin(expedition.tick * TICK * 1.1)
    return landed._replace(position=landed.up * height - landed.forward * (distance * math.cos(DIP) * away))
