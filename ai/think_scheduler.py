"""Chooses which bots decide in this tick. Decisions run in Python and are expensive, so calm bots make fewer."""

from ai.blackboard import DECIDE_TICKS, Blackboard, Locomotion, is_due, point_of
from game.core.kernels import Array, Table, inline, kernel
from game.core.vec import length, vec
from game.sim.character.state import Character
from game.sim.limits import NOBODY
from game.sim.net_state import Signal

_CALM_TICKS = 3 * DECIDE_TICKS
_NEARLY_THERE = 6.0


@inline
def _is_calm(blackboard: Blackboard) -> bool:
    """Whether the bot knows of no enemy, and is standing or still far from its goal."""
    report, orders = blackboard.report, blackboard.orders
    distance = length(point_of(orders.goal) - vec(report.position))
    on_its_way = orders.move == Locomotion.TRAVEL and distance > _NEARLY_THERE
    undisturbed = report.target == NOBODY and blackboard.call == Signal.NONE and not report.cabled
    return undisturbed and (orders.move == Locomotion.STAND or (on_its_way and not report.arrived))


@kernel
def choose_deciders(
    chosen: Array, blackboards: Table[Blackboard], slots: Array, characters: Table[Character], tick: int
) -> int:
    """List the slots that must decide now. Returns how many there are."""
    count = 0
    for slot in slots:
        if not is_due(tick, slot, DECIDE_TICKS):
            continue
        blackboard = blackboards[slot]
        last, calm, cargo = blackboard.decided, _is_calm(blackboard), characters[slot].cargo
        unchanged = calm and last.calm and cargo == last.cargo and tick - last.tick < _CALM_TICKS
        if blackboard.report.generation != last.generation or (blackboard.report.alive and not unchanged):
            last.tick, last.generation, last.cargo, last.calm = tick, blackboard.report.generation, cargo, calm
            chosen[count] = slot
            count += 1
    return count
