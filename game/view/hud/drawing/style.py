"""The HUD's colours."""

from functools import cache

from game.core.kernels import Array, inline
from game.core.shapes import channels
from game.view.effects.instance_buffer import Colour as Colour
from game.view.render.palette import TEAM_COLOURS, tint_in


def colour_of(rgb: int, opacity: float = 1.0) -> Colour:
    red, green, blue = channels(rgb)
    return red / 255, green / 255, blue / 255, opacity


@inline
def faded(colour: Colour, fraction: float) -> Colour:
    red, green, blue, opacity = colour
    return red, green, blue, opacity * min(max(fraction, 0.0), 1.0)


@inline
def brightened(colour: Colour, factor: float) -> Colour:
    """In the world, what exceeds white blooms."""
    red, green, blue, opacity = colour
    return red * factor, green * factor, blue * factor, opacity


def mixed(first: Colour, second: Colour, fraction: float) -> Colour:
    red, green, blue, opacity = (a + (b - a) * fraction for a, b in zip(first, second, strict=True))
    return red, green, blue, opacity


WHITE = colour_of(0xFFFFFF)
CREAM = colour_of(0xFFF4E0)
MUTED = colour_of(0xC4BAE6)
NIGHT = colour_of(0x140C30)
GOLD = colour_of(0xFFD060)
DANGER = colour_of(0xFF4F6A)
ALARM = colour_of(0xC01438)  # behind urgent words
GOOD = colour_of(0x7FF0A8)
SHIELD = colour_of(0x80D4FF)
CYAN = colour_of(0x30ECFF)
OMEN = colour_of(0xE69CFF)
PAIR = colour_of(0xFF9CD8)  # of two upgrades
ORANGE = colour_of(0xFF8C24)
YELLOW = colour_of(0xFFF040)

PANEL = faded(NIGHT, 0.8)
SHEET = faded(NIGHT, 0.95)  # for a panel that may lie over others
VEIL = faded(NIGHT, 0.5)
TRACK = faded(WHITE, 0.18)  # the empty part of a bar


@cache
def team_tint(team: int) -> Colour:
    red, green, blue, _ = map(float, tint_in(TEAM_COLOURS, team))
    return red, green, blue, 1.0


@cache
def team_ink(team: int) -> Colour:
    """A paler team colour, for text."""
    return ink_in(TEAM_COLOURS, team)


@inline
def ink_in(teams: Array, team: int) -> Colour:
    red, green, blue, _ = tint_in(teams, team)
    return red * 0.65 + 0.35, green * 0.65 + 0.35, blue * 0.65 + 0.35, 1.0
