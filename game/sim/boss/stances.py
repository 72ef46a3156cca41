"""The boss's state machine: what it does for one tick in each stance, and which stance follows.

ASLEEP -> HATCHING -> STALKING -> AIMING -> CHARGING -> STALKING
                         |------> WINDING -> LAPPING -> STALKING
                         |------> LEAPING ------------> STALKING
                         '------> STUNNED ------------> STALKING, WINDING or LOOSE -> FALLING -> POTTED
"""

import math
from collections.abc import Callable

from game.core.arrays import lengths
from game.core.hashing import combine
from game.core.scalars import approach, mix, smoothstep
from game.core.vec import ZERO, Vec3, cross, dot, flat, length, lerp, limited, tangent, unit, vec
from game.planet.breaking.breaks import BREAK_TICKS, break_tick
from game.sim.boss.ground import Lane
from game.sim.boss.motion import ahead, face, move, roll, spin, steer
from game.sim.boss.sample import WEAK_POINTS, Stance
from game.sim.boss.state import Boss
from game.sim.expedition.cover import earliest_break
from game.sim.expedition.state import ExpeditionState
from game.sim.limits import NOBODY, TICK, ticks
from game.sim.world import World, is_standing_player

ASLEEP_TILT = math.pi / 2  # its eyes are the loops of the 8, so it sleeps on its side
FALL_SECONDS = 2.2

_HOVER = 1.3  # metres above the ground, on the wing
_TURN = 200.0  # degrees a second
_ACCELERATION, _BRAKING = 22.0, 3.5
_SMASHED = 0.7  # of the radius of a leap's shock, within which props break
_BACKSWING = 2.5  # metres a second
_LEAST_CHARGE = 0.7  # seconds of one, before it can be knocked into a spin
_REBOUND = 0.35
_FORESIGHT = 1.4  # seconds of its way on which props crack
_HATCH_ORBIT = 5.0  # radians a second
_OPENING_SECONDS, _SPREADING_SECONDS = 0.45, 0.3
_CLOSING = 0.5  # seconds before the end of a stun
_PUSH_SECONDS = 4.0  # for which a shot answers for where the boss rolls
_FUNNEL, _FUNNEL_REACH = 9.0, 6.5  # a gap draws it in so hard, and the pocket from so far
_WINGED = Stance.HATCHING, Stance.STALKING, Stance.WINDING, Stance.LEAPING


def advance(world: World, expedition: ExpeditionState, boss: Boss) -> None:
    _STANCES[boss.stance](world, expedition, boss)
    is_late = boss.until - boss.tick < ticks(_CLOSING)
    is_open = boss.stance in (Stance.STUNNED, Stance.HATCHING) and not is_late
    boss.opening = approach(boss.opening, float(is_open), TICK / _OPENING_SECONDS)
    is_flying = boss.stance in _WINGED or (boss.is_over_gap and boss.stance < Stance.LOOSE)
    spread = 1.0 if is_flying else 0.45 if boss.stance == Stance.STUNNED else 0.0
    boss.wings = approach(boss.wings, spread, TICK / _SPREADING_SECONDS)
    if boss.opening:
        boss.orbit += TICK * (
            _HATCH_ORBIT * boss.progress if boss.stance == Stance.HATCHING else math.radians(boss.plan.orbit_degrees)
        )


def _sleep(_world: World, _expedition: ExpeditionState, boss: Boss) -> None:
    if boss.tick >= boss.status.hatches:
        boss.enter(Stance.HATCHING, boss.rules.hatch_seconds)


def _hatch(world: World, _expedition: ExpeditionState, boss: Boss) -> None:
    if boss.prey == NOBODY and world.tick % BREAK_TICKS == 0:
        boss.prey = _choose_prey(world, boss, boss.rules.stalk.arena)
    if prey := _prey_of(world, boss):
        steer(boss, prey, _TURN / 3.0)
    move(boss, 2.5 * _HOVER * smoothstep(boss.progress, 0.0, 0.6))
    face(boss, ASLEEP_TILT * (1.0 - smoothstep(boss.progress, 0.2, 0.5)))
    if boss.tick >= boss.until:
        _begin_stalking(world, boss)


def _begin_stalking(world: World, boss: Boss) -> None:
    boss.enter(Stance.STALKING, boss.rules.stalk.seconds)
    boss.prey, boss.claimant = _choose_prey(world, boss, boss.rules.stalk.arena), NOBODY


def _stalk(world: World, expedition: ExpeditionState, boss: Boss) -> None:
    rules, up = boss.rules.stalk, boss.up
    if (prey := _prey_of(world, boss)) is None and world.tick % BREAK_TICKS == 0:
        boss.prey = _choose_prey(world, boss, rules.arena)
    goal = prey or boss.ground.ship
    distance = length(flat(goal - boss.centre, up))
    wish = tangent(goal - boss.centre, up) * (distance - rules.distance)
    if boss.is_over_gap:  # it makes for ground, where it can be stunned
        wish = tangent(boss.ground.ship - boss.centre, up) * rules.speed
    boss.velocity += limited(limited(wish, rules.speed) - boss.velocity, _ACCELERATION * TICK)
    steer(boss, goal, _TURN)
    move(boss, _HOVER)
    face(boss, 0.04 * dot(boss.velocity, cross(boss.heading, up)))
    _flatten_ahead(world, expedition, boss)
    if _succumbs(boss) or boss.tick < boss.until:
        return
    is_impatient = boss.tick >= boss.until + ticks(rules.patience_seconds)
    if prey and (is_impatient or distance + boss.rules.charge.overshoot <= boss.rules.charge.longest):
        _attack(world, expedition, boss, prey)
    elif is_impatient:
        boss.prey = _choose_prey(world, boss, math.inf)
        if (prey := _prey_of(world, boss)) is None:
            _begin_stalking(world, boss)
        else:
            _begin_lap(world, expedition, boss, prey - boss.centre)


def _attack(world: World, expedition: ExpeditionState, boss: Boss, prey: Vec3) -> None:
    kind = boss.plan.moves[boss.moves % len(boss.plan.moves)]
    boss.moves += 1
    if kind == "lap":
        _begin_lap(world, expedition, boss, boss.centre - prey)
    elif kind == "leap":
        _begin_leap(world, expedition, boss, prey)
    else:
        boss.enter(Stance.AIMING, boss.plan.aim_seconds)
        _draw_line(boss, prey)


def _draw_line(boss: Boss, prey: Vec3) -> None:
    boss.reach = min(length(prey - boss.centre) + boss.rules.charge.overshoot, boss.rules.charge.longest)
    boss.mark = ahead(boss, boss.reach)


def _aim(world: World, expedition: ExpeditionState, boss: Boss) -> None:
    """Its line follows the prey, and then holds still while it draws back like a cue."""
    is_locked = boss.until - boss.tick <= ticks(boss.rules.charge.locked_seconds)
    if is_locked:
        boss.velocity = boss.heading * -_BACKSWING
        boss.reach += _BACKSWING * TICK
    else:
        boss.velocity *= 1.0 - 3.0 * _BRAKING * TICK
        if prey := _prey_of(world, boss):
            steer(boss, prey, _TURN)
            _draw_line(boss, prey)
    move(boss)
    face(boss)
    boss.mark = ahead(boss, boss.reach)
    if is_locked and world.tick % BREAK_TICKS == 0:
        _clear_the_line(world, expedition, boss, boss.until)
    if boss.tick >= boss.until:
        boss.enter(Stance.CHARGING, boss.reach / boss.plan.speed)
        _clear_the_line(world, expedition, boss, boss.tick)


def _clear_the_line(world: World, expedition: ExpeditionState, boss: Boss, sets_off: int) -> None:
    seconds = max(_FORESIGHT - (sets_off - boss.tick) * TICK, 0.0)
    lane = Lane(boss.centre, boss.heading, min(boss.reach, boss.plan.speed * seconds), sets_off, boss.plan.speed)
    boss.obstacle = boss.ground.flatten(lane, _earliest(world, expedition), stops=True)


def _charge(world: World, expedition: ExpeditionState, boss: Boss) -> None:
    prey = _prey_of(world, boss)
    if prey and dot(prey - boss.centre, boss.heading) > 0.0:
        steer(boss, prey, boss.plan.swerve_degrees)
    boss.velocity = boss.heading * boss.plan.speed
    boss.reach -= boss.plan.speed * TICK
    move(boss)
    roll(boss)
    boss.mark = ahead(boss, max(boss.reach, 0.0))
    if world.tick % BREAK_TICKS == 0:
        _clear_the_line(world, expedition, boss, boss.tick)
    boss.has_attacked |= boss.tick - boss.since >= ticks(_LEAST_CHARGE)
    if boss.obstacle is not None and boss.ground.touches(boss.obstacle, ahead(boss, 0.0)):
        boss.ground.fell(boss.obstacle, _earliest(world, expedition))
        boss.velocity *= -_REBOUND
        boss.daze, boss.has_attacked, boss.until = 1.0, True, boss.tick
    if not _succumbs(boss) and boss.tick >= boss.until:
        boss.has_attacked = True
        _begin_stalking(world, boss)


def _begin_lap(world: World, expedition: ExpeditionState, boss: Boss, way: Vec3) -> None:
    """Its whole way is known from now on, so no shot turns it."""
    rules, size = boss.rules.lap, length(boss.centre)
    boss.enter(Stance.WINDING, rules.warning_seconds)
    boss.heading, boss.velocity = tangent(way, boss.up), ZERO
    boss.mark = ahead(boss, 0.0)
    lane = Lane(boss.centre, boss.heading, math.tau * size, boss.until, math.tau * size / rules.seconds)
    boss.ground.flatten(lane, _earliest(world, expedition))


def _wind_up(_world: World, _expedition: ExpeditionState, boss: Boss) -> None:
    move(boss, 2.0 * _HOVER * (1.0 - smoothstep(boss.progress, 0.5, 0.8)))
    if boss.progress < 0.4:
        face(boss)
    else:
        spin(boss, cross(boss.up, boss.heading), 28.0 * (boss.progress - 0.4) * TICK)
    if boss.tick >= boss.until:
        boss.enter(Stance.LAPPING, boss.rules.lap.seconds)


def _lap(world: World, _expedition: ExpeditionState, boss: Boss) -> None:
    boss.velocity = boss.heading * (math.tau * length(boss.centre) / boss.rules.lap.seconds)
    move(boss)
    roll(boss)
    if boss.tick >= boss.until:
        boss.velocity = limited(boss.velocity, boss.plan.speed / 2.0)
        _begin_stalking(world, boss)


def _begin_leap(world: World, expedition: ExpeditionState, boss: Boss, prey: Vec3) -> None:
    rules, floor = boss.rules.leap, boss.ground.floor(prey)
    boss.enter(Stance.LEAPING, rules.seconds)
    boss.start, boss.mark, boss.velocity = boss.centre, floor.point, ZERO
    boss.ground.clear(floor.point, rules.radius * _SMASHED, max(break_tick(boss.until), _earliest(world, expedition)))


def _leap(world: World, expedition: ExpeditionState, boss: Boss) -> None:
    """It rises slowly and comes down fast."""
    t, landing = boss.progress, boss.mark + unit(boss.mark) * boss.rules.radius
    height = mix(length(boss.start), length(landing), t) + boss.rules.leap.height * 4.0 * t**2 * (1.0 - t**2)
    boss.centre = unit(lerp(boss.start, landing, smoothstep(t, 0.0, 0.85))) * height
    boss.heading = tangent(boss.heading, boss.up)
    face(boss)
    if boss.tick >= boss.until:
        if boss.plates_broken < boss.rules.leap.plates:
            boss.plates_broken += boss.ground.crack(boss.ground.floor(boss.mark).plate, _opens(boss, expedition))
        boss.has_attacked = True
        _begin_stalking(world, boss)


def _succumbs(boss: Boss) -> bool:
    """It is stunned only over ground that outlasts the stun, so that everyone can get at it."""
    if boss.daze < 1.0 or not boss.has_attacked:
        return False
    if boss.ground.goes(boss.ground.floor(boss.centre).plate) < boss.tick + ticks(boss.rules.stun.seconds):
        return False
    boss.enter(Stance.STUNNED, boss.rules.stun.seconds)
    boss.has_attacked = False
    return True


def _reel(world: World, expedition: ExpeditionState, boss: Boss) -> None:
    boss.velocity *= 1.0 - _BRAKING * TICK
    if boss.is_over_gap:
        boss.velocity += tangent(boss.ground.ship - boss.centre, boss.up) * (_ACCELERATION * TICK)
    move(boss)
    face(boss, 0.35 * math.sin(3.0 * (boss.tick - boss.since) * TICK))
    _flatten_ahead(world, expedition, boss)
    boss.daze = 1.0 - boss.progress
    if boss.unbroken:
        if boss.tick >= boss.until:
            _begin_stalking(world, boss)
    elif boss.phase + 1 < len(boss.rules.phases):
        _begin_next_phase(world, expedition, boss)
    elif not boss.is_over_gap:
        boss.enter(Stance.LOOSE, boss.rules.pot.seconds)
        boss.daze, boss.pushed, boss.claimant = 0.0, None, NOBODY
        pot, foot = boss.rules.pot, ahead(boss, 0.0)
        boss.mark = boss.ground.call_pocket(foot, pot.distance, boss.tick, _opens(boss, expedition))


def _begin_next_phase(world: World, expedition: ExpeditionState, boss: Boss) -> None:
    """With little of the round left it stays stunned, so that it is never what makes the fight too long."""
    boss.phase, boss.moves, boss.daze, boss.opening = boss.phase + 1, 0, 0.0, 0.0
    if expedition.timeline.end - boss.tick < ticks(boss.rules.scaling.hurry_seconds):
        boss.enter(Stance.STUNNED, boss.rules.stun.seconds)
        return
    _begin_stalking(world, boss)
    if boss.plan.opens_with_lap:  # away from its prey, so that it comes back from behind them
        _begin_lap(world, expedition, boss, boss.centre - (_prey_of(world, boss) or boss.ground.ship))


def _roll_loose(world: World, expedition: ExpeditionState, boss: Boss) -> None:
    """It falls only where a shot has sent it. If the ground merely goes from under it, it wakes."""
    rules, up = boss.rules.pot, boss.up
    is_pushed = boss.pushed is not None and boss.tick - boss.pushed <= ticks(_PUSH_SECONDS)
    boss.velocity = limited(boss.velocity, rules.most_speed) * (1.0 - rules.drag * TICK)
    to_pocket = flat(boss.mark - boss.centre, up)
    if is_pushed and length(to_pocket) < _FUNNEL_REACH:
        boss.velocity += (limited(to_pocket, 1.0) * _FUNNEL - boss.velocity) * TICK
    move(boss)
    roll(boss)
    _flatten_ahead(world, expedition, boss)
    if is_pushed and boss.is_over_gap:
        rim = boss.ground.rim(boss.centre, 0.8)
        gaps = [floor.point for floor in rim if boss.ground.goes(floor.plate) <= boss.tick]
        boss.velocity += limited(flat(sum(gaps, ZERO) - boss.centre * len(gaps), up), 1.0) * (_FUNNEL * TICK)
        if len(gaps) == len(rim):
            boss.enter(Stance.FALLING, FALL_SECONDS)
            boss.start, boss.velocity = boss.centre, limited(boss.velocity, 2.0)
    elif boss.is_over_gap or (boss.tick >= boss.until and not is_pushed):
        boss.healths[WEAK_POINTS - 1] = rules.revived_share
        _begin_stalking(world, boss)


def _fall(world: World, _expedition: ExpeditionState, boss: Boss) -> None:
    height = mix(length(boss.start), world.planet.core - boss.rules.radius, boss.progress**2)
    boss.centre = unit(boss.centre + boss.velocity * (TICK * (1.0 - boss.progress))) * height
    spin(boss, cross(boss.up, boss.heading), 2.0 * TICK)
    if boss.tick >= boss.until:
        boss.enter(Stance.POTTED, 0.0)


def _flatten_ahead(world: World, expedition: ExpeditionState, boss: Boss) -> None:
    if world.tick % BREAK_TICKS == 0:
        speed, way = length(boss.velocity), tangent(boss.velocity + boss.heading * 0.01, boss.up)
        lane = Lane(boss.centre, way, min(speed * _FORESIGHT, 6.0), boss.tick, speed)
        boss.ground.flatten(lane, _earliest(world, expedition))


def _earliest(world: World, expedition: ExpeditionState) -> int:
    return earliest_break(world, expedition.rules.expedition.cover)


def _opens(boss: Boss, expedition: ExpeditionState) -> int:
    """When a plate that it cracks now falls: after the usual warning."""
    return break_tick(boss.tick + ticks(expedition.rules.expedition.collapse.warning_seconds))


def _prey_of(world: World, boss: Boss) -> Vec3 | None:
    if boss.prey == NOBODY or not is_standing_player(world.characters[boss.prey]):
        return None
    return vec(world.characters["position"][boss.prey])


def _choose_prey(world: World, boss: Boss, arena: float) -> int:
    """One of the three nearest players who are on their feet within `arena` of the ship's site."""
    players = world.living_players()
    places = world.characters["position"][players]
    fit = ~world.characters["downed"][players] & (lengths(places - boss.ground.ship) <= arena)
    nearest = players[fit][lengths(places[fit] - boss.centre).argsort(kind="stable")[:3]].tolist()
    return int(nearest[combine(world.planet.spec.seed, world.tick) % len(nearest)]) if nearest else NOBODY


_STANCES: dict[Stance, Callable[[World, ExpeditionState, Boss], None]] = {
    Stance.ASLEEP: _sleep,
    Stance.HATCHING: _hatch,
    Stance.STALKING: _stalk,
    Stance.AIMING: _aim,
    Stance.CHARGING: _charge,
    Stance.WINDING: _wind_up,
    Stance.LAPPING: _lap,
    Stance.LEAPING: _leap,
    Stance.STUNNED: _reel,
    Stance.LOOSE: _roll_loose,
    Stance.FALLING: _fall,
    Stance.POTTED: lambda *_: None,
}
