"""What the boss does to those whom it touches, at its present place and not the one simulated ahead."""

from game.core.arrays import lengths
from game.core.vec import Vec3, dot, flat, length, tangent, unit, vec
from game.sim.boss.sample import Stance, is_solid
from game.sim.boss.state import Boss, Moment
from game.sim.character.conditions.shoved import shove
from game.sim.events import EventFlag, EventKind, announce
from game.sim.expedition.hazards import hurt
from game.sim.expedition.state import ExpeditionState
from game.sim.limits import NOBODY, ticks
from game.sim.world import World

_WAIST, _GIRTH = 0.9, 0.55  # a character is taken for a ball of this radius, so high above its feet
_CRUSHING = Stance.CHARGING, Stance.LAPPING
_NUDGE = 5.0  # metres a second, out of its way
_LIFT = 0.5  # of a shove, upwards
_SPARED_SECONDS, _NUDGED_SECONDS = 1.2, 0.25


def touch(world: World, expedition: ExpeditionState, boss: Boss) -> None:
    """A charge or a lap hurts and throws aside. Otherwise it only keeps everyone out of its shell."""
    now, rules = boss.trail[0], boss.rules
    if not is_solid(now.stance):
        return
    middle = now.centre - unit(now.centre) * _WAIST
    for slot in _within(world, middle, rules.radius + _GIRTH):
        if world.tick < boss.spared_until.get(slot, 0):
            continue
        feet = vec(world.characters["position"][slot])
        if now.stance in _CRUSHING:
            _strike(world, expedition, boss, slot, rules.charge.damage, _aside(now, feet))
        else:
            boss.spared_until[slot] = world.tick + ticks(_NUDGED_SECONDS)
            way = tangent(feet - now.centre, unit(feet))
            speed = _NUDGE + max(dot(now.velocity, way), 0.0)
            shove(world.characters[slot], way * speed, _shover_of(world, boss, slot))


def slam(world: World, expedition: ExpeditionState, boss: Boss) -> None:
    """The end of a leap. Cover is no help against it."""
    rules, place = boss.rules.leap, boss.ground.floor(boss.trail[0].centre).point
    announce(world.events, EventKind.STRIKE, place, radius=rules.radius, flags=EventFlag.CRUSH)
    for slot in _within(world, place, rules.radius):
        feet = vec(world.characters["position"][slot])
        damage = rules.damage * (1.0 - 0.5 * length(feet - place) / rules.radius)
        _strike(world, expedition, boss, slot, damage, tangent(feet - place, unit(feet)))


def _shover_of(world: World, boss: Boss, slot: int) -> int:
    """Whoever last struck a loose boss earns the fall of an enemy whom it rolls into, but never of a team mate."""
    teams, is_rolled = world.characters["team"], boss.trail[0].stance == Stance.LOOSE and boss.claimant != NOBODY
    return boss.claimant if is_rolled and teams[boss.claimant] != teams[slot] else NOBODY


def _within(world: World, place: Vec3, reach: float) -> list[int]:
    distances = lengths(world.characters["position"][world.active_slots] - place)
    slots: list[int] = world.active_slots[distances < reach].tolist()
    return slots


def _aside(now: Moment, feet: Vec3) -> Vec3:
    """Out of its lane more than along it, or it would run the same victim down again."""
    up, onward = unit(feet), unit(now.velocity)
    return tangent(tangent(flat(feet - now.centre, up), onward) + onward * 0.5, up)


def _strike(world: World, expedition: ExpeditionState, boss: Boss, slot: int, damage: float, way: Vec3) -> None:
    boss.spared_until[slot] = world.tick + ticks(_SPARED_SECONDS)
    level: float = getattr(boss.rules.scaling.damage, expedition.rules.stage.difficulty.value)
    up = unit(vec(world.characters["position"][slot]))
    hurt(world, slot, damage * level, EventFlag.CRUSH, way, unit(way + up * _LIFT) * boss.rules.charge.shove)
