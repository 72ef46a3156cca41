"""The reliable messages for chat, the host's admin commands, and spectating."""

from enum import Enum
from typing import Annotated

import msgspec

from game.protocol.message import Message, Point, Slot
from game.sim.limits import MAX_SEATS, MAX_SPECTATORS
from netcode.transport.packets import MAX_PAYLOAD

MAX_BANS = 200
MAX_MUTED = 200
MAX_REPLY_LINES = 201  # the status of the fullest server fits, and so do the bans


class SpectateRule(Enum):
    """Whom a player who is dead or aboard the ship may watch. Spectators may watch anything."""

    ALL = "all"  # anyone, and from anywhere
    TEAM = "team"  # their team and their killer, by following them
    NONE = "none"


class ChatSend(Message, frozen=True):
    text: str
    team: bool = False  # a spectator's team is the other spectators


class ChatMessage(Message, frozen=True):
    name: str  # empty for the server's own lines
    slot: Slot | None  # None for a spectator and for the server
    text: str
    team: bool = False


class AdminCommand(Message, frozen=True):
    """A line for the server's console, from a player who is the host."""

    line: str


class AdminReply(Message, frozen=True):
    """The console's answer to an `AdminCommand`."""

    lines: Annotated[list[str], msgspec.Meta(max_length=MAX_REPLY_LINES)]


class AdminState(Message, frozen=True):
    """What the admin panel shows. It is sent to hosts only, whenever it changes."""

    bots: Annotated[int, msgspec.Meta(ge=0, le=MAX_SEATS)]  # they fill the seats up to so many players
    seats: Annotated[int, msgspec.Meta(ge=1, le=MAX_SEATS)]
    bans: Annotated[list[str], msgspec.Meta(max_length=MAX_BANS)]  # as `unban` takes them
    muted: Annotated[list[str], msgspec.Meta(max_length=MAX_MUTED)] = msgspec.field(default_factory=list)
    recording: bool = False


class Spectate(Message, frozen=True):
    """Give up the seat to spectate, or take one. The answer is `Welcome` and `NewRound`, or a refusal in the chat."""

    watching: bool


class SpectateTarget(Message, frozen=True):
    """Whom a spectator follows, if anyone, and where their camera is. Relevancy is computed for that view."""

    subject: Slot | None
    eye: Point


class Spectators(Message, frozen=True):
    """Everyone who is watching without a seat. It is sent whenever that changes."""

    names: Annotated[list[str], msgspec.Meta(max_length=MAX_SPECTATORS)]


class SpectatorDelay(Message, frozen=True):
    """How far behind the game a spectator is kept. It is sent at once, whenever it changes."""

    seconds: Annotated[float, msgspec.Meta(ge=0, le=3600)]


class DelayedSnapshot(Message, frozen=True):
    """A snapshot that was held back from a spectator."""

    payload: Annotated[bytes, msgspec.Meta(max_length=MAX_PAYLOAD)]


class IdleWarning(Message, frozen=True):
    """It comes once a second, and with None when the player has acted or has lost the seat."""

    seconds_left: Annotated[int, msgspec.Meta(ge=0, le=3600)] | None
