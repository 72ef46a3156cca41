"""Chooses the camera and its subject from the spectator's input, and finds another when the subject is gone."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from game.client.frame import Scene, Viewpoint
from game.client.remote.world import RemoteWorld
from game.client.spectator.director import CameraDirector, Feature
from game.client.spectator.follow_cameras import Tracker
from game.client.spectator.free_cameras import FreeCamera, PlanetCamera
from game.client.spectator.input import SpectatorAction, SpectatorInput
from game.client.spectator.interest import InterestScores
from game.client.spectator.picking import Picker, neighbour, pointed_at
from game.client.spectator.smoothing import Lags, lags_of
from game.client.spectator.state import UNSEATED, CameraKind
from game.client.travel.deck_camera import DeckCamera
from game.sim.lag_compensation.client_view import SUBTICKS
from game.sim.limits import TICK
from game.sim.net_state import Archetype
from game.tuning.camera import CameraSettings
from game.tuning.loading import load_watch_settings

TRACKING = CameraKind.FOLLOW, CameraKind.ORBIT

_CAMERA_ACTIONS = {SpectatorAction[f"{kind.name}_CAMERA"]: kind for kind in CameraKind}


class Permissions(NamedTuple):
    """What the host lets someone watch."""

    cameras: tuple[CameraKind, ...] = tuple(CameraKind)
    players: list[int] | None = None  # None for all


@dataclass(slots=True)
class CameraChoice:
    """What a spectator has asked to see. It outlasts a round."""

    camera: CameraKind | None = CameraKind.DIRECTOR
    slot: int | None = None
    name: str = ""  # of that player: whoever gets their slot next is someone else
    feature: Feature | None = None  # what the director is to show, in place of its own choice


class CameraManager:
    def __init__(
        self, world: RemoteWorld, camera: CameraSettings | None, choice: CameraChoice, start: Viewpoint
    ) -> None:
        self.world, self.choice, self.last, self._cuts = world, choice, start, 0
        self.permissions = Permissions()
        self.roster: list[int] = []  # the other players who are on the planet and may be watched
        self.subject: int | None = None  # the slot that the camera is on
        self._planet, self._settings, self._picker = world.planet, load_watch_settings(), Picker()
        self._tracker = Tracker(world.planet.collision, self._settings, camera)
        self._free_camera: FreeCamera | PlanetCamera | None = None
        self._missing = 0.0  # seconds for which the chosen player has not been there
        self.forget()

    @property
    def cuts(self) -> int:
        """How often the camera has jumped."""
        return self._cuts + self._tracker.cuts

    def forget(self) -> None:
        """Reset the director and the cameras after a seek."""
        self._interest = InterestScores(self._settings.interest)
        self._director = CameraDirector(self.world, self._settings, self._interest)
        self._deck_camera: DeckCamera | None = None
        self._tracker.stop()

    def fly_from(self, view: Viewpoint) -> None:
        """Cut to free flight, from there."""
        self.choice.camera, self.last, self._free_camera, self._cuts = CameraKind.FREE, view, None, self._cuts + 1

    def view(self, scene: Scene, inputs: SpectatorInput, elapsed: float) -> Viewpoint | None:
        """None while no camera is chosen. `elapsed` is real time."""
        self._interest.follow(scene.events, self.world.view.time / SUBTICKS * TICK)
        there = scene.characters["slot"][scene.characters["net_state"]["archetype"] != Archetype.ABSENT].tolist()
        allowed = scene.players if self.permissions.players is None else self.permissions.players
        self.roster = sorted(slot for slot in there if slot in allowed and slot != scene.slot)
        self._apply_input(scene, inputs, elapsed)
        kind, lags = self.choice.camera, lags_of(inputs.prefs, self._settings.smoothing)
        if kind is None:
            self._tracker.stop()
            self.subject = self._free_camera = None
            self.last = scene.viewpoint
            return None
        in_intermission = (
            scene.expedition is not None and scene.expedition.intermission and scene.expedition.burst == 1.0
        )
        if kind in (CameraKind.FREE, CameraKind.PLANET) and not in_intermission:
            view = self._free_view(kind, inputs, lags, elapsed)
        elif scene.expedition and scene.expedition.burst is not None:
            self.subject, self._deck_camera = None, self._deck_camera or DeckCamera(self.last)
            view = self._deck_camera.view(scene.expedition, elapsed)
        else:
            found = (self._track if kind in TRACKING else self._direct)(scene, inputs, lags, elapsed)
            if found:
                self._free_camera = None
            elif CameraKind.PLANET not in self.permissions.cameras:
                self.choice.camera, self.last = None, scene.viewpoint
                return None
            view = found or self._free_view(CameraKind.PLANET, inputs, lags, elapsed)
        self.last = view
        return view

    def _apply_input(self, scene: Scene, inputs: SpectatorInput, elapsed: float) -> None:
        choice, roster, cameras = self.choice, self.roster, self.permissions.cameras
        before = kind = choice.camera
        seated = scene.slot != UNSEATED
        takes_over = inputs.turns or inputs.zoom(elapsed) or SpectatorAction.PICK_PLAYER in inputs.pressed
        if kind == CameraKind.DIRECTOR and inputs.moves:
            kind = CameraKind.FREE
        elif kind == CameraKind.DIRECTOR and takes_over:
            kind = CameraKind.FREE if self.subject is None else CameraKind.ORBIT
        pointed = pointed_at(scene, self.last, roster) if SpectatorAction.PICK_PLAYER in inputs.pressed else None
        picked = self._picker.pick(inputs, roster, self.subject, pointed, elapsed)
        if picked is not None and before not in TRACKING:
            kind = CameraKind.FOLLOW
        for action in inputs.pressed:
            if action == SpectatorAction.NEXT_CAMERA:
                turn = (*cameras, None) if seated else cameras
                kind = turn[(turn.index(kind) + 1) % len(turn) if kind in turn else 0]
            elif action == SpectatorAction.OWN_CAMERA and seated:
                kind = None
            elif _CAMERA_ACTIONS.get(action) in cameras:
                kind = _CAMERA_ACTIONS[action]
        choice.camera = kind

        if picked is None and kind in TRACKING and before not in TRACKING:
            picked = self.subject if self.subject in roster else self._default_subject(scene, roster)
        if picked is not None:
            self._choose(scene, picked)
        if kind != before:
            self._director.start_over()
            self._deck_camera = None

    def _choose(self, scene: Scene, slot: int) -> None:
        self.choice.slot, self.choice.name, self._missing = slot, scene.players[slot].name, 0.0

    def _default_subject(self, scene: Scene, roster: list[int]) -> int | None:
        """The player to follow when the spectator picks a following camera without naming anyone."""
        if (slot := pointed_at(scene, self.last, roster)) is not None:
            return slot
        if self.choice.slot in roster:
            return self.choice.slot
        return next((story.subject for story in self._interest.stories(scene, roster)), neighbour(roster, None))

    def _direct(self, scene: Scene, inputs: SpectatorInput, lags: Lags, elapsed: float) -> Viewpoint | None:
        before, self._director.feature = self._director.take, self.choice.feature
        view = self._director.view(scene, self.roster, inputs.prefs.field_of_view, lags, elapsed)
        take = self._director.take
        self._tracker.stop()
        self._cuts += take is not before and take is not None
        self.subject = take.subject.slot if take and not take.lost else None
        return view

    def _track(self, scene: Scene, inputs: SpectatorInput, lags: Lags, elapsed: float) -> Viewpoint | None:
        choice, roster = self.choice, self.roster
        slot = choice.slot if choice.slot in roster and scene.players[choice.slot].name == choice.name else None
        self._missing = self._missing + elapsed if slot is None else 0.0
        if self._missing >= self._settings.linger_seconds:
            self._tracker.stop()
            if roster:
                self._choose(scene, slot := self._nearest_player(scene, roster))
        subject = None if slot is None else self.world.subject(slot)
        last, self.subject = self.last if self.subject == slot else None, slot
        if subject is None:
            return self.last if self._tracker.is_running else None
        camera = self._tracker.camera_on(subject, choice.camera == CameraKind.ORBIT, last, inputs.prefs.field_of_view)
        return camera.view(subject, inputs, lags, elapsed)

    def _nearest_player(self, scene: Scene, roster: list[int]) -> int:
        players = scene.characters[np.isin(scene.characters["slot"], roster)]
        return int(players["slot"][np.linalg.norm(players["root"] - self.last.position, axis=1).argmin()])

    def _free_view(self, kind: CameraKind, inputs: SpectatorInput, lags: Lags, elapsed: float) -> Viewpoint:
        self._tracker.stop()
        self.subject, last = None, self.last
        if kind == CameraKind.FREE and not isinstance(self._free_camera, FreeCamera):
            self._free_camera = FreeCamera(self._planet, self._settings, last)
        elif self._free_camera is None or (kind == CameraKind.PLANET and isinstance(self._free_camera, FreeCamera)):
            fov = inputs.prefs.field_of_view
            self._free_camera = PlanetCamera(self._planet, self._settings, last.position, last.heading, fov)
            self._cuts += 1
        return self._free_camera.view(inputs, lags, elapsed)
