"""What shots and felled birds do to the boss: they daze it, turn it, break its weak points and roll it."""

import math

from game.core.arrays import lengths
from game.core.vec import Vec3, cross, dot, flat, length, tangent, turned, unit, vec
from game.sim.birds.sample import BirdFlight
from game.sim.boss.sample import SHELL, Stance
from game.sim.boss.state import Boss
from game.sim.events import Event, EventFlag, EventKind, announce, holds_any, kinds_of, logged
from game.sim.expedition import cargo
from game.sim.expedition.state import ExpeditionState
from game.sim.limits import BOSS, FIRST_BIRD, FLOCK_SIZE, TICK
from game.sim.world import World
from game.tuning.weapons import HitShape

_CONCERNING = kinds_of(EventKind.BOSS_HIT, EventKind.BIRD_KILL)
_DAZABLE = Stance.STALKING, Stance.AIMING, Stance.CHARGING, Stance.WINDING, Stance.LAPPING, Stance.LEAPING
_MOST_TURN = math.radians(12.0)  # by one hit
_ASSIST = 0.6  # of the way to the pocket's direction


def toughness(world: World, expedition: ExpeditionState, boss: Boss) -> float:
    """The factor on all that it takes. Only those who are at the fight count, so whoever is left can still win."""
    rules, places = boss.rules, world.characters["position"][world.living_players()]
    present = int((lengths(places - boss.centre) <= rules.stalk.arena).sum())
    players = min(max(present, 1), rules.scaling.most_players)
    time_left = min((expedition.timeline.end - boss.status.hatches) * TICK / rules.scaling.full_seconds, 1.0)
    level: float = getattr(rules.scaling.health, expedition.rules.stage.difficulty.value)
    has_guns = any(weapon.shape != HitShape.BLADE for weapon in world.tuning.weapons.weapons)
    return math.pow(players, rules.scaling.players) * level * time_left * (1.0 if has_guns else rules.scaling.blades)


def apply_hits(world: World, expedition: ExpeditionState, boss: Boss) -> None:
    """A hit that did nothing is left with a `damage` of 0, and so shows no hit marker."""
    if not holds_any(world.events, _CONCERNING):
        return
    events, scale = logged(world.events), toughness(world, expedition, boss)
    for index, kind in enumerate(events["kind"].tolist()):
        if kind == EventKind.BOSS_HIT and not _take_hit(world, expedition, boss, events[index], scale):
            events[index].damage = 0.0
        elif kind == EventKind.BIRD_KILL and boss.stance in _DAZABLE:
            boss.felled.add(events[index].target - FIRST_BIRD)


def _take_hit(world: World, expedition: ExpeditionState, boss: Boss, hit: Event, scale: float) -> bool:
    if hit.actor not in expedition.round_stats:  # its own creatures do it no harm
        return False
    hit.damage *= 1.0 + world.characters[hit.actor].modifiers.extra_damage
    rules, amount = boss.rules, hit.damage / scale
    # A weak point that its shooter saw out counts, even if it has gone in since.
    if hit.part != SHELL and boss.stance != Stance.HATCHING and hit.part in boss.unbroken:
        hit.flags |= EventFlag.HEADSHOT
        _wear(world, expedition, boss, hit.part, amount, hit)
    elif boss.stance == Stance.STUNNED and boss.unbroken:
        hit.damage *= rules.stun.shell_share
        weakest = min(boss.unbroken, key=lambda number: boss.healths[number - 1])
        _wear(world, expedition, boss, weakest, amount * rules.stun.shell_share, hit)
    elif boss.stance == Stance.LOOSE:
        _push(boss, vec(hit.direction), amount)
        boss.claimant, boss.pushed = hit.actor, boss.tick
    elif boss.stance in _DAZABLE:
        boss.daze = min(boss.daze + amount / rules.stun.damage, 1.0)
        if boss.stance == Stance.CHARGING:
            aside = dot(vec(hit.direction), cross(boss.up, boss.heading))
            turn = min(math.radians(rules.charge.turn_degrees) * amount, _MOST_TURN)
            boss.heading = turned(boss.heading, boss.up, turn * aside)
    else:
        return False
    return True


def _wear(world: World, expedition: ExpeditionState, boss: Boss, number: int, amount: float, hit: Event) -> None:
    boss.healths[number - 1] = max(boss.healths[number - 1] - amount / boss.rules.ball_health, 0.0)
    if boss.healths[number - 1] == 0.0:
        prize, place = 0 if number in boss.paid else boss.rules.prize.ball, vec(hit.position)
        boss.paid.add(number)
        announce(world.events, EventKind.BOSS_KILL, place, actor=hit.actor, target=BOSS, part=number, cargo=prize)
        if prize:
            cargo.award(world, expedition, hit.actor, prize, place)


def _push(boss: Boss, direction: Vec3, amount: float) -> None:
    """A push that is roughly right is bent towards the pocket, since a miss by a hair is no fun."""
    rules, level = boss.rules.pot, flat(direction, boss.up)
    way, to_pocket = unit(level), tangent(boss.mark - boss.centre, boss.up)
    if dot(way, to_pocket) >= math.cos(math.radians(rules.assist_degrees)):
        way = unit(way + (to_pocket - way) * _ASSIST)
    boss.velocity += way * (amount * rules.push * math.sqrt(length(level)))


def meet_felled_birds(world: World, boss: Boss) -> None:
    """A bird that is shot into the boss is a cannon, and dazes it far more than the shot would have."""
    for name in list(boss.felled):
        bird = world.flocks[name // FLOCK_SIZE].birds[name % FLOCK_SIZE]
        offset = vec(bird.position) - boss.centre
        if bird.flight != BirdFlight.FELLED:
            boss.felled.remove(name)
        elif length(offset) <= boss.rules.radius + world.tuning.birds.radius:
            boss.felled.remove(name)
            boss.daze = min(boss.daze + boss.rules.stun.bird_share, 1.0)
            velocity, normal = vec(bird.velocity), unit(offset)
            bird.velocity[:] = velocity - normal * (2.0 * min(dot(velocity, normal), 0.0))
