"""The rook: a chess castle of red and ivory stone, on stumpy legs, with a fist like a boulder on each arm."""

from game.core.shapes import Point2, Shape, box, icosphere, join, lathe
from game.tuning.skeleton import Part, Skeleton
from game.view.characters.models.parts import both_sides, dressed, facets_of, on_face
from game.view.characters.tint_masks import LAMP, WORKS

_RED, _DEEP_RED, _IVORY, _SLATE, _GILT = 0xD8323C, 0xA8203C, 0xFFF0D8, 0x282240, 0xF2B84A
_SHEEN = 0.05  # keeps the stone red under a violet sky
_SIDES = 12


def rook(skeleton: Skeleton) -> dict[Part, Shape]:
    radius = {Part(shape.part): shape.radius for shape in skeleton.shapes}
    trunk = _plinth(), _waist(), _keep(), _turret()
    trunk_parts = Part.PELVIS, Part.BELLY, Part.CHEST, Part.HEAD
    arm = (
        _column(skeleton, Part.LEFT_UPPER_ARM, _IVORY),
        _column(skeleton, Part.LEFT_FOREARM, _RED),
        icosphere(1).scaled(radius[Part.LEFT_HAND] * 1.25).painted(_SLATE),
    )
    leg = (
        _column(skeleton, Part.LEFT_THIGH, _SLATE),
        _column(skeleton, Part.LEFT_SHIN, _IVORY),
        _column(skeleton, Part.LEFT_FOOT, _SLATE),
    )
    return dressed(tuple(shape.scaled(radius[part]) for shape, part in zip(trunk, trunk_parts, strict=True)), arm, leg)


def _masonry(profile: list[Point2], courses: tuple[int, ...]) -> Shape:
    """A lathed wall. Its red courses are laid in bricks of two shades."""
    steps = [lathe(profile[step : step + 2], _SIDES).painted(colour, _SHEEN) for step, colour in enumerate(courses)]
    for step, colour in enumerate(courses):
        if colour == _RED:
            steps[step] = steps[step].painted(_DEEP_RED, _SHEEN, (facets_of(steps[step], _SIDES) + step) % 2 == 0)
    return join(*steps)


# The trunk's parts are made for a radius of 1.
def _plinth() -> Shape:
    profile = [(0, -1), (0.62, -0.86), (0.98, -0.52), (1.04, -0.3), (1.0, -0.22), (1.03, 0.05), (0.98, 0.3), (0.9, 0.6)]
    return _masonry([*profile, (0, 1)], (_SLATE, _IVORY, _IVORY, _GILT, _RED, _RED, _RED, _RED))


def _waist() -> Shape:
    return _masonry([(0, -1.15), (0.75, -0.85), (1.1, 0), (0.75, 0.85), (0, 1.15)], (_SLATE,) * 4)


def _keep() -> Shape:
    """Its gate glows while it is exposed."""
    profile = [(0, -1), (1.0, -0.5), (1.03, -0.15), (1.02, 0.2), (0.96, 0.48), (0.9, 0.62), (0, 1)]
    gate = join(box(0.62, 0.1, 0.66).painted(WORKS), box(0.78, 0.06, 0.8).painted(_IVORY, _SHEEN))
    bars = join(*(box(0.05, 0.14, 0.66).moved(aside, 0, 0) for aside in (-0.16, 0.0, 0.16))).painted(_GILT, 0.1)
    return join(_masonry(profile, (_RED, _RED, _RED, _RED, _GILT, WORKS)), join(gate, bars).moved(0, 0.99, -0.05))


def _turret() -> Shape:
    profile = [(0, -1), (0.72, -0.75), (0.98, -0.35), (1.02, -0.2), (1.02, 0.22), (1.06, 0.3), (1.02, 0.56), (0.7, 0.6)]
    tower = _masonry(
        [*profile, (0.6, 0.82), (0, 1)], (_SLATE, _IVORY, _IVORY, _IVORY, _GILT, _RED, _SLATE, WORKS, WORKS)
    )
    merlon = box(0.44, 0.22, 0.42).moved(0, 0.8, 0.72).painted(_RED, _SHEEN)
    socket = box(0.52, 0.08, 0.26).painted(_SLATE)
    eye = join(socket, box(0.38, 0.12, 0.12).painted(LAMP, 0.7)).turned("y", -16)
    battlements = (merlon.turned("z", 60 * index + 30) for index in range(6))
    return join(tower, *battlements, both_sides(on_face(eye, 22, 0, 0.98)))


def _column(skeleton: Skeleton, part: Part, colour: int) -> Shape:
    radius, half = skeleton.shapes[part].radius, skeleton.shapes[part].half_length
    end = [(1.08 * radius, half), (1.05 * radius, half + 0.4 * radius), (0.65 * radius, half + 0.85 * radius)]
    top = [(radius, 0.55 * half), *end, (0, half + radius)]
    profile = [*((across, -z) for across, z in reversed(top)), *top]
    return lathe(profile, 8, (*[colour] * 3, _GILT, colour, *[colour] * 4))
