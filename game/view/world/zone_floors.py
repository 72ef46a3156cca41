"""Darkness over the floors of zones."""

from itertools import compress

import numpy as np
from panda3d.core import NodePath, PandaNode

from game.core.shapes import join, lathe
from game.planet.arenas import ARENA_RADIUS
from game.planet.floors import KERB_WIDTH, wrapped
from game.planet.layout import PropLayout
from game.planet.planet import Planet
from game.view.render.geoms import shape_node

_SHROUD = (0.07, 0.04, 0.16, 0.62)


class FloorShade:
    """Darkness over the floor of each zone that is dormant."""

    def __init__(self, parent: "NodePath[PandaNode]", planet: Planet) -> None:
        self._root = parent.attach_new_node("shrouds")
        self._root.set_color_scale(_SHROUD)
        reaches = np.linspace(ARENA_RADIUS + KERB_WIDTH, 0.0, 7)
        cap = lathe([(reach, 0.04) for reach in reaches], 32).painted(0xFFFFFF, 1.0)
        self._caps = [wrapped(cap, PropLayout(zone.position, zone.heading)) for zone in planet.zones]
        self._dormant: list[int] = []

    def cover(self, dormant: list[int]) -> None:
        """Takes a flag for each zone."""
        if dormant != self._dormant:
            self._dormant = dormant
            self._root.node().remove_all_children()
            if caps := list(compress(self._caps, dormant)):
                shape_node("shroud", join(*caps)).reparent_to(self._root)

    def remove(self) -> None:
        self._root.remove_node()
