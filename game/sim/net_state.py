"""A character's replicated state: the quantised values that others are sent. Its pose is a pure function of them."""

from enum import IntEnum
from typing import Annotated

from game.core.directions import decode_direction
from game.core.kernels import Array, ArrayLayout, Bits, inline
from game.core.vec import Vec3, length, unit
from game.tuning.npcs.elites import SUIT_BITS
from game.tuning.species import SPECIES_BITS

NPC_TEAM = 254
_SHOULDER_HEIGHT = 1.4

POSITION_STEPS = 512  # in a metre
VELOCITY_STEPS = 32  # in a metre a second
DIRECTION_BITS = 12
PHASE_STEPS = 255  # a progress or a gait phase runs from 0 to this
BLEND_STEPS = 31  # and a crouch, a lean and the like to this
VITALITY_STEPS = 1023
TRICK_CYCLE = 4
SWING_STEPS = 255  # in a unit of a `Swing`, which runs from -2 to 2
WAVE_CYCLE = 1023  # ticks; more than twice as long as any shock wave runs

# A difference is sent in as many bits as it has, so a wide field costs next to nothing.
Coordinate = Annotated[int, Bits(32, signed=True)]
Speed = Annotated[int, Bits(16, signed=True)]
DirectionCode = Annotated[int, Bits(DIRECTION_BITS, signed=True)]
Phase = Annotated[int, Bits(8)]
Blend = Annotated[int, Bits(5)]
Swing = Annotated[int, Bits(10, signed=True)]


class Archetype(IntEnum):
    """The first rows of the species table. Every later row is an NPC."""

    ABSENT = 0  # the slot is free
    PLAYER = 1  # a human player or a rival bot
    DUMMY = 2  # on the practice range; cannot die


class Signal(IntEnum):
    """What an NPC shows of its intentions, so that a player can read it."""

    NONE = 0
    WARNING = 1  # it is about to attack
    WIND_UP = 2  # of a boost
    BOOSTING = 3
    EXPOSED = 4  # it has landed, and takes extra damage
    SPOTTED = 5
    TAKING_COVER = 6
    FLANKING = 7
    SUPPRESSING = 8
    SEARCHING = 9
    FALLING_BACK = 10
    COILING = 11  # it is about to leap. This and the next three have their time in `action_progress`
    LEAPING = 12
    PINNING = 13
    RECOVERING = 14  # from a leap, and takes extra damage


class PinPhase(IntEnum):
    """Of a player whom a creature may hold down."""

    FREE = 0
    AWAITING_HELP = 1
    UNAIDED = 2  # a struggle can free them


class PowerPhase(IntEnum):
    """Of an elite's power."""

    RESTING = 0
    WARNING = 1
    ACTIVE = 2


class Trick(IntEnum):
    """A use of an upgrade, or of a pair, that is shown."""

    NONE = 0
    AIR_JUMP = 1
    DASH = 2
    QUICK_CHANGE = 3  # a dash that reloads
    SLINGSHOT = 4
    KITE = 5
    STOMP = 6
    ALARM = 7
    SUGAR = 8


class MoveMode(IntEnum):
    GROUND = 0
    AIR = 1
    SLIDE = 2
    TRAVERSE = 3
    SWING = 4  # in the air, on the cable
    DEAD = 5


class Action(IntEnum):
    """What the hands are doing."""

    READY = 0
    RECOIL = 1
    RELOAD = 2
    DRAW = 3
    WIND_UP = 4
    CUT = 5
    RECOVER = 6


class NetState:
    """The fields that change most come first: delta compression stops at the last one that changed."""

    x: Coordinate  # of the root, which is at the feet
    y: Coordinate
    z: Coordinate
    gait: Phase  # one cycle is two steps
    velocity_x: Speed
    velocity_y: Speed
    velocity_z: Speed
    look_u: DirectionCode
    look_v: DirectionCode
    action_progress: Phase
    action: Annotated[int, Bits(3)]
    airborne: Blend  # eases to full in the air and on the cable, and back to 0 on the ground
    landing: Blend  # jumps up on landing, the more the harder, and fades
    flinch: Blend  # jumps to full when hurt, and fades
    mode: Annotated[int, Bits(3)]
    progress: Phase  # of a traversal move, of going down into a slide and up again, or of falling dead
    crouch: Blend
    aiming: Blend
    lean: Annotated[int, Bits(6, signed=True)]  # a blend; to the right is positive
    left_twist: Swing  # of a standing foot, to the left of where it would be if it turned with the gaze
    right_twist: Swing
    pivot: Swing  # how far a step on the spot has got; negative for the left foot
    vitality: Annotated[int, Bits(10)]  # health and shield together, as a fraction of full
    signal: Annotated[int, Bits(4)]
    cabled: Annotated[int, Bits(1)]
    reach_lag: Swing  # the cable arm's eased weight, less `cabled`. These four are 0 once the arm has settled
    pull_lag_x: Swing  # the eased `pull_towards` the anchor, less the true one
    pull_lag_y: Swing
    pull_lag_z: Swing
    jolt_x: Speed  # what the cable has just done to the velocity, negated. It fades, and so the legs follow smoothly
    jolt_y: Speed
    jolt_z: Speed
    grip_x: Coordinate  # the cable's anchor, the front ledge of a traversal move, or a shock wave's origin
    grip_y: Coordinate
    grip_z: Coordinate
    move: Annotated[int, Bits(3)]  # a MoveKind
    running: Annotated[int, Bits(1)]  # which variant of that move
    inward_u: DirectionCode  # level, from the front ledge into the obstacle
    inward_v: DirectionCode
    weapon: Annotated[int, Bits(3)]
    cargo: Annotated[int, Bits(32)]
    dropping: Annotated[int, Bits(1)]  # from orbit
    gliding: Annotated[int, Bits(1)]
    tricks: Annotated[int, Bits(2)]  # counts them, modulo TRICK_CYCLE
    trick: Annotated[int, Bits(4)]  # the last Trick
    protected: Annotated[int, Bits(1)]
    prone: Blend  # eases to full while downed, and stays there if that ends in death
    revival: Blend  # how far a team mate has got
    downed: Annotated[int, Bits(8)]  # the seconds until they bleed out, and at least 1; 0 unless they are downed
    generation: Annotated[int, Bits(8)]  # counts respawns and teleports; nothing is ever blended across one
    team: Annotated[int, Bits(8)]  # from 1; in a free-for-all everyone has their own
    archetype: Annotated[int, Bits(SPECIES_BITS)]  # its row in the species table
    suit: Annotated[int, Bits(SUIT_BITS)]  # of an elite. These come last, so that they cost a player nothing
    healed: Annotated[int, Bits(1)]  # by an elite of hearts
    warded: Annotated[int, Bits(1)]  # by an elite of spades
    power: Annotated[int, Bits(2)]  # a PowerPhase
    power_progress: Phase
    lane_u: DirectionCode  # in which an elite of clubs shoves
    lane_v: DirectionCode
    wave: Annotated[int, Bits(10)]  # 0, or 1 more than the tick at which its shock wave began, modulo WAVE_CYCLE
    pinned: Annotated[int, Bits(2)]  # a PinPhase
    supine: Blend  # eases to full while pinned, and stays there if that ends in death
    struggle: Blend


class Bone:
    """The transform of one part of a character. Two texels, exactly as the vertex shader reads them."""

    position: Annotated[Array, ArrayLayout("f4", (4,))]  # the fourth value is the scale less 1: see `scale_of`
    rotation: Annotated[Array, ArrayLayout("f4", (4,))]


@inline
def is_npc(archetype: int) -> bool:
    return archetype > Archetype.DUMMY


@inline
def scale_of(bone: Bone) -> float:
    """The factor on whatever is drawn in the bone's frame."""
    return 1.0 + float(bone.position[3])


@inline
def root_of(net_state: NetState) -> Vec3:
    return Vec3(net_state.x / POSITION_STEPS, net_state.y / POSITION_STEPS, net_state.z / POSITION_STEPS)


@inline
def velocity_of(net_state: NetState) -> Vec3:
    x, y, z = net_state.velocity_x, net_state.velocity_y, net_state.velocity_z
    return Vec3(x / VELOCITY_STEPS, y / VELOCITY_STEPS, z / VELOCITY_STEPS)


@inline
def gaze_of(net_state: NetState) -> Vec3:
    return decode_direction(net_state.look_u, net_state.look_v, DIRECTION_BITS)


@inline
def grip_of(net_state: NetState) -> Vec3:
    return Vec3(net_state.grip_x / POSITION_STEPS, net_state.grip_y / POSITION_STEPS, net_state.grip_z / POSITION_STEPS)


@inline
def pull_towards(anchor: Vec3, root: Vec3) -> Vec3:
    """The cable's direction from the shoulders. It shrinks near the anchor, where it would otherwise whirl."""
    cable = anchor - root - unit(root) * _SHOULDER_HEIGHT
    return cable / max(length(cable), 1.5)


@inline
def wave_age(net_state: NetState, tick: float) -> float:
    """Ticks since its shock wave began. Negative if `tick` is earlier."""
    return (tick - (net_state.wave - 1) + WAVE_CYCLE // 2) % WAVE_CYCLE - WAVE_CYCLE // 2


@inline
def lane_of(net_state: NetState) -> Vec3:
    return decode_direction(net_state.lane_u, net_state.lane_v, DIRECTION_BITS)


@inline
def inward_of(net_state: NetState) -> Vec3:
    return decode_direction(net_state.inward_u, net_state.inward_v, DIRECTION_BITS)
