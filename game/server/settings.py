"""What a host chooses."""

from dataclasses import dataclass, field

from game.planet.omens import OmenDeck
from game.planet.planet import PlanetSpec
from game.protocol.party import SpectateRule
from game.server.lobby.times import LobbyTimes, load_lobby_times
from game.server.route import first_biome
from game.sim.rules.teams import Sides
from game.tuning.camera import CameraSettings
from game.tuning.danger import Difficulty


@dataclass(frozen=True)
class ServerSettings:
    name: str = "Wonderfall"
    seed: int = 0
    biome: str | None = None  # of the first planet. None leaves it to the seed
    max_players: int = 32
    bots: int = 0  # rival bots fill the seats up to so many players
    round_seconds: float | None = None  # None leaves it to the tuning
    planets: int | None = None  # in an expedition. None leaves it to the tuning
    max_rewind_ms: float | None = None  # None leaves it to the tuning
    skill: str = "mixed"  # of the rival bots
    npcs: float = 1.0  # multiplies creatures, waves and birds
    fresh: bool = False  # the party rule: each expedition starts level, and the saves are left alone
    has_lobby: bool = False  # a solo game and the practice range go straight in
    waits_for_host: bool = False  # the lobby lasts until `start`, however ready the players are
    lobby_times: LobbyTimes = field(default_factory=load_lobby_times)
    solo: bool = False  # nobody else can join
    practice: bool = False
    round_mode: str = "expedition"  # a name in `MODES`. The practice planet always has the mode "range"
    mode: Sides = Sides.FREE_FOR_ALL
    teams: int = 2
    difficulty: Difficulty = Difficulty.NORMAL
    pausable: bool = False  # by a player who is alone on the server
    insight: bool = False  # players may see what bots think
    password: str = field(default="", repr=False)
    spectating: bool = True  # whether anyone but the host may watch without a seat
    spectator_password: str = field(default="", repr=False)  # without one, spectators need `password`
    host_key: bytes | None = None  # the identity of the player who may give commands
    parent_key: bytes | None = None  # the identity of the client that started this server
    findable: bool = False  # it answers searches of the local network
    watching: SpectateRule | None = None  # None leaves it to the mode
    spectator_delay: float = 0.0  # in seconds
    idle_seconds: float = 0.0  # after which a player is moved to the spectators. With 0, nobody is
    camera: CameraSettings | None = None  # None leaves each client its own
    omens: OmenDeck = field(default_factory=OmenDeck)

    @property
    def first_spec(self) -> PlanetSpec:
        biome = self.biome or (PlanetSpec(0).biome if self.practice else first_biome(self.seed))
        return self.omens.dealt(PlanetSpec(self.seed, min(self.bots, self.max_players), biome, self.practice), 1)

    @property
    def watching_rule(self) -> SpectateRule:
        return self.watching or (SpectateRule.ALL if self.mode is Sides.CO_OPERATIVE else SpectateRule.TEAM)
