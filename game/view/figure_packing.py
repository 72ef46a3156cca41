"""What the figure shader is given in a frame. Nothing here needs Panda3D."""

from enum import IntEnum
from typing import Annotated, NamedTuple, cast

import numpy as np

from game.client.frame import Scene
from game.core.arrays import dots
from game.core.kernels import Array, Layout, Table, new_table
from game.core.shapes import channels
from game.sim.figure import BLEND_STEPS, Archetype, Body, Mode, Signal
from game.sim.shown import Shown
from game.tuning.weapons import MAX_WEAPONS, Model
from game.view.palette import TEAM_COLOURS
from game.view.weapon_meshes import blade_share

Texel = Annotated[Array, Layout("f4", (4,))]

MESHES: tuple[Archetype | Model, ...] = (*Archetype, *Model)

_HAIR_COLOURS = np.array([channels(hair) for hair in (0xFFD45A, 0xD8602C, 0x4A3468, 0xF2E6FF, 0x96562E)]) / 255
_SHADOW_REACH = 7.0  # a figure so far behind the camera can still throw its shadow into view


class Layer(IntEnum):
    SOLID = 0
    FADED = 1  # the player's own figure, when the camera is close
    GHOST = 2


class Look:
    """One instance of a mesh. Four texels, exactly as the vertex shader reads them."""

    team: Texel  # the colour, and the opacity
    hair: Texel  # the colour, and the row of the character's bodies
    effects: Texel  # the flash, the shimmer, the share of a blade's length, and whether it is a ghost
    signals: Texel  # whether it is warning, winding up, exposed, and alive


class Batch(NamedTuple):
    """The looks from `first` on that are drawn with one of `MESHES`."""

    layer: int
    mesh: int
    first: int
    instances: int


def pack_bodies(characters: Table[Shown], into: Table[Body] | None = None) -> Table[Body]:
    """The (characters, parts) transforms, bit for bit as the shader gets them."""
    bodies = characters["bodies"]
    rows = cast(Array, new_table(Body, *bodies.shape) if into is None else into[: len(bodies)])
    rows.view(np.uint8)[:] = bodies.view(np.uint8)  # as bytes: numpy copies records field by field
    return cast(Table[Body], rows)


def pack_looks(scene: Scene) -> tuple[Table[Look], list[Batch]]:
    """Two instances, a figure and its weapon, for each character to be drawn. The ghost's row follows the others."""
    characters, ghost, viewpoint = scene.characters, scene.ghost, scene.viewpoint

    def column(name: str) -> Array:
        return np.concatenate([characters["figure"][name], ghost["figure"][name]])

    archetypes = column("archetype")
    is_ghost = np.arange(len(archetypes)) >= len(characters)
    opacities = np.where(is_ghost, scene.ghost_opacity, 1.0)
    opacities[: min(len(characters), 1)] = viewpoint.own_opacity
    models = np.zeros(MAX_WEAPONS, int)
    models[: len(scene.tuning.weapons.weapons)] = [weapon.model for weapon in scene.tuning.weapons.weapons]
    held = models[column("weapon")]

    looks = new_table(Look, len(archetypes))
    slots = np.concatenate([characters["slot"], ghost["slot"]])
    looks["team"][:, :3], looks["team"][:, 3] = TEAM_COLOURS[:, :3][column("team")], opacities
    looks["hair"][:, :3], looks["hair"][:, 3] = _HAIR_COLOURS[slots % len(_HAIR_COLOURS)], np.arange(len(looks))
    lengths = np.where(held == Model.BLADE, blade_share(column("action"), column("action_progress")), 1.0)
    looks["effects"].T[:] = column("flinch") / BLEND_STEPS, column("protected"), lengths, is_ghost
    signals, alive = column("signal"), column("mode") != Mode.DEAD
    looks["signals"].T[:] = signals == Signal.WARNING, signals == Signal.WIND_UP, signals == Signal.EXPOSED, alive

    ahead = dots(np.concatenate([characters["root"], ghost["root"]]) - viewpoint.position, np.array(viewpoint.forward))
    known = (archetypes != Archetype.ABSENT) & (archetypes < len(Archetype))
    rows = np.flatnonzero(known & (ahead > -_SHADOW_REACH) & ~(is_ghost & (opacities <= 0.0)))
    layers = np.where(is_ghost, Layer.GHOST, np.where(opacities < 1.0, Layer.FADED, Layer.SOLID))
    keys = (layers * len(MESHES) + np.stack([archetypes, len(Archetype) + held]))[:, rows].ravel()
    counts = np.bincount(keys).tolist()
    batches, first = [], 0
    for key, count in enumerate(counts):
        if count:
            batches.append(Batch(*divmod(key, len(MESHES)), first, count))
            first += count
    return looks[np.tile(rows, 2)[np.argsort(keys, kind="stable")]], batches
