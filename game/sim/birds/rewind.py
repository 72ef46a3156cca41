"""Lag compensation for birds: finds those near a bullet's path, and rewinds them to where its shooter saw them."""

from game.core.geometry import nearest_fraction
from game.core.kernels import inline
from game.core.vec import ZERO, Vec3, length, lerp, store, vec
from game.sim.birds.interpolation import interpolate_bird, span_of
from game.sim.birds.sample import BirdFlight, PosedBird, centre_of, position_in
from game.sim.combat.state import Combat, Target
from game.sim.events import EventFlag
from game.sim.lag_compensation.client_view import SUBTICKS, ClientView, samples_of
from game.sim.lag_compensation.options import RewindMode
from game.sim.limits import FLOCK_SIZE, MAX_FLOCKS, TICK
from game.tuning.tuning import Tuning
from netcode.replication.entities import NEVER, RING

_STRAY = 5.0  # metres that a bird may be shown outside the spread of the sample before it


@inline
def _is_near(start: Vec3, end: Vec3, point: Vec3, reach: float) -> bool:
    return length(lerp(start, end, nearest_fraction(start, end, point)) - point) <= reach


@inline
def _is_alive(flight: int) -> bool:
    return flight != BirdFlight.ABSENT and flight != BirdFlight.FELLED


@inline
def collect_birds(
    combat: Combat, owner: int, view: ClientView, start: Vec3, end: Vec3, margin: float, tuning: Tuning
) -> None:
    """Add the living birds within `margin` of a path. The server also checks each against its true position."""
    candidates, flocks, shooter = combat.candidates, combat.flocks, combat.shooters[owner]
    birds, posed = tuning.birds, candidates.bird
    if shooter.hitreg_options.rewind == RewindMode.NONE:
        view = candidates.now
    true_tick = (view.time + SUBTICKS // 2) // SUBTICKS - birds.samples.foresight_ticks
    for flock in range(MAX_FLOCKS):
        newest, truth = flocks[(candidates.tick - 1) % RING, flock], flocks[true_tick % RING, flock]
        if candidates.authority and not newest.rack.spread:
            continue
        span = span_of(samples_of(view, combat.flock_sent_masks[owner, flock], shooter.newest_sent), view, birds)
        early = flocks[span.early % RING, flock]
        if span.early == NEVER or not _is_near(start, end, centre_of(early), margin + early.rack.spread + _STRAY):
            continue
        for number in range(FLOCK_SIZE):
            bird = candidates.targets[candidates.count]
            if not interpolate_bird(posed, flocks, flock, number, span, birds):
                continue
            position = true_position = vec(posed.position)
            bird.gone, bird.flags = False, EventFlag.CLAMPED.value if view.clamped else 0
            if candidates.authority:
                bird.gone = not _is_alive(newest.birds[number].flight)
                if truth.birds[number].flight != BirdFlight.ABSENT:
                    true_position = position_in(truth, number, true_tick, birds.cruise.spacing)
                if length(position - true_position) > tuning.rewind.max_root_error:
                    position, bird.flags = true_position, EventFlag.CLAMPED.value
            if _is_alive(posed.flight) and _is_near(start, end, position, margin + birds.radius):
                _fill_target(bird, posed, position, true_position, tuning)
                candidates.count += 1


@inline
def _fill_target(target: Target, posed: PosedBird, position: Vec3, true_position: Vec3, tuning: Tuning) -> None:
    target.identity, target.generation, target.parts, target.has_truth = posed.name, 0, 1, posed.extrapolated
    target.forgiven, target.sphere_radius = tuning.rewind.near_miss_npcs, tuning.birds.radius
    store(target.velocity, vec(posed.velocity))
    store(target.last_root, position - vec(posed.velocity) * TICK)
    for centre in (target.root, target.upper, target.lower):
        store(centre, position)
    for hitbox, place in ((target.hitboxes[0], position), (target.true_hitboxes[0], true_position)):
        store(hitbox.centre, place)
        store(hitbox.half, ZERO)
        hitbox.radius = tuning.birds.radius
