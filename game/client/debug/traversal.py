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


def probe(probe_result: ProbeResult, me: Character, packed_tuning: Tuning, collision: CollisionWorld) -> ProbeResult:
    """What the jump key would do now. During a move, `probe_result` keeps what led to it."""
    if me.mode != MoveMode.TRAVERSE:
        velocity = vec(me.velocity)
        approach = unit(velocity) if me.mode == MoveMode.GROUND and length(velocity) > 1.0 else heading_of(me)
        probe_ahead(probe_result, me, approach, True, packed_tuning.movement, packed_tuning.traversal, collision)
        if probe_result.verdict == ProbeVerdict.CHOSEN:
            move = packed_tuning.traversal.moves[probe_result.row]
            plan(
                new_row(TraversalState),
                probe_result,
                move,
                vec(me.position),
                approach,
                packed_tuning.movement.hull,
                collision,
            )
    return probe_result
