"""One tick of input. Human players and bots drive their characters through nothing else."""

from enum import IntEnum
from typing import Annotated

from game.core.directions import encode_direction
from game.core.kernels import Bits, inline
from game.core.vec import Vec3

STICK = 127  # a full push in one direction
LOOK_BITS = 16
AIM_STEPS = 1024  # in a metre
MAX_PLANET_AGE = 7  # so nobody can shoot through a piece that appeared more than an eighth of a second ago
MAX_CONFIRMED_AGE = 63
PRESS_CYCLE = 16  # press counters wrap here


class Button(IntEnum):
    """Bits of `Command.buttons`."""

    FIRE = 1
    JUMP = 2
    SPRINT = 4  # also reels the cable in
    CROUCH = 8
    AIM = 16
    LEAN_LEFT = 32
    LEAN_RIGHT = 64
    BOOST = 128  # obeyed only by a species that has fuel


class Presses:
    """How often each key has gone down. Counters, so that a tap survives the loss of its command."""

    fire: Annotated[int, Bits(4)]
    jump: Annotated[int, Bits(4)]
    crouch: Annotated[int, Bits(4)]
    reload: Annotated[int, Bits(4)]
    cable: Annotated[int, Bits(4)]


class Command:
    """Only integers, so the client predicts with exactly what the server gets. Fields that change most come first."""

    # The client view, for lag compensation, counted back from this tick. A bot's is all zero: it sees the present.
    view_age: Annotated[int, Bits(16)]  # in 256ths of a tick
    newest_age: Annotated[int, Bits(8)]  # of the newest snapshot that had arrived, in ticks
    arrived: Annotated[int, Bits(32)]  # bit n: so had the nth snapshot before that one
    confirmed_age: Annotated[int, Bits(6)]  # of the server's state that this tick was predicted from, in ticks

    # The point under the crosshair. Shots and the cable leave the character towards it.
    aim_x: Annotated[int, Bits(32, signed=True)]
    aim_y: Annotated[int, Bits(32, signed=True)]
    aim_z: Annotated[int, Bits(32, signed=True)]

    # Where the camera looks, in the planet's frame. Its level part is the heading.
    look_u: Annotated[int, Bits(LOOK_BITS, signed=True)]
    look_v: Annotated[int, Bits(LOOK_BITS, signed=True)]

    forward: Annotated[int, Bits(8, signed=True)]
    right: Annotated[int, Bits(8, signed=True)]
    buttons: Annotated[int, Bits(8)]
    presses: Presses
    weapon: Annotated[int, Bits(3)]
    planet_age: Annotated[int, Bits(3)]  # the frame showed the planet's pieces as they were so many ticks before
    lead: Annotated[int, Bits(11)]  # the extrapolation offset at which others were drawn, in 256ths of a tick
    generation: Annotated[int, Bits(8)]  # that the command was made for; one from before a respawn is ignored
    call: Annotated[int, Bits(4)]  # the Signal that an NPC gives; ignored for players


@inline
def aim_of(command: Command) -> Vec3:
    return Vec3(command.aim_x / AIM_STEPS, command.aim_y / AIM_STEPS, command.aim_z / AIM_STEPS)


@inline
def point(command: Command, look: Vec3, aim: Vec3) -> None:
    """Set where a command looks, and the point that it aims at."""
    command.look_u, command.look_v = encode_direction(look, LOOK_BITS)
    command.aim_x = round(aim.x * AIM_STEPS)
    command.aim_y = round(aim.y * AIM_STEPS)
    command.aim_z = round(aim.z * AIM_STEPS)


@inline
def pressed_again(counter: int) -> int:
    return (counter + 1) % PRESS_CYCLE
