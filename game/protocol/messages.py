"""Reliable messages: msgpack, validated into structs. Whatever changes every tick is in snapshots instead."""

from enum import IntEnum
from typing import Annotated, Any

import msgpack
import msgspec

from game.core.kernels import dtype_of
from game.core.text import MAX_NAME, clean
from game.planet.planet import PlanetSpec
from game.protocol.access import Access, PasswordAnswer, PasswordOffer, PasswordProof
from game.protocol.cast import DEFAULT_OUTFIT, Deeds, Dress, Outfit
from game.protocol.expedition import (
    MAX_LEAVERS,
    Ending,
    Fuel,
    InventoryUpdate,
    MenuAction,
    Pause,
    Pickups,
    Results,
    SeatSlot,
    TeamPoints,
    Total,
)
from game.protocol.lobby import ChooseSide, Posting
from game.protocol.message import Length, Message, Point, Slot, Tick
from game.protocol.party import (
    AdminCommand,
    AdminReply,
    AdminState,
    ChatMessage,
    ChatSend,
    DelayedSnapshot,
    IdleWarning,
    Spectate,
    SpectateRule,
    SpectateTarget,
    SpectatorDelay,
    Spectators,
)
from game.protocol.pings import PingRequest, TeamPings
from game.protocol.prizes import Prizes
from game.protocol.travel import Intermission, Manifest, StarMap
from game.sim.ai_debug import AiDebugState
from game.sim.expedition.inventory import Tiers
from game.sim.lag_compensation.options import RewindMode
from game.sim.limits import MAX_SEATS
from game.sim.net_state import Archetype, Bone
from game.sim.rules.teams import Sides
from game.tuning.camera import CameraSettings
from game.tuning.danger import Stage
from game.tuning.expedition import Rules
from game.tuning.files import Count
from game.tuning.modifiers import Modifiers
from game.tuning.skeleton import BONES, PARTS
from game.tuning.species import MAX_SPECIES
from game.tuning.tuning import Tuning
from game.tuning.weapons import MAX_WEAPONS

_POSE_BYTES = PARTS * dtype_of(Bone).itemsize
PackedBones = Annotated[bytes, msgspec.Meta(min_length=_POSE_BYTES, max_length=_POSE_BYTES)]


class BadMessage(Exception):
    """The peer sent something that is not a message of this protocol."""


class Hello(Message, frozen=True):
    """The client's greeting, carried by the handshake. A client with a password sends it after the exchange."""

    name: str
    spectate: bool = False
    outfit: Outfit = DEFAULT_OUTFIT
    unattended: bool = False  # a script, which is always ready


class Ready(Message, frozen=True):
    """The client has built the planet of this round, and wants a character and snapshots."""

    round: int


class SetHitregOptions(Message, frozen=True):
    """Ignored unless the server is a practice range."""

    rewind: RewindMode = RewindMode.POSE
    near_miss: bool = True


class Inspect(Message, frozen=True):
    """Ask for one bot's `AiDebug` from now on, or with None for nobody's. Ignored unless the server allows it."""

    slot: Slot | None


class AiDebug(Message, frozen=True):
    mind: AiDebugState | None


class Welcome(Message, frozen=True):
    """Sent on joining. It comes again, with a `NewRound`, when a client switches between playing and spectating."""

    slot: SeatSlot
    tuning: Tuning
    rules: Rules
    mode: Sides
    spectator: bool = False  # has no seat, and `slot` means nothing
    host: bool = False  # may send an `AdminCommand`
    watching: SpectateRule = SpectateRule.TEAM
    camera: CameraSettings | None = None  # if the host has changed it
    switching: Access = Access.OPEN  # to spectating for a player, and to a seat for a spectator


class Breaks(Message, frozen=True):
    """Pieces of the planet, and the ticks at which they go. It comes at least a second before any tick that is new."""

    pieces: Annotated[list[Annotated[int, msgspec.Meta(ge=1, lt=2**20)]], msgspec.Meta(max_length=2**15)]
    ticks: Annotated[list[Tick], msgspec.Meta(max_length=2**15)]

    def __post_init__(self) -> None:
        if len(self.pieces) != len(self.ticks):
            raise ValueError("each piece must have a tick")


NO_BREAKS = Breaks([], [])


class NewRound(Message, frozen=True):
    round: Tick
    spec: PlanetSpec
    checksum: int
    tick: Tick  # now
    end_tick: Tick | None  # None on the practice range
    start_tick: Tick = 0
    modifiers: Modifiers = Modifiers()  # the biome's twist and the omens, combined
    breaks: Breaks = msgspec.field(default_factory=lambda: NO_BREAKS)  # all that are known so far
    stage: Stage = Stage()
    planet_number: Annotated[int, msgspec.Meta(ge=1, lt=2**16)] = 1  # in its expedition

    def __post_init__(self) -> None:
        if self.end_tick is not None and (self.spec.practice or self.end_tick <= self.start_tick):
            raise ValueError("this round cannot end at that tick")


class Player(msgspec.Struct, frozen=True, array_like=True):
    slot: SeatSlot
    name: str
    team: Slot
    bot: bool
    score: Total
    kills: Total
    deaths: Total
    captures: Total
    ping_ms: Total
    upgrades: Tiers = {}  # in force, so that everyone can draw this player's bullets
    outfit: Outfit = DEFAULT_OUTFIT

    def renamed(self, name: str) -> "Player":
        return msgspec.structs.replace(self, name=name)


class Leaver(msgspec.Struct, frozen=True, array_like=True):
    name: str
    team: Slot
    score: Total
    kills: Total
    deaths: Total
    captures: Total


class Leavers(msgspec.Struct, frozen=True, array_like=True):
    """Those who have scored in this round and then left. What they earned still counts."""

    best: Annotated[list[Leaver], msgspec.Meta(max_length=MAX_LEAVERS)] = []
    teams: TeamPoints = []  # what all of them earned

    def cleaned(self) -> "Leavers":
        """Safe to draw, whoever wrote it."""
        return Leavers([msgspec.structs.replace(row, name=clean(row.name, MAX_NAME)) for row in self.best], self.teams)


class Standings(Message, frozen=True):
    """A scoreboard update: the players whose row has changed, and the slots that were given up."""

    changed: Annotated[list[Player], msgspec.Meta(max_length=MAX_SEATS)]
    left: Annotated[list[SeatSlot], msgspec.Meta(max_length=MAX_SEATS)]
    leavers: Leavers | None = None  # if they have changed


class ReliableEvents(Message, frozen=True):
    """Events that must not be lost, packed as in a snapshot."""

    tick: Tick
    events: bytes


class Outcome(IntEnum):
    HIT = 0
    HEADSHOT = 1
    NEAR_MISS = 2  # a hit, thanks to the wider sweep
    MISS = 3
    REFUSED = 4  # the target was truly behind cover


class Audit(Message, frozen=True):
    """How the server judged one shot. `rewound` and `present` are the bytes of `Bone` tables, in world space."""

    outcome: Outcome
    target: Slot
    part: Annotated[int, msgspec.Meta(ge=0, lt=BONES)]
    start: Point
    end: Point
    rewound: PackedBones
    present: PackedBones
    rewind_ms: Length
    clamped: bool  # the server clamped the shooter's claimed view
    archetype: Annotated[int, msgspec.Meta(ge=0, lt=MAX_SPECIES)] = Archetype.PLAYER.value  # of the target


class DeathCause(IntEnum):
    BULLET = 0
    CONE = 1
    BLADE = 2
    BLAST = 3
    PECK = 4
    METEOR = 5
    COLLAPSE = 6
    BURN = 7
    BLED = 8
    CRUSH = 9
    WAVE = 10
    MAULED = 11
    CANNON = 12  # a felled bird


class KillAudit(Message, frozen=True):
    """How someone died. It tells only of the victim and the killing hit, so it reveals nobody else's position."""

    victim: Slot
    cause: DeathCause
    killer: Slot | None = None  # None for a hazard, unless someone shoved the victim into it
    killer_name: Annotated[str, msgspec.Meta(max_length=64)] = ""
    weapon: Annotated[int, msgspec.Meta(ge=0, lt=MAX_WEAPONS)] = 0  # from here on, only if a weapon did it
    ping_ms: Count | None = None  # the killer's; None for a bot or an NPC
    shot: Audit | None = None  # its `rewound` bones are what the killer saw, whether or not they were judged
    was_rewound: bool = False  # lag-compensated; otherwise it was judged on the server's current state
    path: Annotated[list[Point], msgspec.Meta(max_length=64)] = msgspec.field(default_factory=list)  # every bend
    reach: Length = 0.0  # the radius of a blast, around the end of the path


Greeting = Hello | PasswordOffer
FromClient = (
    Ready | SetHitregOptions | Inspect | MenuAction | ChatSend | AdminCommand | Spectate | SpectateTarget
    | PasswordOffer | PasswordProof | PingRequest | Dress | ChooseSide
)  # fmt: skip
FromServer = (
    Welcome | NewRound | Standings | ReliableEvents | Audit | AiDebug | Pickups | InventoryUpdate | Intermission | Pause
    | Results | KillAudit | ChatMessage | AdminReply | AdminState | Spectators | PasswordAnswer | Breaks | Manifest
    | StarMap | TeamPings | Fuel | Ending | Prizes
    | DelayedSnapshot | SpectatorDelay | IdleWarning | Deeds | Posting
)  # fmt: skip


def encode(message: Message) -> bytes:
    return msgspec.msgpack.encode(message)


def decode(data: bytes, expected: Any) -> Any:
    """A message of the `expected` class, or union of classes."""
    try:
        return msgspec.convert(msgpack.unpackb(data), expected, builtin_types=(bytes,))
    except (ValueError, TypeError, OverflowError, msgpack.UnpackException, msgspec.ValidationError) as error:
        raise BadMessage(str(error)) from None
