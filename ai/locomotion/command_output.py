"""Turns each bot's orders into a command every tick, as a human player's input would be."""

import math

from ai.blackboard import NO_CONTACT, AttackPhase, Blackboard, BotTables, Locomotion, Trigger, point_of
from ai.combat.aiming import press_attack, take_aim
from ai.locomotion.edges import mind_edges
from ai.locomotion.falling import save_itself, watch_landing
from ai.locomotion.path_following import Stride, follow_path, pace_to_stop, stride_along
from ai.locomotion.surface_moves import mind_footing
from ai.locomotion.swinging import swing
from ai.nav.known_ground import KnownGround
from ai.nav.search import Workspace
from game.core.hashing import hash01
from game.core.kernels import inline
from game.core.vec import ZERO, Vec3, cross, dot, flat, length, limited, tangent, unit, vec
from game.sim.character.intent import gaze
from game.sim.character.stance import chest_of
from game.sim.character.state import Character
from game.sim.command import STICK, Button, Command, point, pressed_again
from game.sim.limits import TICK
from game.sim.net_state import MoveMode, Signal
from game.tuning.tuning import Tuning

_AIM_DISTANCE = 30.0
_NIMBLE_TURN = math.radians(720.0) * TICK  # the turn rate when a move needs the bot to face a certain way
_SCAN = 0.7  # radians a second, at most, of an idle look around


@inline
def drive(tables: BotTables, space: Workspace, tick: int, tuning: Tuning) -> None:
    for slot in tables.slots:
        blackboard, me, command = tables.blackboards[slot], tables.characters[slot], tables.commands[slot]
        command.generation, command.weapon = me.generation, blackboard.weapon
        if me.mode == MoveMode.DEAD:
            blackboard.attack.phase = AttackPhase.RESTING
            continue
        profile, up = tables.profiles[blackboard.weapon], unit(vec(me.position))
        chest = chest_of(me, tuning.bodies[me.archetype].movement)
        stride = _safe_stride(blackboard, slot, me, chest, space, tick, tuning)
        watching = blackboard.memory.focus != NO_CONTACT and blackboard.orders.trigger != Trigger.HOLD
        if watching:
            take_aim(blackboard, slot, chest, profile, tick, tuning)
        fire = tuning.species.rows[me.archetype].leap.reach == 0.0 and press_attack(tables, slot, profile, tick)

        ahead = tangent(gaze(me), up)
        wanted = ahead + cross(ahead, up) * (_SCAN * TICK * math.sin(0.8 * tick * TICK + slot))
        turn = blackboard.skill.turn
        if length(stride.face) > 0.0:
            wanted, turn, fire = stride.face, _NIMBLE_TURN, False
        elif watching:
            wanted = vec(blackboard.attack.line)
        elif length(stride.wish) > 0.1:
            wanted = stride.wish
        steer(command, turned_towards(gaze(me), unit(wanted), up, turn), chest, stride.wish)

        presses = command.presses
        attacking = blackboard.attack.phase >= AttackPhase.WARNING
        aims = blackboard.skill.warning > 0 or blackboard.orders.move == Locomotion.STAND
        steady = attacking and not profile.melee and aims
        command.buttons = stride.buttons | (Button.AIM.value if steady else 0)
        mind_footing(command, blackboard.route, me, tuning)
        command.call = Signal.WARNING.value if blackboard.attack.phase == AttackPhase.WARNING else blackboard.call
        if fire:
            presses.fire = pressed_again(presses.fire)
        if stride.jump:
            presses.jump, blackboard.route.pressed = pressed_again(presses.jump), tick
        if stride.cable:
            presses.cable = pressed_again(presses.cable)
        if blackboard.memory.focus == NO_CONTACT and me.arms.spent[me.arms.weapon] > 0:
            presses.reload = pressed_again(presses.reload)


@inline
def steer(command: Command, look: Vec3, chest: Vec3, wish: Vec3) -> None:
    """Look and aim along `look`, and push the stick so as to move along `wish`."""
    point(command, look, chest + look * _AIM_DISTANCE)
    up = unit(chest)
    heading = tangent(look, up)
    command.forward, command.right = round(dot(wish, heading) * STICK), round(dot(wish, cross(heading, up)) * STICK)


@inline
def turned_towards(look: Vec3, wanted: Vec3, up: Vec3, most: float) -> Vec3:
    if dot(look, wanted) >= math.cos(most):
        return wanted
    towards = wanted if dot(look, wanted) > 0.0 else flat(wanted, up)  # round the side, not over the top
    return look * math.cos(most) + tangent(towards + cross(look, up) * 1e-3, look) * math.sin(most)


@inline
def _safe_stride(
    blackboard: Blackboard, slot: int, me: Character, chest: Vec3, space: Workspace, tick: int, tuning: Tuning
) -> Stride:
    route, on_foot = blackboard.route, me.mode == MoveMode.GROUND or me.mode == MoveMode.SLIDE
    if route.falling or route.near_edge:
        if route.falling if on_foot else route.reviewed == tick:
            watch_landing(blackboard, me, space, tick, tuning)
        if route.falling:
            return save_itself(blackboard, me, chest, space.ground, tick, tuning)
    stride = _locomotion(blackboard, slot, me, chest, space.ground, tick, tuning)
    return mind_edges(stride, blackboard, me, space.ground, tick, tuning) if route.near_edge and on_foot else stride


@inline
def _locomotion(
    blackboard: Blackboard, slot: int, me: Character, chest: Vec3, ground: KnownGround, tick: int, tuning: Tuning
) -> Stride:
    orders, route, feet = blackboard.orders, blackboard.route, vec(me.position)
    if me.flight.dropping:
        return stride_along(limited(flat(point_of(orders.goal), unit(feet)) * 0.1, 1.0), 0)
    to_hook = orders.move == Locomotion.SWING and length(point_of(orders.anchor) - vec(route.anchor)) > 0.0
    if me.cable.attached or to_hook or (route.stale and me.mode == MoveMode.AIR and route.hooked > route.planned):
        return swing(blackboard, me, chest, ground, tick, tuning)
    if orders.move == Locomotion.DUEL and not route.fleeing:
        hop = me.mode == MoveMode.GROUND and not route.near_edge and hash01(tick, slot) < blackboard.skill.hops * TICK
        wish = limited(vec(route.strafe) + vec(route.swerve), 1.0) * min(orders.pace, 1.0)
        return Stride(wish, ZERO, Button.SPRINT.value if orders.pace > 1.0 else 0, hop, False)
    if orders.move == Locomotion.COVER and route.arrived and length(point_of(orders.goal) - feet) < 2.0:
        out = blackboard.attack.phase != AttackPhase.RESTING
        offset = flat(point_of(orders.peek if out else orders.goal) - feet, unit(feet))
        lean = Button.LEAN_RIGHT.value if orders.lean > 0 else Button.LEAN_LEFT.value if orders.lean < 0 else 0
        wish = limited(offset * 2.0, pace_to_stop(length(offset), tuning.movement.run))
        return stride_along(wish, lean if out else Button.CROUCH.value)
    return follow_path(blackboard, me, ground, tick, tuning)
