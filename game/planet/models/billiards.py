"""The furniture of the billiard moon. Several props are sized for one traversal move, when met along y."""

from game.core.arrays import circle
from game.core.shapes import Shape, box, icosphere, join, lathe, prism
from game.planet.models.model import (
    FOUNDATION,
    PropKinds,
    PropModel,
    band,
    block,
    column,
    disc,
    on_both_sides,
    rectangle,
)
from game.planet.models.paints import BEACON, CRIMSON, EBONY, GOLD, IVORY, LAMPLIGHT, PAINT, PLUM
from game.planet.planet import Surface

_MAHOGANY = 0x7A3830
_ASH = 0xE0B880
_RUBBER = 0x38C088
_CHALK = 0x58A0E8
_BALLS = 0xF0C030, 0x3860D0, 0xD83040, 0xF08030, PLUM


def triangle() -> PropModel:
    """Step up: a rack, with the balls painted on."""
    frame = prism([(-1.7, -1.0), (1.7, -1.0), (0.0, 1.9)], -FOUNDATION, 0.45).painted(_MAHOGANY).tagged(Surface.CARD)
    places = [(0.7 * (place - row / 2), 0.75 - 0.62 * row) for row in range(3) for place in range(row + 1)]
    balls = (disc(0.33).painted(_BALLS[index % len(_BALLS)]).moved(*place, 0) for index, place in enumerate(places))
    return PropModel(frame, join(*balls).moved(0, 0, 0.45 + PAINT))


def scoreboard() -> PropModel:
    """Hurdle."""
    width, depth, height = 2.4, 0.3, 1.0
    wires = [rectangle(2.1, 0.04).painted(GOLD).moved(0, y, 0) for y in (-0.18, 0.18)]
    places = [(x, -0.18) for x in (-0.9, -0.68, 0.9)] + [(x, 0.18) for x in (-0.9, 0.46, 0.68, 0.9)]
    beads = (disc(0.11, 6).painted(IVORY if y > 0 else CRIMSON).moved(x, y, PAINT) for x, y in places)
    trim = join(on_both_sides(join(*wires, *beads), depth, 0.52), band(width, depth, 0.9, height).painted(_ASH))
    return PropModel(block(width, depth, height, EBONY, Surface.CARD), trim, toughness=1.0)


def cushion(width: float) -> PropModel:
    """Vault, or bounce off."""
    depth, height = 0.9, 1.0
    rail = rectangle(width, 0.5).painted(_MAHOGANY).moved(0, 0, height + PAINT)
    sight = disc(0.14, 4).painted(IVORY, 0.1).moved(0, 0, height + 2 * PAINT)
    count = int(width / 1.5)
    sights = (sight.moved(1.5 * (place - (count - 1) / 2), 0, 0) for place in range(count))
    stripes = (
        band(width, depth, -FOUNDATION, 0.35).painted(_MAHOGANY),
        band(width, depth, 0.62, 0.72).painted(IVORY, 0.12),
    )
    return PropModel(block(width, depth, height, _RUBBER, Surface.CUSHION), join(rail, *sights, *stripes))


def billiard_table() -> PropModel:
    """Mantle."""
    width, depth, height = 3.6, 2.2, 1.0
    flare = prism([(-1.6, -FOUNDATION), (1.6, -FOUNDATION), (1.8, height), (-1.8, height)], -depth / 2, depth / 2)
    holes = (disc(0.17, 6).moved(x, y, PAINT) for x in (-1.5, 0.0, 1.5) for y in (-0.8, 0.8))
    cloth = join(rectangle(width - 0.5, depth - 0.5).painted(CRIMSON), join(*holes).painted(EBONY))
    body = flare.turned("x", 90).painted(_MAHOGANY).tagged(Surface.CARD)
    inlay = on_both_sides(rectangle(3.3, 0.08).painted(GOLD), depth, 0.72)
    return PropModel(body, join(cloth.moved(0, 0, height + PAINT), inlay))


def chalk() -> PropModel:
    """Climb: a worn block, in a paper sleeve."""
    corners = [(1.1, -0.75), (1.1, 0.75), (0.75, 1.1), (-0.75, 1.1)]
    outline = [*corners, *((-x, -y) for x, y in corners)]
    stick = prism(outline, 1.0, 2.0).painted(_CHALK).tagged(Surface.STONE)
    sleeve = prism(outline, -FOUNDATION, 1.3).scaled(1.02, 1.02, 1.0).painted(GOLD).tagged(Surface.CARD)
    label = on_both_sides(disc(0.42, 3).turned("z", 90).painted(CRIMSON), 2.244, 0.6)
    dimple = disc(0.7, 10).painted(0x3870C0).moved(0, 0, 2.0 + PAINT)
    return PropModel(join(stick, sleeve), join(label, label.turned("z", 90), dimple), toughness=3.0)


def plinth() -> PropModel:
    """Catch from a jump: the turned leg of a table."""
    profile = [(1.5, 0.5), (1.25, 0.7), (1.5, 1.3), (1.25, 1.9), (1.5, 2.1), (1.5, 3.0), (0.0, 3.0)]
    return PropModel(column(profile, 8, [GOLD, _MAHOGANY, _MAHOGANY, GOLD, _MAHOGANY, _RUBBER], Surface.CARD))


def spider() -> PropModel:
    """Slide under: the arched head of a rest."""
    width, depth, gap = 3.8, 0.6, 1.05
    arch = box(width, depth, 0.5).moved(0, 0, gap + 0.25).painted(GOLD).tagged(Surface.STONE)
    legs = (block(0.4, depth + 0.2, gap + 0.2, GOLD, Surface.STONE).moved(side * 1.6, 0, 0) for side in (-1, 1))
    tooth = prism([(-0.42, 1.5), (0.42, 1.5), (0.1, 2.3), (-0.1, 2.3)], -0.25, 0.25).turned("x", 90)
    teeth = join(*(tooth.moved(x, 0, 0) for x in (-1.4, -0.47, 0.47, 1.4))).painted(GOLD).tagged(Surface.STONE)
    return PropModel(join(arch, *legs, teeth))


def skittle(colour: int) -> PropModel:
    profile = [(0.55, 0.0), (0.9, 0.9), (0.7, 1.6), (0.34, 2.1), (0.32, 2.35), (0.5, 2.75), (0.35, 3.1), (0.0, 3.2)]
    return PropModel(
        column(profile, 7, [IVORY, IVORY, IVORY, colour, IVORY, IVORY, IVORY], Surface.CARD), toughness=0.7
    )


def ball(colour: int, striped: bool, radius: float = 1.6) -> PropModel:
    """It has sunk a little into the cloth."""
    peg = column([(radius * 0.4, 0.1), (0.0, 0.1)], 4, [colour], Surface.CHINA)
    globe, spots = _ball(colour, striped, radius)
    return PropModel(join(peg, globe.moved(0, 0, radius * 0.75)), spots.moved(0, 0, radius * 0.75))


def cue(butt: int) -> PropModel:
    """It stands on its butt, and holds the cable by its tip."""
    profile = [(0.85, 0.4), (0.8, 3.6), (0.78, 3.9), (0.74, 5.0), (0.45, 14.0), (0.45, 14.8), (0.45, 15.3), (0.0, 15.5)]
    stick = column(profile, 6, [butt, GOLD, _MAHOGANY, _ASH, IVORY, _CHALK, _CHALK], Surface.CARD)
    return PropModel(stick.painted(_CHALK, 0.3, where=stick.centres[:, 2] > 14.8), anchor=14.0, topples=True)


def table_lamp(shade: int) -> PropModel:
    """It hangs above z = 0. Its bulb tells players that the cable will hold."""
    profile = [(0.0, 1.3), (2.5, 0.8), (2.5, 1.1), (0.6, 2.7), (0.12, 3.2), (0.12, 6.0), (0.0, 6.1)]
    lamp = lathe(profile, 8, [IVORY, GOLD, shade, GOLD, GOLD, GOLD])
    lamp = lamp.painted(0xFFE0A8, 0.22, where=lamp.centres[:, 2] < 0.98)
    bulb = icosphere(0).scaled(0.65, 0.65, 0.8).moved(0, 0, 0.6).painted(LAMPLIGHT, 0.55)
    return PropModel(join(lamp, bulb).tagged(Surface.CHINA), anchor=0.8)


def trophy() -> PropModel:
    """A landmark, with the eight ball in its cup."""
    profile = [
        (2.3, 1.2),
        (1.6, 1.3),
        (0.5, 2.6),
        (0.9, 4.6),
        (0.5, 6.2),
        (2.0, 7.8),
        (2.7, 10.6),
        (2.7, 11.0),
        (0.0, 10.9),
    ]
    cup = column(profile, 10, [EBONY, *[GOLD] * 5, LAMPLIGHT, GOLD], Surface.STONE)
    cup = cup.painted(LAMPLIGHT, BEACON, where=(cup.centres[:, 2] > 10.6) & (cup.centres[:, 2] < 10.9))
    globe, spots = (part.moved(0, 0, 12.4) for part in _ball(EBONY, False, 2.3))
    return PropModel(join(cup, globe), spots, 12.4)


def ball_tower() -> PropModel:
    """A landmark: balls, each balanced on the one below, up to the cue ball."""
    base = ball(_BALLS[2], False, 2.3)
    parts, spots, height = [base.collision], [base.trim], 3.9
    for level, radius in enumerate((1.9, 1.7, 1.5)):
        globe, numbers = (part.turned("z", 70 * level) for part in _ball(_BALLS[level * 3 % 5], level != 1, radius))
        parts.append(globe.moved(0, 0, height + radius))
        spots.append(numbers.moved(0, 0, height + radius))
        height += 1.9 * radius
    beacon = icosphere(1).scaled(1.1).moved(0, 0, height + 0.9).painted(0xFFE0A8, BEACON).tagged(Surface.CHINA)
    return PropModel(join(*parts, beacon), join(*spots), 12.2, topples=True)


def crossed_cues() -> PropModel:
    """A landmark: three cues that lean together under a lamp."""
    foot = column([(2.4, 0.4), (0.0, 0.4)], 6, [_MAHOGANY], Surface.CARD)
    stick = lathe([(0.0, 0.0), (0.55, 0.0), (0.5, 4.0), (0.28, 13.5), (0.0, 13.6)], 6, [EBONY, EBONY, _ASH, _CHALK])
    leaning = stick.turned("y", -11).moved(1.7, 0, 0.2).tagged(Surface.CARD)
    lamp = table_lamp(CRIMSON).collision.scaled(1.0, 1.0, 0.6).moved(0, 0, 12.2)
    return PropModel(join(foot, *(leaning.turned("z", 120 * step) for step in range(3)), lamp), anchor=12.8)


def billiards() -> PropKinds:
    return {
        "triangle": lambda: [triangle()],
        "scoreboard": lambda: [scoreboard()],
        "cushion": lambda: [cushion(3.2)],
        "long_cushion": lambda: [cushion(7.5)],
        "billiard_table": lambda: [billiard_table()],
        "chalk": lambda: [chalk()],
        "plinth": lambda: [plinth()],
        "spider": lambda: [spider()],
        "skittle": lambda: [skittle(CRIMSON), skittle(EBONY)],
        "ball": lambda: [ball(colour, striped) for colour in _BALLS for striped in (False, True)],
        "cue": lambda: [cue(EBONY), cue(CRIMSON)],
        "table_lamp": lambda: [table_lamp(_RUBBER), table_lamp(CRIMSON)],
        "trophy": lambda: [trophy()],
        "ball_tower": lambda: [ball_tower()],
        "crossed_cues": lambda: [crossed_cues()],
    }


def _ball(colour: int, striped: bool, radius: float) -> tuple[Shape, Shape]:
    """A ball round the origin, and the spots on two of its sides."""
    cosines, sines = circle([step / 14 for step in range(8)])
    profile = [(0.0, -1.0), *zip(sines[1:-1], -cosines[1:-1], strict=True), (0.0, 1.0)]
    caps = IVORY if striped else colour
    globe = lathe(profile, 10, [caps, caps, colour, colour, colour, caps, caps]).tagged(Surface.CHINA)
    number = join(disc(0.3).painted(IVORY), disc(0.11, 5).painted(EBONY).moved(0, 0, PAINT))
    facet = float(sines[3] * circle(0.05)[0])  # how far the middle facets lie from the axis
    return globe.scaled(radius), on_both_sides(number, 2.0 * facet, 0.0).turned("z", 90).scaled(radius)
