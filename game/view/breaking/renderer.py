"""Draws whatever is not at rest, and what the pieces that have gone lay bare."""

import numpy as np
from panda3d.core import ColorBlendAttrib, LVecBase3f, NodePath, Shader

from game.client.frame import Scene
from game.core.arrays import lengths, units
from game.core.kernels import Table
from game.core.vec import Vec3
from game.planet.baked import biome_of
from game.planet.breaking.cliffs import core_under
from game.planet.breaking.pieces import Piece, PieceKind
from game.planet.planet import Planet
from game.view.breaking import meshes
from game.view.breaking.debris import Debris
from game.view.breaking.gaps import Outlook
from game.view.breaking.piece_texture import Burst, PieceTexture
from game.view.breaking.timetable import Timetable
from game.view.hud.drawing.style import colour_of
from game.view.render.geoms import Node, never_cull
from game.view.render.selection import Selection
from game.view.render.shaders import VectorInput, load_shader
from game.view.world.sky import bin_after_opaque
from game.view.world.sun import SHADOW_CAMERA

_WARM_UP_FRAMES = 2  # for which everything is drawn though it shows nothing, so that no shader compiles in the quake
_LEEWAY = 8.0  # metres by which a piece may stray from its place while it is above the ground


class BreakingRenderer:
    def __init__(self, planet: Planet, pieces: Table[Piece], terrain: Selection, props: Selection) -> None:
        """The selections are by piece. Safe to call on a builder thread."""
        self.timetable = Timetable(pieces)
        self.pieces = PieceTexture(self.timetable)
        self.root: Node = NodePath("breaking")
        self.pieces.bind(self.root)
        self._layers = [_attached(self.root, it, load_shader("moving.vert", "moving.frag")) for it in (terrain, props)]
        self._frames = 0

        self._blended = self.root.attach_new_node("blended")
        self._blended.set_depth_write(False)
        self._blended.set_two_sided(True)
        self._blended.hide(SHADOW_CAMERA)
        self._blended.set_bin("fixed", 8)
        blend = ColorBlendAttrib
        self._blended.set_attrib(blend.make(blend.M_add, blend.O_one, blend.O_one_minus_incoming_alpha))
        self._window_size = VectorInput(self._blended, "window_size")

        palette, rims = biome_of(planet).palette, meshes.rims_of(planet)
        self._cliffs = _attached(self.root, meshes.cliffs(planet), load_shader("cliff.vert", "cliff.frag"))
        turf, seam = (LVecBase3f(*colour_of(colour)[:3]) for colour in (palette.ground[0], palette.floor[0]))
        self._cliffs.root.set_shader_inputs(turf_colour=turf, seam_colour=seam)
        self._cliffs.root.set_bin(bin_after_opaque(), -3)
        self._cracks = _attached(self._blended, meshes.cracks(rims, pieces), load_shader("crack.vert", "crack.frag"))
        self._embers = _attached(self._blended, meshes.embers(planet), load_shader("ember.vert", "ember.frag"))
        self._landings = _attached(self._blended, props.twin("landings"), load_shader("landing.vert", "landing.frag"))
        self._debris = Debris(self._blended, planet, palette, self.timetable, rims)
        self._core = meshes.molten_core(planet.core or core_under(planet.radius))
        self._core.reparent_to(self.root)
        self._core.set_shader(load_shader("core.vert", "core.frag"))
        self._core.set_bin(bin_after_opaque(), -2)
        self._core.hide(SHADOW_CAMERA)
        never_cull(self._core)

        cliffs, drawn = pieces[pieces["kind"] == PieceKind.CLIFF], self.timetable.pieces
        self._owners, self._neighbours = cliffs["support"].copy(), cliffs["replaces"].copy()
        self._ups, self._tops = units(drawn["centre"]), lengths(drawn["centre"]) + drawn["height"] + _LEEWAY
        self._radii = drawn["radius"] + drawn["height"]

    def follow(self, scene: Scene, window_size: tuple[int, int], burst: Burst) -> bool:
        """Call it once a frame. Returns whether `choose` is due."""
        is_due, self._frames = self.timetable.follow(scene), self._frames + 1
        self.pieces.update(burst)
        self._debris.show(self.timetable.seconds)
        self._window_size.set((*window_size, 0.0))
        return is_due or self._frames == _WARM_UP_FRAMES + 1

    def choose(self, outlook: Outlook, eye: Vec3) -> None:
        """Draw only what can be seen."""
        table = self.timetable
        is_cracking = (table.cracks <= table.seconds) | table.has_burst
        cracked = table.is_plate & is_cracking & ~table.gone & (not table.has_flown)
        in_sight = outlook.gaps[table.carriers] | table.has_burst
        recent = np.flatnonzero((table.moving | cracked | table.between(table.goes, 0.0, 3.0)) & ~in_sight)
        in_sight[recent] = outlook.may_see(self._ups[recent], self._tops[recent], self._radii[recent])
        moving, landing = table.moving & in_sight, np.zeros(len(in_sight), np.bool_)
        toppling = table.between(table.goes[table.standing], -table.warning, 0.0) & table.topples[table.standing]
        landing[table.fallen] = toppling & in_sight[table.standing]
        falling = moving if table.has_flown else moving & table.gone
        bared = ~table.gone[self._owners] & outlook.gaps[self._neighbours]
        brinks = outlook.gaps[self._owners] & ~table.gone[self._neighbours] & (not table.has_burst)

        choices = [
            *((layer, moving) for layer in self._layers),
            (self._cliffs, falling[self._owners] | bared),
            (self._cracks, (cracked & in_sight)[self._owners] | brinks),
            (self._embers, outlook.gaps & (not table.has_flown)),
            (self._landings, landing),
        ]
        is_warm = self._frames > _WARM_UP_FRAMES
        for selection, wanted in choices:
            if is_warm or wanted.any():
                selection.show(wanted)
        self._debris.choose(in_sight, eye)
        shows_core = outlook.gaps.any() or table.has_burst or 0 < self._frames <= _WARM_UP_FRAMES
        (self._core.unstash if shows_core else self._core.stash)()
        self.root.set_two_sided(table.has_burst)  # shards are shells


def _attached(parent: Node, selection: Selection, shader: Shader) -> Selection:
    selection.root.reparent_to(parent)
    selection.root.set_shader(shader)
    return selection
