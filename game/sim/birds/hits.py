"""Hit tests of bullets, blades, cones and blasts against the birds that lag compensation has rewound."""

from game.core.geometry import MISS, nearest_fraction, segment_hits_capsule
from game.core.kernels import inline, kernel
from game.core.vec import Vec3, dot, length, lerp, limited, store, unit, vec
from game.planet.bvh import CollisionWorld
from game.planet.traces import Capsule, ray
from game.sim.combat.hits import damage_at, report
from game.sim.combat.melee import first_touch
from game.sim.combat.state import MAX_STRUCK, BirdCandidate, Bullet, Candidates
from game.sim.events import Event, EventFlag, EventKind, EventLog
from game.sim.lag_compensation.rewind import has_struck
from game.sim.limits import NOBODY, TICK
from game.tuning.tuning import Tuning

_KEPT_FOR_CHARACTERS = 8  # of the targets that a bullet can remember


@inline
def _hit_kind(bird: BirdCandidate, eye: Vec3, point: Vec3, collision: CollisionWorld) -> int:
    """A hit does not count if the bird has died since, or if only extrapolation took it out of cover."""
    true_point = point + vec(bird.true_position) - vec(bird.posed.position)
    spared = bird.gone or (bird.posed.extrapolated and ray(collision, eye, true_point).hit)
    return EventKind.BIRD_SPARED.value if spared else EventKind.BIRD_HIT.value


@kernel
def strike_bird(log: EventLog, bullet: Bullet, bird: BirdCandidate, point: Vec3, collision: CollisionWorld) -> Event:
    """Report a hit, whose damage the caller fills in. As in billiards, one on the left sends the ball right."""
    if bullet.struck_count < MAX_STRUCK:
        bullet.struck[bullet.struck_count] = bird.posed.name
        bullet.struck_count += 1
    origin = vec(bullet.origin)
    direction = unit(unit(point - origin) + unit(vec(bird.posed.position) - point) * 2.0)
    event = report(log, _hit_kind(bird, origin, point, collision), bullet, point, direction)
    event.target, event.flags = bird.posed.name, bird.flags
    return event


@kernel
def first_bird(candidates: Candidates, bullet: Bullet, start: Vec3, end: Vec3, radius: float) -> tuple[float, int]:
    """The fraction of a path at which it first comes within `radius` of a bird's centre, or MISS, and which bird."""
    first, first_index = MISS, 0
    for index in range(candidates.bird_count):
        posed = candidates.birds[index].posed
        t = segment_hits_capsule(start, end, vec(posed.position), vec(posed.position), radius)
        if t < first and not has_struck(bullet, posed.name):
            first, first_index = t, index
    return first, first_index


@kernel
def note_bird_near_miss(
    bullet: Bullet, candidates: Candidates, start: Vec3, end: Vec3, tuning: Tuning, collision: CollisionWorld
) -> None:
    """Remember a near miss on this path, unless there is one already or cover hides the spot."""
    near_miss, radius, origin = bullet.near_miss, tuning.birds.radius, vec(bullet.origin)
    t, index = first_bird(candidates, bullet, start, end, radius + tuning.rewind.near_miss_npcs)
    if t == MISS or bullet.struck_count or (near_miss.target != NOBODY and near_miss.kind != EventKind.PASSED):
        return
    bird = candidates.birds[index]
    centre = vec(bird.posed.position)
    passing = lerp(start, end, nearest_fraction(start, end, centre))
    point = centre + limited(passing - centre, radius)
    if not ray(collision, origin, point).hit:
        near_miss.kind, near_miss.target = _hit_kind(bird, origin, point, collision), bird.posed.name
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
    for index in range(candidates.bird_count):
        bird = candidates.birds[index]
        centre = vec(bird.posed.position)
        is_full = bullet.struck_count >= MAX_STRUCK - _KEPT_FOR_CHARACTERS
        if not is_blast and (is_full or has_struck(bullet, bird.posed.name)):
            continue
        # A blade is swept in the bird's own frame, so that a diver cannot slip through it.
        flown = vec(bird.posed.velocity) * (TICK if is_blade else 0.0)
        moved = Capsule(before.bottom + flown, before.top + flown, after.radius)
        point = centre + limited(origin - centre, radius)
        behind = not is_blade and dot(centre - origin, after.bottom - before.bottom) < 0.0
        if behind or first_touch(moved, after, Capsule(centre, centre, radius))[0] == MISS:
            continue
        if ray(collision, origin, point).hit:
            continue
        event = strike_bird(log, bullet, bird, point, collision)
        event.distance = length(point - origin)
        if is_blade:
            event.amount = weapon.blade.damage
        elif is_blast:
            event.amount = blast.damage * max(1.0 - event.distance / blast.radius, 0.0)
            event.flags |= EventFlag.SPLASH
        else:
            event.amount = damage_at(bullet, bullet.kind, event.distance)
