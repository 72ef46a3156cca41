"""Reads the HUD's values from a character's state."""

from typing import NamedTuple

from game.client.frame import HudState, Scene
from game.client.prediction.aim import shot_end
from game.core.kernels import Table, kernel
from game.core.vec import Vec3, vec
from game.planet.bvh import CollisionWorld
from game.planet.planet import Site
from game.sim.character.cable import find_anchor
from game.sim.character.stance import chest_of
from game.sim.character.state import Character
from game.sim.character.weapon import rounds_left
from game.sim.combat.launch import spread_of
from game.sim.limits import TICK
from game.sim.net_state import Action, MoveMode
from game.sim.rules.zone_state import Zone
from game.sim.rules.zones import is_in_zone
from game.tuning.tuning import Tuning
from game.tuning.weapons import HitShape


class _Readings(NamedTuple):
    health: float
    shield: float
    weapon: int
    ammunition: int
    reload_progress: float  # this and the next two are negative where there is none
    respawn_seconds: float
    zone: int
    spread_degrees: float
    shot_end: Vec3
    anchor_in_reach: bool


def read_hud(scene: Scene, me: Character, aim: Vec3, names: list[int], tuning: Tuning) -> HudState:
    read = _read(me, aim, scene.zones, scene.planet.zones, tuning, scene.planet.collision)
    return HudState(
        health=read.health,
        shield=read.shield,
        weapon=read.weapon,
        ammunition=read.ammunition,
        reload_progress=None if read.reload_progress < 0.0 else read.reload_progress,
        spread_degrees=read.spread_degrees,
        blocked_at=None if read.shot_end == aim else read.shot_end,
        anchor_in_reach=read.anchor_in_reach,
        respawn_seconds=None if read.respawn_seconds < 0.0 else read.respawn_seconds,
        bleed_seconds=int(me.bleeding.ticks_left) * TICK if me.downed else None,
        revival=float(me.bleeding.revival) if me.downed else 0.0,
        zone=None if read.zone < 0 else read.zone,
        round_seconds=scene.hud.round_seconds,
        names_in_sight=names,
    )


@kernel
def _read(
    me: Character, aim: Vec3, zones: Table[Zone], sites: Table[Site], tuning: Tuning, collision: CollisionWorld
) -> _Readings:
    arms, vitals, match = me.arms, me.vitals, tuning.match
    weapon, alive, zone = tuning.weapons.weapons[arms.weapon], me.mode != MoveMode.DEAD, -1
    able = alive and not me.downed
    for number in range(min(len(zones), len(sites)) if able else 0):
        if not zones[number].dormant and is_in_zone(vec(me.position), vec(sites[number].position), match.capture):
            zone = number
            break
    shoots = able and weapon.shape != HitShape.BLADE
    return _Readings(
        vitals.health,
        vitals.shield,
        arms.weapon,
        rounds_left(arms, weapon),
        arms.action_tick / max(arms.action_ticks, 1) if arms.action == Action.RELOAD else -1.0,
        -1.0 if alive else max(match.health.respawn_seconds - vitals.dead_ticks * TICK, 0.0),
        zone,
        spread_of(me, weapon),
        shot_end(collision, chest_of(me, tuning.movement), aim) if shoots else aim,
        able and find_anchor(me, aim, tuning.movement, collision).hit,
    )
