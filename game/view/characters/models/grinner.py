"""The grinner: a striped cat that is mostly head, and whose head is mostly grin. Its tail is an effect."""

import math

from game.core.shapes import Shape, box, icosphere, join, lathe, prism
from game.tuning.skeleton import Part, Skeleton
from game.view.characters.models.parts import both_sides, dressed, on_face, spot
from game.view.characters.tint_masks import LAMP

PINK, PLUM = 0xFF58C0, 0x4C2290

_INK, _TOOTH, _PALE, _IRIS = 0x1A1030, 0xFFFFF0, 0xFFC4E8, 0xFFE23C
_SHEEN = 0.08  # keeps the pink apart from a violet shade
_TEETH = 11


def grinner(skeleton: Skeleton) -> dict[Part, Shape]:
    def fur(part: Part, stripes: int) -> Shape:
        return _striped(skeleton.shapes[part].radius, skeleton.shapes[part].half_length, stripes)

    head = _head().scaled(skeleton.shapes[Part.HEAD].radius)
    paw = _paw().scaled(skeleton.shapes[Part.LEFT_HAND].radius)
    arm = fur(Part.LEFT_UPPER_ARM, 5), fur(Part.LEFT_FOREARM, 5), paw
    leg = fur(Part.LEFT_THIGH, 6), fur(Part.LEFT_SHIN, 6), fur(Part.LEFT_FOOT, 4).painted(_PALE, _SHEEN)
    return dressed((fur(Part.PELVIS, 7), fur(Part.BELLY, 5), fur(Part.CHEST, 7), head), arm, leg)


def _striped(radius: float, half_length: float, stripes: int) -> Shape:
    """A capsule, in rings of the two colours."""
    top = half_length + radius
    heights = [top * (2.0 * ring / stripes - 1.0) * 0.92 for ring in range(stripes + 1)]
    rings = [(1.05 * math.sqrt(radius**2 - max(abs(z) - half_length, 0.0) ** 2), z) for z in heights]
    capsule = lathe([(0, -top), *rings, (0, top)], 8 if radius < 0.12 else 10, (PLUM, PINK) * stripes)
    return capsule.painted(PINK, _SHEEN, capsule.colours[:, 0] == PINK >> 16)


def _paw() -> Shape:
    """For a radius of 1. The arm is towards z."""
    claw = lathe([(0, -1.7), (0.2, -0.7)], 4).painted(_TOOTH, 0.3)
    return join(icosphere(1).scaled(1.12).painted(_PALE, _SHEEN), *(claw.turned("x", turn) for turn in (-32, 0, 32)))


def _head() -> Shape:
    """For a radius of 1."""
    skull = _striped(1.0, 0.0, 7).turned("x", 90).scaled(1.0, 0.98, 0.97)
    skull = skull.painted(PINK, _SHEEN, skull.centres[:, 1] > 0.35)
    flap = prism([(-0.36, 0), (0.36, 0), (0, 0.57)], -0.09, 0.09).turned("x", 90)
    ear = join(flap.painted(PLUM), flap.scaled(0.55, 1, 0.72).moved(0, 0.03, 0.02).painted(_PALE, 0.2))
    white = join(spot(0.27, 0.23, _INK), spot(0.22, 0.18, _IRIS, 0.8).moved(0, 0.012, 0))
    eye = join(white, spot(0.06, 0.17, LAMP, 0.3).moved(0, 0.024, 0)).scaled(1, 2.5, 1).turned("y", -18)
    nose = on_face(spot(0.1, 0.07, _INK).scaled(1, 4, 1), 0, 4, 1.0)
    ears = both_sides(ear.moved(0, 0.1, 0.76).turned("y", 36))
    return join(skull, ears, both_sides(on_face(eye, 25, 24, 1.02)), nose, *map(_tooth, range(_TEETH)))


def _tooth(number: int) -> Shape:
    """A pair of teeth, in their length of the grin. They glow, so that the grin shows first in the dark."""
    along = 2.0 * number / (_TEETH - 1) - 1.0
    height = 0.46 * (1.0 - 0.72 * along * along)
    gum, tooth = box(0.26, 0.08, height + 0.09).painted(_INK), box(0.17, 0.12, height * 0.46).painted(_TOOTH, 0.65)
    pair = join(gum, tooth.moved(0, 0, 0.27 * height), tooth.moved(0, 0, -0.27 * height)).turned("y", -34 * along)
    return on_face(pair, 62 * along, -26 + 28 * along * along, 1.0)
