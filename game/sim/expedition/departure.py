"""The ship's leaving before its time. The collapse keeps to its schedule until then."""

from collections.abc import Iterable

from game.core.vec import length, vec
from game.sim.expedition import cargo
from game.sim.expedition.collapse import hasten_collapse
from game.sim.expedition.state import ExpeditionState
from game.sim.limits import TICK
from game.sim.net_state import MoveMode
from game.sim.world import World


def leave_by(world: World, tick: int) -> bool:
    """Bring the end of the round forward to `tick`. Returns False if it ends by then anyway."""
    assert tick > world.tick
    if world.end_tick is None or world.end_tick <= tick:
        return False
    hasten_collapse(world.planet, tick)
    world.end_tick = tick
    return True


def pick_up(world: World, expedition: ExpeditionState, slots: Iterable[int]) -> None:
    """Board those of `slots` who could still have run to the ship, had it stayed for its full time.

    It is for bots. They plan by the schedule, so otherwise whoever boarded first would win by stranding them.
    """
    tuning, ship = world.tuning, vec(expedition.extraction_points.ship.position)
    spare = (expedition.timeline.end - world.tick) * TICK - expedition.rules.expedition.ship.seconds
    for slot in slots:
        character = world.characters[slot]
        needed = length(vec(character.position) - ship) / tuning.movement.run.speed
        if character.mode == MoveMode.DEAD or character.downed:
            needed += tuning.match.health.respawn_seconds
        if needed <= spare and not character.aboard:
            cargo.deposit(world, expedition, slot, boarding=True)
