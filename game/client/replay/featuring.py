"""Keeps the camera on the marks that a viewer has jumped to, or that a film is about."""

import math

from game.client.replay.round_playback import RoundPlayback
from game.client.spectator.camera_manager import TRACKING, CameraChoice
from game.client.spectator.director import Feature
from game.client.spectator.state import CameraKind
from game.replay.contents import KILL, POT, TimelineMark
from game.sim.limits import BOSS, MAX_SEATS, TICK_RATE

_BETWEEN_MARKS = TICK_RATE // 2  # for which one is still seen, before the camera turns to the next
_CLOSE_RANGE = 16.0  # metres: from further off, a victim is too small over the killer's shoulder


class Featuring:
    """It lends the camera to the director, and then gives the viewer's own back."""

    def __init__(self, choice: CameraChoice) -> None:
        self._choice = choice
        self._marks: list[TimelineMark] = []
        self._featured: TimelineMark | None = None
        self._own_camera: CameraKind | None = None
        self._until = 0.0

    @property
    def followed(self) -> int | None:
        """The player whom the viewer has chosen to follow."""
        return self._choice.slot if (self._own_camera or self._choice.camera) in TRACKING else None

    def begin(self, marks: tuple[TimelineMark, ...], until: float) -> None:
        """A camera that follows the killer or the victim is left as it is."""
        self.end()
        involved = {slot for mark in marks for slot in (mark.actor, mark.target if mark.kind == KILL else None)}
        if marks and (self.followed is None or self.followed not in involved):
            self._marks, self._until = list(marks), until
            self._own_camera, self._choice.camera = self._choice.camera, CameraKind.DIRECTOR

    def end(self) -> None:
        if self._marks and self._choice.camera == CameraKind.DIRECTOR:
            self._choice.camera = self._own_camera
        self._marks, self._featured, self._own_camera, self._choice.feature = [], None, None, None

    def follow(self, playback: RoundPlayback, position: float) -> None:
        """Call it before each frame."""
        if self._marks and (position > self._until or self._choice.camera != CameraKind.DIRECTOR):
            self.end()
        while len(self._marks) > 1 and position > self._marks[0].moment + _BETWEEN_MARKS:
            del self._marks[0]
        if self._marks and self._marks[0] is not self._featured:
            self._featured = self._marks[0]
            self._choice.feature = _feature_of(self._featured, playback)


def _feature_of(mark: TimelineMark, playback: RoundPlayback) -> Feature:
    if mark.kind != KILL:
        return Feature(mark.actor, BOSS if mark.kind == POT else None)
    if mark.actor is not None and mark.actor < MAX_SEATS and mark.actor != mark.target:
        audit = playback.audit_of(mark)
        if mark.minor or (audit and audit.path and math.dist(audit.path[0], audit.path[-1]) < _CLOSE_RANGE):
            return Feature(mark.actor, mark.target)
    return Feature(mark.target, None if mark.actor == mark.target else mark.actor)
