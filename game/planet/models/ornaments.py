"""Chess pieces, crockery, lamps and the landmarks of zones."""

import numpy as np

from game.core.arrays import circle
from game.core.shapes import Point2, Shape, box, icosphere, join, lathe, loft
from game.planet.models.model import PropKinds, PropModel, column, disc, on_all_sides, rectangle
from game.planet.models.obstacles import die_spots
from game.planet.models.paints import CRIMSON, EBONY, GOLD, IVORY, LAMPLIGHT, PAINT, PLUM, TEAL
from game.planet.planet import Surface

_BEACON = 0.45  # how much the top of a landmark glows


def pawn(colour: int) -> PropModel:
    head = [(0.3, 2.3), (0.56, 2.62), (0.56, 2.98), (0.3, 3.28), (0.0, 3.34)]
    return PropModel(_chessman(colour, 1.05, 2.05, head))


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
    return PropModel(join(body, cross.painted(LAMPLIGHT, _BEACON).tagged(Surface.STONE)), anchor=12.2, topples=True)


def queen() -> PropModel:
    body = _chessman(CRIMSON, 2.4, 9.6, [(0.8, 10.3), (1.0, 11.6), (1.8, 13.0), (0.9, 12.9), (0.0, 13.9)], sides=12)
    pearl = icosphere(0).scaled(0.32).moved(1.7, 0, 13.2)
    crown = join(icosphere(1).scaled(0.62).moved(0, 0, 14.3), *(pearl.turned("z", 60 * step) for step in range(6)))
    return PropModel(join(body, crown.painted(LAMPLIGHT, _BEACON).tagged(Surface.STONE)), anchor=12.6, topples=True)


def clock_tower() -> PropModel:
    profile = [(2.4, 1.0), (2.4, 1.3), (1.7, 1.9), (1.5, 9.8), (2.5, 10.6), (2.5, 14.2), (2.9, 14.4), (0.0, 17.5)]
    tower = column(profile, 4, [GOLD, PLUM, PLUM, GOLD, PLUM, GOLD, TEAL], Surface.CARD)
    hours = (rectangle(0.1, 0.26).moved(0, 1.15, 0).turned("z", 30 * hour) for hour in range(12))
    lengths_and_turns = (1.1, 35), (0.8, -60)
    hands = (rectangle(0.14, size).moved(0, size / 2 - 0.1, 0).turned("z", turn) for size, turn in lengths_and_turns)
    dial = join(disc(1.45, 16).painted(0xFFE0A8, 0.22), join(*hours, *hands).painted(EBONY).moved(0, 0, 2 * PAINT))
    pendulum = join(rectangle(0.16, 4.5).moved(0, 2.25, 0), disc(0.6, 10)).painted(GOLD, 0.05).turned("x", -1.03)
    return PropModel(
        tower, join(on_all_sides(dial, 3.54, 3.54, 12.4), on_all_sides(pendulum, 2.3, 2.3, 4.8, 2)), 12.4, topples=True
    )


def top_hats() -> PropModel:
    """Three hats, each balanced on the one below."""
    foot = column([(2.4, 0.4), (1.6, 0.5), (0.0, 0.5)], 12, [PLUM, PLUM], Surface.CARD)
    outline = [(0.0, 0.0), (2.3, 0.1), (2.4, 0.35), (1.4, 0.35), (1.45, 1.4), (1.9, 4.9), (0.0, 5.0)]
    hats = [foot]
    for level, (felt, ribbon) in enumerate(((PLUM, GOLD), (TEAL, CRIMSON), (EBONY, LAMPLIGHT))):
        hat = lathe(outline, 12, [felt, felt, felt, ribbon, felt, felt]).tagged(Surface.CARD)
        if ribbon == LAMPLIGHT:
            hat = hat.painted(ribbon, _BEACON, where=(hat.centres[:, 2] > 0.5) & (hat.centres[:, 2] < 1.4))
        hats.append(hat.turned("y", (0, 6, -7)[level]).moved((0.0, -0.1, 0.3)[level], 0, 4.75 * level))
    return PropModel(join(*hats), anchor=13.0, topples=True)


def dice_tower() -> PropModel:
    blocks, spots, height = [column([(2.4, 0.3), (0.0, 0.3)], 8, [GOLD], Surface.STONE)], [], 0.29
    colours = [(CRIMSON, IVORY), (IVORY, EBONY), (TEAL, IVORY), (IVORY, CRIMSON), (LAMPLIGHT, EBONY)]
    for level, (colour, ink) in enumerate(colours):
        side = 3.2 - 0.15 * level
        cube = box(side, side, side).moved(0, 0, side / 2).painted(colour, _BEACON * (colour == LAMPLIGHT))
        blocks.append(cube.tagged(Surface.CHINA).turned("z", 115 * level).moved(0, 0, height))
        spots.append(die_spots(side).painted(ink).turned("z", 115 * level).moved(0, 0, height))
        height += side - 0.01
    return PropModel(join(*blocks), join(*spots), 13.4, topples=True)


def teacup(paint: int) -> PropModel:
    profile = [(1.0, 0.2), (1.42, 0.8), (1.53, 1.3), (1.58, 1.75), (1.6, 1.9), (1.45, 1.9), (0.0, 1.84)]
    cup = column(profile, 10, [IVORY, IVORY, paint, GOLD, GOLD, 0x8A4A30], Surface.CHINA)
    return PropModel(join(cup, _handle(0.5, 0.12).painted(GOLD).moved(1.6, 0, 1.15)), toughness=1.0)


def teapot(paint: int) -> PropModel:
    belly = [(1.1, 0.15), (1.6, 0.9), (1.65, 1.7), (1.2, 2.5), (0.8, 2.65), (0.15, 3.0), (0.28, 3.25), (0.0, 3.42)]
    pot = column(belly, 10, [IVORY, paint, IVORY, GOLD, paint, GOLD, GOLD], Surface.CHINA)
    spout = lathe([(0.0, 0.0), (0.5, 0.0), (0.2, 1.7), (0.0, 1.7)], 5).painted(IVORY).tagged(Surface.CHINA)
    handle = _handle(0.65, 0.14).painted(GOLD).moved(1.55, 0, 1.8)
    return PropModel(join(pot, spout.turned("y", -40).moved(-1.15, 0, 1.4), handle))


def lamp() -> PropModel:
    """A thin pole."""
    pole = column([(0.08, 3.8), (0.0, 3.8)], 5, [EBONY], Surface.STONE)
    lantern = lathe([(0.0, 3.7), (0.18, 3.8), (0.3, 4.35), (0.42, 4.35), (0.0, 4.75)], 4).painted(EBONY)
    glass = (lantern.centres[:, 2] > 3.8) & (lantern.centres[:, 2] < 4.3)
    return PropModel(join(pole, lantern.painted(LAMPLIGHT, 0.5, where=glass).tagged(Surface.CHINA)))


def ornaments() -> PropKinds:
    return {
        "pawn": lambda: [pawn(IVORY), pawn(EBONY)],
        "rook": lambda: [rook(IVORY), rook(EBONY)],
        "bishop": lambda: [bishop(IVORY), bishop(EBONY)],
        "teacup": lambda: [teacup(TEAL), teacup(0xD87898)],
        "teapot": lambda: [teapot(TEAL), teapot(PLUM)],
        "lamp": lambda: [lamp()],
        "king": lambda: [king()],
        "queen": lambda: [queen()],
        "clock_tower": lambda: [clock_tower()],
        "dice_tower": lambda: [dice_tower()],
        "top_hats": lambda: [top_hats()],
    }


def _chessman(colour: int, width: float, collar: float, head: list[Point2], sides: int = 8) -> Shape:
    """A foot of radius `width`, a waist, a collar at the given height, and then the head's profile."""
    foot = [(1.0, 0.25), (0.97, 0.38), (0.64, 0.7)]
    neck = [(0.34, -0.1), (0.6, 0.0), (0.6, 0.1)]
    profile = [(width * r, width * z) for r, z in foot] + [(width * r, collar + width * z) for r, z in neck] + head
    return column(profile, sides, [GOLD, *[colour] * (len(profile) - 2)], Surface.STONE)


def _handle(radius: float, thickness: float) -> Shape:
    """A closed loop, upright in the x-z plane."""
    (cosines, sines), (outward, sideways) = circle(np.arange(8)[:, np.newaxis] % 7 / 7), circle(np.arange(3) / 3)
    reach = radius + outward * thickness
    rings = np.stack(np.broadcast_arrays(reach * cosines, sideways * thickness, reach * sines), axis=-1)
    return loft(rings).tagged(Surface.CHINA)
