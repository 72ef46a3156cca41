"""The chequered floors of zones and of the practice range. They are drawn only, a finger above the ground."""

from dataclasses import replace
from itertools import compress

import numpy as np
from panda3d.core import NodePath, PandaNode

from game.core.kernels import Array
from game.core.shapes import Point2, Shape, join, lathe, triangles
from game.planet import practice
from game.planet.arenas import ARENA_RADIUS
from game.planet.biome import Palette
from game.planet.layout import Plan
from game.planet.planet import Planet
from game.view.geoms import shape_node

TILE = 1.5
_LIFT = 0.012
_KERB = 0xB89868
_KERB_WIDTH = 0.35
_SHROUD = (0.07, 0.04, 0.16, 0.62)


def floors(planet: Planet, palette: Palette) -> Shape:
    if planet.recipe.practice:
        tiles = (_chequer(low, high, TILE, palette) for low, high in practice.layout().floors)
        return _wrapped(join(*tiles), practice.plan())
    arena = _arena(palette)
    return join(*(_wrapped(arena, Plan(zone.position, zone.heading)) for zone in planet.zones))


class Shrouds:
    """Darkness over the floor of each zone that is dormant."""

    def __init__(self, parent: "NodePath[PandaNode]", planet: Planet) -> None:
        self._root = parent.attach_new_node("shrouds")
        self._root.set_color_scale(_SHROUD)
        reaches = np.linspace(ARENA_RADIUS + _KERB_WIDTH, 0.0, 7)
        cap = lathe([(reach, 0.04) for reach in reaches], 32).painted(0xFFFFFF, 1.0)
        self._nodes = [shape_node("shroud", _wrapped(cap, Plan(zone.position, zone.heading))) for zone in planet.zones]
        self._dormant: list[int] = []

    def cover(self, dormant: list[int]) -> None:
        """Takes a flag for each zone."""
        if dormant != self._dormant:
            self._dormant = dormant
            self._root.node().remove_all_children()
            for node in compress(self._nodes, dormant):
                node.reparent_to(self._root)

    def remove(self) -> None:
        self._root.remove_node()


def _arena(palette: Palette) -> Shape:
    """Squares, in pieces small enough that those across the rim can be pulled in to it."""
    square = _chequer((-ARENA_RADIUS, -ARENA_RADIUS), (ARENA_RADIUS, ARENA_RADIUS), TILE / 3, palette)
    reaches = np.linalg.norm(square.corners, axis=2, keepdims=True)
    round_floor = replace(square, corners=square.corners * (ARENA_RADIUS / np.maximum(reaches, ARENA_RADIUS)))
    kerb = lathe([(ARENA_RADIUS + _KERB_WIDTH, 0.005), (ARENA_RADIUS - 0.05, 0.005)], 64).painted(_KERB)
    return join(round_floor.only(reaches.min(axis=(1, 2)) < ARENA_RADIUS), kerb)


def _chequer(low: Point2, high: Point2, step: float, palette: Palette) -> Shape:
    xs, ys = np.meshgrid(*(np.arange(start, end - step / 2, step) for start, end in zip(low, high, strict=True)))
    origins = np.stack([xs, ys, np.zeros_like(xs)], axis=-1).reshape(-1, 1, 3)
    piece = np.array([(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 0, 0), (1, 1, 0), (0, 1, 0)]) * step
    pieces = triangles(origins + piece)
    dark: Array = np.floor(pieces.centres[:, :2] / TILE).sum(axis=1) % 2 == 0
    return pieces.painted(palette.floor[0]).painted(palette.floor[1], where=dark)


def _wrapped(flat: Shape, plan: Plan) -> Shape:
    return replace(flat, corners=plan.points(flat.corners[..., :2], flat.corners[..., 2] + _LIFT))
