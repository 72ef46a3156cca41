"""From samples and a view to the birds.

It keeps no state. The renderer, the client's own shots and the server's rewind all call it with the same samples.
Samples are few, but each tells of a moment still to come, so there is nearly always one on either side of the view.
"""

from typing import NamedTuple

from game.core.kernels import Table, kernel
from game.core.vec import ZERO, lerp, store, unit
from game.sim.birds.sample import BirdFlight, FlockSample, PosedBird, position_in, rack_of
from game.sim.lag_compensation.client_view import SUBTICKS, ClientView, samples_around
from game.sim.limits import FIRST_BIRD, FLOCK_SIZE, TICK
from game.tuning.birds import BirdTuning
from netcode.replication.entities import NEVER, RING

MAX_GUESS_SECONDS = 0.2
"""Past its last sample a bird flies straight on for so long, and then waits."""

_MAX_SILENCE = 40  # ticks without a sample, after which a flock is not shown
_HEADING_PULL = 3.0  # metres a second: a slow bird faces the way of its rack


class SampleSpan(NamedTuple):
    """The ticks of the samples around a view. Each is the same as `early` if there is none; that is then NEVER."""

    before: int
    early: int
    late: int
    seconds: float  # since `early`


@kernel
def span_of(samples: int, view: ClientView, tuning: BirdTuning) -> SampleSpan:
    """`samples` are those of the view's that held the flock."""
    time = view.time - tuning.samples.foresight_ticks * SUBTICKS
    before, early, late = samples_around(view, samples, time)
    if early == NEVER or time - early * SUBTICKS > _MAX_SILENCE * SUBTICKS:
        return SampleSpan(NEVER, NEVER, NEVER, 0.0)
    return SampleSpan(early if before == NEVER else before, early, max(late, early), (time / SUBTICKS - early) * TICK)


@kernel
def interpolate_bird(
    shown: PosedBird, flocks: Table[FlockSample], flock: int, number: int, span: SampleSpan, tuning: BirdTuning
) -> bool:
    """Returns whether there is such a bird. `flocks` is indexed by [tick % RING, flock]."""
    before, early, late = (
        flocks[span.before % RING, flock],
        flocks[span.early % RING, flock],
        flocks[span.late % RING, flock],
    )
    if early.birds[number].flight == BirdFlight.ABSENT:
        return False
    spacing, arriving, share = tuning.cruise.spacing, ZERO, 0.0
    start = position_in(early, number, span.early, spacing)
    if span.before != span.early and before.birds[number].flight != BirdFlight.ABSENT:
        arriving = (start - position_in(before, number, span.before, spacing)) / ((span.early - span.before) * TICK)

    shown.extrapolated = span.late == span.early or late.birds[number].flight == BirdFlight.ABSENT
    velocity, seconds = arriving, min(span.seconds, MAX_GUESS_SECONDS)
    if not shown.extrapolated:
        gap = (span.late - span.early) * TICK
        velocity = (position_in(late, number, span.late, spacing) - start) / gap
        seconds, share = span.seconds, span.seconds / gap
    shown.name, shown.flight = FIRST_BIRD + FLOCK_SIZE * flock + number, early.birds[number].flight
    store(shown.position, start + velocity * seconds)
    store(shown.velocity, velocity)
    heading = lerp(rack_of(early).heading, rack_of(late).heading, share)
    store(shown.facing, unit(lerp(arriving, velocity, share) + heading * _HEADING_PULL))
    return True
