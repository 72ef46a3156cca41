"""Spectating for a player who is dead or aboard the ship, within the host's rule."""

from dataclasses import replace

from game.client.frame import Scene
from game.client.net.snapshot_decoder import SnapshotDecoder
from game.client.remote.world import RemoteWorld
from game.client.spectator.camera_manager import CameraChoice, CameraManager, Permissions
from game.client.spectator.input import SpectatorAction, SpectatorInput
from game.client.spectator.scene import spectator_scene
from game.client.spectator.state import CameraKind
from game.client.spectator.view_sync import ViewSync
from game.protocol.messages import Player, Welcome
from game.protocol.party import SpectateRule
from game.sim.events import EventKind
from game.sim.lag_compensation.client_view import SUBTICKS
from netcode.transport.connection import Connection

_IGNORE_INPUT_SECONDS = 0.7  # whoever has just died is still pressing the keys of the fight


class DeathSpectate:
    def __init__(self, connection: Connection, welcome: Welcome, decoder: SnapshotDecoder, world: RemoteWorld) -> None:
        self.awaits_subject = False  # whether a cut is waiting, for which the caller holds the view
        self._welcome, self._decoder, self._world = welcome, decoder, world
        self._view_sync = ViewSync(connection)
        self._cameras: CameraManager | None = None  # while the player is out
        self._presses: list[SpectatorAction] = []  # that wait for a cut to end
        self._killer: Player | None = None
        self._seconds = 0.0

    def show(self, scene: Scene, inputs: SpectatorInput, now: float, elapsed: float) -> Scene:
        """The player's own scene, or what they have chosen to watch instead."""
        if len(scene.events) and EventKind.KILL in scene.events["kind"].tolist():
            deaths = scene.events[(scene.events["kind"] == EventKind.KILL) & (scene.events["target"] == scene.slot)]
            self._killer = scene.players.get(int(deaths["actor"][-1])) if len(deaths) else self._killer
        if not self._is_out(scene):
            if self._cameras:
                self._cameras, self._killer, self.awaits_subject = None, None, False
                self._view_sync.forget()
            return scene
        if self._cameras is None:
            self._cameras = CameraManager(self._world, self._welcome.camera, CameraChoice(None), scene.viewpoint)
            self._seconds, self._presses = 0.0, []
        cameras, self._seconds = self._cameras, self._seconds + elapsed
        inputs = inputs if self._seconds >= _IGNORE_INPUT_SECONDS else SpectatorInput(prefs=inputs.prefs)
        self._presses += inputs.pressed
        if self.awaits_subject:  # each cut is shown before the next begins, or the held view would go out of date
            inputs = SpectatorInput(prefs=inputs.prefs)
        else:
            inputs, self._presses = replace(inputs, pressed=self._presses), []
        cameras.permissions = self._permissions(scene)
        states = self._decoder.states(cameras.subject, self._world.view.time // SUBTICKS)
        scene = spectator_scene(scene, cameras, states, inputs, elapsed)
        if cameras.choice.camera or cameras.cuts:
            self._view_sync.tell(cameras.subject, scene.viewpoint.position, now)
        self.awaits_subject = self._is_cutting(cameras.subject)
        return scene

    def _is_cutting(self, subject: int | None) -> bool:
        """The server withholds what is around a new subject until it has been told, so the cut waits for that."""
        is_restricted = self._welcome.watching == SpectateRule.TEAM
        return is_restricted and subject is not None and not self._decoder.is_following(subject)

    def _is_out(self, scene: Scene) -> bool:
        expedition = scene.expedition
        if self._welcome.watching == SpectateRule.NONE or (expedition and expedition.burst is not None):
            return False
        return scene.hud.respawn_seconds is not None or bool(expedition and expedition.aboard)

    def _permissions(self, scene: Scene) -> Permissions:
        if self._welcome.watching == SpectateRule.ALL:
            return Permissions()
        team = scene.players[scene.slot].team if scene.slot in scene.players else None
        killer = self._killer and (self._killer.slot, self._killer.name)  # and not whoever gets their slot
        allowed = [slot for slot, other in scene.players.items() if other.team == team or (slot, other.name) == killer]
        return Permissions((CameraKind.FOLLOW,), allowed)
