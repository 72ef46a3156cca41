"""A character's whole state. Its owner receives it bit for bit, so a new field needs no wire code."""

from enum import IntEnum
from typing import Annotated

from game.core.kernels import Array, ArrayLayout, Vector
from game.sim.command import Presses
from game.tuning.upgrades import Perks
from game.tuning.weapons import MAX_WEAPONS


class Posture:
    """Animation weights from 0 to 1 that ease towards what the character is doing."""

    gait: float
    airborne: float
    landing: float
    crouch: float
    low: float  # down in a slide
    prone: float  # on hands and knees, while downed; and always, for a creature on all fours
    supine: float  # on the back, while pinned
    aiming: float
    lean: float  # from -1, to the left
    flinch: float
    left_twist: float  # from -1. This and the next two are as in the net state
    right_twist: float
    pivot: float
    reach: float  # of the left arm, along the cable


class WeaponState:
    cooldown: int  # ticks until the next attack may begin
    action: int
    action_tick: int
    action_ticks: int
    trigger_buffer: int
    burst_left: int
    burst_wait: int
    shots: int  # and swings, so far
    weapon: int
    spent: Annotated[Array, ArrayLayout("i8", (MAX_WEAPONS,))]  # rounds gone from each magazine
    cooldown_carry: int  # see `_wait` in weapon.py
    burst_carry: int


class Vitals:
    health: float
    shield: float
    shield_wait: int  # ticks until it refills
    hurt_tick: int  # the last in which it took damage; 0 if it has taken none
    protection: int  # ticks
    dead_ticks: int
    next_burn_tick: int  # the first in which a surface can burn it again
    next_wave_tick: int  # and in which a shock wave can strike it


class StatModifiers:
    """How this character differs from a plain player. All zero is none."""

    extra_health: float
    extra_shield: float
    extra_damage: float  # a fraction of the damage that it deals
    exposed_damage: float  # a fraction of the damage that it takes, added after a boost or a leap
    steadiness: float  # the fraction of a shove that it ignores


class BoostPhase(IntEnum):
    RESTING = 0
    WINDING = 1
    THRUSTING = 2
    FALLING = 3
    EXPOSED = 4


class Boost:
    phase: int
    wait: int  # ticks until a wind-up or an exposure ends
    burnt: float  # seconds of fuel gone from the tank


class LeapPhase(IntEnum):
    """In the order of their signals."""

    READY = 0
    COILING = 1
    FLYING = 2
    PINNING = 3
    RECOVERING = 4


class LeapState:
    phase: int
    tick: int  # of that phase,
    ticks: int  # and how many it should last
    staggered: bool  # by a shove, which ends the leap
    prey: int  # the slot that it pins,
    lets_go_at: float  # until its health and shield are down to this


class WaveState:
    """The shock wave of a creature's last landing."""

    running: bool
    began: int  # the tick
    origin: Vector


class CableState:
    attached: bool
    length: float
    snagged_ticks: int
    anchor: Vector
    pull: Vector  # eases towards the anchor, and is kept while the arm comes down
    jolt: Vector  # as in the net state


class TraversalState:
    """A traversal move under way: three legs, from `start` by `rise` and `crest` to `end`."""

    tick: int
    ticks: int
    kind: int
    running: bool
    rise_share: float  # of the time, at which `rise` is reached
    crest_share: float
    start: Vector
    rise: Vector
    crest: Vector
    end: Vector
    ledge: Vector
    inward: Vector
    exit_velocity: Vector


class AirState:
    """The air abilities that are in use or spent. Landing resets them."""

    dropping: bool  # from orbit
    gliding: bool
    dashed: bool
    jumps: int


class TrickState:
    kind: int  # of the last Trick,
    count: int  # and how many there have been, modulo TRICK_CYCLE
    stomping: bool  # in this tick
    next_alarm_tick: int
    cargo_seen: int  # by `react`, which notices a gain


class Bleeding:
    """What matters only while a player is downed."""

    ticks_left: int  # until they die
    revival: float  # how far a team mate has got, from 0 to 1
    attacker: int  # the slot that downed them, or NOBODY,
    species: int  # its archetype,
    suit: int  # its suit,
    weapon: int  # and its weapon


class PinState:
    """What matters only while a player is pinned, and just after."""

    by: int  # the creature's slot
    ticks: int  # so far
    falling: int  # ticks for which the two have been off the ground
    unaided: bool  # no team mate is about to help, so a struggle can succeed
    straining: int  # ticks for which the player still struggles
    struggle: float  # from 0 to 1, which frees them
    spared_until: int  # the tick from which they can be pinned again


class ShoveState:
    count: int  # of the shoves that its client could not predict
    credited: bool  # a fall would be the doing of
    by: int  # this slot
    ticks: int  # since the shove
    safe_ticks: int  # in a row, on harmless ground


class EliteState:
    """An elite's suit and its power, and what the powers of others do for any NPC."""

    suit: int
    phase: int  # a PowerPhase
    wait: int  # ticks until that phase ends
    progress: float  # through a warning, or through the power
    healed: bool  # by hearts, in this tick
    warded: bool  # it stands under the dome of spades
    aim: Vector  # the place through which the lane of clubs runs


class Character:
    position: Vector  # of the feet
    velocity: Vector  # level while on the ground
    look_u: int
    look_v: int
    posture: Posture
    mode: int
    height: float  # of the hull
    footing: int  # the Surface that it stands on; plain ground in the air and during a traversal
    coyote_ticks: int  # for which a jump is still allowed after leaving the ground
    jump_buffer: int
    crouch_buffer: int
    presses: Presses  # as last seen
    arms: WeaponState
    vitals: Vitals
    downed: bool  # alive, but able only to crawl; `vitals.health` is then what it takes to finish them off
    bleeding: Bleeding
    pinned: bool  # held down by a creature
    pin: PinState
    shoved: ShoveState
    cable: CableState
    traversal: TraversalState
    boost: Boost
    call: int  # the Signal that an NPC barks
    modifiers: StatModifiers
    generation: int  # counts spawns, from 1 to 255 and round again
    team: int
    archetype: int
    flight: AirState
    extraction: float  # how far banking or boarding has got
    cargo: int
    aboard: bool  # the ship; the slot's archetype is then ABSENT
    perks: Perks
    trick: TrickState
    elite: EliteState
    leap: LeapState
    wave: WaveState
