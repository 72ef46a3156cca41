"""The tunnel between two planets. It opens in the wreck of the one, and hides the change to the other."""

import math
from typing import NamedTuple

import numpy as np
from panda3d.core import TransparencyAttrib

from game.client.frame import ShipPose
from game.client.travel.ship import outwards_of
from game.core.scalars import mix
from game.core.vec import Vec3, cross, tangent
from game.view.hud.drawing.style import colour_of
from game.view.render.geoms import Node, attach_shaded, make_geom, shape_node
from game.view.render.shaders import VectorInput, load_shader
from game.view.travel import models
from game.view.travel.deck import ORDER
from game.view.world.sun import SHADOW_CAMERA

_EVERYWHERE = 1.6  # radians from the axis: beyond the corners of any view that the flight has
_CLOSED = -0.1
_SQUARES_A_SECOND = 2.4
_FLOTSAM = 14
_FLOTSAM_AHEAD, _FLOTSAM_BEHIND, _FLOTSAM_SECONDS = 75.0, -25.0, 2.2


class Opening(NamedTuple):
    opened: float  # it spreads from its axis until this is 1
    exit_angle: float = 0.0  # from the axis, within which the next planet shows; 0 for no exit yet
    cleared: float = 0.0  # the exit widens until this is 1


class RabbitHole:
    def __init__(self, parent: Node) -> None:
        """`parent` is lit, and is shown whenever the ship is."""
        self._root = parent.attach_new_node("rabbit hole")
        self._root.hide(SHADOW_CAMERA)
        screen = make_geom(vertex=np.array([(-1, -1, 0), (3, -1, 0), (-1, 3, 0)]))
        wall = attach_shaded(self._root, "wall", screen, load_shader("rabbit_hole.vert", "rabbit_hole.frag"))
        wall.set_transparency(TransparencyAttrib.M_alpha)
        wall.set_depth_write(False)
        wall.set_bin("fixed", ORDER - 2)
        self._axis, self._top, self._colour, self._state = (
            VectorInput(wall, f"hole_{name}") for name in ("axis", "top", "colour", "state")
        )
        shapes = [shape_node("flotsam", shape) for shape in models.flotsam()]
        self._flotsam = [shapes[number % len(shapes)].copy_to(self._root) for number in range(_FLOTSAM)]
        self.hide()

    def hide(self) -> None:
        self._root.stash()

    def show(self, ship: ShipPose, axis: Vec3, tint: int, opening: Opening, now: float) -> None:
        """`axis` points from the eye down the tunnel, and `tint` is the colour of its far end."""
        self._root.unstash()
        opened, exit_angle, cleared = opening
        self._axis.set(axis)
        self._top.set(tangent(ship.up, axis))
        self._colour.set(colour_of(tint)[:3])
        inner = mix(exit_angle, _EVERYWHERE, cleared**2) if exit_angle else _CLOSED
        self._state.set((inner, mix(_CLOSED / 2, math.pi, opened**2.5), now * _SQUARES_A_SECOND % 1000.0))
        ahead = -outwards_of(ship)
        top = tangent(ship.up, ahead)
        for number, node in enumerate(self._flotsam):
            passed, turn = (now / _FLOTSAM_SECONDS + number / _FLOTSAM) % 1.0, number * 2.4
            aside = (top * math.cos(turn) + cross(ahead, top) * math.sin(turn)) * (17.0 + number % 3 * 4.0)
            node.set_pos(*(ship.position + top * 6.0 + aside + ahead * mix(_FLOTSAM_AHEAD, _FLOTSAM_BEHIND, passed)))
            node.set_hpr(now * 70.0 + number * 50.0, now * 45.0 + number * 80.0, 0.0)
            node.set_scale(max(min(passed * 5.0, 1.0) * opened**2 * (1.0 - cleared), 0.001))
