"""When the ground goes, in every direction, as a texture for the map. It is an octahedral projection."""

import math

import numpy as np
from panda3d.core import SamplerState, Texture

from game.client.frame import Scene
from game.client.per_planet import per_planet
from game.core.kernels import Array
from game.planet.planet import Mesh, Planet
from game.view.breaking.timetable import NEVER, Timetable
from game.view.render.geoms import Node
from game.view.render.shaders import VectorInput

_SIZE = 256
_SAMPLES = 400_000  # about so many, spread over the triangles of the ground


class CrustMap:
    def __init__(self, node: Node) -> None:
        """It gives globe.frag its inputs."""
        self._texture = Texture("crust")
        self._texture.setup_2d_texture(_SIZE, _SIZE, Texture.T_float, Texture.F_r32)
        self._texture.minfilter = self._texture.magfilter = SamplerState.FT_nearest
        node.set_shader_input("crust", self._texture)
        self._clock = VectorInput(node, "crust_clock")
        self._known: tuple[Planet, Timetable] | None = None
        self._revision, self._written = 0, b""

    def follow(self, scene: Scene) -> None:
        if self._known is None or self._known[0] is not scene.planet:
            self._known, self._revision, self._written = (scene.planet, Timetable(scene.planet.pieces)), 0, b""
            self._write(np.full(_SIZE * _SIZE, NEVER))
        planet, timetable = self._known
        timetable.follow(scene)
        self._clock.set((timetable.seconds, timetable.warning, float(not planet.core)))
        if self._revision != timetable.revision:
            self._revision, times = timetable.revision, timetable.goes[timetable.is_plate].tobytes()
            if times != self._written:  # most breaks are of cover
                self._written = times
                self._write(timetable.goes[plates_of(planet)])

    def _write(self, times: Array) -> None:
        self._texture.set_ram_image(times.astype(np.float32).tobytes())


@per_planet
def plates_of(planet: Planet) -> Array:
    """It is too slow for a frame, so call it as the planet loads."""
    return plates_by_texel(planet.terrain)


def plates_by_texel(terrain: Mesh) -> Array:
    across = math.ceil(math.sqrt(2.0 * _SAMPLES / len(terrain.corners)))
    weights = [(i, j, across - 1 - i - j) for i in range(across) for j in range(across - i)]
    points = (np.array(weights, np.float32) + 1 / 3) @ terrain.corners
    x, y, z = np.moveaxis(points / np.abs(points).sum(axis=2, keepdims=True), 2, 0)
    flat = [np.where(z < 0.0, np.copysign(1.0 - np.abs(other), own), own) for own, other in ((y, x), (x, y))]
    rows, columns = ((np.array(flat) + 1.0) * (_SIZE / 2)).astype(int).clip(0, _SIZE - 1)
    plates = np.full((_SIZE, _SIZE), -1)
    plates[rows, columns] = terrain.pieces[:, np.newaxis]
    while (plates < 0).any():  # under a large triangle
        for shift, axis in ((1, 0), (-1, 0), (1, 1), (-1, 1)):
            plates = np.where(plates < 0, np.roll(plates, shift, axis), plates)
    return plates.ravel()
