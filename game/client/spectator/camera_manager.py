"""Which camera is on whom. It obeys the watcher, and finds something to show when their player is gone."""

from dataclasses import dataclass

import numpy as np

from game.client.camera.rig import OrbitOut
from game.client.frame import Scene, Viewpoint
from game.client.remote.world import RemoteWorld
from game.client.spectator.director import CameraDirector
from game.client.spectator.follow_cameras import Tracker
from game.client.spectator.free_cameras import FreeCamera, PlanetCamera
from game.client.spectator.input import SpectatorAction, SpectatorInput
from game.client.spectator.interest import InterestScores
from game.client.spectator.picking import Picker, neighbour, pointed_at
from game.client.spectator.smoothing import Lags, lags_of
from game.client.spectator.state import UNSEATED, CameraKind
from game.planet.planet import Planet
from game.sim.net_state import Archetype
from game.tuning.camera import CameraSettings
from game.tuning.watching import load_watch_settings

TRACKING = CameraKind.FOLLOW, CameraKind.ORBIT

_CAMERA_CUES = {SpectatorAction[f"{kind.name}_CAMERA"]: kind for kind in CameraKind}


@dataclass(slots=True)
class CameraChoice:
    """What a watcher has asked to see. It outlasts a round."""

    camera: CameraKind | None = CameraKind.DIRECTOR
    slot: int | None = None
    name: str = ""  # of that player: whoever gets their slot next is someone else


class CameraManager:
    def __init__(self, planet: Planet, camera: CameraSettings | None, choice: CameraChoice, start: Viewpoint) -> None:
        self.choice, self.last, self._cuts = choice, start, 0
        self.subject: int | None = None  # the slot that the camera is on
        self._planet, self._settings, self._picker = planet, load_watch_settings(), Picker()
        self._tracker = Tracker(planet.collision, self._settings, camera)
        self._roamer: FreeCamera | PlanetCamera | None = None
        self._missing = 0.0  # seconds for which the chosen player has not been there
        self.forget()

    @property
    def cuts(self) -> int:
        """How often the camera has jumped."""
        return self._cuts + self._tracker.cuts

    def forget(self) -> None:
        """The round's time has jumped."""
        self._action = InterestScores(self._settings.interest)
        self._director = CameraDirector(self._planet.collision, self._settings, self._action)
        self._ascent: OrbitOut | None = None
        self._tracker.stop()

    def fly_from(self, view: Viewpoint) -> None:
        """Cut to free flight, from there."""
        self.choice.camera, self.last, self._roamer, self._cuts = CameraKind.FREE, view, None, self._cuts + 1

    def roster(self, scene: Scene, allowed: list[int] | None = None) -> list[int]:
        """The players who are on the planet, of those `allowed`."""
        there = scene.characters["slot"][scene.characters["net_state"]["archetype"] != Archetype.ABSENT].tolist()
        return sorted(slot for slot in there if slot in scene.players and (allowed is None or slot in allowed))

    def view(
        self,
        scene: Scene,
        remote_world: RemoteWorld,
        roster: list[int],
        cameras: tuple[CameraKind, ...],
        cues: SpectatorInput,
        seconds: float,
        elapsed: float,
    ) -> Viewpoint | None:
        """None while no camera is chosen. `seconds` is the round's clock, and `elapsed` is real time."""
        self._action.follow(scene.events, seconds)
        self._obey(scene, roster, cameras, cues, elapsed)
        kind, lags = self.choice.camera, lags_of(cues.taste, self._settings.smoothing)
        if kind is None:
            self._tracker.stop()
            self.subject = self._roamer = None
            self.last = scene.viewpoint
            return None
        if kind in (CameraKind.FREE, CameraKind.PLANET):
            view = self._roam(kind, cues, lags, elapsed)
        elif scene.expedition and scene.expedition.burst is not None:
            self.subject, self._ascent = None, self._ascent or OrbitOut(self._planet, self.last)
            view = self._ascent.view(scene.expedition, elapsed)
        else:
            found = (
                self._track(kind, scene, remote_world, roster, cues, lags, elapsed)
                if kind in TRACKING
                else self._direct(scene, remote_world, roster, cues, lags, elapsed)
            )
            if found:
                self._roamer = None
            elif CameraKind.PLANET not in cameras:
                self.choice.camera, self.last = None, scene.viewpoint
                return None
            view = found or self._roam(CameraKind.PLANET, cues, lags, elapsed)
        self.last = view
        return view

    def _obey(
        self, scene: Scene, roster: list[int], cameras: tuple[CameraKind, ...], cues: SpectatorInput, elapsed: float
    ) -> None:
        choice = self.choice
        before = kind = choice.camera
        seated = scene.slot != UNSEATED
        if kind == CameraKind.DIRECTOR and cues.moves:
            kind = CameraKind.FREE
        elif kind == CameraKind.DIRECTOR and (
            cues.turns or cues.zoom(elapsed) or SpectatorAction.PICK_PLAYER in cues.pressed
        ):
            kind = CameraKind.FREE if self.subject is None else CameraKind.ORBIT
        picked = self._picker.pick(cues, scene, self.last, roster, self.subject, elapsed)
        if picked is not None and before not in TRACKING:
            kind = CameraKind.FOLLOW
        for cue in cues.pressed:
            if cue == SpectatorAction.NEXT_CAMERA:
                turn = (*cameras, None) if seated else cameras
                kind = turn[(turn.index(kind) + 1) % len(turn) if kind in turn else 0]
            elif cue == SpectatorAction.OWN_CAMERA and seated:
                kind = None
            elif _CAMERA_CUES.get(cue) in cameras:
                kind = _CAMERA_CUES[cue]
        choice.camera = kind

        if picked is None and kind in TRACKING and before not in TRACKING:
            picked = self.subject if self.subject in roster else self._likeliest(scene, roster)
        if picked is not None:
            self._choose(scene, picked)
        if kind != before:
            self._director.start_over()
            self._ascent = None

    def _choose(self, scene: Scene, slot: int) -> None:
        self.choice.slot, self.choice.name, self._missing = slot, scene.players[slot].name, 0.0

    def _likeliest(self, scene: Scene, roster: list[int]) -> int | None:
        """Whom a watcher means who asks to follow, and names nobody."""
        if (slot := pointed_at(scene, self.last, roster)) is not None:
            return slot
        if self.choice.slot in roster:
            return self.choice.slot
        return next((story.hero for story in self._action.stories(scene, roster)), neighbour(roster, None))

    def _direct(
        self,
        scene: Scene,
        remote_world: RemoteWorld,
        roster: list[int],
        cues: SpectatorInput,
        lags: Lags,
        elapsed: float,
    ) -> Viewpoint | None:
        before = self._director.take
        view = self._director.view(scene, remote_world, roster, cues.taste.field_of_view, lags, elapsed)
        take = self._director.take
        self._tracker.stop()
        self._cuts += take is not before and take is not None
        self.subject = take.hero.slot if take and not take.lost else None
        return view

    def _track(
        self,
        kind: CameraKind,
        scene: Scene,
        remote_world: RemoteWorld,
        roster: list[int],
        cues: SpectatorInput,
        lags: Lags,
        elapsed: float,
    ) -> Viewpoint | None:
        choice, linger = self.choice, self._settings.linger_seconds
        slot = choice.slot if choice.slot in roster and scene.players[choice.slot].name == choice.name else None
        self._missing = self._missing + elapsed if slot is None else 0.0
        if self._missing >= linger:
            self._tracker.stop()
            if roster:
                self._choose(scene, slot := self._heir(scene, roster))
        subject = None if slot is None else remote_world.subject(slot)
        last, self.subject = self.last if self.subject == slot else None, slot
        if subject is None:
            return self.last if self._tracker.is_running else None
        return self._tracker.view(kind, subject, last, cues, lags, elapsed)

    def _heir(self, scene: Scene, roster: list[int]) -> int:
        """The player who is nearest to the camera."""
        shown = scene.characters[np.isin(scene.characters["slot"], roster)]
        return int(shown["slot"][np.linalg.norm(shown["root"] - self.last.position, axis=1).argmin()])

    def _roam(self, kind: CameraKind, cues: SpectatorInput, lags: Lags, elapsed: float) -> Viewpoint:
        self._tracker.stop()
        self.subject, last = None, self.last
        if kind == CameraKind.FREE and not isinstance(self._roamer, FreeCamera):
            self._roamer = FreeCamera(self._planet, self._settings, last)
        elif self._roamer is None or (kind == CameraKind.PLANET and isinstance(self._roamer, FreeCamera)):
            self._roamer = PlanetCamera(
                self._planet, self._settings, last.position, last.heading, cues.taste.field_of_view
            )
            self._cuts += 1
        return self._roamer.view(cues, lags, elapsed)
