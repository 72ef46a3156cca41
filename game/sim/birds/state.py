"""The birds as the server flies them: `foresight_ticks` ahead of the rest of the world."""

from typing import Annotated

from game.core.kernels import ArrayLayout, Table, Vector, inline
from game.sim.birds.sample import RACK_RADIUS, BirdFlight
from game.sim.limits import FLOCK_SIZE
from game.tuning.birds import BirdTuning


class Bird:
    position: Vector
    velocity: Vector
    flight: int
    until: int  # the tick at which that kind of flight ends; for an absent bird, at which it may be replaced
    health: float
    home: Vector  # its place in the rack
    detour: Vector  # a point to make for, while something is between it and home
    detour_until: int
    armed: bool  # its dive has hurt nobody yet

    # Once it is killed
    felled: int  # the tick
    harmless_until: int  # the tick; it strikes only one character
    killer: int
    weapon: int
    shot: int
    first: int  # the index, among all birds, of the one that was shot to start its chain
    chain: int  # for that one, how many the chain has killed


class Flock:
    # The AI's orders
    goal: Vector  # to fly over
    prey: Vector  # to dive at,
    prey_velocity: Vector  # and how that moves
    chasing: bool

    members: int  # when none is missing
    centre: Vector
    velocity: Vector
    heading: Vector
    course: Vector  # the velocity that it wants, clear of obstacles
    fright: Vector  # the point that the next break spreads from
    break_tick: int  # of the last break, or of one that is about to happen
    birds: Annotated[Table[Bird], ArrayLayout(Bird, (FLOCK_SIZE,))]


@inline
def is_in_place(bird: Bird) -> bool:
    return bird.flight == BirdFlight.RACKED or bird.flight == BirdFlight.WARNING


@inline
def is_attacking(bird: Bird) -> bool:
    return bird.flight == BirdFlight.WARNING or bird.flight == BirdFlight.DIVING


@inline
def is_alive(bird: Bird) -> bool:
    return bird.flight != BirdFlight.ABSENT and bird.flight != BirdFlight.FELLED


@inline
def rack_room(tuning: BirdTuning) -> float:
    """The radius of the ball that holds a whole rack. It is kept clear, so birds in their places need no traces."""
    return RACK_RADIUS * tuning.cruise.spacing + tuning.radius
