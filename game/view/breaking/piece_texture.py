"""The timetable as a texture, from which pieces.glsl works out where each vertex is."""

from typing import NamedTuple

import numpy as np
from panda3d.core import PTA_LVecBase4f, SamplerState, Texture

from game.view.breaking.timetable import Timetable
from game.view.render.geoms import Node

_IN_A_ROW, _TEXELS = 256, 4  # as pieces.glsl has them. A buffer texture might not hold the largest planet's


class Burst(NamedTuple):
    swelling: float = 0.0  # from 0 to 1, before the pieces fly
    adrift: float = 0.0  # seconds since they did


class PieceTexture:
    def __init__(self, timetable: Timetable) -> None:
        self._timetable, self._revision = timetable, 0
        pieces, fallen, standing = timetable.pieces, timetable.pieces[timetable.fallen], timetable.standing
        height = -(-len(pieces) // _IN_A_ROW)
        self._image = np.zeros((height * _IN_A_ROW, _TEXELS, 4), np.float32)
        rows = self._rows = self._image[: len(pieces)]
        rows[:, 1, :3], rows[:, 1, 3] = pieces["centre"], pieces["radius"]
        rows[standing, 1, :3] = fallen["centre"]
        rows[standing, 2, :3], rows[standing, 2, 3] = fallen["axis"], np.arccos(fallen["cosine"].clip(-1.0, 1.0))
        rows[:, 0, 3] = timetable.carriers
        self._texture = Texture("pieces")
        self._texture.setup_2d_texture(_IN_A_ROW * _TEXELS, height, Texture.T_float, Texture.F_rgba32)
        self._texture.minfilter = self._texture.magfilter = SamplerState.FT_nearest
        self._clock = PTA_LVecBase4f.empty_array(1)
        self.update(Burst())

    def bind(self, node: Node) -> None:
        """Give the inputs of pieces.glsl to everything beneath `node`."""
        node.set_shader_inputs(pieces=self._texture, piece_clock=self._clock)

    def update(self, burst: Burst) -> None:
        timetable = self._timetable
        self._clock[0] = timetable.seconds, timetable.warning, *burst
        if self._revision != timetable.revision:
            self._revision, rows = timetable.revision, self._rows
            rows[:, 0, 0], rows[:, 0, 1], rows[:, 0, 2] = timetable.begins, timetable.stirs, timetable.goes
            rows[:, 3, 0] = timetable.cracks
            image = np.frombuffer(memoryview(self._texture.modify_ram_image()), np.float32)  # type: ignore[arg-type]
            for channel, source in enumerate((2, 1, 0, 3)):  # Panda3D keeps blue first
                image[channel::4] = self._image.ravel()[source::4]
