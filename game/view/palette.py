"""The colours that tell teams apart."""

from game.core.shapes import channels
from game.sim.figure import NPC_TEAM

# Neighbours differ most, since a match with few teams uses only the first few.
_TEAM_COLOURS = (
    0x1F7BFF,  # azure
    0xFF1F3D,  # scarlet
    0xFFD60A,  # yellow
    0xB53CFF,  # violet
    0x7DF01E,  # lime
    0xFF7A00,  # orange
    0x12E6F5,  # cyan
    0xFF3DC4,  # magenta
    0x00B848,  # green
    0x4A3DFF,  # indigo
    0xFF8FA3,  # rose
    0x5CFFB8,  # mint
    0xC98A12,  # bronze
    0x7AB8FF,  # sky
    0xC4085E,  # wine
    0xDDFF55,  # lemon
)
_OTHERS = {0: 0xE8E4F0, NPC_TEAM: 0xFFE2B0}  # pale, as no team is


def team_colour(team: int) -> tuple[float, float, float]:
    """sRGB from 0 to 1. Teams count from 1, and the colours repeat after the sixteenth; 0 is nobody's."""
    red, green, blue = channels(_OTHERS.get(team) or _TEAM_COLOURS[(team - 1) % len(_TEAM_COLOURS)])
    return red / 255, green / 255, blue / 255
