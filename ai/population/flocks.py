"""Where each flock of billiard birds wants to go, and whom it dives at. The practice range has none."""

import math

from game.core.arrays import lengths
from game.core.hashing import combine
from game.core.kernels import Array, Table, inline, kernel
from game.core.vec import ZERO, Vec3, cross, flat, length, tangent, unit, vec
from game.planet.bvh import CollisionWorld
from game.planet.traces import ray
from game.sim.birds.flocks import add_flock, mark_prey, order_dive, steer_flock
from game.sim.birds.sample import BirdFlight
from game.sim.character.state import Character
from game.sim.expedition.danger import danger_of
from game.sim.limits import FLOCK_SIZE, MAX_FLOCKS, NOBODY, TICK_RATE, ticks
from game.sim.world import World, is_standing_player

_THINK_TICKS = 40
_AIMING_TICKS = 10  # while a diver warns or dives
_TOGETHER = 8  # flocks that think in the same tick
_LOOKS = 3  # players that a flock tries to see in one thought, the nearest first
_CHEST = 0.6  # fraction of a character's height
_GATHERING_TICKS = 70 * TICK_RATE  # before the boss hatches; time to fly half way round a small planet
_ESCORT_RADIUS = 12.0
_ARRIVED = 10.0
_PATIENCE_TICKS = 40 * TICK_RATE  # with one goal
_CALLED_TICKS = 20 * TICK_RATE  # for which a flock that a wave has called in knows where its prey is
_STAND_OFF = 0.7  # fraction of a dive's reach, at which a flock circles its prey
_BRAVE_FRACTION = 0.4  # with fewer survivors a flock flees, to be replenished out of sight


class FlockController:
    def __init__(self, world: World, npcs: float = 1.0) -> None:
        spec, sites, populations = world.planet.spec, world.planet.spawns, world.tuning.birds.populations
        population = next((row for row in populations if row.seats >= spec.seats), populations[-1])
        birds = 0 if spec.practice else min(round(population.birds * npcs), MAX_FLOCKS * FLOCK_SIZE)
        count = math.ceil(birds / FLOCK_SIZE)
        self._flocks: list[_FlockAi] = []
        self.attacked_at = -math.inf  # the last tick in which any flock was found attacking
        for number in range(count):
            site = sites[number * len(sites) // count]
            index = add_flock(world, vec(site.position), vec(site.heading), (birds + number) // count)
            self._flocks.append(_FlockAi(index))

    def think(self, world: World) -> None:
        for flock in self._flocks:
            if (world.tick + flock.index // _TOGETHER) % (_AIMING_TICKS if flock.is_aiming else _THINK_TICKS) == 0:
                flock.think(world)
                self.attacked_at = world.tick if flock.is_aiming else self.attacked_at

    def call(self, world: World, slot: int, reach: float) -> bool:
        """Send the nearest flock that is fit to fight after that player. Returns whether one is within `reach`."""
        distances = lengths(world.flocks["centre"] - world.characters[slot].position).tolist()
        free = [flock for flock in self._flocks if flock.is_brave and world.tick >= flock.called_until]
        nearest = min(free, key=lambda flock: distances[flock.index], default=None)
        if nearest is None or distances[nearest.index] > reach:
            return False
        nearest.called_to, nearest.called_until = slot, world.tick + _CALLED_TICKS
        return True


class _FlockAi:
    """One flock's decisions. It knows of a player only while it sees one, or while a wave has called it to one."""

    def __init__(self, index: int) -> None:
        self.index, self.is_aiming = index, False
        self.is_brave = True
        self.called_to, self.called_until = NOBODY, 0
        self._goal = ZERO
        self._goal_until = self._rest_until = 0

    def think(self, world: World) -> None:
        flock, dive = world.flocks[self.index], world.tuning.birds.dive
        flights, centre = flock.birds["flight"].tolist(), vec(flock.centre)
        self.is_aiming = BirdFlight.WARNING in flights or BirdFlight.DIVING in flights
        living = FLOCK_SIZE - flights.count(BirdFlight.ABSENT) - flights.count(BirdFlight.FELLED)
        self.is_brave = is_brave = living >= flock.members * _BRAVE_FRACTION
        hunting = self.is_aiming or (is_brave and world.tick >= self._rest_until)
        seen = NOBODY
        if hunting or not is_brave:
            collision = world.planet.collision
            seen = _player_in_sight(world.characters, world.active_slots, flock.centre, dive.sight, collision)
        if not self.is_aiming:
            mark_prey(flock, ZERO)
        if seen == NOBODY:
            is_called = hunting and world.tick < self.called_until
            if is_called and is_standing_player(prey := world.characters[self.called_to]):
                steer_flock(flock, _chest_of(prey), chasing=True)
            else:
                steer_flock(flock, self._roam(world, centre))
            return

        chest, velocity = _chest_of(world.characters[seen]), vec(world.characters[seen].velocity)
        up, distance = unit(centre), length(chest - centre)
        away = tangent(centre - chest, up)
        if not hunting:
            steer_flock(flock, centre + away * dive.sight)
            return
        steer_flock(flock, chest + (away + cross(up, away) * 0.5) * (dive.reach * _STAND_OFF), chasing=True)
        # Divers lead their prey, so that running straight on is no escape, and a late swerve is.
        level = flat(velocity, unit(chest))
        mark_prey(flock, chest + level * (world.tuning.birds.samples.foresight_ticks / TICK_RATE), level)
        if flights.count(BirdFlight.RACKED) == living and distance <= dive.reach:
            fury = math.sqrt(danger_of(world))
            if order_dive(world, flock, round(dive.divers * fury)):
                self.is_aiming, self._rest_until = True, world.tick + ticks(dive.rest_seconds / fury)

    def _nest(self, world: World) -> Vec3 | None:
        expedition = world.expedition
        if expedition is None or expedition.boss is None or self.index >= expedition.rules.boss.flocks:
            return None
        is_called = expedition.boss.alive and world.tick >= expedition.boss.hatches - _GATHERING_TICKS
        return expedition.boss.nest if is_called else None

    def _roam(self, world: World, centre: Vec3) -> Vec3:
        """To and fro between the zones, where the players are, and open country. The boss's own keep near to it."""
        if nest := self._nest(world):
            return nest + tangent(cross(centre - nest, unit(nest)) + centre - nest, unit(nest)) * _ESCORT_RADIUS
        if world.tick >= self._goal_until or length(unit(self._goal) * length(centre) - centre) < _ARRIVED:
            planet, roll = world.planet, combine(combine(world.planet.spec.seed, world.tick), self.index)
            self._goal_until = world.tick + _PATIENCE_TICKS
            zones, spawns = planet.zones["position"], planet.spawns["position"]
            if expedition := world.expedition:  # only over ground that will be there
                zones = zones[expedition.holds(zones, self._goal_until)]
                spawns = spawns[
                    expedition.holds(spawns, self._goal_until) & expedition.lasting_spawns(planet, world.tick)
                ]
                spawns = spawns if len(spawns) else expedition.extraction_points.ship.position.reshape(1, 3)
            sites = zones if len(zones) and roll % 2 else spawns
            self._goal = vec(sites[roll // 2 % len(sites)])
        return self._goal


@inline
def _chest_of(player: Character) -> Vec3:
    feet = vec(player.position)
    return feet + unit(feet) * (player.height * _CHEST)


@kernel
def _player_in_sight(
    characters: Table[Character], active_slots: Array, centre: Array, sight: float, collision: CollisionWorld
) -> int:
    """The slot of the nearest, or NOBODY."""
    eye, last = vec(centre), -1.0
    for _ in range(_LOOKS):
        nearest, least = NOBODY, sight
        for slot in active_slots:
            distance = length(vec(characters[slot].position) - eye)
            if last < distance <= least and is_standing_player(characters[slot]):
                nearest, least = slot, distance
        if nearest == NOBODY:
            break
        if not characters[nearest].vitals.protection and not ray(collision, eye, _chest_of(characters[nearest])).hit:
            return nearest
        last = least
    return NOBODY
