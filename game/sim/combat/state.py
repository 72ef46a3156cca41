"""The tables that combat works on. The server fills them for everyone; a client only to predict its own shots."""

from typing import Annotated, NamedTuple

import numpy as np

from game.core.kernels import Array, ArrayLayout, Table, Vector, new_row, new_table, sparse_table
from game.sim.birds.sample import FlockSample, PosedBird
from game.sim.boss.sample import BossSample, PosedBoss
from game.sim.events import EventLog
from game.sim.lag_compensation.client_view import ClientView
from game.sim.lag_compensation.history import History
from game.sim.lag_compensation.options import HitregOptions
from game.sim.limits import BOSS, MAX_BULLETS, MAX_CHARACTERS, MAX_FLOCKS
from game.sim.posed_character import PosedCharacter
from game.tuning.skeleton import BONES
from game.tuning.weapons import MAX_WEAPONS, Projectile
from netcode.replication.entities import RING

MAX_TARGETS = BOSS + 1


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
    shape: int  # its weapon's HitShape, except for the spark that a blade throws
    age: int  # in ticks
    head_start: int  # extra ticks to fly at once
    bounces: int
    flown: float
    strength: float  # the fraction of its damage that is left
    grounded: bool  # a cone's centre has met the world, or a returning ball is running up a wall
    leapt: int  # the age at which a ball left for orbit; 0 until then
    muzzle: Vector
    axis: Vector  # of its orbit
    corner: Vector  # where a ball left for orbit, or where a cone will echo,
    corner_velocity: Vector  # and how. It is zero for a cone that will not
    origin: Vector  # the muzzle, or the last bounce: cover is judged from here
    position: Vector  # for a cut, its pivot
    velocity: Vector  # for a cut, the blade from pivot to tip
    struck_count: int
    struck: Annotated[Array, ArrayLayout("u1", (BOSS // 8 + 1,))]  # one bit for each identity
    near_miss: NearMiss
    definition: Projectile  # the weapon's, with the components that its owner's upgrades add


class Bullets:
    count: int
    waiting: int  # the last so many have yet to fly in this tick, because the log is crowded
    rows: Annotated[Table[Bullet], ArrayLayout(Bullet, (MAX_BULLETS,))]


class Shooter:
    this_view: ClientView
    last_view: ClientView  # of the tick before
    near_miss_view: ClientView  # in which the last near miss to be judged happened, for its audit
    planet_age: int  # of this tick's command
    newest_sent: int  # the tick of the newest snapshot in this shooter's row of `Combat.sent_masks`
    hitreg_options: HitregOptions
    upgraded: bool  # its weapons fire `projectiles`, and not their own
    projectiles: Annotated[Table[Projectile], ArrayLayout(Projectile, (MAX_WEAPONS,))]


class RewoundCharacter:
    posed: PosedCharacter  # as the shooter saw it
    has_truth: bool  # set by the server when `posed` is extrapolated
    truth: PosedCharacter  # as it really was at the view time
    gone: bool
    flags: int


class KeptCharacter:
    """A rewind that is kept for the rest of a tick. A bullet may look three times: to home, to hit and to burst."""

    flight: int  # as `Candidates.flight`, when it was made
    viewer: int  # stands for the view that it was made in
    before: int  # the Bracket of its pose
    early: int
    late: int
    fraction: float
    has_bones: bool
    seen: RewoundCharacter


class Hitbox:
    """A capsule, from `centre - half` to `centre + half`."""

    centre: Vector
    half: Vector
    radius: float


class Target:
    """Whatever can be hit, as its shooter saw it. Characters, birds and the boss all fill it."""

    identity: int  # a character's slot, a bird's name, or BOSS
    generation: int  # 0 for all but a character
    gone: bool  # it has died since
    flags: int  # for the event of a hit
    root: Vector
    last_root: Vector  # in the shooter's last view; kept only for cuts
    velocity: Vector
    forgiven: float  # the width of a near miss
    upper: Vector  # the centres of the two spheres that a cone is tested against,
    lower: Vector
    sphere_radius: float  # and what they add to its radius
    parts: int
    hitboxes: Annotated[Table[Hitbox], ArrayLayout(Hitbox, (BONES,))]
    has_truth: bool  # it was extrapolated, so cover is checked against where it really was
    true_hitboxes: Annotated[Table[Hitbox], ArrayLayout(Hitbox, (BONES,))]


class Candidates:
    """The targets near one bullet in one tick. They are rewound here, so no live state is moved or restored."""

    tick: int
    authority: bool  # this is the server
    now: ClientView  # the present, which slow bullets fly through
    truth: ClientView  # scratch
    count: int
    targets: Annotated[Table[Target], ArrayLayout(Target, (MAX_TARGETS,))]
    flight: int  # counts the calls of `fly_bullets`, between which views and history may change
    kept: Annotated[Table[KeptCharacter], ArrayLayout(KeptCharacter, (2, MAX_CHARACTERS))]  # [in the present?, slot]
    character: RewoundCharacter  # scratch
    bird: PosedBird  # scratch
    boss: PosedBoss  # scratch
    true_boss: PosedBoss  # scratch


class Combat(NamedTuple):
    bullets: Bullets
    log: EventLog  # of what they meet
    history: History
    shooters: Table[Shooter]
    sent_masks: Array  # [shooter, slot] -> mask of that shooter's snapshots that contained that character
    candidates: Candidates
    flocks: Table[FlockSample]  # [tick % RING, flock]
    flock_sent_masks: Array  # [shooter, flock], like `sent_masks`
    boss: Table[BossSample]  # [tick % RING, 0]
    boss_sent_masks: Array  # [shooter, 0]


def new_combat(history: History, authority: bool) -> Combat:
    shooters, candidates = new_table(Shooter, MAX_CHARACTERS), new_row(Candidates, authority=authority)
    sent_masks, flock_masks = (np.zeros((MAX_CHARACTERS, width), np.int64) for width in (MAX_CHARACTERS, MAX_FLOCKS))
    flocks = new_table(FlockSample, RING, MAX_FLOCKS)
    boss, boss_masks = new_table(BossSample, RING, 1), np.zeros((MAX_CHARACTERS, 1), np.int64)
    bullets, log = sparse_table(Bullets, 1)[0], sparse_table(EventLog, 1)[0]
    return Combat(bullets, log, history, shooters, sent_masks, candidates, flocks, flock_masks, boss, boss_masks)


def in_flight(bullets: Bullets) -> Table[Bullet]:
    return bullets.rows[: bullets.count]


def remove_bullets(bullets: Bullets, removed: Array) -> None:
    """`removed` is a mask of those `in_flight`. The rest keep their order."""
    kept = in_flight(bullets)[~removed]
    bullets.rows[: len(kept)], bullets.count = kept, len(kept)
