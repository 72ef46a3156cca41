"""The shots of a scene: their flashes, embers, tracers and teapots."""

import math

from panda3d.core import NodePath, PandaNode

from game.client.frame import Scene
from game.core.kernels import new_table
from game.planet.models.model import TEAL
from game.planet.models.ornaments import teapot
from game.view.characters.weapon_visuals import weapon_table_of
from game.view.effects.batch import Batch
from game.view.effects.immediate_draw import ImmediateDraw
from game.view.effects.particles import Particles, Spray
from game.view.effects.tracers import CORE, Firing, draw_shots, note_firings
from game.view.hud.drawing.style import GOLD, brightened
from game.view.render.geoms import shape_geom
from game.view.render.palette import TEAM_COLOURS
from game.view.render.shaders import load_shader

_RECENT = 48
_TEAPOT_SCALE = 0.14
_EMBERS = Spray(3, 0.14, 0.012, scatter=3.0, thrust=14.0, streak=0.02, brush=CORE)
_EMBER_COLOUR = brightened(GOLD, 1.5)


class ShotEffects:
    def __init__(self, solids: "NodePath[PandaNode]", particles: Particles) -> None:
        self._particles = particles
        self._firings, self._count = new_table(Firing, _RECENT), 0
        self._firings["fired_at"] = self._firings["landed_at"] = -math.inf
        self._muzzles, self._directions = self._firings["muzzle"], self._firings["direction"]
        pot = teapot(TEAL).collision
        pot = pot.only(pot.centres[:, 2] > 0.0).moved(0, 0, -1.6).scaled(_TEAPOT_SCALE)
        self._teapots = Batch(solids, shape_geom(pot), load_shader("thrown.vert", "lit.frag"), 128)
        self._teapots.node.set_two_sided(True)

    def draw(self, sketch: ImmediateDraw, scene: Scene, now: float) -> None:
        firings, characters, weapon_table = self._firings, scene.characters, weapon_table_of(scene.tuning)
        if len(scene.events):
            before, self._count = (
                self._count,
                note_firings(firings, self._count, scene.events, characters, weapon_table, now),
            )
            for count in range(before, self._count):
                muzzle, direction = self._muzzles[count % _RECENT].tolist(), self._directions[count % _RECENT].tolist()
                self._particles.emit(_EMBERS, _EMBER_COLOUR, muzzle, now, direction)
        sheets = sketch.strokes, sketch.discs, self._teapots.sheet
        draw_shots(*sheets, firings, scene.tracers, characters, weapon_table, TEAM_COLOURS, now)
        self._teapots.flush()
