"""Everything there is to draw. The view's whole contact with the game is `client.advance(now, controls)`."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from game.client.expedition.frame import ExpeditionFrame
from game.client.pings.shown import PingsFrame
from game.client.spectator.state import CameraKind, SpectatorState
from game.client.travel.lobby import LobbyFrame
from game.core.kernels import Array, Table, Vector, new_table
from game.core.vec import Vec3, cross, dot, tangent, unit
from game.planet.planet import Planet, PlanetSpec
from game.protocol.cast import DEFAULT_OUTFIT, Outfit
from game.protocol.messages import Audit, KillAudit, Leavers, Player
from game.sim.ai_debug import AiDebugState
from game.sim.birds.sample import PosedBird
from game.sim.boss.seen import SeenBoss
from game.sim.character.probe_result import ProbeResult
from game.sim.events import Event
from game.sim.lag_compensation.options import RewindMode
from game.sim.posed_character import PosedCharacter
from game.sim.rules.zone_state import Zone
from game.tuning.expedition import DAYLIGHT
from game.tuning.tuning import Tuning

_STRAIGHT_DOWN = 0.999  # a cosine


class FrameStatus(Enum):
    CONNECTING = auto()
    LOADING = auto()
    LOBBY = auto()  # aboard the ship before an expedition, or during a pause that the client has joined
    PLAYING = auto()
    FLYING = auto()  # from one planet to the next
    ENDED = auto()  # refused, dropped or left


@dataclass(slots=True)
class Viewpoint:
    position: Vec3
    forward: Vec3
    up: Vec3  # away from the planet; not at right angles to `forward`
    fov_degrees: float  # across a 16:9 window
    own_opacity: float  # the player's mesh fades when the camera is close

    @property
    def heading(self) -> Vec3:
        """The level direction that it faces: the top of the screen, if it looks straight down."""
        above = unit(self.position)
        return tangent(self.forward if abs(dot(self.forward, above)) < _STRAIGHT_DOWN else self.up, above)


class Tracer:
    """A bullet in flight."""

    position: Vector
    velocity: Vector
    flown: float  # in metres: a trail must not reach back past the muzzle
    age: float  # in seconds,
    lifetime: float  # and at most
    radius: float  # at the muzzle
    growth: float  # of a cone's radius, in a second; 0 for a ball
    model: int  # a WeaponModel
    team: int
    owner: int
    weapon: int
    shot: int
    orbits: bool  # it has left for orbit, or is back from there
    muzzle: Vector
    axis: Vector  # of that orbit


class PosedPin:
    """A team mate or a marked carrier whom the client is not sent, roughly where they are."""

    slot: int
    team: int
    marked: bool
    place: Vector
    downed: int  # as in the net state


_NO_BIRDS, _NO_PINS = new_table(PosedBird, 0), new_table(PosedPin, 0)


@dataclass(slots=True)
class HudState:
    """The defaults are a spectator's, who has no character."""

    health: float = 0.0
    shield: float = 0.0
    weapon: int = 0
    ammunition: int = 0
    reload_progress: float | None = None
    spread_degrees: float = 0.0
    blocked_at: Vec3 | None = None  # where a shot would stop short of the point under the crosshair
    anchor_in_reach: bool = False
    respawn_seconds: float | None = None  # None while alive
    bleed_seconds: float | None = None  # that are left; None unless downed
    revival: float = 0.0  # how far a team mate has got
    zone: int | None = None  # that the player stands in
    round_seconds: float | None = None  # left; None on the practice range
    names_in_sight: list[int] = field(default_factory=list)  # slots of the characters that the camera can see


@dataclass(slots=True)
class NetStats:
    link: str  # the simulated one
    ping_ms: float
    jitter_ms: float
    loss: float  # a fraction
    down_kb_s: float
    up_kb_s: float
    corrections: int  # so far
    rewind_ms: float  # how far lag compensation rewinds for a shot fired now
    hits_seen: int  # since the link or a hit registration option last changed
    hits_confirmed: int


@dataclass(slots=True)
class DebugState:
    """The hit registration options and overlays that only a practice server allows."""

    rewind: RewindMode
    near_miss: bool
    lead_ms: float
    hitboxes: bool  # the overlay is on; the two fields below are empty without it
    present: Table[PosedCharacter]  # where the server has the others now
    arrivals: Array  # (n, 3): the roots in the packets that have just arrived
    audit: Audit | None  # of the last shot


@dataclass(slots=True)
class Scene:
    planet: Planet  # a new object for each new planet
    tuning: Tuning
    viewpoint: Viewpoint
    slot: int  # the player's own; for a spectator, that of the player whose HUD is shown, or UNSEATED
    characters: Table[PosedCharacter]  # the first row is the player or the spectated one, and may be absent
    ghost: Table[PosedCharacter]  # the server ghost: one row, or none
    ghost_opacity: float
    tracers: Table[Tracer]
    events: Table[Event]  # new in this frame
    zones: Table[Zone]
    players: dict[int, Player]  # by slot, the best first; dummies are not among them
    hud: HudState
    net: NetStats
    is_light: bool = False  # since the last frame things have only moved, and events have happened: see cadence.py
    planet_tick: float = 0.0  # at which its pieces are drawn: a player's command time, or else the view time
    leavers: Leavers = field(default_factory=Leavers)
    probe_result: ProbeResult | None = None  # while the probe overlay is on
    debug: DebugState | None = None
    birds: Table[PosedBird] = field(default_factory=lambda: _NO_BIRDS)
    boss: SeenBoss | None = None
    pins: Table[PosedPin] = field(default_factory=lambda: _NO_PINS)
    pings: PingsFrame = field(default_factory=PingsFrame)  # of the player's team
    expedition: ExpeditionFrame | None = None  # None on the practice range
    ai_debug: AiDebugState | None = None  # of the bot that is being inspected
    spectator: SpectatorState | None = None  # of a spectator, or of a dead or boarded player who may watch
    kill_audit: KillAudit | None = None  # of the player's own death while it lasts, or of the kill that a replay shows

    @property
    def sight(self) -> float:
        """In metres. Darkness spares the ship, and those cameras of a spectator without a seat that stand far back."""
        expedition, spectator = self.expedition, self.spectator
        is_casting = spectator and not spectator.seated and spectator.camera != CameraKind.FOLLOW
        is_on_deck = expedition and expedition.aboard and not (spectator and spectator.camera)
        if expedition is None or expedition.burst is not None or is_casting or is_on_deck:
            return DAYLIGHT
        return expedition.rules.expedition.sight


class ShipPose(NamedTuple):
    """The ship's own axes are x to starboard, y to the bow and z up, from the hatch in its underside."""

    position: Vec3
    forward: Vec3
    up: Vec3

    def direction(self, local: Vec3) -> Vec3:
        return cross(self.forward, self.up) * local.x + self.forward * local.y + self.up * local.z

    def place(self, local: Vec3) -> Vec3:
        return self.position + self.direction(local)


class CrewMember(NamedTuple):
    """Someone who is shown on the ship's deck, or towed beside it."""

    slot: int
    name: str
    team: int
    station: Vec3  # of the feet, in the ship's axes
    in_tow: bool
    is_own: bool
    outfit: Outfit = DEFAULT_OUTFIT


class FlightFrame(NamedTuple):
    """The ship on its way to a planet, in that planet's coordinates."""

    destination: PlanetSpec
    drawn: bool  # by lot, after a tied vote
    radius: float
    planet: Planet | None  # once it is generated
    tuning: Tuning
    ship: ShipPose
    viewpoint: Viewpoint
    crew: list[CrewMember]
    seconds: float  # since the planet that it left was lost to view
    clearing: float  # 0 deep in the rabbit hole, and 1 out of it
    leapt: float  # seconds since the crew leapt overboard


@dataclass(slots=True)
class ReplayClock:
    """How time passes in a replay."""

    clock: float  # for effects, in seconds. It stands still in a pause, and on a seek leaps on so that they end
    jumps: int  # seeks so far
    audible: bool
    bare: bool  # an export or a shot audit is on screen, so no caption is wanted


@dataclass(slots=True)
class Frame:
    status: FrameStatus
    notice: str  # what is being waited for, a warning, or why the game ended; often empty
    scene: Scene | None = None  # while playing
    replay_clock: ReplayClock | None = None  # in a replay
    flight: FlightFrame | None = None  # while flying, and over the first scenes, as the camera dives from the ship
    lobby: LobbyFrame | None = None  # with a `flight`, which shows the ship
