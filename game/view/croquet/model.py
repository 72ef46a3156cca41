"""The ball: a curled-up hedgehog, with a croquet ball's stripes."""

from functools import cache

import numpy as np

from game.core.shapes import Shape, icosphere, icosphere_grid, join, lathe, triangles

_RED, _CREAM, _SPINE = 0xE8384F, 0xFFF4E0, 0xF2B84A


@cache
def ball_mesh() -> Shape:
    """Of radius 1, with its spines. It rolls about y."""
    profile = [
        (0.82 * np.sin(angle), -0.82 * np.cos(angle)) for angle in np.radians([0, 30, 58, 78, 102, 122, 150, 180])
    ]
    body = lathe(profile, 10, (_CREAM, _RED, _RED, _CREAM, _RED, _RED, _CREAM)).turned("x", 90)
    points, _ = icosphere_grid(1)
    spines = []
    for outwards in points[np.abs(points[:, 1]) > 0.2]:
        aside = np.cross(outwards, (0.3, 0.5, 0.81))
        aside /= np.linalg.norm(aside)
        turns = np.radians([0, 120, 240])[:, np.newaxis]
        feet = outwards * 0.74 + 0.13 * (aside * np.cos(turns) + np.cross(outwards, aside) * np.sin(turns))
        spines += [(feet[side], feet[(side + 1) % 3], outwards * 1.12) for side in range(3)]
    return join(body, triangles(np.array(spines)).painted(_SPINE, 0.35))


def small_ball(radius: float) -> Shape:
    ball = icosphere(1).scaled(radius).painted(_RED, 0.15)
    return ball.painted(_CREAM, 0.3, np.abs(ball.centres[:, 0]) < 0.3 * radius)
