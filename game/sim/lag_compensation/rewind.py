"""Lag compensation: rewinds the characters near a bullet's path to where its shooter saw them.

A client draws others in the past, so a shot that is aimed well would miss their present positions. Each command
therefore carries a client view: its view time, and which snapshots had arrived. The server runs the client's own
interpolation on those same samples, and tests the bullet against the result, which it builds in scratch memory.

The server also compares each result with true history. A root that is too far off is replaced by the true one, and
an extrapolated target keeps its true pose for a cover check. A client runs the same code to predict its own shots.

Only blades and fast bullets are rewound. A slow one flies in the present, so that its target can dodge it.
"""

from game.core.geometry import nearest_fraction
from game.core.kernels import inline, kernel
from game.core.vec import Vec3, highest, length, lerp, lowest, store, vec
from game.planet.bvh import CollisionWorld
from game.sim.birds.rewind import collect_birds
from game.sim.boss.rewind import collect_boss
from game.sim.character.pockets import same_side
from game.sim.combat.hits import has_struck, place_hitboxes
from game.sim.combat.state import Bullet, Combat, RewoundCharacter, Target
from game.sim.events import EventFlag
from game.sim.lag_compensation.client_view import ALL_SAMPLES, SUBTICKS, ClientView, samples_of, true_view
from game.sim.lag_compensation.history import may_have_been_near
from game.sim.lag_compensation.interpolation import Bracket, sample_pose, sample_root
from game.sim.lag_compensation.options import RewindMode
from game.sim.limits import MAX_CHARACTERS, NOBODY
from game.sim.net_state import MoveMode, is_npc, velocity_of
from game.sim.posed_character import PosedCharacter
from game.tuning.skeleton import BONES, Part
from game.tuning.tuning import Tuning
from game.tuning.weapons import HitShape
from netcode.replication.entities import NEVER, RING

# A cone tests two spheres in a body, not its hitboxes. In a larger body they grow, so that no cone passes between.
_HALF_GAP = 0.45  # half the distance between a player's two


@inline
def has_ended(combat: Combat, slot: int, generation: int) -> bool:
    """Whether that generation is over, by death or by leaving. Only the server knows."""
    candidates = combat.candidates
    now = combat.history.net_states[candidates.tick % RING, slot]
    return candidates.authority and (not now.archetype or now.generation != generation or now.mode == MoveMode.DEAD)


@kernel
def rewind(
    seen: RewoundCharacter, combat: Combat, shooter: int, slot: int, view: ClientView,
    tuning: Tuning, collision: CollisionWorld,
) -> Bracket:  # fmt: skip
    """Place `slot` in `seen` as `view` had it, and return its pose's samples. The server checks the place."""
    candidates, net_states, posed = combat.candidates, combat.history.net_states, seen.posed
    mode = combat.shooters[shooter].hitreg_options.rewind  # POSE, unless the range is showing what less would do
    if mode == RewindMode.NONE or slot == shooter:  # nobody sees themselves in the past
        view = candidates.now
    samples = samples_of(view, combat.sent_masks[shooter, slot], combat.shooters[shooter].newest_sent)
    around = sample_root(posed, net_states, slot, samples, view, tuning, collision)
    seen.gone, seen.has_truth, seen.flags = False, False, EventFlag.CLAMPED.value if view.clamped else 0
    if not candidates.authority:
        return around

    if not view.complete:
        true_view(candidates.truth, view.time, view.lead, candidates.tick)
        true_around = sample_root(seen.truth, net_states, slot, ALL_SAMPLES, candidates.truth, tuning, collision)
        if around.early == NEVER:  # it was withheld, but a bullet that bounces or flies far may still reach it
            seen.posed, around = seen.truth, true_around
        elif true_around.early != NEVER and seen.truth.net_state.generation == posed.net_state.generation:
            if length(vec(posed.root) - vec(seen.truth.root)) > tuning.rewind.max_root_error:
                seen.posed, seen.flags, around = seen.truth, EventFlag.CLAMPED.value, true_around
            elif posed.extrapolated:
                seen.has_truth = True
                sample_pose(seen.truth, combat.history, true_around, tuning, collision)
    if around.early == NEVER:
        return around
    seen.gone = has_ended(combat, slot, posed.net_state.generation)
    return Bracket(NEVER, candidates.tick, candidates.tick, 0.0) if mode == RewindMode.ROOT else around


@inline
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
    """Rewind the living enemies within `margin` of a path into the candidates. `splash` includes the owner."""
    candidates, shooter = combat.candidates, combat.shooters[bullet.owner]
    cutting = bullet.shape == HitShape.BLADE
    view = shooter.this_view if tuning.rewound[bullet.weapon] else candidates.now
    low, high = lowest(start, end) - Vec3(margin, margin, margin), highest(start, end) + Vec3(margin, margin, margin)
    # The server's present is the same for all. Otherwise each shooter has one view for fast bullets and one for slow.
    is_present = view.complete and view.time == candidates.tick * SUBTICKS and not view.clamped
    viewer = NOBODY if is_present else 2 * bullet.owner + tuning.rewound[bullet.weapon]
    candidates.count = 0
    for slot in range(MAX_CHARACTERS):
        if not may_have_been_near(combat.history.tracks[slot], low, high):
            continue
        if not splash and (slot == bullet.owner or has_struck(bullet, slot)):
            continue
        kept = candidates.kept[int(is_present), slot]
        if kept.flight != candidates.flight or kept.viewer != viewer:
            kept.flight, kept.viewer, kept.has_bones = candidates.flight, viewer, False
            around = rewind(kept.seen, combat, bullet.owner, slot, view, tuning, collision)
            kept.before, kept.early, kept.late, kept.fraction = around
        target, posed = candidates.targets[candidates.count], kept.seen.posed
        if kept.early == NEVER or posed.net_state.mode == MoveMode.DEAD:
            continue
        if posed.net_state.team == bullet.team and slot != bullet.owner:
            continue
        root = last_root = vec(posed.root)
        if cutting:
            last_root = _last_root(posed, combat, bullet.owner, tuning, collision)
        reach = margin + tuning.bodies[posed.net_state.archetype].reach + length(root - last_root)
        if length(lerp(start, end, nearest_fraction(start, end, root)) - root) <= reach:
            if not kept.has_bones:
                kept.has_bones, around = True, Bracket(kept.before, kept.early, kept.late, kept.fraction)
                sample_pose(posed, combat.history, around, tuning, collision)
            _fill_target(target, kept.seen, tuning)
            store(target.last_root, last_root)
            candidates.count += 1
    collect_birds(combat, bullet.owner, view, start, end, margin, tuning)
    collect_boss(combat, bullet.owner, view, start, end, margin, tuning)


@inline
def _last_root(posed: PosedCharacter, combat: Combat, shooter: int, tuning: Tuning, collision: CollisionWorld) -> Vec3:
    """Where the shooter saw it a tick earlier, unless it has respawned or gone through a pocket since."""
    seen, view = combat.candidates.character, combat.shooters[shooter].last_view
    was_there = rewind(seen, combat, shooter, posed.slot, view, tuning, collision).early != NEVER
    is_same_life = was_there and seen.posed.net_state.generation == posed.net_state.generation
    return (
        vec(seen.posed.root) if is_same_life and same_side(vec(posed.root), vec(seen.posed.root)) else vec(posed.root)
    )


@inline
def _fill_target(target: Target, seen: RewoundCharacter, tuning: Tuning) -> None:
    posed, net_state, bones = seen.posed, seen.posed.net_state, seen.posed.bones
    target.identity, target.generation, target.parts = posed.slot, net_state.generation, BONES
    target.gone, target.flags, target.has_truth = seen.gone, seen.flags, seen.has_truth
    target.forgiven = tuning.rewind.near_miss_npcs if is_npc(net_state.archetype) else tuning.rewind.near_miss_players
    target.sphere_radius = _HALF_GAP * (tuning.bodies[net_state.archetype].bulk - 1.0)
    store(target.root, vec(posed.root))
    store(target.velocity, velocity_of(net_state))
    store(target.upper, (vec(bones[Part.CHEST.value].position) + vec(bones[Part.HEAD.value].position)) * 0.5)
    thighs = vec(bones[Part.LEFT_THIGH.value].position) + vec(bones[Part.RIGHT_THIGH.value].position)
    store(target.lower, thighs * 0.5)
    place_hitboxes(target.hitboxes[:], posed, tuning)
    if seen.has_truth:
        place_hitboxes(target.true_hitboxes[:], seen.truth, tuning)
