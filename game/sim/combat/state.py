"""The tables that combat works on. The server fills them for everyone; a client only to predict its own shots."""

from typing import Annotated, NamedTuple

import numpy as np

from game.core.kernels import Array, ArrayLayout, Table, Vector, new_table
from game.sim.birds.sample import FlockSample, PosedBird
from game.sim.lag_compensation.client_view import ClientView
from game.sim.lag_compensation.history import History
from game.sim.lag_compensation.options import HitregOptions
from game.sim.limits import MAX_BULLETS, MAX_CHARACTERS, MAX_FLOCKS
from game.sim.posed_character import PosedCharacter
from game.tuning.weapons import Projectile
from netcode.replication.entities import RING

MAX_STRUCK = 32
MAX_TARGETS = 48
MAX_BIRD_CANDIDATES = 48


class NearMiss:
    """The nearest miss so far. It is judged once the bullet is well past, since an exact hit may yet follow."""

    target: int
    generation: int  # of the target; 0 for a bird
    part: int
    kind: int  # of the event that it would make
    flags: int
    age: int  # of the bullet when it happened
    distance: float  # and how far it had flown
    point: Vector
    seen_in: ClientView


class Bullet:
    """A shot in flight, or a blade's cut."""

    owner: int
    team: int
    weapon: int
    shot: int
    age: int  # in ticks
    head_start: int  # extra ticks to fly at once
    bounces: int
    flown: float
    strength: float  # the fraction of its damage that is left
    grounded: bool  # a cone's centre has met the world
    origin: Vector  # the muzzle, or the last bounce: cover is judged from here
    position: Vector  # for a cut, its pivot
    velocity: Vector  # for a cut, the blade from pivot to tip
    struck_count: int
    struck: Annotated[Array, ArrayLayout("i8", (MAX_STRUCK,))]
    near_miss: NearMiss
    kind: Projectile  # the weapon's, with the components that its owner's upgrades add


class Bullets:
    count: int
    rows: Annotated[Table[Bullet], ArrayLayout(Bullet, (MAX_BULLETS,))]


class Shooter:
    this_view: ClientView
    last_view: ClientView  # of the tick before
    near_miss_view: ClientView  # in which the last near miss to be judged happened, for its audit
    newest_sent: int  # the tick of the newest snapshot in this shooter's row of `Combat.sent_masks`
    hitreg_options: HitregOptions


class Target:
    posed: PosedCharacter  # as the shooter saw it
    has_truth: bool  # set by the server when `posed` is extrapolated, so that cover is checked against `truth`
    truth: PosedCharacter  # as it really was at the view time
    last_root: Vector  # in the shooter's last view; kept only for cuts
    gone: bool  # it has died since
    flags: int


class BirdCandidate:
    posed: PosedBird
    true_position: Vector
    gone: bool
    flags: int


class Candidates:
    """The targets near one bullet in one tick. They are rewound here, so no live state is moved or restored."""

    tick: int
    authority: bool  # this is the server
    now: ClientView  # the present, which slow bullets fly through
    truth: ClientView  # scratch
    count: int
    targets: Annotated[Table[Target], ArrayLayout(Target, (MAX_TARGETS,))]
    bird_count: int
    birds: Annotated[Table[BirdCandidate], ArrayLayout(BirdCandidate, (MAX_BIRD_CANDIDATES,))]


class Combat(NamedTuple):
    history: History
    shooters: Table[Shooter]
    sent_masks: Array  # [shooter, slot] -> mask of that shooter's snapshots that contained that character
    candidate_sets: Table[Candidates]  # one row
    flocks: Table[FlockSample]  # [tick % RING, flock]
    flock_sent_masks: Array  # [shooter, flock], like `sent_masks`


def new_combat(history: History, authority: bool) -> Combat:
    candidate_sets = new_table(Candidates, 1)
    candidate_sets["authority"][:] = authority
    sent_masks = np.zeros((MAX_CHARACTERS, MAX_CHARACTERS), np.int64)
    flocks, flock_sent_masks = (
        new_table(FlockSample, RING, MAX_FLOCKS),
        np.zeros((MAX_CHARACTERS, MAX_FLOCKS), np.int64),
    )
    return Combat(history, new_table(Shooter, MAX_CHARACTERS), sent_masks, candidate_sets, flocks, flock_sent_masks)
