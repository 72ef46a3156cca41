"""Snapshot interpolation for the boss. The renderer, predicted shots, lag compensation and bots all call it."""

from game.core.directions import decode_direction
from game.core.kernels import Table, inline, kernel
from game.core.quat import Quat, blend, normalised, store_quat
from game.core.scalars import mix
from game.core.vec import Vec3, lerp, store, tangent, unit
from game.sim.birds.interpolation import span_of
from game.sim.boss import sample
from game.sim.boss.sample import CENTRE_STEPS, FRACTION_STEPS, MARK_STEPS, ORBIT_STEPS, BossSample, PosedBoss, Stance
from game.sim.lag_compensation.client_view import ClientView
from game.sim.limits import TICK
from game.tuning.birds import BirdTuning
from netcode.replication.entities import NEVER, RING

_MAX_EXTRAPOLATION_SECONDS = 0.2


@inline
def centre_of(row: BossSample) -> Vec3:
    return Vec3(row.x / CENTRE_STEPS, row.y / CENTRE_STEPS, row.z / CENTRE_STEPS)


@inline
def _mark_of(row: BossSample) -> Vec3:
    return Vec3(row.mark_x / MARK_STEPS, row.mark_y / MARK_STEPS, row.mark_z / MARK_STEPS)


@inline
def _rotation_of(row: BossSample) -> Quat:
    # The nudge keeps a row of zeros, which only a broken server or file has, from dividing by zero.
    return normalised(Quat(1.0 * row.rotation_x, 1.0 * row.rotation_y, 1.0 * row.rotation_z, row.rotation_w + 1e-9))


@inline
def _heading_of(row: BossSample) -> Vec3:
    return decode_direction(row.heading_u, row.heading_v, sample.HEADING_BITS)


@kernel
def interpolate_boss(
    posed: PosedBoss, samples: Table[BossSample], sent: int, view: ClientView, tuning: BirdTuning
) -> bool:
    """Returns whether there is a boss in the view. `sent` is the mask of the view's snapshots that contained it."""
    span = span_of(sent, view, tuning)
    early = samples[span.early % RING, 0]
    if span.early == NEVER or early.stance == Stance.ABSENT or early.stance > Stance.POTTED:
        posed.stance = Stance.ABSENT
        return False
    # Without a later sample it carries on as it moved between the last two.
    is_between = span.late > span.early and samples[span.late % RING, 0].stance != Stance.ABSENT
    other_tick = span.late if is_between else span.before
    other = samples[other_tick % RING, 0]
    gap = (other_tick - span.early) * TICK if other.stance != Stance.ABSENT else 0.0
    rate = 1.0 / gap if gap else 0.0
    t = (span.seconds if is_between else min(span.seconds, _MAX_EXTRAPOLATION_SECONDS)) * rate
    eased = max(t, 0.0)
    within_stance = eased if other.stance == early.stance else 0.0

    centre = lerp(centre_of(early), centre_of(other), t)
    store(posed.centre, centre)
    store(posed.velocity, (centre_of(other) - centre_of(early)) * rate)
    store(posed.heading, tangent(lerp(_heading_of(early), _heading_of(other), eased), unit(centre)))
    store(posed.mark, lerp(_mark_of(early), _mark_of(other), within_stance))
    store_quat(posed.rotation, blend(_rotation_of(early), _rotation_of(other), eased))
    posed.orbit = mix(1.0 * early.orbit, 1.0 * other.orbit, t) / ORBIT_STEPS
    posed.orbit_speed = (other.orbit - early.orbit) * rate / ORBIT_STEPS
    posed.opening = mix(1.0 * early.opening, 1.0 * other.opening, eased) / FRACTION_STEPS
    posed.wings = mix(1.0 * early.wings, 1.0 * other.wings, eased) / FRACTION_STEPS
    posed.progress = mix(1.0 * early.progress, 1.0 * other.progress, within_stance) / FRACTION_STEPS
    posed.daze, posed.radius = early.daze / FRACTION_STEPS, max(early.radius, 1) / sample.RADIUS_STEPS
    posed.stance, posed.phase, posed.claimant = early.stance, early.phase, early.claimant - 1
    posed.healths, posed.bared = early.healths, early.bared
    return True
