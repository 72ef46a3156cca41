"""The colours and shapes that tell teams apart, and the colours of loot and extraction points."""

import numpy as np

from game.core.kernels import Array, inline
from game.core.shapes import channels
from game.sim.net_state import NPC_TEAM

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
_OTHERS = {0: 0xE8E4F0, NPC_TEAM: 0xFFE2B0}  # pale, unlike every team's colour

# These differ in lightness, and along the axis from blue to yellow, which red-green colour blindness leaves.
_SAFE_TEAM_COLOURS = (0x1060F0, 0xFFE030, 0xA83800, 0x90E0FF, 0xFF9020, 0x502890, 0xFFB0D8, 0x008060)

CARGO = (0.3, 0.92, 1.0, 1.0)
RICH_CARGO = (1.0, 0.8, 0.2, 1.0)
DROPPED_CARGO = (1.0, 0.42, 0.9, 1.0)
VAULT = (0.36, 1.0, 0.62, 1.0)  # checkpoints
SHIP = (1.0, 0.78, 0.32, 1.0)
CROWN = (1.0, 0.84, 0.25, 1.0)
ROYAL = (1.0, 0.12, 0.36, 1.0)  # the crown's velvet, and its beam
WANTED = (1.0, 0.36, 0.16, 1.0)

TEAM_COLOURS = np.ones((256, 4))
"""sRGB from 0 to 1, by team. Teams count from 1; 0 is nobody's. `choose_team_colours` rewrites it in place."""

_EMBLEMS = 4


@inline
def emblem_of(team: int) -> int:
    """A team's shape, which is the suit that it is named for: 0 to 3 for spade, heart, diamond and club."""
    return (team - 1) % _EMBLEMS


@inline
def tint_in(teams: Array, team: int) -> tuple[float, float, float, float]:
    """A team's colour in a kernel. `teams` is TEAM_COLOURS, passed in because numba would freeze a global."""
    row = team % len(teams)
    return teams[row, 0], teams[row, 1], teams[row, 2], 1.0


def choose_team_colours(colour_blind: bool) -> None:
    colours = _SAFE_TEAM_COLOURS if colour_blind else _TEAM_COLOURS
    for team, row in enumerate(TEAM_COLOURS):
        row[:3] = np.array(channels(_OTHERS.get(team) or colours[(team - 1) % len(colours)])) / 255


choose_team_colours(colour_blind=False)
