"""What bots know of the planet's pieces: which are there, and which have begun to shudder or to crack.

`heed_warnings` is the only AI code that reads the schedule of breaks. Everything else asks about a tick `noticed`,
which is the present less the bot's reaction time.
"""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from ai.nav.graph import Conditions
from ai.nav.surface_costs import AVOIDED_SURFACES
from game.core.kernels import Array, Table, inline, kernel, new_table
from game.planet.biome import MAX_RELIEF
from game.planet.breaking.pieces import BEDROCK, PieceKind
from game.planet.bvh import ALWAYS, FOREVER, CollisionWorld, PieceState
from game.planet.planet import Planet


class PieceWarning:
    since: int  # the tick at which it began to warn: FOREVER if it has not, and ALWAYS if it is not there
    near_edge: bool  # it or a neighbouring plate has warned. For BEDROCK, this and the next mean anywhere
    risky: bool  # that, or an avoided surface is as near
    support: int
    is_cliff: bool


class KnownGround(NamedTuple):
    collision: CollisionWorld
    warnings: Table[PieceWarning]  # one for each piece
    borders: Array  # pairs of neighbouring plates
    radius: float
    lowest: float  # no floor is nearer to the planet's centre


class Access(IntEnum):
    OPEN = 0
    DOOMED = 1  # it is still there, so a bot may leave by it
    CLOSED = 2


def new_known_ground(planet: Planet) -> KnownGround:
    pieces, faces = planet.pieces, planet.collision.triangles
    warnings, cliffs = new_table(PieceWarning, len(pieces)), pieces[pieces["kind"] == PieceKind.CLIFF]
    warnings["since"], warnings["support"] = FOREVER, pieces["support"]
    warnings["support"][pieces["kind"] == PieceKind.PLATE] = np.flatnonzero(pieces["kind"] == PieceKind.PLATE)
    warnings["is_cliff"] = pieces["kind"] == PieceKind.CLIFF
    borders, avoided = np.stack([cliffs["support"], cliffs["replaces"]], axis=1), np.zeros(len(pieces), bool)
    if AVOIDED_SURFACES:
        avoided[faces["piece"][np.isin(faces["surface"], AVOIDED_SURFACES)]] = True
    warnings["risky"] = avoided
    warnings["risky"][borders[avoided[borders[:, 1]], 0]] = True
    warnings["risky"][BEDROCK] = avoided.any()
    return KnownGround(planet.collision, warnings, borders, planet.radius, planet.radius - MAX_RELIEF - 1.0)


@kernel
def heed_warnings(ground: KnownGround, tick: int, warning_ticks: int) -> None:
    """Learn of what has come or gone, and of what goes within `warning_ticks`."""
    warnings, plate_warns = ground.warnings, False
    for piece in range(len(warnings)):
        warning = warnings[piece]
        since = _warning_since(ground.collision.states[piece], warning.since, tick, warning_ticks)
        plate_warns = plate_warns or (since != warning.since and warning.support == piece)
        warning.since = since
    for border in range(len(ground.borders) if plate_warns else 0):
        plate, neighbour = ground.borders[border, 0], ground.borders[border, 1]
        if warnings[plate].since != FOREVER:
            for piece in (plate, neighbour, BEDROCK):
                warnings[piece].near_edge = warnings[piece].risky = True


@inline
def _warning_since(state: PieceState, known: int, tick: int, warning_ticks: int) -> int:
    if not state.appears <= tick < state.goes:
        return ALWAYS
    if state.goes > tick + warning_ticks:
        return FOREVER
    return known if ALWAYS < known < FOREVER else tick


@inline
def is_sound(warnings: Table[PieceWarning], piece: int, noticed: int) -> bool:
    return warnings[piece].since > noticed


@inline
def is_risky(warnings: Table[PieceWarning], piece: int) -> bool:
    """Whether a bot on that piece must look where it treads. Elsewhere it saves the rays."""
    return warnings[warnings[piece].support].risky


@inline
def is_near_edge(warnings: Table[PieceWarning], piece: int) -> bool:
    return warnings[warnings[piece].support].near_edge


@inline
def access(warnings: Table[PieceWarning], conditions: Conditions, noticed: int) -> int:
    for piece in conditions.blockers:
        if piece != BEDROCK and warnings[piece].since != ALWAYS:
            return Access.CLOSED.value
    since = FOREVER
    for piece in conditions.needs:
        since = min(since, warnings[piece].since)
    return Access.OPEN.value if since > noticed else Access.CLOSED.value if since == ALWAYS else Access.DOOMED.value
