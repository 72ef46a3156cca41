"""From a scene as nobody sees it to the one that a watcher's camera does."""

from dataclasses import replace
from typing import NamedTuple

import msgspec
import numpy as np

from game.client.expedition.replica import doings_of
from game.client.frame import Scene, Viewpoint
from game.client.hud_state import read_hud
from game.client.prediction.aim import aim_point
from game.client.remote.world import RemoteWorld
from game.client.spectator.camera_manager import CameraManager
from game.client.spectator.input import SpectatorInput
from game.client.spectator.state import UNSEATED, CameraKind, SpectatorState
from game.sim.character.stance import chest_of
from game.sim.character.state import Character
from game.sim.limits import TICK
from game.tuning.tuning import Tuning


class Permissions(NamedTuple):
    """What the host lets someone watch."""

    cameras: tuple[CameraKind, ...] = tuple(CameraKind)
    players: list[int] | None = None  # None for all


FULL_LEAVE = Permissions()


def presented(
    scene: Scene,
    remote_world: RemoteWorld,
    cameras: CameraManager,
    states: dict[int, Character],
    packed_tuning: Tuning,
    cues: SpectatorInput,
    seconds: float,
    elapsed: float,
    leave: Permissions = FULL_LEAVE,
) -> Scene:
    """`scene` is a spectator's, or a dead or boarded player's own. `seconds` is the round's clock."""
    seated = scene.slot != UNSEATED
    roster = [slot for slot in cameras.roster(scene, leave.players) if slot != scene.slot]
    view = cameras.view(scene, remote_world, roster, leave.cameras, cues, seconds, elapsed)
    camera, subject, taste = cameras.choice.camera, cameras.subject, cues.taste
    if leave.players is not None:
        taste = msgspec.structs.replace(taste, cargo=False, outlines=False)
    personal = view is None
    if personal:
        taste = msgspec.structs.replace(taste, hud=True, outlines=False)
    spectator = SpectatorState(camera, leave.cameras, subject, roster, personal, seated, taste, cameras.cuts)
    spectator.respawn_seconds = scene.hud.respawn_seconds
    scene = replace(scene, spectator=spectator)
    if view is None:
        return scene

    scene.viewpoint, scene.ghost = view, scene.ghost[:0]
    scene.hud = replace(scene.hud, names_in_sight=remote_world.in_sight(view.position))
    if subject is not None:  # first, where the view looks for whoever the picture is about
        scene.characters = scene.characters[np.argsort(scene.characters["slot"] != subject, kind="stable")]
    if camera == CameraKind.FOLLOW and subject is not None and subject in states:
        spectator.personal = True
        _become(scene, subject, states[subject], view, packed_tuning)
    return scene


def _become(scene: Scene, slot: int, state: Character, view: Viewpoint, packed_tuning: Tuning) -> None:
    """Give the scene the HUD of the player who is followed."""
    chest = chest_of(state, packed_tuning.movement)
    aim = aim_point(
        scene.characters[1:], packed_tuning.skeleton, scene.planet.collision, view.position, view.forward, chest
    )
    left = None if scene.hud.round_seconds is None else scene.hud.round_seconds / TICK
    scene.slot, scene.hud = (
        slot,
        read_hud(state, aim, left, scene.hud.names_in_sight, scene.zones, scene.planet, packed_tuning),
    )
    if scene.expedition:
        scene.expedition = replace(scene.expedition, **doings_of(state))
