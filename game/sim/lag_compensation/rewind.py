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
def has_ended(combat: Combat, slot: int, generation: int) -> bool:
    """Whether that life is over, by death or by leaving. Only the server knows."""
    now = combat.history.net_states[combat.candidate_sets[0].tick % RING, slot]
    return combat.candidate_sets[0].authority and (
        not now.archetype or now.generation != generation or now.mode == MoveMode.DEAD
    )


@kernel
def rewind(
    target: Target, combat: Combat, shooter: int, slot: int, view: ClientView, tuning: Tuning, collision: CollisionWorld
) -> Bracket:
    """Place `slot` as `view` had it, and return the samples of its pose. Only the server has doubts."""
    candidates, net_states, shown = combat.candidate_sets[0], combat.history.net_states, target.shown
    mode = combat.shooters[shooter].hitreg_options.rewind
    if mode == RewindMode.NONE or slot == shooter:  # nobody sees themselves in the past
        view = candidates.now
    samples = samples_of(view, combat.held[shooter, slot], combat.shooters[shooter].held_newest)
    posed = sample_root(shown, net_states, slot, samples, view, tuning, collision)
    target.gone, target.guessed, target.flags = False, False, EventFlag.CLAMPED.value if view.clamped else 0
    if posed.early == NEVER or not candidates.authority:
        return posed

    if not view.complete:
        true_view(candidates.truth, view.time, view.lead, candidates.tick)
        truly = sample_root(target.truth, net_states, slot, ALL_SAMPLES, candidates.truth, tuning, collision)
        if truly.early != NEVER and target.truth.net_state.generation == shown.net_state.generation:
            if length(vec(shown.root) - vec(target.truth.root)) > tuning.rewind.max_root_error:
                target.shown, target.flags, posed = target.truth, EventFlag.CLAMPED.value, truly
            elif shown.extrapolated:
                target.guessed = True
                sample_pose(target.truth, combat.history, truly, tuning, collision)
    target.gone = has_ended(combat, slot, shown.net_state.generation)
    return Bracket(NEVER, candidates.tick, candidates.tick, 0.0) if mode == RewindMode.ROOT else posed


@kernel
def collect_candidates(
    combat: Combat,
    bullet: Bullet,
    start: Vec3,
    end: Vec3,
    margin: float,
    splash: bool,
    tuning: Tuning,
    collision: CollisionWorld,
) -> None:
    """Fill the scope with the living enemies within `margin` of a path. A `splash` can reach its owner too."""
    candidates, shooter, weapon = (
        combat.candidate_sets[0],
        combat.shooters[bullet.owner],
        tuning.weapons.weapons[bullet.weapon],
    )
    cutting = weapon.mode == FireMode.SWING
    view = shooter.this_view if is_rewound(weapon, tuning.rewind) else candidates.now
    low, high = lowest(start, end) - Vec3(margin, margin, margin), highest(start, end) + Vec3(margin, margin, margin)
    candidates.count = 0
    collect_birds(
        candidates, combat.flocks, combat.held_flocks[bullet.owner], shooter, view, start, end, margin, tuning
    )
    for slot in range(MAX_CHARACTERS):
        if candidates.count == MAX_TARGETS or not may_have_been_near(combat.history.tracks[slot], low, high):
            continue
        if not splash and (slot == bullet.owner or has_struck(bullet, slot)):
            continue
        target, last_generation = candidates.targets[candidates.count], 0
        shown = target.shown
        if cutting and rewind(target, combat, bullet.owner, slot, shooter.last_view, tuning, collision).early != NEVER:
            last_generation = shown.net_state.generation
            store(target.last_root, vec(shown.root))
        posed = rewind(target, combat, bullet.owner, slot, view, tuning, collision)
        if posed.early == NEVER or shown.net_state.mode == MoveMode.DEAD:
            continue
        if shown.net_state.team == bullet.team and slot != bullet.owner:
            continue
        root = vec(shown.root)
        if last_generation != shown.net_state.generation:
            store(target.last_root, root)
        reach = margin + BODY_REACH + length(root - vec(target.last_root))
        if length(lerp(start, end, nearest_share(start, end, root)) - root) <= reach:
            sample_pose(shown, combat.history, posed, tuning, collision)
            candidates.count += 1
