"""Chooses which bots sense and decide in a tick. Decisions run in slow Python, so calm bots make fewer."""

from ai.blackboard import Blackboard, BotTables, Locomotion, point_of
from game.core.kernels import Array, inline
from game.core.vec import length, vec
from game.sim.limits import NOBODY
from game.sim.net_state import Signal

SENSE_TICKS = 6
"""The period of each bot's perception and path review."""

DECIDE_TICKS = 2 * SENSE_TICKS

_TOGETHER = 12
"""This many slots think in the same tick. A tick's first decision costs as much as the next five, in cache misses."""

_CALM_TICKS = 3 * DECIDE_TICKS
_NEARLY_THERE = 6.0


@inline
def is_due(tick: int, slot: int, period: int) -> bool:
    return (tick + slot // _TOGETHER) % period == 0


@inline
def _is_calm(blackboard: Blackboard) -> bool:
    """Whether the bot knows of no enemy, and is standing or still far from its goal."""
    report, orders = blackboard.report, blackboard.orders
    distance = length(point_of(orders.goal) - vec(report.position))
    on_its_way = orders.move == Locomotion.TRAVEL and distance > _NEARLY_THERE
    undisturbed = report.target == NOBODY and blackboard.call == Signal.NONE and not report.cabled
    return undisturbed and (orders.move == Locomotion.STAND or (on_its_way and not report.arrived))


@inline
def choose_deciders(chosen: Array, tables: BotTables, tick: int) -> int:
    """List the slots that must decide now. Returns how many there are."""
    count = 0
    for slot in tables.slots:
        if not is_due(tick, slot, DECIDE_TICKS):
            continue
        blackboard = tables.blackboards[slot]
        last, calm, cargo = blackboard.decided, _is_calm(blackboard), tables.characters[slot].cargo
        unchanged = calm and last.calm and cargo == last.cargo and tick - last.tick < _CALM_TICKS
        if blackboard.report.generation != last.generation or (blackboard.report.alive and not unchanged):
            last.tick, last.generation, last.cargo, last.calm = tick, blackboard.report.generation, cargo, calm
            chosen[count] = slot
            count += 1
    return count
