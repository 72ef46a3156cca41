"""Which bots decide in this tick. Decisions are Python, and dear: a bot that nothing disturbs makes fewer."""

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
    """It knows of no enemy, and stands or has some way to go."""
    report, orders = blackboard.report, blackboard.orders
    on_its_way = (
        orders.footwork == Locomotion.TRAVEL and length(point_of(orders.goal) - vec(report.position)) > _NEARLY_THERE
    )
    undisturbed = report.target == NOBODY and blackboard.call == Signal.NONE and not report.cabled
    return undisturbed and (orders.footwork == Locomotion.STAND or (on_its_way and not report.arrived))


@kernel
def choose_deciders(
    chosen: Array, blackboards: Table[Blackboard], slots: Array, characters: Table[Character], tick: int
) -> int:
    """Returns how many there are."""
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
