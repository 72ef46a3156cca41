"""Steps the world for one tick: movement, shots, birds, hazards, damage, zones, respawns and scores."""

from game.core.kernels import Array, Table, inline, kernel, tick_kernel
from game.core.vec import Z_AXIS
from game.planet.bvh import CollisionWorld
from game.sim.birds.damage import apply_bird_hits
from game.sim.birds.flocks import step_birds
from game.sim.character.abilities.reactions import react
from game.sim.character.probe_result import ProbeResult
from game.sim.character.quantise import quantise
from game.sim.character.separation import push_apart
from game.sim.character.state import Character
from game.sim.character.step import step_character
from game.sim.combat.burns import burn
from game.sim.combat.damage import apply_damage, make_room, recharge_shields
from game.sim.combat.launch import launch
from game.sim.combat.leaps import resolve_leaps
from game.sim.combat.projectiles import fly_bullets
from game.sim.combat.state import Combat
from game.sim.command import Command
from game.sim.elites.powers import step_elites
from game.sim.events import EventKind, announce, drop_expendable, logged
from game.sim.lag_compensation.client_view import SUBTICKS, true_view
from game.sim.lag_compensation.history import record
from game.sim.lag_compensation.shooter import ShooterHistory, predicted_shooter, remember_shooter, rewind_shooter
from game.sim.limits import MAX_CHARACTERS
from game.sim.net_state import Archetype
from game.sim.pings.rules import review_pings
from game.sim.rules.reviving import REVIVE_TICKS, tend_the_downed
from game.sim.rules.scoring import score_events
from game.sim.rules.spawning import respawn_the_dead
from game.sim.rules.zones import ZONE_TICKS, contest_zones
from game.sim.world import World
from game.tuning.tuning import Tuning
from netcode.replication.entities import RING


def step(world: World) -> None:
    """Apply `world.commands`. Events are added to `world.events`, which the caller empties once it has read them."""
    world.tick += 1
    characters, tuning, events, mode = world.characters, world.packed_tuning, world.events, world.mode
    combat, collision = world.combat, world.planet.collision
    while world.withdrawn:  # announced only now, since an event from between two ticks, as in a pause, is never sent
        announce(events, EventKind.WITHDRAW, Z_AXIS, actor=world.withdrawn.pop())
    commands, active_slots, probe_result = world.commands, world.active_slots, world.probe_result
    past = world.shooter_history
    _move_and_shoot(characters, commands, active_slots, combat, past, probe_result, world.tick, tuning, collision)
    while world.bullets.waiting:
        fly_waiting_bullets(world)
    step_birds(world)
    if not world.is_over and mode.is_over(world):
        world.end_tick = world.tick
    if world.is_over:
        hits = logged(events)
        hits["damage"][hits["kind"] == EventKind.HIT] = 0.0  # bullets fly on, but hurt nobody
        if world.tick == world.end_tick:
            mode.finish(world)
        return
    mode.before_damage(world)
    if world.tick % REVIVE_TICKS == 1:
        tend_the_downed(world)
    if events.count:
        apply_damage(characters, events, world.tick, tuning)
    if world.tick % ZONE_TICKS == 0:
        contest_zones(world)
        respawn_the_dead(world)
    score_events(world)
    mode.after_damage(world)
    if world.pings.live:
        review_pings(world)


def fly_waiting_bullets(world: World) -> None:
    """Make room in a crowded log, and go on with the tick's bullets."""
    characters, tuning, collision = world.characters, world.packed_tuning, world.planet.collision
    apply_bird_hits(world.flocks, characters, world.events, world.tick, tuning, collision)
    world.mode.take_hits(world)
    _make_room_and_fly(characters, world.combat, not world.is_over, tuning, collision)


@kernel
def _make_room_and_fly(
    characters: Table[Character], combat: Combat, hits_hurt: bool, tuning: Tuning, collision: CollisionWorld
) -> None:
    if hits_hurt:
        make_room(characters, combat.log, combat.candidates.tick, tuning)
    else:
        drop_expendable(combat.log)
    fly_bullets(combat, characters, tuning, collision)


@tick_kernel
def _move_and_shoot(
    characters: Table[Character],
    commands: Table[Command],
    active_slots: Array,
    combat: Combat,
    past: ShooterHistory,
    probe_result: ProbeResult,
    tick: int,
    tuning: Tuning,
    collision: CollisionWorld,
) -> None:
    collision.present[0].tick = tick
    push_apart(characters, active_slots, combat, tuning, collision)
    for slot in active_slots:
        character, command = characters[slot], commands[slot]
        combat.shooters[slot].planet_age = command.planet_age
        remember_shooter(past, slot, character, command, tick)
        if step_character(character, command, tuning, collision, probe_result):
            is_rewound = rewind_shooter(past, slot, character, probe_result, tuning, collision)
            launch(combat, slot, predicted_shooter(past, slot) if is_rewound else character, command, tuning)
    react(characters, active_slots, tick, tuning, collision)
    resolve_leaps(characters, active_slots, combat.log, tick, tuning, collision)
    step_elites(characters, active_slots, combat.log, tick, tuning, collision)
    _record_net_states(characters, combat, tick, tuning)
    burn(characters, active_slots, combat.log, tick, tuning)
    recharge_shields(characters, active_slots, tuning)
    fly_bullets(combat, characters, tuning, collision)


@inline
def _record_net_states(characters: Table[Character], combat: Combat, tick: int, tuning: Tuning) -> None:
    """Quantise each character once, for both lag compensation and the snapshots."""
    combat.candidates.tick = tick
    true_view(combat.candidates.now, tick * SUBTICKS, 0, tick)
    for slot in range(MAX_CHARACTERS):
        net_state = combat.history.net_states[tick % RING, slot]
        if characters[slot].archetype != Archetype.ABSENT or characters[slot].aboard:  # the latter for its viewpoint
            quantise(characters[slot], tuning.match.health, net_state)
        if characters[slot].archetype != Archetype.ABSENT:
            record(combat.history, tick, slot, tuning)
        else:
            net_state.archetype = net_state.generation = 0
