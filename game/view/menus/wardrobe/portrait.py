"""A character that turns on the spot, drawn over the menus. It has its own light, so it looks alike on every planet."""

import math
from functools import cached_property
from typing import NamedTuple

from panda3d import core as p3d

from game.core.directions import encode_direction
from game.core.kernels import new_table
from game.core.scalars import clamp
from game.core.vec import Y_AXIS, Z_AXIS, Vec3, store, turned, unit
from game.planet.biome import load_biome
from game.planet.bvh import at_tick
from game.planet.planet import PlanetSpec
from game.protocol.cast import Outfit
from game.sim.limits import ticks
from game.sim.net_state import DIRECTION_BITS, Action, Archetype
from game.sim.posed_character import PosedCharacter
from game.tuning.loading import load_tuning
from game.tuning.tuning import packed
from game.view.characters.outfits import worn_by
from game.view.characters.renderer import CharacterRenderer
from game.view.hud.drawing.canvas import Canvas
from game.view.menus.gui import Rect
from game.view.render.context import RenderContext
from game.view.render.geoms import stand
from game.view.render.shaders import WorldInputs
from game.view.travel.crew import no_ground
from game.view.travel.crew_pose import pose_crew
from game.view.world.sky import SkyGradient

FLOOR = 0.93
"""How far down its place a portrait's feet are."""

_ABOVE_THE_MENUS = 30
_FEET = Vec3(0.0, 0.0, 100.0)
_EYE, _MIDDLE, _HEIGHT = _FEET + Vec3(0.0, 5.8, 1.7), _FEET + Vec3(0.0, 0.0, 1.2), 2.8
_SUN = unit(Vec3(0.55, 0.75, 0.5))
_WEAPON_LOWERED = 76  # so far through drawing it
_TURN_SECONDS = 9.0
_LINGERING = 0.6  # it turns that much slower while it faces the player


class Portrait(NamedTuple):
    """What a page asks for, in each frame."""

    outfit: Outfit
    place: Rect
    team: int = 1


class PortraitView:
    def __init__(self, context: RenderContext) -> None:
        self._context = context
        self._shown: Outfit | None = None
        self._since = 0.0

    def show(self, portrait: Portrait | None, canvas: Canvas, now: float) -> None:
        """Call it in each frame, once the view's kernels are loaded."""
        if portrait:
            if self._shown is None or portrait.outfit.character != self._shown.character:
                self._since = now  # each new character begins by facing the player
            self._studio.show(portrait, canvas, now - self._since)
        elif self._shown:
            self._studio.region.active = False
        self._shown = portrait.outfit if portrait else None

    @cached_property
    def _studio(self) -> "_Studio":
        return _Studio(self._context)


class _Studio:
    def __init__(self, context: RenderContext) -> None:
        root = p3d.NodePath("portrait")
        self._inputs = WorldInputs(root)
        SkyGradient(self._inputs, load_biome(PlanetSpec(0).biome), _FEET.z)
        self._inputs.set_vector("eye", _EYE)
        self._inputs.set_vector("sun_direction", _SUN)
        # The shader reads the world's shadow map. This matrix puts everything off its edge, where all is lit.
        root.set_shader_input(context.base.render.get_shader_input("shadow_map"))
        root.set_shader_inputs(shadow_matrix=p3d.LMatrix4f.zeros_mat(), shadow_texel=0.0)
        self._lens = p3d.PerspectiveLens()
        self._lens.set_near_far(2.0, 10.0)
        camera = root.attach_new_node(p3d.Camera("portrait", self._lens))
        stand(camera, _EYE, unit(_MIDDLE - _EYE), Z_AXIS)
        self.region = context.base.win.make_display_region()
        self.region.sort, self.region.camera = _ABOVE_THE_MENUS, camera
        self.region.set_clear_depth_active(True)
        self._characters, self._tuning = CharacterRenderer(context, root), load_tuning()
        self._packed, self._posed = packed(self._tuning), new_table(PosedCharacter, 1)
        model = self._posed[0]
        store(model.root, _FEET)
        model.net_state.archetype = Archetype.PLAYER
        model.net_state.action, model.net_state.action_progress = Action.DRAW, _WEAPON_LOWERED
        model.net_state.look_u, model.net_state.look_v = encode_direction(Y_AXIS, DIRECTION_BITS)

    def show(self, portrait: Portrait, canvas: Canvas, seconds: float) -> None:
        place, half_height = portrait.place, _HEIGHT / 2 / math.dist(_EYE, _MIDDLE)
        sides = place.x / canvas.width, place.right / canvas.width, 1 - place.bottom / canvas.height
        self.region.set_dimensions(*(clamp(side, 0.0, 1.0) for side in (*sides, 1 - place.y / canvas.height)))
        self.region.active = True
        halves = half_height * place.width / place.height, half_height
        self._lens.set_fov(*(2 * math.degrees(math.atan(half)) for half in halves))
        self._inputs.set_float("seconds", seconds)
        angle = math.tau * seconds / _TURN_SECONDS - 0.6
        facing = turned(Y_AXIS, Z_AXIS, angle - _LINGERING * math.sin(angle))
        self._posed[0].net_state.team = portrait.team
        pose_crew(self._posed, facing, Z_AXIS, self._packed, at_tick(no_ground(), ticks(seconds)))
        self._characters.show_posed(self._posed, worn_by([(0, portrait.outfit)]), self._tuning, _FEET)
