"""How the planet falls apart: quakes, meteors and the collapse. They report hits; damage is dealt with the rest."""

import math

import numpy as np

from game.core.arrays import lengths
from game.core.hashing import combine, hash01
from game.core.kernels import Array
from game.core.vec import X_AXIS, ZERO, Vec3, length, tangent, turned, unit, vec
from game.planet.biome import MAX_RELIEF
from game.planet.breaking.breaks import break_tick
from game.planet.bvh import at_tick
from game.planet.traces import ray
from game.sim.combat.damage import make_room
from game.sim.events import EventFlag, EventKind, announce, is_crowded
from game.sim.expedition import cover, crystals
from game.sim.expedition.state import ExpeditionState
from game.sim.expedition.timeline import RoundPhase
from game.sim.limits import TICK, ticks
from game.sim.net_state import MoveMode
from game.sim.rules.zone_state import NO_TEAM
from game.sim.world import World
from game.tuning.skeleton import Part

COLLAPSE_TICKS = 15  # between two burns

_HEAT, _LETHAL = 4.0, 2.0  # metres: the core burns from so far below all ground, and kills so near to it
_SKY = 40.0  # meteors come straight down from so high, and strike whatever is first in their way


def choose_zones(world: World, expedition: ExpeditionState, live: int, moved: bool) -> None:
    """The zones furthest from the ship are live first, and the nearest once they have moved: the fight drifts to it."""
    nearest_first = np.argsort(-(world.planet.zones["position"] @ np.array(expedition.last_refuge)))
    awake = np.isin(np.arange(len(world.zones)), nearest_first[:live] if moved else nearest_first[-live:])
    world.zones["dormant"][awake] = 0
    _make_dormant(world, ~awake)


def hurl_meteors(world: World, expedition: ExpeditionState, players: Array, seconds: float) -> None:
    tuning, seed = expedition.rules.expedition.meteors, combine(world.planet.spec.seed, world.tick)
    strike = break_tick(world.tick + ticks(tuning.warning_seconds))
    for slot in players.tolist():
        if hash01(seed, slot) < seconds / tuning.seconds_apart:
            feet, luck = vec(world.characters["position"][slot]), combine(seed, slot)
            aside = turned(tangent(X_AXIS, unit(feet)), unit(feet), math.tau * hash01(luck, 0))
            above = unit(feet + aside * (tuning.scatter * math.sqrt(hash01(luck, 1)))) * (world.planet.radius + _SKY)
            place = ray(at_tick(world.planet.collision, strike), above, ZERO).point
            if length(place) > world.planet.radius - MAX_RELIEF:  # or it would fall down a chasm
                expedition.meteors.append((strike, place))
                announce(world.events, EventKind.METEOR, place, seconds=(strike - world.tick) * TICK)
                cover.smash(world, expedition.rules.expedition.cover, place, tuning.radius, strike)


def land_meteors(world: World, expedition: ExpeditionState) -> None:
    tuning = expedition.rules.expedition.meteors
    while expedition.meteors and expedition.meteors[0][0] <= world.tick:
        _, place = expedition.meteors.pop(0)
        announce(world.events, EventKind.STRIKE, place, radius=tuning.radius)
        crystals.leave_rich(world, expedition, place, tuning.crystals)
        centre = place + unit(place) * 0.5
        near = np.linalg.norm(world.characters["position"][world.active_slots] - place, axis=1) < tuning.radius
        for slot in world.active_slots[near].tolist():
            feet = vec(world.characters["position"][slot])
            if not ray(world.planet.collision, centre, feet + unit(feet) * 0.6).hit:
                damage = tuning.damage * (1.0 - length(feet - place) / tuning.radius)
                hurt(world, slot, damage, EventFlag.METEOR, unit(feet - place))


def spread_collapse(world: World, expedition: ExpeditionState) -> None:
    if expedition.timeline.phase(world.tick) < RoundPhase.COLLAPSE:
        return
    _make_dormant(world, ~expedition.holds(world.planet.zones["position"], world.tick))


def burn_the_fallen(world: World, expedition: ExpeditionState) -> None:
    """Whoever is deep in a chasm has a moment to get out by the cable."""
    heights = lengths(world.characters["position"][world.active_slots])
    for slot in world.active_slots[heights < world.planet.radius - MAX_RELIEF - _HEAT].tolist():
        character, feet = world.characters[slot], vec(world.characters["position"][slot])
        damage = expedition.rules.expedition.collapse.damage_per_second * COLLAPSE_TICKS * TICK
        if length(feet) < world.planet.core + _LETHAL:
            character.vitals.protection, damage = 0, 2.0 * (character.vitals.health + character.vitals.shield)
        hurt(world, slot, damage, EventFlag.COLLAPSE, unit(feet))


def hurt(world: World, slot: int, damage: float, cause: EventFlag, direction: Vec3, push: Vec3 = ZERO) -> None:
    character = world.characters[slot]
    if character.mode != MoveMode.DEAD:
        feet = vec(character.position)
        belly, log = feet + unit(feet), world.events
        if is_crowded(log):
            make_room(world.characters, log, world.tick, world.packed_tuning)
        blow: dict[str, float | Vec3] = {"damage": damage, "direction": direction, "push": push}
        announce(log, EventKind.HIT, belly, target=slot, flags=cause, part=Part.BELLY, **blow)


def _make_dormant(world: World, which: Array) -> None:
    zones = world.zones
    zones["dormant"][which], zones["progress"][which], zones["contested"][which] = 1, 0, 0
    zones["owner"][which] = zones["claimant"][which] = NO_TEAM
