"""The meshes of the ship, in its own axes, and of what flies with it."""

from functools import cache

import numpy as np

from game.client.travel.deck import DECK_HEIGHT, DECK_RADIUS
from game.client.travel.ending import CAKE_HEIGHT
from game.core.arrays import units
from game.core.shapes import Shape, box, icosphere, join, lathe, polygon
from game.core.vec import Vec3
from game.planet.biome import Palette
from game.planet.models.crockery import teacup, teapot
from game.planet.models.paints import CRIMSON, EBONY, GOLD, IVORY, LAMPLIGHT, PLUM, ROSE, TEAL
from game.planet.rng import Rng
from game.view.characters.models.parts import facets_of

_POT_SCALE, _POT_AFT = 2.4, 6.2
SPOUT = Vec3(-2.24 * _POT_SCALE, -_POT_AFT, DECK_HEIGHT + 2.7 * _POT_SCALE)
DOOR = Vec3(0.0, -1.8, DECK_HEIGHT)

_SIDES = 32
_RAIL_HEIGHT = 0.95
_PALE_TILE, _DARK_TILE = 0x9A88A0, 0x584478


@cache
def ship() -> Shape:
    """A teapot on a flying saucer, whose foredeck is laid for tea. The hatch is at the origin."""
    return join(_saucer(), _floor(), _railing(), _cabin(), _tea_table().moved(-6.4, 3.4, DECK_HEIGHT))


@cache
def lifeboat() -> Shape:
    """A teacup, for one who stands at the origin."""
    cup = teacup(TEAL).collision
    return cup.only(cup.centres[:, 2] > 0.0).scaled(0.55).turned("z", 35).moved(0, 0, -0.25)


@cache
def cake() -> Shape:
    """Of two tiers, with candles round the lower. The winners stand on it."""
    low, top, sponge = 0.6, CAKE_HEIGHT, 0xD8A070
    lower = [(2.35, 0.0), (2.35, 0.06), (2.1, 0.08), (2.1, 0.24), (2.1, 0.34), (2.1, 0.48), (2.16, low), (1.4, low)]
    upper = [(1.4, low + 0.25), (1.4, low + 0.35), (1.4, top - 0.15), (1.46, top), (0.0, top)]
    paints = [GOLD, GOLD, sponge, CRIMSON, sponge, ROSE, ROSE, sponge, CRIMSON, sponge, IVORY, IVORY]
    wax = lathe([(0.05, low), (0.05, low + 0.36), (0.0, low + 0.36)], 5).painted(TEAL)
    flame = icosphere(0).scaled(0.06, 0.06, 0.11).moved(0, 0, low + 0.47).painted(LAMPLIGHT, 0.9)
    cherry = icosphere(0).scaled(0.11).moved(1.85, 0, low + 0.08).painted(CRIMSON).turned("z", 18)
    trimming = join(join(wax, flame).moved(1.8, 0, 0), cherry)
    return join(lathe([*lower, *upper], 20, paints), *(trimming.turned("z", 36 * step) for step in range(10)))


@cache
def flotsam() -> list[Shape]:
    """What tumbles past in the rabbit hole."""
    pip = polygon([(0.0, -0.6), (0.42, 0.0), (0.0, 0.6), (-0.42, 0.0)]).painted(CRIMSON).moved(0, 0, 0.05)
    card = join(box(1.7, 2.5, 0.06).painted(IVORY, 0.1), pip, pip.scaled(1, 1, -1))
    face = [(0.0, -0.2), (1.2, -0.2), (1.3, 0.0), (1.2, 0.2), (1.0, 0.2), (0.0, 0.2)]
    hands = (box(0.1, size, 0.5).moved(0, size / 2, 0).turned("z", turn) for size, turn in ((0.85, 40), (0.6, -70)))
    watch = join(lathe(face, 12, [GOLD, GOLD, GOLD, GOLD, IVORY]), join(*hands).painted(EBONY))
    return [card, teacup(0xD87898).collision.scaled(0.7), card, watch]


def globe(palette: Palette, seed: int) -> Shape:
    """Stands in for a planet that is not built yet. Its radius is 1."""
    ball = icosphere(3).painted(palette.ground[0])
    patches = Rng(seed).about("globe").noise(units(ball.centres) * 3.0)
    return ball.painted(palette.ground[1], where=patches > 0.0).painted(palette.rock, where=patches < -0.55)


def _saucer() -> Shape:
    rim, top = DECK_RADIUS, DECK_HEIGHT
    underside = [(0.0, 0.3), (2.6, 0.3), (3.0, 0.0), (3.6, 0.5), (8.0, 1.1), (rim + 0.4, 2.1), (rim + 1.0, top + 0.25)]
    saucer = lathe([*underside, (rim, top)], _SIDES, [LAMPLIGHT, GOLD, GOLD, IVORY, TEAL, GOLD, IVORY])
    reach = np.hypot(*saucer.centres[:, :2].T)
    saucer = saucer.painted(0xFFF0C0, 0.9, where=reach < 2.6).painted(IVORY, 0.09, where=(reach > 3.6) & (reach < 8.0))
    lamp = icosphere(0).scaled(0.42).moved(rim - 1.2, 0, 1.5).painted(LAMPLIGHT, 0.9)
    return join(saucer, *(lamp.turned("z", 30 * step) for step in range(12)))


def _floor() -> Shape:
    """A round chessboard."""
    radii = np.linspace(DECK_RADIUS, 0.0, 8)
    rings = []
    for number in range(len(radii) - 1):
        ring = lathe([(radii[number], DECK_HEIGHT), (radii[number + 1], DECK_HEIGHT)], _SIDES).painted(_PALE_TILE)
        rings.append(ring.painted(_DARK_TILE, where=(facets_of(ring, _SIDES) + number) % 2 == 0))
    return join(*rings)


def _railing() -> Shape:
    reach, top = DECK_RADIUS - 0.1, DECK_HEIGHT + _RAIL_HEIGHT
    outline = [(reach, top - 0.06), (reach + 0.08, top), (reach, top + 0.06), (reach - 0.08, top), (reach, top - 0.06)]
    post = lathe([(0.07, DECK_HEIGHT), (0.04, top)], 4).moved(reach, 0, 0)
    posts = (post.turned("z", 360 * (step + 0.5) / _SIDES) for step in range(_SIDES))
    pole = lathe([(0.06, top), (0.04, top + 1.7)], 4).painted(EBONY)
    lantern = icosphere(1).scaled(0.26, 0.26, 0.32).moved(0, 0, top + 1.9).painted(LAMPLIGHT, 0.7)
    lanterns = (join(pole, lantern).moved(reach, 0, 0).turned("z", turn) for turn in (-28, 6, 40, 140, 174, 208))
    return join(join(lathe(outline, _SIDES), *posts).painted(GOLD, 0.04), *lanterns)


def _cabin() -> Shape:
    pot = teapot(CRIMSON).collision
    pot = pot.only(pot.centres[:, 2] > 0.0).scaled(_POT_SCALE)
    porthole = lathe([(0.62, 0.0), (0.5, 0.18), (0.0, 0.22)], 8, [EBONY])
    porthole = porthole.painted(0x9AF0FF, 0.6, where=porthole.centres[:, 2] > 0.18).turned("y", 90).moved(3.7, 0, 3.2)
    portholes = (porthole.turned("z", 36 * step) for step in (1, 4, 6, 7, 8, 9))
    door = join(box(1.5, 1.6, 2.3).painted(GOLD), box(1.1, 1.7, 2.0).moved(0, 0, -0.1).painted(LAMPLIGHT, 0.5))
    return join(pot, *portholes, door.moved(0, 3.1, 1.15)).moved(0, -_POT_AFT, DECK_HEIGHT)


def _tea_table() -> Shape:
    table = lathe(
        [(0.5, 0.0), (0.12, 0.15), (0.12, 0.7), (1.3, 0.7), (1.3, 0.9), (0.0, 0.9)], 10, [PLUM] * 3 + [IVORY] * 2
    )
    cup = teacup(TEAL).collision.scaled(0.12).moved(0.85, 0, 0.9)
    pot = teapot(PLUM).collision.scaled(0.2).moved(0, 0, 0.9)
    return join(table, pot, *(cup.turned("z", 72 * step) for step in range(5)))
