"""The player's team mates, whether they are drawn or only pinned on the map."""

from typing import NamedTuple

from game.client.frame import Scene
from game.core.vec import Vec3
from game.sim.net_state import BLEND_STEPS, Archetype, MoveMode
from game.sim.rules.teams import Sides


class Mate(NamedTuple):
    slot: int
    name: str
    place: Vec3
    downed: int  # as in the net state
    revival: float


def mates_of(scene: Scene, downed: bool) -> list[Mate]:
    """Those who are downed, or else those who stand."""
    if scene.slot not in scene.players or (scene.expedition and scene.expedition.mode is Sides.FREE_FOR_ALL):
        return []
    team, posed, net_states, pins = (
        scene.players[scene.slot].team,
        scene.characters,
        scene.characters["net_state"],
        scene.pins,
    )
    shown = (net_states["downed"] > 0) == downed
    pinned = ((pins["downed"] > 0) == downed) & (pins["team"] == team)
    if not (shown.any() or pinned.any()):
        return []
    shown &= (net_states["team"] == team) & (net_states["archetype"] == Archetype.PLAYER.value)
    shown &= net_states["mode"] != MoveMode.DEAD.value
    columns = posed["slot"], posed["root"], net_states["downed"], net_states["revival"]
    rows = [*zip(*(column[shown].tolist() for column in columns), strict=True)]
    rows += [
        (*row, 0) for row in zip(*(pins[name][pinned].tolist() for name in ("slot", "place", "downed")), strict=True)
    ]
    return [
        Mate(slot, scene.players[slot].name, Vec3(*place), seconds, revival / BLEND_STEPS)
        for slot, place, seconds, revival in rows
        if slot != scene.slot and slot in scene.players
    ]
