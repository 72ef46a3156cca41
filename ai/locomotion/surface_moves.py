"""How a bot takes a launch or a slide, and keeps off a spring that is not on its path."""

from ai.blackboard import Blackboard, Route, point_of
from ai.locomotion.path_planning import begin_step, noticed_by
from ai.nav.floor import floor_under, holds
from ai.nav.known_ground import KnownGround
from ai.nav.survey.launches import RUN_UP, felt_gravity, seconds_aloft
from game.core.kernels import inline
from game.core.vec import ZERO, Vec3, dot, flat, length, limited, tangent, unit, vec
from game.sim.ai_debug import LinkKind
from game.sim.character.footing import effect_of, launches
from game.sim.character.intent import heading_of
from game.sim.character.state import Character
from game.sim.command import Button, Command, pressed_again
from game.sim.net_state import MoveMode
from game.tuning.tuning import Tuning

_SLIDING = Button.SPRINT.value | Button.CROUCH.value  # a bot that holds both wants to slide
_ARRIVAL_TICKS = 6, 30  # from setting off, the earliest and the latest at which it steps on a geyser
_LOST = 5.0  # metres from its landing place, at which a bot that has come down plans again
_PASSED = 3.0  # metres short of a step, at which a slide turns to the next
_BRAKING = 11.0  # metres, on ice
_FORESIGHT = 0.4, 0.8, 1.2  # seconds ahead, at which a slider looks for the floor
_NEW_GOAL = 12.0  # metres that its goal must move to end a slide


@inline
def launch(route: Route, me: Character, ground: KnownGround, tick: int, tuning: Tuning) -> Vec3:
    """The way to push: sprint across the pad, once it is about to throw, and then come down on the step."""
    start, end = vec(route.path.steps[route.next - 1].position), vec(route.path.steps[route.next].position)
    feet, velocity = vec(me.position), vec(me.velocity)
    up, way = unit(feet), tangent(end, unit(start))
    offset = tangent(end, up) * length(unit(end) - up) * length(feet)
    if me.mode != MoveMode.GROUND:
        route.leapt = route.leapt or dot(velocity, up) > tuning.movement.air.jump_speed
        level = flat(velocity, up)
        gravity = felt_gravity(tuning.movement.air.gravity, length(level), length(feet))
        seconds = seconds_aloft(dot(velocity, up), length(end) - length(feet), gravity)
        return limited(offset / max(seconds, 0.1) - level, 1.0)
    run = dot(feet - start, way)
    if route.leapt or run > RUN_UP:
        route.stale = route.stale or length(offset) > _LOST
        return unit(offset)
    pad = floor_under(ground, start + way * RUN_UP)
    effect, (earliest, latest) = effect_of(tuning.surfaces, pad.surface), _ARRIVAL_TICKS
    is_due = launches(effect, pad.point, tick + earliest) and launches(effect, pad.point, tick + latest)
    if run < 1.0 and not (is_due and dot(heading_of(me), way) > 0.9):
        route.progressed = tick if effect.launch_speed > 0.0 else route.progressed
        return ZERO
    return tangent(start + way * (run + 2.0) - feet, up)


@inline
def pass_slide_step(route: Route, me: Character, tick: int) -> None:
    """A step from which a slide goes on need only be passed: nobody meets a point on ice."""
    path, feet = route.path, vec(me.position)
    if route.next + 1 < path.count and path.steps[route.next + 1].link == LinkKind.SLIDE:
        offset = vec(path.steps[route.next].position) - feet
        is_behind = me.mode == MoveMode.SLIDE and dot(offset, vec(me.velocity)) < 0.0
        if length(offset) < _PASSED or is_behind:
            begin_step(route, route.next + 1, tick)


@inline
def slide(blackboard: Blackboard, me: Character, ground: KnownGround, tick: int, tuning: Tuning) -> tuple[Vec3, int]:
    """The way to push and the buttons to hold. It stands up and brakes for the last step, or for trouble."""
    route, path, feet, velocity = blackboard.route, blackboard.route.path, vec(me.position), vec(me.velocity)
    offset = flat(vec(path.steps[route.next].position) - feet, unit(feet))
    way, speed, route.leapt = unit(offset), length(velocity), True
    goes_on = route.next + 1 < path.count and path.steps[route.next + 1].link == LinkKind.SLIDE
    is_wanted = not route.stale and length(point_of(blackboard.orders.goal) - vec(route.goal)) < _NEW_GOAL
    for seconds in _FORESIGHT:
        if speed > tuning.movement.run.speed and not holds(
            ground, feet + velocity * seconds, noticed_by(blackboard, tick)
        ):
            is_wanted = False
    if not is_wanted or (not goes_on and length(offset) < _BRAKING):
        return limited((way * tuning.movement.run.speed - velocity) * 0.3 + way, 1.0), 0
    if dot(velocity, way) < max(tuning.movement.slide.min_speed, 0.8 * speed):
        return way, Button.SPRINT.value
    return limited(way + (way * speed - velocity) * 0.5, 1.0), _SLIDING


@inline
def mind_footing(command: Command, route: Route, me: Character, tuning: Tuning) -> None:
    """Press crouch to begin a slide, and hold it on whatever would throw the bot by accident."""
    if command.buttons & _SLIDING == _SLIDING and me.mode == MoveMode.GROUND:
        command.presses.crouch = pressed_again(command.presses.crouch)
    if effect_of(tuning.surfaces, me.footing).launch_speed > 0.0:
        is_meant = route.next < route.path.count and route.path.steps[route.next].link == LinkKind.LAUNCH
        command.buttons |= 0 if is_meant and not route.leapt else Button.CROUCH.value
