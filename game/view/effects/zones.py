"""A ring of light round each zone and a beam above it, in its owner's colour. A capture creeps round and climbs up."""

from functools import lru_cache

import numpy as np

from game.client.frame import Scene
from game.core.arrays import circle, units
from game.core.kernels import Array
from game.core.vec import Vec3, cross, length, tangent, unit, vec
from game.sim.zone import FULL_PROGRESS
from game.view.effects.batch import Colour
from game.view.effects.sketch import Brush, Sketch, stroke_rows
from game.view.hud.style import DANGER, brightened, faded, team_tint

_SEGMENTS = 72
_LIFT = 0.2
_BEAM_FOOT = 7.0  # below this it fades, so that it hides nobody
_BEAM_HEIGHT = 150.0  # enough to show over the horizon from far round the planet
_GAUGE_HEIGHT = 26.0  # of the claimant's part of the beam, when a capture is complete
_FLASHES = 3.0  # a second, while contested

_RING = Brush(least_pixels=1.0)
_PICKET = Brush(tail=0.0, softness=0.6, light=0.3)
_BEAM = Brush(tail=0.0, softness=1.0, light=0.25, least_pixels=4.0)


def draw_zones(sketch: Sketch, scene: Scene, now: float) -> None:
    sites, radius = scene.planet.zones, scene.tuning.match.capture.radius
    columns = (
        sites["position"],
        sites["heading"],
        *(scene.zones[f] for f in ("owner", "claimant", "progress", "contested", "dormant")),
    )
    rows = zip(*(column.tolist() for column in columns), strict=False)
    for position, heading, owner, claimant, progress, contested, dormant in rows:
        if dormant:
            continue
        centre, share = Vec3(*position), progress / FULL_PROGRESS
        alarmed = bool(contested) and now * _FLASHES % 1.0 < 0.5
        colours = DANGER if alarmed else team_tint(owner), team_tint(claimant)
        sketch.prepared(_fence(centre, vec(heading), radius, *colours, round(share * _SEGMENTS)))

        up, colour = unit(centre), team_tint(owner)
        foot, beam = centre + up * _BEAM_FOOT, faded(brightened(colour, 1.2), 0.7)
        sketch.line(foot, centre, 0.5, faded(beam, 0.6), _BEAM)
        sketch.line(foot, centre + up * _BEAM_HEIGHT, 0.8, beam, _BEAM, taper=3.0)
        if share:
            claim = brightened(team_tint(claimant), 1.4)
            sketch.line(foot, foot + up * (_GAUGE_HEIGHT * share), 0.6, claim, _BEAM._replace(tail=1.0))
            for ripple in range(3):
                rise = (now * 0.4 + ripple / 3) % 1.0
                sketch.disc(
                    centre + up * (3.0 + 7.0 * rise), up, 2.2 - 1.2 * rise, faded(claim, 4 * rise * (1 - rise)), 0.75
                )


@lru_cache(maxsize=64)
def _fence(centre: Vec3, heading: Vec3, radius: float, owner: Colour, claimant: Colour, taken: int) -> Array:
    """The ring and its pickets, of which `taken` are the claimant's. Zones are level, so the ring is a circle."""
    ahead = tangent(heading, unit(centre))
    cosines, sines = circle(np.arange(_SEGMENTS + 1) / _SEGMENTS)
    ups = units((np.outer(cosines, ahead) + np.outer(sines, cross(ahead, unit(centre)))) * radius + centre)
    points = ups * (length(centre) + _LIFT)

    claimed = (np.arange(_SEGMENTS) < taken)[:, np.newaxis]
    colours = np.where(claimed, brightened(claimant, 1.5), brightened(owner, 1.2))
    tops = points[:-1] + ups[:-1] * np.where(claimed, 1.5, 0.7)
    ring = stroke_rows(points[:-1], points[1:], 0.04, colours, _RING)
    return np.concatenate([ring, stroke_rows(points[:-1], tops, 0.05, colours, _PICKET)])
