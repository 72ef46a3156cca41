"""Each bot's kernel-side state. Python behaviours read its `Percepts` and write its `Orders`."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Annotated, NamedTuple

from ai.combat.weapon_profile import WeaponProfile
from ai.nav.search import Path
from game.core.kernels import Array, ArrayLayout, Table, Vector, inline
from game.core.vec import ZERO, Vec3
from game.sim.ai_debug import MAX_REMEMBERED_CONTACTS
from game.sim.boss.sample import PosedBoss
from game.sim.character.state import Character
from game.sim.command import Command
from game.sim.limits import NOBODY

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
    turn: float  # the most in one tick
    warning: int
    rest: int  # between bursts
    hops: float  # jumps per second in a duel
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
    LEAP = 4  # for a creature that holds no weapon


class Orders(NamedTuple):
    """A behaviour's output: where to move, and whether to fire."""

    move: int = Locomotion.STAND
    goal: Vec3 = ZERO
    trigger: int = Trigger.SIGHTED
    pace: float = 1.0  # a fraction of running speed; above 1 is a sprint
    within: float = 0.5  # the arrival radius
    avoid_radius: float = 0.0  # how far the path keeps from the enemy
    peek: Vec3 = ZERO
    lean: int = 0
    anchor: Vec3 = ZERO
    quarry: int = NOBODY  # the enemy that it attends to before any other, while that is in sight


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
    thwarted: bool  # its goal is cut off
    exposed: bool  # it has come out of cover to attack
    since_hurt: float  # seconds
    since_threatened: float  # hurt, or narrowly missed
    target: int  # the enemy that it attends to, or NOBODY
    target_position: Vector  # as last known
    distance: float
    in_sight: bool
    lined_up: int  # the enemies in sight on the line through the target, who is one of them
    blocked: bool  # no lob would reach it
    screened: bool  # it is just behind cover that shots would break
    since_update: float  # since the target was last sensed, or reported by the squad
    pinned_mate: Vector  # where a team mate is held down by a creature; zero if none is


class Contact:
    """An enemy, as remembered."""

    slot: int
    confidence: float  # fades to 0, which frees the row
    in_sight: bool
    position: Vector
    velocity: Vector
    mark: Vector  # from the feet to the point to aim at
    updated: int  # the tick of the newest information
    learnt: int  # when the contact was created
    sighted: int  # when it last came into sight,
    seen: int  # and when it was last in it
    attacked: int  # when it last hurt or narrowly missed this bot


class Memory:
    # The last row is for overflow.
    contacts: Annotated[Table[Contact], ArrayLayout(Contact, (MAX_REMEMBERED_CONTACTS + 1,))]
    focus: int  # the row that it attends to, or NO_CONTACT
    captor: int  # the slot of the creature that holds `pinned_mate` down, or NOBODY
    faded: int  # the tick at which confidences last decayed
    hurt: int
    threatened: int


class Route:
    path: Path
    next: int  # the index of the next step
    goal: Vector  # that it was planned for
    planned: int  # ticks
    reviewed: int
    stale: bool
    deferred: bool  # this tick's search budget was spent, so it tries again in the next
    arrived: bool
    fleeing: bool  # from a hazard, or from ground that shudders or harms
    near_edge: bool  # as far as the plates tell
    wary: bool  # that, or an avoided surface may be near
    unsound: bool  # the ground under it shudders
    thwarted: bool  # its path has ended short of the goal, and no search finds a way on
    falling: bool  # it will not land on sound ground,
    fell: int  # as it has known since this tick,
    refuge: Vector  # and this is the nearest
    leapt: bool  # the link's jump, move or boost has begun
    cruise: float  # the distance from the planet's centre at which a boost crosses
    pressed: int  # the tick of the last jump
    nearest: float  # the least distance to the next step so far,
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
    target: int
    arc: int  # the Arc that is clear for a lobbed projectile
    line: Vector  # along which it wants to fire


class Decided:
    """The bot's situation at its last decision."""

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


class BotTables(NamedTuple):
    """The tables that the AI's kernels work on in one tick."""

    blackboards: Table[Blackboard]
    slots: Array  # of the bots
    characters: Table[Character]
    active_slots: Array  # of everyone on the planet
    commands: Table[Command]
    profiles: Table[WeaponProfile]
    boss: PosedBoss


@inline
def point_of(field: Vec3) -> Vec3:
    """Convert a vector of `Orders`, which kernels see as a record, to a Vec3."""
    return Vec3(field.x, field.y, field.z)
