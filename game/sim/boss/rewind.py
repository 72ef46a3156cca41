"""Lag compensation for the boss: it and its weak points fill a `Target`, as its shooter saw them."""

from game.core.geometry import nearest_fraction
from game.core.kernels import inline
from game.core.vec import ZERO, Vec3, length, lerp, store, vec
from game.sim.boss.interpolation import interpolate_boss
from game.sim.boss.sample import SHELL, WEAK_POINTS, WEAK_RADIUS, is_bared, is_solid, weak_point
from game.sim.combat.state import Combat
from game.sim.events import EventFlag
from game.sim.lag_compensation.client_view import ALL_SAMPLES, ClientView, samples_of, true_view
from game.sim.lag_compensation.options import RewindMode
from game.sim.limits import BOSS, TICK
from game.tuning.tuning import Tuning
from netcode.replication.entities import RING

_REACH = 1.6  # in its radii, with the weak points out


@inline
def collect_boss(
    combat: Combat, owner: int, view: ClientView, start: Vec3, end: Vec3, margin: float, tuning: Tuning
) -> None:
    """Add the boss if it is within `margin` of a path. The server also checks it against its true position."""
    candidates, shooter, samples = combat.candidates, combat.shooters[owner], combat.boss
    if candidates.authority and not samples[(candidates.tick - 1) % RING, 0].stance:
        return
    if shooter.hitreg_options.rewind == RewindMode.NONE:
        view = candidates.now
    posed, flags = candidates.boss, EventFlag.CLAMPED.value if view.clamped else 0
    sent = samples_of(view, combat.boss_sent_masks[owner, 0], shooter.newest_sent)
    if not sent or not interpolate_boss(posed, samples, sent, view, tuning.birds):
        return
    if candidates.authority and not view.complete:
        true_view(candidates.truth, view.time, 0, candidates.tick)
        truth = candidates.true_boss
        is_known = interpolate_boss(truth, samples, ALL_SAMPLES, candidates.truth, tuning.birds)
        if is_known and length(vec(posed.centre) - vec(truth.centre)) > tuning.rewind.max_root_error:
            posed, flags = truth, EventFlag.CLAMPED.value
    centre = vec(posed.centre)
    distance = length(lerp(start, end, nearest_fraction(start, end, centre)) - centre)
    if not is_solid(posed.stance) or distance > margin + _REACH * posed.radius:
        return

    target = candidates.targets[candidates.count]
    candidates.count += 1
    target.identity, target.generation, target.parts, target.flags = BOSS, 0, 1 + WEAK_POINTS, flags
    target.gone = target.has_truth = False
    target.forgiven = 0.0  # its smallest part is wider than a character
    target.sphere_radius = posed.radius * (1.0 + (_REACH - 1.0) * posed.opening)
    store(target.velocity, vec(posed.velocity))
    store(target.last_root, centre - vec(posed.velocity) * TICK)
    for point in (target.root, target.upper, target.lower):
        store(point, centre)
    for part in range(target.parts):  # a weak point that is not out is a dot at the centre, which nothing reaches first
        hitbox, is_out = target.hitboxes[part], part != SHELL and is_bared(posed, part)
        store(hitbox.centre, weak_point(posed, part, 0.0) if is_out else centre)
        store(hitbox.half, ZERO)
        hitbox.radius = posed.radius * (WEAK_RADIUS if is_out else 1.0 if part == SHELL else 0.0)
