"""Hit tests of near misses, blades, cones and blasts against the birds that lag compensation has rewound."""

from game.core.geometry import MISS, nearest_fraction
from game.core.kernels import kernel
from game.core.vec import Vec3, dot, length, lerp, limited, store, vec
from game.planet.bvh import CollisionWorld
from game.planet.traces import Capsule, ray
from game.sim.combat.hits import damage_at, first_hitbox, is_bird, strike, verdict
from game.sim.combat.melee import first_touch
from game.sim.combat.state import MAX_STRUCK, Bullet, Candidates
from game.sim.events import EventFlag, EventKind, EventLog
from game.sim.lag_compensation.rewind import has_struck
from game.sim.limits import NOBODY, TICK
from game.tuning.tuning import Tuning

_KEPT_FOR_CHARACTERS = 8  # of the targets that a bullet can remember


@kernel
def note_bird_near_miss(
    bullet: Bullet, candidates: Candidates, start: Vec3, end: Vec3, tuning: Tuning, collision: CollisionWorld
) -> None:
    """Remember a near miss on this path, unless there is one already or cover hides the spot."""
    near_miss, radius, origin = bullet.near_miss, tuning.birds.radius, vec(bullet.origin)
    t, index = MISS, 0
    for other in range(candidates.count):
        bird = candidates.targets[other]
        touch = first_hitbox(bird.hitboxes[:1], start, end, bird.forgiven)[0] if is_bird(bird) else MISS
        if touch < t:
            t, index = touch, other
    if t == MISS or bullet.struck_count or (near_miss.target != NOBODY and near_miss.kind != EventKind.PASSED):
        return
    bird = candidates.targets[index]
    centre = vec(bird.root)
    passing = lerp(start, end, nearest_fraction(start, end, centre))
    point = centre + limited(passing - centre, radius)
    if not ray(collision, origin, point).hit:
        near_miss.kind, near_miss.target = verdict(bird, 0, collision, origin, point), bird.identity
        near_miss.generation, near_miss.part, near_miss.flags = 0, 0, bird.flags
        near_miss.age, near_miss.distance = bullet.age, bullet.flown + length(passing - start)
        store(near_miss.point, point)


@kernel
def sweep_birds(
    log: EventLog,
    bullet: Bullet,
    candidates: Candidates,
    before: Capsule,
    after: Capsule,
    tuning: Tuning,
    collision: CollisionWorld,
) -> None:
    """Strike every bird, not behind cover, that a volume touches while it moves from `before` to `after`.

    The volume is a blade, or a ball: a cone's front, or a blast, which stands still.
    """
    weapon, origin, radius = tuning.weapons.weapons[bullet.weapon], vec(bullet.origin), tuning.birds.radius
    blast = bullet.kind.blast
    is_blade, is_blast = before.bottom != before.top, before.bottom == after.bottom and before.top == after.top
    for index in range(candidates.count):
        bird = candidates.targets[index]
        centre = vec(bird.root)
        is_full = bullet.struck_count >= MAX_STRUCK - _KEPT_FOR_CHARACTERS
        if not is_bird(bird) or (not is_blast and (is_full or has_struck(bullet, bird.identity))):
            continue
        # A blade is swept in the bird's own frame, so that a diver cannot slip through it.
        flown = vec(bird.velocity) * (TICK if is_blade else 0.0)
        moved = Capsule(before.bottom + flown, before.top + flown, after.radius)
        point = centre + limited(origin - centre, radius)
        behind = not is_blade and dot(centre - origin, after.bottom - before.bottom) < 0.0
        if behind or first_touch(moved, after, Capsule(centre, centre, radius))[0] == MISS:
            continue
        if ray(collision, origin, point).hit:
            continue
        event = strike(log, bullet, bird, 0, point, collision)
        event.distance = length(point - origin)
        if is_blade:
            event.amount = weapon.blade.damage
        elif is_blast:
            event.amount = blast.damage * max(1.0 - event.distance / blast.radius, 0.0)
            event.flags |= EventFlag.SPLASH
        else:
            event.amount = damage_at(bullet, bullet.kind, event.distance)
