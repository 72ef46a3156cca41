"""Which flock in sight would pay a rival best."""

from ai.nav.floor import floor_under, is_good
from ai.nav.known_ground import KnownGround
from game.core.kernels import Table, kernel
from game.core.vec import ZERO, Vec3, length, vec
from game.planet.traces import ray
from game.sim.birds.state import Flock, is_alive
from game.sim.character.stance import chest_of
from game.sim.character.state import Character
from game.tuning.birds import EIGHT_BALL
from game.tuning.tuning import Tuning

NO_FLOCK = -1

_BAG = 5  # birds that one hunt can expect to bring down


@kernel
def spot_flock(
    flocks: Table[Flock], me: Character, reach: float, ground: KnownGround, noticed: int, tuning: Tuning
) -> tuple[int, int, Vec3]:
    """Its index or NO_FLOCK, the cargo to expect, and the ground under it, which is good to stand on."""
    best, most, place = NO_FLOCK, 0, ZERO
    eye, cannon = chest_of(me, tuning.movement), tuning.birds.cannon
    for index in range(len(flocks)):
        flock, living, prize = flocks[index], 0, 0
        if length(vec(flock.centre) - eye) > reach:
            continue
        for number in range(flock.members):
            if is_alive(flock.birds[number]):
                living += 1
                prize += cannon.eight_ball_points if number == EIGHT_BALL else 0
        prize += cannon.points * min(living, _BAG)
        if prize > most and not ray(ground.collision, eye, vec(flock.centre)).hit:
            under = floor_under(ground, vec(flock.centre)).point
            if is_good(ground, under, noticed, tuning):
                best, most, place = index, prize, under
    return best, most, place
