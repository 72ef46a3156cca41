"""The entry points of the bird simulation: step every flock, add one, and order a dive."""

import numpy as np

from game.core.kernels import Array, Table, inline, joined, new_table, tick_kernel
from game.core.vec import ZERO, Vec3, length, store, tangent, unit, vec
from game.planet.breaking.breaks import BREAK_TICKS
from game.planet.breaking.way_out import way_out
from game.planet.bvh import CollisionWorld
from game.planet.traces import Capsule, overlap, ray
from game.sim.birds.cannons import play_felled_birds
from game.sim.birds.cruise import fly_racks
from game.sim.birds.damage import apply_bird_hits, collide_birds
from game.sim.birds.flight import move_birds, steer_birds
from game.sim.birds.sample import BirdFlight, FlockSample, Rack, place_in
from game.sim.birds.sampling import peck, record_flocks
from game.sim.birds.state import Bird, Flock, is_in_place, rack_room
from game.sim.character.state import Character
from game.sim.events import EventLog
from game.sim.limits import FLOCK_SIZE, MAX_FLOCKS, TICK_RATE, ticks
from game.sim.net_state import Archetype
from game.sim.world import World
from game.tuning.birds import BirdTuning
from game.tuning.tuning import Tuning

_LONG_AGO = -(1 << 40)
_EYE_HEIGHTS = 1.6, 4.0  # of a player, and more than that of a camera that looks down on one


def step_birds(world: World) -> None:
    """Runs after the bullets have flown, and before damage is applied."""
    flocks, tick = world.flocks, world.tick
    if not len(flocks):
        return
    samples, tuning, collision = world.combat.flocks, world.packed_tuning, world.planet.collision
    _fly(flocks, samples, world.characters, world.active_slots, world.events, tick, tuning, collision)
    if tick % TICK_RATE < len(flocks):
        _replace_lost_birds(world, flocks[tick % TICK_RATE])


@tick_kernel
def _fly(
    flocks: Table[Flock],
    samples: Table[FlockSample],
    characters: Table[Character],
    active_slots: Array,
    log: EventLog,
    tick: int,
    tuning: Tuning,
    collision: CollisionWorld,
) -> None:
    birds = tuning.birds
    apply_bird_hits(flocks, characters, log, tick, tuning, collision)
    if tick % BREAK_TICKS == 0:
        _free_from_pieces(flocks, birds, collision)
    fly_racks(flocks, tick, birds, collision)
    steer_birds(flocks, tick, birds)
    collide_birds(flocks, log, tick, birds)
    move_birds(flocks, tick, birds, collision)
    record_flocks(flocks, samples, tick, birds)
    play_felled_birds(flocks, samples, characters, active_slots, log, tick, tuning, collision)
    peck(flocks, samples, characters, active_slots, log, tick, birds, tuning.movement.hull.radius)


@inline
def _free_from_pieces(flocks: Table[Flock], tuning: BirdTuning, collision: CollisionWorld) -> None:
    """Push racks and loose birds out of any piece that has appeared on them."""
    for index in range(len(flocks)):
        flock, centre = flocks[index], vec(flocks[index].centre)
        store(flock.centre, centre + way_out(collision, Capsule(centre, centre, rack_room(tuning))))
        for number in range(flock.members):
            bird, place = flock.birds[number], vec(flock.birds[number].position)
            if not is_in_place(bird) and bird.flight != BirdFlight.ABSENT:
                store(bird.position, place + way_out(collision, Capsule(place, place, tuning.radius)))


def add_flock(world: World, ground: Vec3, heading: Vec3, members: int = FLOCK_SIZE) -> int:
    """A full rack over `ground`, where it stays until it is given a goal. Returns its index."""
    if len(world.flocks) == MAX_FLOCKS or not 0 < members <= FLOCK_SIZE:
        raise ValueError(f"a planet has at most {MAX_FLOCKS} flocks, of 1 to {FLOCK_SIZE} birds")
    tuning, up, table = world.tuning.birds, unit(ground), new_table(Flock, 1)
    centre = ground + up * tuning.cruise.altitude
    while overlap(world.planet.collision, Capsule(centre, centre, rack_room(tuning)))[0] > 0.0:
        centre += up
    flock, rack = table[0], Rack(centre, tangent(heading, up))
    flock.members, flock.break_tick = members, _LONG_AGO
    flock.centre[:], flock.heading[:], flock.goal[:] = centre, rack.heading, centre
    for number in range(members):
        bird = flock.birds[number]
        bird.position[:] = bird.home[:] = place_in(rack, number, world.tick, tuning.cruise.spacing)
        _hatch(world, bird)
    world.flocks = joined(world.flocks, table)
    return len(world.flocks) - 1


def steer_flock(flock: Flock, goal: Vec3, chasing: bool = False) -> None:
    flock.goal[:], flock.chasing = goal, chasing


def mark_prey(flock: Flock, point: Vec3, velocity: Vec3 = ZERO) -> None:
    """What the flock's divers aim at; ZERO for nothing. The mark moves on with `velocity` until it is made again."""
    flock.prey[:], flock.prey_velocity[:] = point, velocity


def order_dive(world: World, flock: Flock, divers: int) -> bool:
    """Have the racked birds nearest to `flock.prey` warn, and then dive at wherever that is by then."""
    dive, birds = world.tuning.birds.dive, flock.birds
    ready = np.flatnonzero(birds["flight"] == BirdFlight.RACKED)
    nearest = ready[np.argsort(np.linalg.norm(birds["position"][ready] - flock.prey, axis=1))][:divers]
    for turn, number in enumerate(nearest.tolist()):
        birds[number].flight = BirdFlight.WARNING
        birds[number].until = world.tick + ticks(dive.warning_seconds + turn * dive.gap_seconds)
    return len(nearest) > 0


def _hatch(world: World, bird: Bird) -> None:
    bird.flight, bird.health = BirdFlight.RACKED, world.tuning.birds.health


def _replace_lost_birds(world: World, flock: Flock) -> None:
    """Respawn the birds that are due, but only where no player can see it happen."""
    birds = flock.birds[: flock.members]
    if BirdFlight.ABSENT not in birds["flight"].tolist():
        return
    due = np.flatnonzero((birds["flight"] == BirdFlight.ABSENT) & (birds["until"] <= world.tick))
    if not len(due):
        return
    players = world.characters["position"][world.characters["archetype"] == Archetype.PLAYER]
    distances = np.linalg.norm(players - flock.centre, axis=1)
    reach = world.tuning.birds.samples.reach
    near = [vec(players[index]) for index in np.argsort(distances) if distances[index] <= reach]
    eyes = [feet * (1.0 + height / length(feet)) for feet in near for height in _EYE_HEIGHTS]
    if all(ray(world.planet.collision, eye, vec(home)).hit for eye in eyes for home in birds["home"][due]):
        for number in due.tolist():
            _hatch(world, birds[number])
