"""What a scene shows of the prizes: where the crown is, and which zones the player owns and holds."""

import math

import numpy as np

from game.client.frame import Scene
from game.core.arrays import lengths
from game.core.scalars import ramp
from game.core.vec import Vec3, length, lerp, unit, vec
from game.sim.net_state import Archetype, MoveMode
from game.sim.prizes.state import Crown, CrownPhase

_LEAP_HEIGHT = 5.0  # metres, and more for a long leap
_PLUNGE = 5  # the power of time by which it falls: it hangs in the sky for most of its warning


def place_of(scene: Scene, slot: int | None) -> Vec3 | None:
    """Of a player's feet: exact if they are drawn, and else from their map pin. None for the dead or unknown."""
    if slot is None:
        return None
    slots, pinned = scene.characters["slot"].tolist(), scene.pins["slot"].tolist()
    if slot in slots and (posed := scene.characters[slots.index(slot)]).net_state.archetype == Archetype.PLAYER:
        return None if posed.net_state.mode == MoveMode.DEAD else vec(posed.root)
    return vec(scene.pins[pinned.index(slot)].place) if slot in pinned else None


def crown_place(scene: Scene) -> Vec3 | None:
    """Where to go for it: where it lies or will land, or the feet of whoever wears it."""
    if scene.expedition is None:
        return None
    crown = scene.expedition.crown
    if crown.is_loose:
        return Vec3(*crown.place)
    if crown.phase == CrownPhase.GUARDED:
        return scene.boss.foot if scene.boss else None
    return place_of(scene, crown.wearer)


def flight_of(crown: Crown, tick: float) -> Vec3:
    """Where a loose crown is, on its way to the ground or on it."""
    origin, place = Vec3(*crown.origin), Vec3(*crown.place)
    if crown.phase == CrownPhase.LYING or tick >= crown.lands:
        return place
    done = ramp(tick, min(crown.since, crown.lands - 1), crown.lands)
    if crown.phase == CrownPhase.FALLING:
        return lerp(origin, place, 0.3 * done + 0.7 * done**_PLUNGE)
    arc = (_LEAP_HEIGHT + 0.15 * length(place - origin)) * math.sin(math.pi * done)
    return unit(lerp(origin, place, done)) * (length(origin) + (length(place) - length(origin)) * done + arc)


def wears_crown(scene: Scene) -> bool:
    """Whether the scene's own player does."""
    return scene.expedition is not None and scene.expedition.crown.wearer == scene.slot


def zones_owned(scene: Scene) -> int:
    """By the side of the scene's own player."""
    player = scene.players.get(scene.slot)
    return int(np.count_nonzero(scene.zones["owner"] == player.team)) if player and player.team else 0


def zones_held(scene: Scene) -> list[int]:
    """The numbers of the zones that are paying the scene's own player for staying near them."""
    player, hud = scene.players.get(scene.slot), scene.hud
    if player is None or hud.respawn_seconds is not None or hud.bleed_seconds is not None:
        return []
    owned = np.flatnonzero(scene.zones["owner"] == player.team)
    if not len(owned) or not player.team or (feet := place_of(scene, scene.slot)) is None:
        return []
    distances = lengths(scene.planet.zones["position"][owned] - feet)
    held: list[int] = owned[distances <= scene.tuning.match.scoring.holding_distance].tolist()
    return held
