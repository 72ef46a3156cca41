"""The table that chooses a traversal move, and the check that it answers every case exactly once."""

import itertools
from enum import IntEnum
from typing import Annotated

import msgspec

from game.core.kernels import ArrayLayout
from game.tuning.files import NonNegative, Positive, Section

MAX_MOVES = 32
UNBOUNDED = 1e6


class MoveKind(IntEnum):
    NONE = 0
    STEP_UP = 1
    HURDLE = 2
    VAULT = 3
    MANTLE = 4
    CLIMB = 5
    SLIDE_UNDER = 6
    CATCH = 7


class Interval(msgspec.Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    """From `low` up to, but not including, `high`."""

    low: NonNegative = 0.0
    high: NonNegative = UNBOUNDED


class Move(Section, frozen=True):
    name: str
    kind: MoveKind
    airborne: bool = False
    height: Interval = Interval()
    depth: Interval = Interval()
    drop: Interval = Interval()
    gap: Interval = Interval()
    speed: Interval = Interval()
    seconds: Positive = 0.3
    automatic: bool = False
    running: bool = False


class Traversal(Section, frozen=True):
    reach: Positive
    reach_seconds: NonNegative
    automatic_reach: Positive
    max_height: Positive
    max_depth: Positive
    max_drop: Positive
    max_angle_degrees: Positive
    moves: Annotated[list[Move], msgspec.Meta(max_length=MAX_MOVES), ArrayLayout(Move, (MAX_MOVES,))]

    def __post_init__(self) -> None:
        for airborne in (False, True):
            _check_cases([move for move in self.moves if move.airborne == airborne], [f"airborne = {airborne}".lower()])


_MEASURES = ("gap", "height", "depth", "drop", "speed")


def _check_cases(moves: list[Move], case: list[str], measures: tuple[str, ...] = _MEASURES) -> None:
    """Cut the first measure at every bound that a move names, and check each slice in turn."""
    if not moves:
        raise ValueError(f"No move covers {', '.join(case)}")
    if not measures:
        if len(moves) > 1:
            raise ValueError(f"`{moves[0].name}` and `{moves[1].name}` both cover {', '.join(case)}")
        return
    spans: list[Interval] = [getattr(move, measures[0]) for move in moves]
    bounds = sorted({0.0, UNBOUNDED, *(span.low for span in spans), *(span.high for span in spans)})
    for low, high in itertools.pairwise(bounds):
        covering = [move for move, span in zip(moves, spans, strict=True) if span.low <= low and high <= span.high]
        extent = f"{low:g} or more" if high == UNBOUNDED else f"{low:g} to {high:g}"
        _check_cases(covering, case if len(bounds) == 2 else [*case, f"{measures[0]} {extent}"], measures[1:])
