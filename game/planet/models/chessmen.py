"""Chess pieces: as cover, as giants that hold the cable, and as the landmarks of zones."""

from dataclasses import replace

from game.core.shapes import Point2, Shape, box, icosphere, join, lathe, prism
from game.planet.models.model import PropKinds, PropModel, column, disc, enlarged, on_both_sides
from game.planet.models.paints import BEACON, CRIMSON, EBONY, GOLD, IVORY, LAMPLIGHT
from game.planet.planet import Surface

_SIDES = IVORY, EBONY


def pawn(colour: int) -> PropModel:
    head = [(0.3, 2.3), (0.56, 2.62), (0.56, 2.98), (0.3, 3.28), (0.0, 3.34)]
    return PropModel(_chessman(colour, 1.05, 2.05, head), toughness=2.0)


def rook(colour: int) -> PropModel:
    tower = _chessman(colour, 1.25, 2.6, [(0.9, 2.95), (0.9, 3.6), (0.0, 3.6)])
    merlon = box(0.24, 0.6, 0.5).moved(0.7, 0, 3.75).painted(colour).tagged(Surface.STONE)
    return PropModel(join(tower, *(merlon.turned("z", 90 * side) for side in range(4))))


def bishop(colour: int) -> PropModel:
    mitre = [(0.3, 3.35), (0.62, 3.85), (0.5, 4.35), (0.1, 4.9), (0.2, 5.08), (0.0, 5.26)]
    return PropModel(_chessman(colour, 1.15, 3.1, mitre))


def king() -> PropModel:
    body = _chessman(IVORY, 2.4, 9.0, [(0.85, 9.7), (1.65, 12.2), (0.6, 12.8), (0.0, 12.9)], sides=12)
    cross = join(box(0.55, 0.55, 2.8), box(2.0, 0.5, 0.55).moved(0, 0, 0.35)).moved(0, 0, 14.1)
    return PropModel(join(body, cross.painted(LAMPLIGHT, BEACON).tagged(Surface.STONE)), anchor=12.2, topples=True)


def queen() -> PropModel:
    body = _chessman(CRIMSON, 2.4, 9.6, [(0.8, 10.3), (1.0, 11.6), (1.8, 13.0), (0.9, 12.9), (0.0, 13.9)], sides=12)
    pearl = icosphere(0).scaled(0.32).moved(1.7, 0, 13.2)
    crown = join(icosphere(1).scaled(0.62).moved(0, 0, 14.3), *(pearl.turned("z", 60 * step) for step in range(6)))
    return PropModel(join(body, crown.painted(LAMPLIGHT, BEACON).tagged(Surface.STONE)), anchor=12.6, topples=True)


def knight(colour: int) -> PropModel:
    """A horse's head, which faces +x."""
    foot = column(
        [(1.15, 0.29), (1.1, 0.44), (0.8, 0.8), (0.85, 1.0), (0.0, 1.0)], 8, [GOLD, *[colour] * 3], Surface.STONE
    )
    neck = [(-0.2, 2.4), (-0.95, 2.3), (-0.7, 0.9), (0.75, 0.9), (0.7, 1.6), (0.15, 2.6), (0.1, 3.75), (-0.6, 3.3)]
    muzzle = [(-0.1, 2.7), (0.95, 2.35), (1.25, 2.75), (0.1, 3.7)]
    ear = [(-0.25, 3.4), (0.1, 3.6), (-0.2, 4.25)]
    slabs = (prism(outline, -half, half) for outline, half in ((neck, 0.4), (muzzle, 0.3), (ear, 0.2)))
    head = join(*slabs).turned("x", 90).painted(colour).tagged(Surface.STONE)
    eye = disc(0.1, 5).painted(CRIMSON, 0.1).moved(0.35, 0, 0)
    eyes = on_both_sides(join(eye, eye.moved(-0.7, 0, 0)), 0.6, 3.2)
    return PropModel(join(foot, head), eyes.only(eyes.centres[:, 0] > 0.0))


def lit(giant: PropModel) -> PropModel:
    """With a beacon on top, as a landmark."""
    top = float(giant.collision.corners[..., 2].max())
    beacon = icosphere(1).scaled(0.8).moved(0, 0, top).painted(LAMPLIGHT, BEACON).tagged(Surface.STONE)
    return replace(giant, collision=join(giant.collision, beacon))


def floating_crown() -> PropModel:
    """It hangs above z = 0. The lamp at its tip tells players that the cable will hold."""
    ring = lathe([(0.0, 0.5), (1.5, 0.9), (1.6, 1.3), (1.9, 2.0), (0.0, 2.9)], 6, [GOLD, IVORY, GOLD, CRIMSON])
    point = lathe([(0.0, 1.6), (0.55, 1.9), (0.0, 3.7)], 3).turned("y", 12).moved(1.1, 0, 0.2).painted(GOLD, 0.04)
    lamp = icosphere(0).scaled(0.55, 0.55, 0.7).moved(0, 0, 0.4).painted(LAMPLIGHT, 0.55)
    crown = join(ring, lamp, *(point.turned("z", 60 * step) for step in range(6)))
    return PropModel(crown.tagged(Surface.STONE), anchor=0.8)


def chessmen() -> PropKinds:
    return {
        "pawn": lambda: [pawn(side) for side in _SIDES],
        "rook": lambda: [rook(side) for side in _SIDES],
        "bishop": lambda: [bishop(side) for side in _SIDES],
        "knight": lambda: [knight(side) for side in _SIDES],
        "giant_pawn": lambda: [enlarged(pawn(side), 2.5, 2.9) for side in _SIDES],
        "giant_rook": lambda: [enlarged(rook(side), 2.4, 3.6, anchor=12.4) for side in _SIDES],
        "giant_bishop": lambda: [enlarged(bishop(side), 2.5, 3.2, anchor=12.8) for side in _SIDES],
        "giant_knight": lambda: [enlarged(knight(side), 2.6, 3.7, anchor=12.2) for side in _SIDES],
        "king": lambda: [king()],
        "queen": lambda: [queen()],
        "red_rook": lambda: [lit(enlarged(rook(CRIMSON), 1.9, 3.6, anchor=12.4))],
        "red_bishop": lambda: [lit(enlarged(bishop(CRIMSON), 2.05, 3.0, anchor=12.2))],
        "floating_crown": lambda: [floating_crown()],
    }


def _chessman(colour: int, width: float, collar: float, head: list[Point2], sides: int = 8) -> Shape:
    """A foot of radius `width`, a waist, a collar at the given height, and then the head's profile."""
    foot = [(1.0, 0.25), (0.97, 0.38), (0.64, 0.7)]
    neck = [(0.34, -0.1), (0.6, 0.0), (0.6, 0.1)]
    profile = [(width * r, width * z) for r, z in foot] + [(width * r, collar + width * z) for r, z in neck] + head
    return column(profile, sides, [GOLD, *[colour] * (len(profile) - 2)], Surface.STONE)
