"""One tick of the world."""

from game.core.kernels import Array, Table, kernel
from game.planet.bvh import CollisionWorld
from game.sim.birds.flocks import step_birds
from game.sim.character.probe_result import ProbeResult
from game.sim.character.quantise import quantise
from game.sim.character.separation import push_apart
from game.sim.character.state import Character
from game.sim.character.step import step_character
from game.sim.combat.damage import apply_damage
from game.sim.combat.launch import launch
from game.sim.combat.projectiles import fly_bullets
from game.sim.combat.state import Bullets, Combat
from game.sim.command import Command
from game.sim.events import EventLog
from game.sim.expedition import mode
from game.sim.lag_compensation.client_view import SUBTICKS, true_view
from game.sim.lag_compensation.history import record
from game.sim.limits import MAX_CHARACTERS
from game.sim.net_state import Archetype
from game.sim.rules.scoring import score_events
from game.sim.rules.spawning import respawn_the_dead
from game.sim.rules.zones import ZONE_TICKS, contest_zones
from game.sim.world import World
from game.tuning.tuning import Tuning
from netcode.replication.entities import RING


def step(world: World) -> None:
    """Apply `world.commands`. Events are added to `world.events`, which the caller empties once it has read them."""
    world.tick += 1
    characters, tuned, events, excursion = world.characters, world.tuned, world.events, world.excursion
    _move_and_shoot(
        characters, world.commands, world.present, world.bullets, events, world.combat, world.survey, world.tick, tuned,
        world.planet.solid,
    )  # fmt: skip
    step_birds(world)
    if world.is_over:
        if excursion and world.tick == world.end_tick:
            mode.burst(world, excursion)
        return
    if excursion:
        mode.step_hazards(world, excursion)
    apply_damage(characters, world.present, events, tuned)
    if world.tick % ZONE_TICKS == 0:
        contest_zones(world)
        respawn_the_dead(world)
    score_events(world)
    if excursion:
        mode.step_economy(world, excursion)


@kernel
def _move_and_shoot(
    characters: Table[Character],
    commands: Table[Command],
    present: Array,
    bullets: Bullets,
    log: EventLog,
    combat: Combat,
    survey: ProbeResult,
    tick: int,
    tuning: Tuning,
    solid: CollisionWorld,
) -> None:
    push_apart(characters, present, tuning.movement.hull, solid)
    for slot in present:
        if step_character(characters[slot], commands[slot], tuning, solid, survey):
            launch(bullets, log, slot, characters[slot], commands[slot], tuning)
    _record_figures(characters, combat, tick, tuning)
    fly_bullets(bullets, log, combat, characters, tuning, solid)


@kernel
def _record_figures(characters: Table[Character], combat: Combat, tick: int, tuning: Tuning) -> None:
    """Quantise each character once, for both the rewind and the snapshots."""
    scope = combat.scopes[0]
    scope.tick = tick
    true_view(scope.present, tick * SUBTICKS, 0, tick)
    for slot in range(MAX_CHARACTERS):
        figure = combat.history.figures[tick % RING, slot]
        if characters[slot].archetype != Archetype.ABSENT or characters[slot].aboard:  # the latter for its viewpoint
            quantise(characters[slot], tuning.match.health, figure)
        if characters[slot].archetype != Archetype.ABSENT:
            record(combat.history, tick, slot, tuning)
        else:
            figure.archetype = figure.life = 0
