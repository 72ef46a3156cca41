"""The traversal probe, run for the overlay."""

from game.core.kernels import new_row
from game.core.vec import length, unit, vec
from game.planet.bvh import Solid
from game.sim.character.intent import heading_of
from game.sim.character.state import Character, Passage
from game.sim.character.survey import Survey, Verdict
from game.sim.character.traversal import plan, survey_ahead
from game.sim.figure import Mode
from game.tuning.tuning import Tuning


def probe(survey: Survey, me: Character, tuned: Tuning, solid: Solid) -> Survey:
    """What the jump key would do now. During a move, `survey` keeps what led to it."""
    if me.mode != Mode.TRAVERSE:
        velocity = vec(me.velocity)
        approach = unit(velocity) if me.mode == Mode.GROUND and length(velocity) > 1.0 else heading_of(me)
        survey_ahead(survey, me, approach, True, tuned.movement, tuned.traversal, solid)
        if survey.verdict == Verdict.CHOSEN:
            move = tuned.traversal.moves[survey.row]
            plan(new_row(Passage), survey, move, vec(me.position), approach, tuned.movement.hull, solid)
    return survey
