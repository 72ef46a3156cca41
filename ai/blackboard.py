"""The state that kernels keep for each bot, and the two records through which Python talks to them."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Annotated, NamedTuple

from ai.nav.search import Path
from game.core.kernels import ArrayLayout, Table, Vector, inline
from game.core.vec import ZERO, Vec3
from game.sim.ai_debug import MAX_RECOLLECTIONS

SENSE_TICKS = 6
"""Each bot looks around and reviews its way so often."""

DECIDE_TICKS = 2 * SENSE_TICKS

_TOGETHER = 12
"""So many slots share their turns. The first decision of a tick costs as much as the next five: it fills the caches."""

LONG_AGO = -(2**40)
NO_CONTACT = -1
NO_SQUAD = 0


class SkillParams(NamedTuple):
    """What one bot is capable of. Angles are in radians, and times in ticks."""

    sight_range: float
    sight_cosine: float  # of half the cone
    hearing_range: float
    memory: int
    reaction: int
    aim_error: float
    settled_share: float
    settling: int
    turn: float  # in a tick
    warning: int
    rest: int  # between bursts
    hops: float  # a second, in a duel
    boosts: bool
    squad: int


class Locomotion(IntEnum):
    STAND = 0
    TRAVEL = 1  # to the goal, over the graph
    DUEL = 2  # strafe at the weapon's range
    COVER = 3  # travel, then crouch at the goal and come out only to fire
    FLY = 4  # boost straight to the goal
    SWING = 5  # travel, on the cable from `anchor` for as long as that helps


class Trigger(IntEnum):
    HOLD = 0  # and look where it is going
    WATCH = 1  # hold fire, but face the enemy
    SIGHTED = 2
    BLIND = 3  # fire at the last known position too


class Orders(NamedTuple):
    """What a behaviour wants of the body."""

    footwork: int = Locomotion.STAND
    goal: Vec3 = ZERO
    trigger: int = Trigger.SIGHTED
    pace: float = 1.0  # a share of a run; more is a sprint
    within: float = 0.5  # of the goal is there
    spawn_slot: float = 0.0  # to give the enemy on the way
    peek: Vec3 = ZERO
    lean: int = 0
    anchor: Vec3 = ZERO


@dataclass(slots=True)
class Percepts:
    """All that a behaviour may know of the fight."""

    position: Vector
    generation: int
    alive: bool
    grounded: bool  # and neither in a boost nor in a traversal move
    cabled: bool
    vitality: float
    fuel: float
    arrived: bool
    exposed: bool  # it has come out of cover to attack
    since_hurt: float  # seconds
    since_threatened: float  # hurt, or narrowly missed
    target: int  # the enemy that it attends to, or NOBODY
    target_position: Vector  # as last known
    distance: float
    in_sight: bool
    blocked: bool  # no lob would reach it
    since_news: float  # of the target, by any sense or from the squad


class Contact:
    """An enemy, as remembered."""

    slot: int
    confidence: float  # fades to 0, which frees the row
    in_sight: bool
    position: Vector
    velocity: Vector
    mark: Vector  # from the feet to the point to aim at
    news: int  # the tick of the last
    learnt: int  # when it came to mind
    sighted: int  # when it last came into sight,
    seen: int  # and when it was last in it
    attacked: int  # when it last hurt or narrowly missed this bot


class Memory:
    contacts: Annotated[Table[Contact], ArrayLayout(Contact, (MAX_RECOLLECTIONS + 1,))]  # the last takes what won't fit
    focus: int  # the row that it attends to, or NO_CONTACT
    faded: int  # ticks: when the contacts last did
    hurt: int
    threatened: int


class Route:
    path: Path
    next: int  # of its steps
    goal: Vector  # that it was planned for
    planned: int  # ticks
    reviewed: int
    stale: bool
    deferred: bool  # others had spent the tick's searches, so it tries again in the next
    arrived: bool
    fleeing: bool  # from a hazard
    leapt: bool  # the link's jump, move or boost has begun
    cruise: float  # the distance from the planet's centre at which a boost crosses
    pressed: int  # the tick of the last jump
    nearest: float  # that it has been to the next step,
    progressed: int  # and the tick
    shunned: int  # the node that it last failed to reach
    wriggle_until: int  # tick
    swerve: Vector  # around others, or out of a corner
    strafe: Vector  # the way to go in a duel
    side: int
    anchor: Vector  # the last that the cable was fired at,
    hooked: int  # and the tick


class AttackPhase(IntEnum):
    RESTING = 0
    PEEKING = 1
    WARNING = 2
    FIRING = 3


class Attack:
    phase: int
    until: int  # tick
    quarry: int
    arc: int  # that is open to a bullet that falls
    line: Vector  # along which it wants to fire


class Decided:
    """How things stood at the last decision."""

    tick: int
    generation: int
    cargo: int
    calm: bool


class Blackboard:
    skill: SkillParams
    orders: Orders
    weapon: int
    call: int  # a Signal
    decided: Decided
    report: Percepts
    memory: Memory
    route: Route
    attack: Attack


@inline
def point_of(field: Vec3) -> Vec3:
    """A vector of the orders. Kernels see it as a record."""
    return Vec3(field.x, field.y, field.z)


@inline
def is_due(tick: int, slot: int, period: int) -> bool:
    return (tick + slot // _TOGETHER) % period == 0
