"""The hats that feats earn. Each stands on the origin, which is put on its wearer's perch."""

from collections.abc import Callable

from game.core.shapes import Shape, join, lathe, prism
from game.view.characters.cast.anatomy import (
    INK,
    WHITE,
    ball,
    leaf,
    tube,
)
from game.view.characters.cast.clothes import (
    BRASS,
    CREAM,
    DARK,
)
from game.view.characters.models.parts import both_sides, facets_of, on_face, spot
from game.view.characters.tint_masks import KEY

_RED, _TWIG, _ROSE, _SKY = 0xF0384C, 0x8A5A34, 0xFF7EB0, 0x58C8FF


def _party_hat() -> Shape:
    cone = lathe([(0, 0), *((0.125 * (1 - step / 5), 0.06 * step) for step in range(6))], 8, (_ROSE, _ROSE, CREAM) * 2)
    return join(cone, ball(0.04, BRASS, 5, 0.2).moved(0, 0, 0.3))


def _teacup() -> Shape:
    saucer = lathe([(0, 0.01), (0.1, 0.01), (0.21, 0.05), (0.17, 0.05), (0, 0.04)], 10, (WHITE, WHITE, BRASS, WHITE))
    profile = [(0.06, 0.04), (0.12, 0.1), (0.135, 0.15), (0.14, 0.2), (0.125, 0.2), (0.12, 0.18), (0, 0.18)]
    cup = lathe(profile, 10, (WHITE, _SKY, WHITE, BRASS, WHITE, _TWIG))
    handle = (0.13, 0, 0.175), (0.2, 0, 0.18), (0.21, 0, 0.12), (0.11, 0, 0.085)
    return join(saucer, cup, tube([(*point, 0.015) for point in handle], (BRASS,), 4))


def _toadstool() -> Shape:
    profile = [(0.11, -0.01), (0.09, 0.08), (0.25, 0.07), (0.215, 0.15), (0.12, 0.215), (0, 0.23)]
    cap = lathe(profile, 10, (CREAM, CREAM, _RED, _RED, _RED))
    dot = spot(0.036, 0.03, WHITE, 0.1)
    low = [dot.turned("x", 24).moved(0, 0.222, 0.112).turned("z", 18 + 72 * step) for step in range(5)]
    high = [dot.turned("x", 56).moved(0, 0.162, 0.184).turned("z", 54 + 72 * step) for step in range(5)]
    return join(cap, *low, *high[::2])


def _propeller() -> Shape:
    cap = lathe([(0.165, -0.04), (0.14, 0.04), (0.08, 0.09), (0, 0.1)], 8).painted(_RED)
    for number, colour in enumerate((BRASS, _SKY, 0x5CD870), 1):
        cap = cap.painted(colour, where=facets_of(cap, 8) % 4 == number)
    blade = leaf(0.24, 0.05, KEY).turned("z", 60).turned("y", 90).moved(0, 0, 0.18)
    return join(cap, lathe([(0.012, 0.09), (0.012, 0.2), (0, 0.21)], 4).painted(BRASS), blade, blade.turned("z", 180))


def _nest() -> Shape:
    nest = lathe([(0, 0), (0.14, 0), (0.2, 0.06), (0.17, 0.11), (0, 0.07)], 9).painted(_TWIG)
    nest = nest.painted(0xC08A50, where=facets_of(nest, 9) % 2 == 0)
    beak = lathe([(0.025, 0.08), (0, 0.15)], 4).turned("x", -90).painted(0xFF8A2A)
    wing = leaf(0.12, 0.035, WHITE).moved(0, 0, 0.07).turned("y", 62)
    side = join(wing, ball(0.016, INK, 4).moved(0.036, 0.074, 0.034))
    return join(nest, join(ball(0.092, 0xFFD21E, 7, 0.08), beak, both_sides(side)).moved(0, 0, 0.16))


def _flamingo() -> Shape:
    body = ball(0.1, _ROSE, 7, 0.04).scaled(1.05, 1.45, 0.85).moved(0, -0.02, 0.07)
    neck = (0, 0.08, 0.08), (0, 0.16, 0.15), (0, 0.12, 0.24), (0, 0.12, 0.32)
    bill = (0, 0.17, 0.34, 0.028), (0, 0.23, 0.32, 0.022), (0, 0.245, 0.26, 0.0)
    head = join(ball(0.048, _ROSE, 5, 0.04), both_sides(ball(0.012, INK, 4).moved(0.038, 0.015, 0.012)))
    wing = leaf(0.22, 0.06, 0xFFB0D0).turned("z", 90).turned("x", 66).turned("z", 28).moved(0.07, 0.03, 0.08)
    parts = tube([(*point, 0.026) for point in neck], (_ROSE,), 4), tube(bill, (WHITE, INK), 4), both_sides(wing)
    return join(body, head.moved(0, 0.14, 0.335), *parts)


def _chess_knight() -> Shape:
    base = lathe([(0, 0), (0.14, 0), (0.14, 0.035), (0.095, 0.07), (0, 0.07)], 8, (BRASS, BRASS, CREAM, CREAM))
    outline = [(0, 0.22), (0.02, 0.16), (0.07, 0.06), (-0.09, 0.06), (-0.1, 0.2), (-0.05, 0.3), (-0.03, 0.36)]
    outline += [(0.02, 0.3), (0.16, 0.22), (0.14, 0.17)]
    horse = prism([outline[0], *outline[:0:-1], outline[-1]], -0.045, 0.045).turned("x", 90).turned("z", 90)
    mane = tube(((0, -0.1, 0.08, 0.025), (0, -0.11, 0.21, 0.035), (0, -0.05, 0.32, 0.0)), (DARK,), 4)
    eyes = both_sides(ball(0.014, INK, 4).moved(0.045, 0.03, 0.255))
    return join(base, horse.painted(CREAM, 0.03), mane, eyes).turned("z", 55)


def _halo() -> Shape:
    return lathe([(0.13, 0.13), (0.17, 0.105), (0.19, 0.135), (0.16, 0.16), (0.13, 0.13)], 12).painted(0xFFD85A, 0.55)


def _eight_ball() -> Shape:
    loop = lathe([(0.028, 0), (0.028, 0.016), (0.012, 0.016)], 6).turned("x", -90).painted(INK)
    number = join(spot(0.07, 0.07, WHITE, 0.1), loop.moved(0, 0, 0.023), loop.moved(0, 0, -0.023))
    faces = [on_face(number, aside, 10, 0.134) for aside in (0, 180)]
    brim = lathe([(0, 0.01), (0.21, 0.03), (0.2, 0.05), (0, 0.04)], 8).painted(0x1E9A5A)
    return join(brim, join(ball(0.14, INK, 10), *faces).moved(0, 0, 0.135))


def _cake() -> Shape:
    tiers = [(0, 0), (0.18, 0), (0.18, 0.06), (0.185, 0.1), (0.115, 0.105), (0.115, 0.16), (0.12, 0.19), (0, 0.2)]
    cake = lathe(tiers, 10, (_ROSE, _ROSE, WHITE, WHITE, _ROSE, WHITE, WHITE))
    flame = lathe([(0, 0.265), (0.02, 0.285), (0, 0.335)], 4).painted(0xFFB030, 0.7)
    candle = join(lathe([(0.014, 0.19), (0.014, 0.27)], 4).painted(_SKY), flame).moved(0, 0.075, 0)
    return join(cake, *(candle.turned("z", 120 * step) for step in range(3)))


HAT_MODELS: dict[str, Callable[[], Shape]] = {
    "party_hat": _party_hat,
    "teacup": _teacup,
    "toadstool": _toadstool,
    "propeller": _propeller,
    "nest": _nest,
    "flamingo": _flamingo,
    "chess_knight": _chess_knight,
    "halo": _halo,
    "eight_ball": _eight_ball,
    "cake": _cake,
}
