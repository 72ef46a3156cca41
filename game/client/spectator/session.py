"""One round, as a watcher sees it. Live snapshots and a recording are two feeds for the same Watch."""

from dataclasses import dataclass

from game.client.expedition.replica import ExpeditionReplica
from game.client.frame import NetStats, Scene, Viewpoint
from game.client.hud_state import onlookers_hud
from game.client.prediction.shots import HitTally
from game.client.remote.world import RemoteWorld
from game.client.spectator.camera_manager import CameraChoice, CameraManager
from game.client.spectator.input import SpectatorInput
from game.client.spectator.scene import presented
from game.client.spectator.state import UNSEATED
from game.core.kernels import Table, new_table
from game.core.vec import Vec3, unit, vec
from game.planet.planet import Planet
from game.protocol.messages import NewRound, Player, Welcome
from game.sim.character.state import Character
from game.sim.combat.state import Combat
from game.sim.events import Event
from game.sim.lag_compensation.client_view import SUBTICKS, ClientView
from game.sim.limits import TICK
from game.sim.posed_character import PosedCharacter
from game.sim.rules.zone_state import Zone
from game.tuning.tuning import packed

_OFFLINE = NetStats("lan", 0.0, 0.0, 0.0, 0.0, 0.0, 0, 0.0, 0, 0)
_FIRST_RADII = 3.0


@dataclass(slots=True)
class Moment:
    """What a feed knows at the time on screen."""

    view: ClientView  # that time, and the samples around it
    zones: Table[Zone]
    players: dict[int, Player]  # by slot, the best first
    states: dict[int, Character]  # by slot; only the subject's is needed, and without it there is no HUD of theirs
    paused: bool = False
    net: NetStats | None = None  # None for a recording


class SpectatorSession:
    """The feed keeps figures and flocks in `combat`, and in its rows UNSEATED which samples hold each of them.

    A `SnapshotDecoder` for the slot UNSEATED does just that. Pickups, the interlude and the subject's statement go to
    `traveller.read`.
    """

    def __init__(
        self, welcome: Welcome, round_: NewRound, planet: Planet, combat: Combat, choice: CameraChoice
    ) -> None:
        self._planet, self._end_tick, self._tuning = planet, round_.end_tick, round_.twist.tuning(welcome.tuning)
        self._tuned = packed(self._tuning)
        self.crowd = RemoteWorld(
            UNSEATED, combat, self._tuning, self._tuned, planet.solid, HitTally(), welcome.rules.catalogue
        )
        self.traveller = (
            None if round_.end_tick is None else ExpeditionReplica(welcome, round_, round_.end_tick, planet)
        )
        site = planet.spawns[0]
        up = unit(vec(site.position))
        self.crew = CameraManager(
            planet,
            welcome.camera,
            choice,
            Viewpoint(up * (planet.radius * _FIRST_RADII), -up, vec(site.heading), 75.0, 1.0),
        )
        self._no_ghost = new_table(PosedCharacter, 0)

    @property
    def subject(self) -> int | None:
        """The slot that the camera was on in the last frame."""
        return self.crew.subject

    @property
    def eye(self) -> Vec3:
        return self.crew.last.position

    def note(self, events: Table[Event], tick: int) -> None:
        """Events are shown when the view reaches their tick, so they may be noted early."""
        self.crowd.shots.receive(events, tick)
        if self.traveller:
            self.traveller.note(events, tick)

    def jump(self) -> None:
        """The feed's time has jumped, either way: forget bullets, meteors, waiting events and the director's shot."""
        self.crowd.forget()
        self.crew.forget()
        if self.traveller:
            self.traveller.forget()

    def advance(self, moment: Moment, cues: SpectatorInput, elapsed: float) -> Scene:
        """`elapsed` is real time: the cameras move while the round stands still."""
        crowd, view, tick = self.crowd, moment.view, moment.view.time / SUBTICKS
        crowd.show(view, moment.players)
        scene = Scene(
            planet=self._planet,
            tuning=self._tuning,
            viewpoint=self.crew.last,
            slot=UNSEATED,
            characters=crowd.characters,
            ghost=self._no_ghost,
            ghost_opacity=0.0,
            tracers=crowd.shots.tracers(0.0, view),
            events=crowd.take_events(),
            zones=moment.zones,
            players=moment.players,
            hud=onlookers_hud(None if self._end_tick is None else self._end_tick - tick),
            net=moment.net or _OFFLINE,
            survey=None,
            laboratory=None,
            birds=crowd.birds.birds,
            journey=self.traveller.journey(None, tick, moment.paused) if self.traveller else None,
        )
        scene = presented(scene, crowd, self.crew, moment.states, self._tuned, cues, tick * TICK, elapsed)
        assert scene.viewing
        scene.viewing.live = moment.net is not None
        return scene
