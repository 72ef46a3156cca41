"""Range checks on a player's full state. It arrives as raw words, so no field width on the wire bounds it."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from game.core.kernels import Array, dtype_of, kernel
from game.sim.character.state import BoostPhase, Character, LeapPhase, Posture
from game.sim.command import LOOK_BITS, PRESS_CYCLE, Presses
from game.sim.limits import TICK_RATE
from game.sim.net_state import TRICK_CYCLE, Action, MoveMode, PowerPhase, Signal, Trick
from game.tuning.files import MAX_SIZE
from game.tuning.npcs.elites import Suit
from game.tuning.species import MAX_SPECIES
from game.tuning.traversal import MoveKind
from game.tuning.weapons import MAX_WEAPONS

_USUAL = {"f": (-1e7, 1e7), "i": (-1e12, 1e12), "b": (-np.inf, np.inf)}  # by numpy's kind
_LOOK = -(1 << LOOK_BITS - 1), 1 << LOOK_BITS - 1
_SIGNED = "lean", "left_twist", "right_twist", "pivot"
_RANGES: dict[str, tuple[float, float]] = {
    **{f"posture.{name}": (-1 if name in _SIGNED else 0, 1) for name in Posture.__annotations__},
    **{f"presses.{name}": (0, PRESS_CYCLE - 1) for name in Presses.__annotations__},
    "look_u": _LOOK,
    "look_v": _LOOK,
    "height": (0, MAX_SIZE),
    "mode": (0, max(MoveMode)),
    "arms.action": (0, max(Action)),
    "arms.weapon": (0, MAX_WEAPONS - 1),
    "traversal.kind": (0, max(MoveKind)),
    "boost.phase": (0, max(BoostPhase)),
    "bleeding.ticks_left": (0, 255 * TICK_RATE),
    "bleeding.revival": (0, 1),
    "leap.phase": (0, max(LeapPhase)),
    "pin.struggle": (0, 1),
    "trick.kind": (0, max(Trick)),
    "trick.count": (0, TRICK_CYCLE - 1),
    "call": (0, max(Signal)),
    "archetype": (0, MAX_SPECIES - 1),
    "elite.suit": (0, max(Suit)),
    "elite.phase": (0, max(PowerPhase)),
    "elite.progress": (0, 1),
    "generation": (0, 255),
    "team": (0, 255),
    "cargo": (0, 1e12),
}


def _limits(dtype: np.dtype[Any], path: str) -> Iterator[tuple[float, float, bool]]:
    for name in dtype.names or ():
        yield from _limits(dtype[name], f"{path}.{name}" if path else name)
    if not dtype.names:
        kind = dtype.base.kind
        yield from [(*_RANGES.get(path, _USUAL[kind]), kind == "f")] * -(-dtype.itemsize // 8)


_LOW, _HIGH, _IS_FLOAT = map(np.array, zip(*_limits(dtype_of(Character), ""), strict=True))


@kernel
def is_valid_state(words: Array) -> bool:
    """Whether kernels may be given the state with these words. NaN lies within no range."""
    for index in range(len(words)):
        word = np.int64(words[index])
        if not _LOW[index] <= (word.view(np.float64) if _IS_FLOAT[index] else float(word)) <= _HIGH[index]:
            return False
    return True
