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
def _is_calm(agent: Blackboard) -> bool:
    """It knows of no enemy, and stands or has some way to go."""
    report, orders = agent.report, agent.orders
    on_its_way = (
        orders.footwork == Locomotion.TRAVEL and length(point_of(orders.goal) - vec(report.position)) > _NEARLY_THERE
    )
    undisturbed = report.target == NOBODY and agent.call == Signal.NONE and not report.cabled
    return undisturbed and (orders.footwork == Locomotion.STAND or (on_its_way and not report.arrived))


@kernel
def choose_deciders(
    chosen: Array, agents: Table[Blackboard], slots: Array, characters: Table[Character], tick: int
) -> int:
    """Returns how many there are."""
    count = 0
    for slot in slots:
        if not is_due(tick, slot, DECIDE_TICKS):
            continue
        agent = agents[slot]
        last, calm, cargo = agent.decided, _is_calm(agent), characters[slot].cargo
        unchanged = calm and last.calm and cargo == last.cargo and tick - last.tick < _CALM_TICKS
        if agent.report.life != last.life or (agent.report.alive and not unchanged):
            last.tick, last.life, last.cargo, last.calm = tick, agent.report.life, cargo, calm
            chosen[count] = slot
            count += 1
    return count
