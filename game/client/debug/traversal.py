"""The traversal probe, run for the overlay."""

from game.core.kernels import new_row
from game.core.vec import length, unit, vec
from game.planet.bvh import CollisionWorld
from game.sim.character.intent import heading_of
from game.sim.character.probe_result import ProbeResult, ProbeVerdict
from game.sim.character.state import Character, TraversalState
from game.sim.character.traversal import plan, probe_ahead
from game.sim.net_state import MoveMode
from game.tuning.tuning import Tuning


def probe(result: ProbeResult, me: Character, tuning: Tuning, collision: CollisionWorld) -> ProbeResult:
    """What the jump key would do now. During a move, `result` keeps what led to it."""
    if me.mode != MoveMode.TRAVERSE:
        velocity = vec(me.velocity)
        approach = unit(velocity) if me.mode == MoveMode.GROUND and length(velocity) > 1.0 else heading_of(me)
        probe_ahead(result, me, approach, True, tuning.movement, tuning.traversal, collision)
        if result.verdict == ProbeVerdict.CHOSEN:
            move = tuning.traversal.moves[result.row]
            plan(new_row(TraversalState), result, move, vec(me.position), approach, tuning.movement.hull, collision)
    return result
