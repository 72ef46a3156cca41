"""When the ship leaves early, so that those who are aboard are not kept waiting."""

from game.server.players.seats import Seats
from game.server.round import Round
from game.sim.expedition.departure import leave_by, pick_up
from game.sim.expedition.fate import fate_of
from game.sim.expedition.timeline import RoundPhase
from game.sim.limits import TICK_RATE, ticks

_ANNOUNCING_TICKS = TICK_RATE * 3 // 4  # so that every client has heard of the departure before it happens


def hasten_departure(round_: Round, seats: Seats) -> str:
    """Call it after each step. Returns a line to announce, if any.

    A dead player counts as on the planet, since they will be back in time to board. A co-op crew's ship never leaves
    early if that would lose the expedition.
    """
    world, expedition = round_.world, round_.world.expedition
    if expedition is None or world.is_over or expedition.timeline.phase(world.tick) != RoundPhase.ESCAPE:
        return ""
    if world.tick + 1 == world.end_tick and world.end_tick < expedition.timeline.end:
        pick_up(world, expedition, round_.bots)
    if fate_of(expedition).is_loss:
        return ""
    humans = [seat.slot for seat in seats.humans.values() if round_.has(seat)]
    aboard = [slot for slot in humans if expedition.round_stats[slot].boarded]
    waiting = [slot for slot in aboard if slot in round_.rotation.ready]
    patience = expedition.rules.expedition.patience_seconds
    if aboard and len(aboard) == len(humans):
        leave_by(world, world.tick + _ANNOUNCING_TICKS)
    elif waiting and 2 * len(waiting) >= len(humans) and leave_by(world, world.tick + max(ticks(patience), 2)):
        return f"Last call! The crew are ready, and the ship leaves in {patience:g} s"
    return ""
