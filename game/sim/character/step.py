"""Steps one character for one tick. The server, client prediction and reconciliation all run this same code."""

from game.core.kernels import kernel
from game.core.vec import vec
from game.planet.bvh import CollisionWorld, tick_of
from game.planet.planet import Surface
from game.sim.character.abilities.air import fly
from game.sim.character.boost import operate_booster
from game.sim.character.breaking import feel_the_planet
from game.sim.character.cable import operate_cable
from game.sim.character.conditions.downed import crawl
from game.sim.character.conditions.leaping import operate_leap
from game.sim.character.conditions.pinned import struggle
from game.sim.character.conditions.shoved import forget_shover
from game.sim.character.intent import heading_of, read_command
from game.sim.character.limbs import reach_for_cable, step_round
from game.sim.character.move import move
from game.sim.character.pockets import drop_through
from game.sim.character.probe_result import ProbeResult
from game.sim.character.stance import ease_posture, resize_hull
from game.sim.character.state import BoostPhase, Character, LeapPhase
from game.sim.character.tide import with_tide
from game.sim.character.traversal import begin_traversal, traverse
from game.sim.character.weapon import handle_weapon
from game.sim.command import Command
from game.sim.net_state import MoveMode, is_npc
from game.tuning.tuning import Tuning


@kernel
def step_character(
    character: Character, command: Command, tuning: Tuning, collision: CollisionWorld, probe: ProbeResult
) -> bool:
    """Returns whether the character attacks. It has no other effect, so prediction can run it again."""
    if character.aboard:
        return False
    body = tuning.bodies[character.archetype]
    movement, vitals = body.movement, character.vitals
    feel_the_planet(character, movement.hull, collision)
    heading, velocity = heading_of(character), vec(character.velocity)
    intent = read_command(character, command, movement)
    step_round(character, heading, intent.heading)
    alive = character.mode != MoveMode.DEAD
    species = tuning.species.rows[character.archetype]
    if is_npc(character.archetype):
        character.call = command.call if alive and species.leap.reach == 0.0 else 0  # barks are a soldier's
        if species.leap.reach > 0.0:
            intent = operate_leap(character, intent, species.leap, movement.air.gravity, tick_of(collision))
        else:
            intent = operate_booster(character, intent, species.booster, movement.air.gravity)
    if character.downed:
        intent = crawl(character, intent, movement, tuning.match.downed)
    elif character.pinned:
        intent = struggle(character, intent, tuning.match.pinned)
    able = alive and not character.downed and not character.pinned and character.leap.phase == LeapPhase.READY
    if able and character.mode != MoveMode.TRAVERSE and character.boost.phase != BoostPhase.THRUSTING:
        operate_cable(character, intent, movement, collision)
        begin_traversal(character, intent, movement, tuning.traversal, collision, probe)

    fly(character, intent, tuning.match.drop)
    if character.mode == MoveMode.TRAVERSE:
        character.footing = Surface.GROUND
        traverse(character, movement.hull, collision)
    else:
        move(character, intent, movement, tuning.surfaces, body.skeleton.stride, collision)
    character.footing = with_tide(character.footing, tuning.surfaces.tide, tick_of(collision))
    if character.footing == Surface.POCKET and alive:
        drop_through(character, movement.hull, tuning.surfaces.pocket, collision)
    resize_hull(character, intent, movement, collision)
    ease_posture(character, intent, movement, collision)
    reach_for_cable(character, velocity)
    if character.shoved.credited:
        forget_shover(character, tuning)

    attacks = able and species.leap.reach == 0.0 and handle_weapon(character, intent, tuning.weapons)
    vitals.protection = 0 if attacks else max(vitals.protection - 1, 0)
    vitals.dead_ticks = 0 if alive else vitals.dead_ticks + 1
    return attacks
