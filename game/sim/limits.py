"""The tick rate, and the sizes of the simulation's tables."""

from game.core.kernels import inline
from game.tuning.weapons import MAX_BULLET_SECONDS

TICK_RATE = 60
TICK = 1.0 / TICK_RATE
SNAPSHOT_TICKS = 2  # between two snapshots to one client

MAX_SEATS = 128
MAX_SPECTATORS = 32
MAX_CHARACTERS = 256  # seats first, then characters that take no seat
MAX_BULLETS = MAX_CHARACTERS * MAX_BULLET_SECONDS * TICK_RATE  # room for everyone to fire in every tick
MAX_EVENTS = 16384  # in one tick; see `is_crowded`
MAX_ZONES = 12
MAX_FLOCKS = 32
FLOCK_SIZE = 16  # at most: a cue ball and fifteen numbers
MAX_BIRDS = MAX_FLOCKS * FLOCK_SIZE
FIRST_BIRD = MAX_CHARACTERS  # events and bullets name birds from here on, so that none is taken for a character
BOSS = FIRST_BIRD + MAX_BIRDS  # and the boss by this

MAX_AMOUNT = 10**9  # of damage or cargo, in an event or a net state. The HUD shows it as "or more"

NOBODY = -1


@inline
def ticks(seconds: float) -> int:
    return round(seconds * TICK_RATE)
