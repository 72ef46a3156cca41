"""Snapshot interpolation for birds: from a flock's samples and a client view to each bird's position.

It keeps no state. The renderer, the client's predicted shots and lag compensation all call it with the same samples.
Samples are few, but each describes a future tick, so there is nearly always one on either side of the view time.
"""

from typing import NamedTuple

from game.core.kernels import Table, kernel
from game.core.vec import ZERO, lerp, store, unit
from game.sim.birds.sample import BirdFlight, FlockSample, PosedBird, position_in, rack_of
from game.sim.lag_compensation.client_view import SUBTICKS, ClientView, samples_around
from game.sim.limits import FIRST_BIRD, FLOCK_SIZE, TICK
from game.tuning.birds import BirdTuning
from netcode.replication.entities import NEVER, RING

_MAX_EXTRAPOLATION_SECONDS = 0.2
"""Past its last sample a bird flies straight on for so long, and then waits."""

_MAX_SAMPLE_AGE = 40  # ticks without a sample, after which a flock is not shown
_HEADING_PULL = 3.0  # metres a second: a slow bird faces the way of its rack


class SampleSpan(NamedTuple):
    """The ticks of the samples around a view. Each is the same as `early` if there is none; that is then NEVER."""

    before: int
    early: int
    late: int
    seconds: float  # since `early`


@kernel
def span_of(samples: int, view: ClientView, tuning: BirdTuning) -> SampleSpan:
    """`samples` is the mask of the view's snapshots that contained the flock."""
    time = view.time - tuning.samples.foresight_ticks * SUBTICKS
    before, early, late = samples_around(view, samples, time)
    if early == NEVER or time - early * SUBTICKS > _MAX_SAMPLE_AGE * SUBTICKS:
        return SampleSpan(NEVER, NEVER, NEVER, 0.0)
    return SampleSpan(early if before == NEVER else before, early, max(late, early), (time / SUBTICKS - early) * TICK)


@kernel
def interpolate_bird(
    posed: PosedBird, flocks: Table[FlockSample], flock: int, number: int, span: SampleSpan, tuning: BirdTuning
) -> bool:
    """Returns whether there is such a bird. `flocks` is indexed by [tick % RING, flock]."""
    before = flocks[span.before % RING, flock]
    early, late = flocks[span.early % RING, flock], flocks[span.late % RING, flock]
    if early.birds[number].flight == BirdFlight.ABSENT:
        return False
    spacing, arriving, t = tuning.cruise.spacing, ZERO, 0.0
    start = position_in(early, number, span.early, spacing)
    if span.before != span.early and before.birds[number].flight != BirdFlight.ABSENT:
        arriving = (start - position_in(before, number, span.before, spacing)) / ((span.early - span.before) * TICK)

    posed.extrapolated = span.late == span.early or late.birds[number].flight == BirdFlight.ABSENT
    velocity, seconds = arriving, min(span.seconds, _MAX_EXTRAPOLATION_SECONDS)
    if not posed.extrapolated:
        gap = (span.late - span.early) * TICK
        velocity = (position_in(late, number, span.late, spacing) - start) / gap
        seconds, t = span.seconds, span.seconds / gap
    posed.name, posed.flight = FIRST_BIRD + FLOCK_SIZE * flock + number, early.birds[number].flight
    store(posed.position, start + velocity * seconds)
    store(posed.velocity, velocity)
    heading = lerp(rack_of(early).heading, rack_of(late).heading, t)
    store(posed.facing, unit(lerp(arriving, velocity, t) + heading * _HEADING_PULL))
    return True
