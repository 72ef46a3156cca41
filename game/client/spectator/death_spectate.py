"""Watching by a player who is dead or aboard the ship, within the host's rule."""

from game.client.frame import Scene
from game.client.net.snapshot_decoder import SnapshotDecoder
from game.client.remote.world import RemoteWorld
from game.client.spectator.camera_manager import CameraChoice, CameraManager
from game.client.spectator.input import SpectatorInput
from game.client.spectator.scene import FULL_LEAVE, Permissions, presented
from game.client.spectator.state import CameraKind
from game.client.spectator.view_sync import ViewSync
from game.protocol.messages import Player, Welcome
from game.protocol.party import SpectateRule
from game.sim.events import EventKind
from game.sim.limits import TICK
from game.tuning.tuning import Tuning
from netcode.transport.connection import Connection

_DEAF_SECONDS = 0.7  # whoever has just died is still pressing the keys of the fight


class DeathSpectate:
    def __init__(
        self,
        connection: Connection,
        welcome: Welcome,
        decoder: SnapshotDecoder,
        remote_world: RemoteWorld,
        packed_tuning: Tuning,
    ) -> None:
        self._welcome, self._decoder, self._remote_world, self._packed_tuning = (
            welcome,
            decoder,
            remote_world,
            packed_tuning,
        )
        self._looking = ViewSync(connection)
        self._cameras: CameraManager | None = None  # while the player is out
        self._killer: Player | None = None
        self._seconds = 0.0

    def show(self, scene: Scene, cues: SpectatorInput, tick: int, now: float, elapsed: float) -> Scene:
        """The player's own scene, or what they have chosen to watch instead. `tick` is the one on screen."""
        if len(scene.events) and EventKind.KILL in scene.events["kind"].tolist():
            deaths = scene.events[(scene.events["kind"] == EventKind.KILL) & (scene.events["target"] == scene.slot)]
            self._killer = scene.players.get(int(deaths["actor"][-1])) if len(deaths) else self._killer
        if not self._is_out(scene):
            if self._cameras:
                self._cameras, self._killer = None, None
                self._looking.forget()
            return scene
        if self._cameras is None:
            self._cameras, self._seconds = (
                CameraManager(scene.planet, self._welcome.camera, CameraChoice(None), scene.viewpoint),
                0.0,
            )
        cameras, self._seconds = self._cameras, self._seconds + elapsed
        cues = cues if self._seconds >= _DEAF_SECONDS else SpectatorInput(taste=cues.taste)
        states, leave = self._decoder.states(cameras.subject, tick), self._leave(scene)
        scene = presented(
            scene, self._remote_world, cameras, states, self._packed_tuning, cues, tick * TICK, elapsed, leave
        )
        if cameras.choice.camera or cameras.cuts:
            self._looking.tell(cameras.subject, scene.viewpoint.position, now)
        return scene

    def _is_out(self, scene: Scene) -> bool:
        expedition = scene.expedition
        if self._welcome.watching == SpectateRule.NONE or (expedition and expedition.burst is not None):
            return False
        return scene.hud.respawn_seconds is not None or bool(expedition and expedition.aboard)

    def _leave(self, scene: Scene) -> Permissions:
        if self._welcome.watching == SpectateRule.ALL:
            return FULL_LEAVE
        team = scene.players[scene.slot].team if scene.slot in scene.players else None
        killer = self._killer and (self._killer.slot, self._killer.name)  # and not whoever gets their slot
        allowed = [
            slot for slot, player in scene.players.items() if player.team == team or (slot, player.name) == killer
        ]
        return Permissions((CameraKind.FOLLOW,), allowed)
