"""What the player did since the last frame."""

from dataclasses import dataclass, field
from enum import Enum, auto

from game.client.remote.frustum import Frustum
from game.client.spectator.input import Axes, SpectatorInput
from game.protocol.expedition import MenuAction
from game.protocol.lobby import ChooseSide
from game.protocol.party import Spectate


class Control(Enum):
    FIRE = auto()
    AIM = auto()
    JUMP = auto()
    SPRINT = auto()
    CROUCH = auto()
    LEAN_LEFT = auto()
    LEAN_RIGHT = auto()
    RELOAD = auto()
    CABLE = auto()
    NEXT_WEAPON = auto()
    PREVIOUS_WEAPON = auto()
    SWAP_SHOULDER = auto()
    PING = auto()
    TOGGLE_GHOST = auto()
    NEXT_LINK = auto()  # lan, average, bad
    TOGGLE_PROBES = auto()
    TOGGLE_AUDIT = auto()  # of the player's last death, or of a replay's latest kill

    # These work only where the server allows them.
    NEXT_REWIND = auto()  # pose, root only, none
    TOGGLE_NEAR_MISS = auto()
    TOGGLE_LEAD = auto()
    TOGGLE_HITBOXES = auto()
    NEXT_MIND = auto()  # the bots in turn from the nearest, then none


@dataclass(slots=True)
class Controls(Axes):
    held: set[Control] = field(default_factory=set)
    pressed: set[Control] = field(default_factory=set)  # went down, however briefly
    weapon: int | None = None  # picked by number, from 0
    orders: list[MenuAction | Spectate | ChooseSide] = field(default_factory=list)  # from menus
    spectator: SpectatorInput = field(default_factory=SpectatorInput)  # used while spectating
    frustum: Frustum | None = None  # of the window; without one, nobody is culled
    building: bool = False  # the view is still building the scene of the planet that the ship flies to
