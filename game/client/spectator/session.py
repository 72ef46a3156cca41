"""One round as a spectator sees it. It is fed either by live snapshots or by a recording."""

from dataclasses import dataclass

from game.client.cadence import Cadence
from game.client.frame import NetStats, Scene, Viewpoint
from game.client.prediction.shots import HitTally
from game.client.remote.world import RemoteWorld
from game.client.spectator.camera_manager import CameraChoice, CameraManager
from game.client.spectator.input import SpectatorInput
from game.client.spectator.scene import spectator_scene
from game.client.spectator.state import UNSEATED
from game.core.kernels import Table
from game.core.vec import unit, vec
from game.planet.planet import Planet
from game.protocol.messages import NewRound, Player, Welcome
from game.sim.character.state import Character
from game.sim.combat.state import Combat
from game.sim.lag_compensation.client_view import SUBTICKS, ClientView
from game.sim.rules.zone_state import Zone

_OFFLINE = NetStats("lan", 0.0, 0.0, 0.0, 0.0, 0.0, 0, 0.0, 0, 0)
_FIRST_RADII = 3.0


@dataclass(slots=True)
class FeedState:
    """What a feed knows at the time on screen."""

    view: ClientView  # that time, and the samples around it
    zones: Table[Zone]
    players: dict[int, Player]  # by slot, the best first
    states: dict[int, Character]  # by slot; only the subject's is needed, and without it there is no HUD of theirs
    paused: bool = False
    net: NetStats | None = None  # None for a recording


class SpectatorSession:
    """The feed writes net states and flocks into `combat`, and their sample masks into its rows for UNSEATED.

    A `SnapshotDecoder` for the slot UNSEATED does just that. Pickups, the intermission and the subject's inventory go
    to `replica.read`.
    """

    def __init__(
        self,
        welcome: Welcome,
        round_: NewRound,
        planet: Planet,
        combat: Combat,
        choice: CameraChoice,
        tally: HitTally | None = None,
    ) -> None:
        self._world = RemoteWorld(UNSEATED, combat, welcome, round_, planet, tally or HitTally())
        self.replica, self.note = self._world.replica, self._world.note
        site = planet.spawns[0]
        up = unit(vec(site.position))
        start = Viewpoint(up * (planet.radius * _FIRST_RADII), -up, vec(site.heading), 75.0, 1.0)
        self.cameras = CameraManager(self._world, welcome.camera, choice, start)
        self._cadence = Cadence()

    def jump(self) -> None:
        """The feed's time has jumped, either way: forget bullets, meteors, waiting events and the director's shot."""
        self._world.forget()
        self.cameras.forget()

    def advance(self, moment: FeedState, inputs: SpectatorInput, elapsed: float) -> Scene:
        """`elapsed` is real time: the cameras move while the round stands still."""
        tick = moment.view.time / SUBTICKS
        self._world.planet.collision.present[0].tick = int(tick)
        self._world.show(moment.view, moment.players)
        scene = self._world.scene(self.cameras.last, moment.zones, moment.net or _OFFLINE, tick, 0.0)
        scene.is_light = self._cadence.is_light(moment.view, elapsed)
        scene.expedition = self.replica.expedition(None, tick, moment.paused) if self.replica else None
        scene = spectator_scene(scene, self.cameras, moment.states, inputs, elapsed)
        assert scene.spectator
        scene.spectator.live = moment.net is not None
        return scene
