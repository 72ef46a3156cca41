"""Packs a frame's characters into the buffers that character.glsl reads. Nothing here needs Panda3D."""

import math
from enum import IntEnum
from typing import Annotated

import numpy as np

from game.core.kernels import Array, ArrayLayout, Table, inline, kernel, new_table
from game.core.shapes import channels
from game.core.vec import ZERO, Vec3, length, vec
from game.sim.limits import MAX_CHARACTERS
from game.sim.net_state import BLEND_STEPS, Archetype, Bone, MoveMode, Signal
from game.sim.posed_character import PosedCharacter
from game.tuning.skeleton import PARTS
from game.tuning.species import MAX_SPECIES
from game.tuning.weapons import WeaponModel, WeaponTable
from game.view.characters.weapon_visuals import blade_fraction, held_by
from game.view.characters.worn import Worn
from game.view.render.palette import TEAM_COLOURS, tint_in

Texel = Annotated[Array, ArrayLayout("f4", (4,))]

# Meshes are numbered: one for each archetype, then one for each weapon model, then the low-detail player.
PLAIN_PLAYER = MAX_SPECIES + len(WeaponModel)  # only players come in such crowds that one is worth another draw call
MESHES = PLAIN_PLAYER + 1

_HAIR_COLOURS = np.array([channels(hair) for hair in (0xFFD45A, 0xD8602C, 0x4A3468, 0xF2E6FF, 0x96562E)]) / 255
_ROWS = MAX_CHARACTERS + 2  # and the player's own, and the ghost


class MeshLayer(IntEnum):
    SOLID = 0
    FADED = 1  # the player's own character, when the camera is close
    GHOST = 2


class InstanceLook:
    """One instance of a mesh. Five texels, exactly as the vertex shader reads them."""

    team: Texel  # the colour, and the opacity
    hair: Texel  # the colour, and the row of the character's bones
    effects: Texel  # the flash, the shimmer, the fraction of a blade's length, and whether it is a ghost
    signals: Texel  # whether it is warning, winding up, exposed, and alive
    outfit: Texel  # a player's character and hat, and where the hat sits


class Packing:
    """For each visible character: a row of bones, and two instances (looks), one for it and one for its weapon."""

    def __init__(self) -> None:
        self.archetypes = MAX_SPECIES  # any beyond are not drawn
        self.worn = new_table(Worn, MAX_CHARACTERS)  # by slot
        self.bones = new_table(Bone, _ROWS, PARTS)
        self.looks = new_table(InstanceLook, 2 * _ROWS)
        self.ends = np.zeros(len(MeshLayer) * MESHES, np.int64)
        """The looks are in batches, by layer and then by mesh. This is where each batch ends."""
        self._batches = np.zeros(2 * _ROWS, np.int64)
        self._unsorted = new_table(InstanceLook, 2 * _ROWS)

    def pack(
        self,
        characters: Table[PosedCharacter],
        own_opacity: float,
        ghost: Table[PosedCharacter],
        ghost_opacity: float,
        weapon_table: WeaponTable,
        eye: Vec3 = ZERO,
        plain_beyond: float = math.inf,
    ) -> int:
        """Returns how many rows of bones were written."""
        tables = self.bones, self._unsorted, self._batches, self.looks, self.ends
        inputs = characters, float(own_opacity), ghost, float(ghost_opacity), eye, plain_beyond, weapon_table
        return _pack(*inputs, self.archetypes, TEAM_COLOURS, self.worn, *tables)


@kernel
def _pack(
    characters: Table[PosedCharacter],
    own_opacity: float,
    ghost: Table[PosedCharacter],
    ghost_opacity: float,
    eye: Vec3,
    plain_beyond: float,
    weapon_table: WeaponTable,
    archetypes: int,
    teams: Array,
    worn: Table[Worn],
    bones: Table[Bone],
    unsorted: Table[InstanceLook],
    batches: Array,
    looks: Table[InstanceLook],
    ends: Array,
) -> int:
    rows = 0
    for index in range(min(len(characters) + (len(ghost) if ghost_opacity > 0.0 else 0), _ROWS)):
        is_ghost = index >= len(characters)
        posed = ghost[index - len(characters)] if is_ghost else characters[index]
        if posed.culled or not Archetype.ABSENT < posed.net_state.archetype < archetypes:
            continue
        opacity = ghost_opacity if is_ghost else own_opacity if index == 0 else 1.0
        layer = MeshLayer.GHOST.value if is_ghost else MeshLayer.FADED.value if opacity < 1.0 else MeshLayer.SOLID.value
        model = held_by(posed.net_state, weapon_table).model
        for part in range(PARTS):
            bones[rows, part] = posed.bones[part]
        _describe(unsorted[rows], posed, rows, model, teams, opacity, is_ghost)
        outfit = worn[posed.slot % len(worn)]
        _store(unsorted[rows].outfit, (1.0 * outfit.character, 1.0 * outfit.hat, outfit.perch_ahead, outfit.perch))
        is_plain = posed.net_state.archetype == Archetype.PLAYER and length(vec(posed.root) - eye) > plain_beyond
        batches[2 * rows] = layer * MESHES + (PLAIN_PLAYER if is_plain else posed.net_state.archetype)
        batches[2 * rows + 1] = layer * MESHES + MAX_SPECIES + model
        rows += 1

    # A counting sort: `ends` holds each batch's size, then its start, and at last its end.
    ends[:] = count = 0
    for instance in range(2 * rows):
        ends[batches[instance]] += 1
    for batch in range(len(ends)):
        ends[batch], count = count, count + ends[batch]
    for instance in range(2 * rows):
        looks[ends[batches[instance]]] = unsorted[instance // 2]
        ends[batches[instance]] += 1
    return rows


@inline
def _describe(
    look: InstanceLook, posed: PosedCharacter, row: int, model: int, teams: Array, opacity: float, is_ghost: bool
) -> None:
    net_state, hair = posed.net_state, posed.slot % len(_HAIR_COLOURS)
    red, green, blue, _ = tint_in(teams, net_state.team)
    _store(look.team, (red, green, blue, opacity))
    _store(look.hair, (_HAIR_COLOURS[hair, 0], _HAIR_COLOURS[hair, 1], _HAIR_COLOURS[hair, 2], float(row)))
    blade = blade_fraction(net_state) if model == WeaponModel.BLADE else 1.0
    _store(look.effects, (net_state.flinch / BLEND_STEPS, float(net_state.protected), blade, 1.0 * is_ghost))
    signal, alive = net_state.signal, net_state.mode != MoveMode.DEAD
    warning = signal == Signal.WARNING or Signal.COILING <= signal <= Signal.PINNING
    winding, exposed = signal == Signal.WIND_UP, signal == Signal.EXPOSED or signal == Signal.RECOVERING
    _store(look.signals, (1.0 * warning, 1.0 * winding, 1.0 * exposed, 1.0 * alive))


@inline
def _store(texel: Array, values: tuple[float, float, float, float]) -> None:
    texel[0], texel[1], texel[2], texel[3] = values
