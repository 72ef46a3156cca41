"""Lamps, and the landmarks of the meadow's zones."""

from game.core.shapes import box, join, lathe
from game.planet.models.model import PropKinds, PropModel, column, disc, on_all_sides, rectangle
from game.planet.models.obstacles import die_spots
from game.planet.models.paints import BEACON, CRIMSON, EBONY, GOLD, IVORY, LAMPLIGHT, PAINT, PLUM, TEAL
from game.planet.planet import Surface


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
            hat = hat.painted(ribbon, BEACON, where=(hat.centres[:, 2] > 0.5) & (hat.centres[:, 2] < 1.4))
        hats.append(hat.turned("y", (0, 6, -7)[level]).moved((0.0, -0.1, 0.3)[level], 0, 4.75 * level))
    return PropModel(join(*hats), anchor=13.0, topples=True)


def dice_tower() -> PropModel:
    blocks, spots, height = [column([(2.4, 0.3), (0.0, 0.3)], 8, [GOLD], Surface.STONE)], [], 0.29
    colours = [(CRIMSON, IVORY), (IVORY, EBONY), (TEAL, IVORY), (IVORY, CRIMSON), (LAMPLIGHT, EBONY)]
    for level, (colour, ink) in enumerate(colours):
        side = 3.2 - 0.15 * level
        cube = box(side, side, side).moved(0, 0, side / 2).painted(colour, BEACON * (colour == LAMPLIGHT))
        blocks.append(cube.tagged(Surface.CHINA).turned("z", 115 * level).moved(0, 0, height))
        spots.append(die_spots(side).painted(ink).turned("z", 115 * level).moved(0, 0, height))
        height += side - 0.01
    return PropModel(join(*blocks), join(*spots), 13.4, topples=True)


def lamp() -> PropModel:
    """A thin pole."""
    pole = column([(0.08, 3.8), (0.0, 3.8)], 5, [EBONY], Surface.STONE)
    lantern = lathe([(0.0, 3.7), (0.18, 3.8), (0.3, 4.35), (0.42, 4.35), (0.0, 4.75)], 4).painted(EBONY)
    glass = (lantern.centres[:, 2] > 3.8) & (lantern.centres[:, 2] < 4.3)
    return PropModel(join(pole, lantern.painted(LAMPLIGHT, 0.5, where=glass).tagged(Surface.CHINA)))


def ornaments() -> PropKinds:
    return {
        "lamp": lambda: [lamp()],
        "clock_tower": lambda: [clock_tower()],
        "dice_tower": lambda: [dice_tower()],
        "top_hats": lambda: [top_hats()],
    }
