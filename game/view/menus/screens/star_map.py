"""The star map: the planets behind the ship, those to vote between, and where each of them leads."""

import math
import random
from collections.abc import Sequence

from game.client.frame import Scene
from game.core.text import clean
from game.planet.biome import biome_or_default
from game.planet.planet import PlanetSpec
from game.protocol.travel import Branch, Intermission, StarMap
from game.sim.expedition.planet_names import planet_name
from game.tuning.danger import Stage
from game.tuning.modifiers import Omen, pay_text
from game.view.hud.drawing.canvas import CENTRE, RIGHT, Canvas
from game.view.hud.drawing.style import (
    CREAM,
    GOLD,
    GOOD,
    MUTED,
    NIGHT,
    OMEN,
    ORANGE,
    WHITE,
    Colour,
    colour_of,
    faded,
    team_tint,
)
from game.view.hud.drawing.widgets import LARGE, SMALL
from game.view.hud.panels.danger import draw_pips, rating_of
from game.view.input.ui_events import Point
from game.view.menus.gui import Gui, Rect
from game.view.travel.caption import idea_of

_SPACE = colour_of(0x0A0620)
_STARS = 110
_BEHIND_WIDTH, _AHEAD_WIDTH, _GAP = 106.0, 190.0, 8.0
_TINY, _LINE = 13, 18.0
_MOST_PIPS = 8


def draw_star_map(
    gui: Gui, body: Rect, scene: Scene, star_map: StarMap, vote: Intermission, own: int | None
) -> int | None:
    """`own` is the player's vote. Returns the branch that was pressed, if any."""
    canvas, count = gui.canvas, len(star_map.branches)
    canvas.keep(body, _paint_space, body)
    height = min((body.height - _GAP) / count - _GAP, 170.0)
    top = body.middle[1] - (height + _GAP) * count / 2 + _GAP / 2
    first = Rect(body.x + _BEHIND_WIDTH, top, body.width - _BEHIND_WIDTH - _AHEAD_WIDTH, height)
    here, pressed = (body.x + 44, body.middle[1]), None
    for index, branch in enumerate(star_map.branches):
        card = first.below(index, _GAP)
        lit, was_pressed = gui.touch(f"planet {index}", card)
        pressed = index if was_pressed else pressed
        ink = GOOD if own == index else GOLD if lit else faded(MUTED, 0.4)
        _draw_lane(
            canvas, (here[0] + 24, here[1]), (card.x, card.middle[1]), ink, gui.now if lit or own == index else 0.0
        )
        _draw_onward(canvas, card, branch, lit or own == index, gui.now)
        _draw_card(canvas, card, branch.spec, ink, lit, gui.now)
        teams = [scene.players[slot].team for slot, choice in vote.votes if choice == index and slot in scene.players]
        _draw_votes(canvas, card, teams, own == index)
    _draw_visited(canvas, here, star_map.visited)
    if expedition := scene.expedition:
        rules, number = expedition.rules, 1 if expedition.is_last_planet else expedition.planet_number + 1
        danger = rules.danger.of_planet(Stage(rules.stage.difficulty, number), rules.expedition.planets)
        draw_pips(canvas, body.x + 10, body.bottom - 34, rating_of(danger))
        canvas.text(body.x + 10, body.bottom - 15, "Danger ahead", _TINY, MUTED)
    return pressed


def _paint_space(canvas: Canvas, body: Rect) -> None:
    canvas.box(*body, _SPACE, corner=11)
    rng = random.Random(0)
    for _ in range(_STARS):
        star = rng.uniform(body.x + 8, body.right - 8), rng.uniform(body.y + 8, body.bottom - 8)
        canvas.dot(*star, rng.uniform(0.6, 1.4), faded(CREAM, rng.uniform(0.15, 0.5)))


def _draw_lane(canvas: Canvas, start: Point, end: Point, ink: Colour, now: float) -> None:
    """A dotted curve, whose dots travel while `now` runs."""
    dots = max(round(math.dist(start, end) / 11), 1)
    for dot in range(dots):
        t = (dot + now * 1.5 % 1.0) / dots
        canvas.dot(start[0] + (end[0] - start[0]) * t, start[1] + (end[1] - start[1]) * t * t * (3 - 2 * t), 1.7, ink)


def _draw_visited(canvas: Canvas, here: Point, visited: list[PlanetSpec]) -> None:
    x, y = here
    for back, spec in reversed(list(enumerate(reversed(visited)))):
        if back:
            _draw_lane(canvas, (x - 14, y - 105 * back + 42), (x - 14 * (back > 1), y - 105 * back + 84), MUTED, 0.0)
        canvas.stamp(_paint_wreck, x - 14 * bool(back), y - 105 * back, spec, not back)


def _paint_wreck(canvas: Canvas, x: float, y: float, spec: PlanetSpec, is_here: bool) -> None:
    radius, palette = 17.0 if is_here else 12.0, biome_or_default(spec.biome).palette
    canvas.dot(x, y, radius + 5, _SPACE)
    canvas.dot(x, y, radius * 0.5, ORANGE)
    for piece in range(6):
        canvas.ring(
            x, y, radius + piece % 2 * 3, radius * 0.45, colour_of(palette.ground[piece % 2]), 0.12, piece * 1.05
        )
    name = planet_name(spec)
    canvas.text(
        x + 6 * (not is_here),
        y + radius + 16,
        name,
        canvas.fitted(name, _TINY, 76),
        CREAM if is_here else MUTED,
        CENTRE,
    )


def _draw_card(canvas: Canvas, card: Rect, spec: PlanetSpec, ink: Colour, lit: bool, now: float) -> None:
    canvas.box(*card, faded(NIGHT, 0.92), corner=12)
    canvas.box(*card, faded(GOLD, 0.13) if lit else faded(WHITE, 0.05), corner=12)
    canvas.box(*card, GOLD if lit else ink, corner=12, outline=2.0 if lit or ink == GOOD else 1.2)
    _draw_planet(canvas, card.x + 58, card.middle[1] - 12, 38.0, spec, now)
    canvas.stamp(_paint_facts, card.x + 116, card.y, spec, card.width - 130, card.height)


def _paint_facts(canvas: Canvas, x: float, y: float, spec: PlanetSpec, width: float, height: float) -> None:
    pay = pay_text(spec.omens) if spec.omens else ""
    room = width - canvas.text(x + width, y + 25, pay, SMALL, GOLD, RIGHT) - 10
    canvas.text(x, y + 24, planet_name(spec), canvas.fitted(planet_name(spec), LARGE, room), CREAM)
    about = ": ".join(filter(None, (spec.biome.capitalize(), idea_of(spec))))
    lines = canvas.wrapped(about, SMALL, width)[:2]
    for row, line in enumerate(lines):
        canvas.text(x, y + 50 + 18 * row, line, SMALL, MUTED)
    top = 56 + 18 * len(lines)
    if not spec.omens:
        canvas.text(x, y + top, "No omens", _TINY, faded(MUTED, 0.7))
    _paint_omens(canvas, x, y + top, spec.omens, width, max(int((height - top + 8) / _LINE), 1))


def _paint_omens(canvas: Canvas, x: float, y: float, omens: Sequence[Omen], width: float, rows: int) -> None:
    """A text that is too long for its line takes the next, while there are rows to spare."""
    shown, spare = omens if len(omens) <= rows else omens[: rows - 1], rows - len(omens)
    for omen in shown:
        room = width - canvas.text(x + width, y, f"+{omen.pay:.0%}", _TINY, GOLD, RIGHT) - 8
        indent = canvas.text(x, y, canvas.shortened(omen.title, 14, room), 14, OMEN) + 8
        if spare > 0 and canvas.width_of(omen.text, _TINY) > room - indent:
            y, spare, indent, room = y + _LINE - 2, spare - 1, 0.0, width
        size = max(canvas.fitted(omen.text, _TINY, room - indent), _TINY - 2)
        canvas.text(x + indent, y, canvas.shortened(omen.text, size, room - indent), size, MUTED)
        y += _LINE
    if rest := omens[len(shown) :]:
        canvas.text(x, y, canvas.shortened(", ".join(omen.title for omen in rest), 14, width), 14, OMEN)


def _draw_votes(canvas: Canvas, card: Rect, teams: list[int], is_own: bool) -> None:
    x, y = card.x + 58, card.middle[1] + 42
    pips = teams[:_MOST_PIPS]
    for pip, team in enumerate(pips):
        canvas.dot(x + (pip - (len(pips) - 1) / 2) * 12, y, 5, team_tint(team))
    if teams or is_own:
        votes = max(len(teams), 1)
        canvas.text(
            x, y + 17, f"{'✓ ' * is_own}{votes} vote{'s' * (votes != 1)}", _TINY, GOOD if is_own else CREAM, CENTRE
        )


def _draw_onward(canvas: Canvas, card: Rect, branch: Branch, lit: bool, now: float) -> None:
    x, middle, opacity = card.right + 46, card.middle[1], 1.0 if lit else 0.5
    if not branch.onward:
        _draw_lane(canvas, (card.right, middle), (x - 14, middle), faded(MUTED, opacity), now * lit)
        canvas.text(x, middle, "★", LARGE, faded(GOLD, opacity), CENTRE)
        canvas.text(x + 20, middle, "Journey's end", _TINY, faded(CREAM, opacity))
    for index, spec in enumerate(branch.onward):
        y = middle + (index - (len(branch.onward) - 1) / 2) * 46
        _draw_lane(canvas, (card.right, middle), (x - 14, y), faded(MUTED, 0.8 * opacity), now * lit)
        canvas.stamp(_paint_far_planet, x, y, spec, opacity=opacity)


def _paint_far_planet(canvas: Canvas, x: float, y: float, spec: PlanetSpec) -> None:
    _draw_planet(canvas, x, y, 11.0, spec, 0.0)
    name, room = planet_name(spec), _AHEAD_WIDTH - 70
    canvas.text(x + 20, y - 8, name, canvas.fitted(name, _TINY, room), CREAM)
    pay = f" {pay_text(spec.omens).split()[0]}" if spec.omens else ""
    used = canvas.text(
        x + 20, y + 8, canvas.shortened(spec.biome.capitalize(), 12, room - canvas.width_of(pay, 12)), 12, MUTED
    )
    canvas.text(x + 20 + used, y + 8, pay, 12, GOLD)


def _draw_planet(canvas: Canvas, x: float, y: float, radius: float, spec: PlanetSpec, now: float) -> None:
    """A sketch in the biome's colours, with a moon for each omen. Generating the real planet would take a second."""
    canvas.stamp(_paint_planet, x, y, radius, spec.biome, spec.seed)
    for number in range(len(spec.omens)):
        angle = now * 0.7 + math.tau * number / len(spec.omens)
        canvas.dot(x + math.sin(angle) * radius * 1.25, y - math.cos(angle) * radius * 1.25, 1.2 + radius * 0.08, OMEN)


def _paint_planet(canvas: Canvas, x: float, y: float, radius: float, biome_name: str, seed: int) -> None:
    biome, rng = biome_or_default(biome_name), random.Random(seed)
    palette = biome.palette
    for halo in range(5):
        canvas.dot(x, y, radius * (1.3 - 0.06 * halo), colour_of(biome.sky.horizon, 0.09))
    canvas.dot(x, y, radius, colour_of(palette.ground[0]))
    for patch in (palette.ground[1],) * 7 + (palette.rock,) * 2:
        size = radius * rng.uniform(0.16, 0.36)
        angle, reach = rng.random() * math.tau, (radius - size) * math.sqrt(rng.random())
        canvas.dot(x + math.sin(angle) * reach, y - math.cos(angle) * reach, size, colour_of(patch, 0.45))
    for shade in range(1, 5):
        canvas.ring(x, y, radius, radius * 0.13 * shade, faded(NIGHT, 0.12), 0.62 - 0.06 * shade, 0.4 + 0.19 * shade)
    if emblem := clean(biome.emblem, 1):
        is_pale = sum(colour_of(palette.ground[0])[:3]) > 1.9
        canvas.text(x, y, emblem, radius * 1.25, NIGHT if is_pale else CREAM, CENTRE)
