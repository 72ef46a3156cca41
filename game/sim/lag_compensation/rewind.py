"""Choosing the characters near a bullet's path, and rebuilding them as its shooter saw them."""

from game.core.geometry import nearest_share
from game.core.kernels import inline, kernel
from game.core.vec import Vec3, highest, length, lerp, lowest, store, vec
from game.planet.bvh import CollisionWorld
from game.sim.birds.rewind import collect_birds
from game.sim.combat.state import MAX_TARGETS, Bullet, Combat, Target
from game.sim.events import EventFlag
from game.sim.lag_compensation.client_view import ALL_SAMPLES, ClientView, samples_of, true_view
from game.sim.lag_compensation.history import BODY_REACH, may_have_been_near
from game.sim.lag_compensation.interpolation import Bracket, sample_pose, sample_root
from game.sim.lag_compensation.options import RewindMode
from game.sim.limits import MAX_CHARACTERS
from game.sim.net_state import MoveMode
from game.tuning.rewind import Rewind
from game.tuning.tuning import Tuning
from game.tuning.weapons import FireMode, Weapon
from netcode.replication.entities import NEVER, RING


@inline
def has_struck(bullet: Bullet, slot: int) -> bool:
    for index in range(bullet.struck_count):
        if bullet.struck[index] == slot:
            return True
    return False


@inline
def is_rewound(weapon: Weapon, rewind: Rewind) -> bool:
    """Whether its attacks meet others as their shooter saw them. Slow bullets meet the present, to be dodged."""
    return weapon.mode == FireMode.SWING or weapon.bullet.speed >= rewind.fast_bullet_speed


@inline
def has_ended(combat: Combat, slot: int, life: int) -> bool:
    """Whether that life is over, by death or by leaving. Only the server knows."""
    now = combat.history.figures[combat.scopes[0].tick % RING, slot]
    return combat.scopes[0].authority and (not now.archetype or now.life != life or now.mode == MoveMode.DEAD)


@kernel
def rewind(
    target: Target, combat: Combat, shooter: int, slot: int, view: ClientView, tuning: Tuning, solid: CollisionWorld
) -> Bracket:
    """Place `slot` as `view` had it, and return the samples of its pose. Only the server has doubts."""
    scope, figures, shown = combat.scopes[0], combat.history.figures, target.shown
    mode = combat.shooters[shooter].switches.rewind
    if mode == RewindMode.NONE or slot == shooter:  # nobody sees themselves in the past
        view = scope.present
    samples = samples_of(view, combat.held[shooter, slot], combat.shooters[shooter].held_newest)
    posed = sample_root(shown, figures, slot, samples, view, tuning, solid)
    target.gone, target.guessed, target.marks = False, False, EventFlag.CLAMPED.value if view.clamped else 0
    if posed.early == NEVER or not scope.authority:
        return posed

    if not view.complete:
        true_view(scope.truth, view.time, view.lead, scope.tick)
        truly = sample_root(target.truth, figures, slot, ALL_SAMPLES, scope.truth, tuning, solid)
        if truly.early != NEVER and target.truth.figure.life == shown.figure.life:
            if length(vec(shown.root) - vec(target.truth.root)) > tuning.rewind.max_root_error:
                target.shown, target.marks, posed = target.truth, EventFlag.CLAMPED.value, truly
            elif shown.extrapolated:
                target.guessed = True
                sample_pose(target.truth, combat.history, truly, tuning, solid)
    target.gone = has_ended(combat, slot, shown.figure.life)
    return Bracket(NEVER, scope.tick, scope.tick, 0.0) if mode == RewindMode.ROOT else posed


@kernel
def collect_candidates(
    combat: Combat,
    bullet: Bullet,
    start: Vec3,
    end: Vec3,
    margin: float,
    splash: bool,
    tuning: Tuning,
    solid: CollisionWorld,
) -> None:
    """Fill the scope with the living enemies within `margin` of a path. A `splash` can reach its owner too."""
    scope, shooter, weapon = combat.scopes[0], combat.shooters[bullet.owner], tuning.weapons.weapons[bullet.weapon]
    cutting = weapon.mode == FireMode.SWING
    view = shooter.this_view if is_rewound(weapon, tuning.rewind) else scope.present
    low, high = lowest(start, end) - Vec3(margin, margin, margin), highest(start, end) + Vec3(margin, margin, margin)
    scope.count = 0
    collect_birds(scope, combat.flocks, combat.held_flocks[bullet.owner], shooter, view, start, end, margin, tuning)
    for slot in range(MAX_CHARACTERS):
        if scope.count == MAX_TARGETS or not may_have_been_near(combat.history.tracks[slot], low, high):
            continue
        if not splash and (slot == bullet.owner or has_struck(bullet, slot)):
            continue
        target, last_life = scope.targets[scope.count], 0
        shown = target.shown
        if cutting and rewind(target, combat, bullet.owner, slot, shooter.last_view, tuning, solid).early != NEVER:
            last_life = shown.figure.life
            store(target.last_root, vec(shown.root))
        posed = rewind(target, combat, bullet.owner, slot, view, tuning, solid)
        if posed.early == NEVER or shown.figure.mode == MoveMode.DEAD:
            continue
        if shown.figure.team == bullet.team and slot != bullet.owner:
            continue
        root = vec(shown.root)
        if last_life != shown.figure.life:
            store(target.last_root, root)
        reach = margin + BODY_REACH + length(root - vec(target.last_root))
        if length(lerp(start, end, nearest_share(start, end, root)) - root) <= reach:
            sample_pose(shown, combat.history, posed, tuning, solid)
            scope.count += 1
