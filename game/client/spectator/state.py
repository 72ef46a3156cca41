"""A spectator's state in one frame, as the view needs it."""

from dataclasses import dataclass
from enum import Enum

from game.client.spectator.input import SpectatorPrefs

UNSEATED = -2
"""A spectator's slot. No event names it, not even as NOBODY; as an index it is a row of `Combat` that no seat uses."""


class CameraKind(Enum):
    DIRECTOR = "Director"
    FOLLOW = "Follow"
    ORBIT = "Orbit"
    FREE = "Free flight"
    PLANET = "Whole planet"


@dataclass(slots=True)
class SpectatorState:
    camera: CameraKind | None  # None while a dead or boarded player keeps their own view
    cameras: tuple[CameraKind, ...]  # that this spectator may use
    subject: int | None  # the slot that the camera is on
    roster: list[int]  # the slots that may be picked now; a player's number is one more
    personal: bool  # the scene's slot, HUD and expedition are the subject's, or else the spectator's own
    seated: bool  # the spectator is a dead or boarded player
    prefs: SpectatorPrefs  # less whatever the host forbids
    cuts: int  # how often the camera has jumped
    live: bool = True  # and not a recording
    respawn_seconds: float | None = None  # the spectator's own
