"""The sky and the weather, and the colours and haze that the sky gives to everything beneath it."""

import math

import numpy as np
from panda3d import core as p3d

from game.core.kernels import Array
from game.core.scalars import clamp, ramp
from game.core.shapes import channels
from game.core.vec import Z_AXIS, ZERO, Vec3, length, unit
from game.planet.biome import Biome, Motes, SkyColours, SkyFeature
from game.planet.rng import Rng
from game.tuning.expedition import DAYLIGHT
from game.view.hud.drawing.style import colour_of
from game.view.render.geoms import Node, attach_shaded, indexed_geom, make_geom
from game.view.render.shaders import VectorInput, WorldInputs, load_shader
from game.view.world.sun import SHADOW_CAMERA

_ATMOSPHERE = (12.0, 110.0)  # the altitudes between which the air thins to nothing
_SKY_CELLS = 32, 18  # across the screen, and down it
_STARS = 2200
_FEATURE_STRIPS = 24  # enough that a band across the whole sky looks round
_ASPECTS = {"ringed_planet": 2.4, "aurora": 5.0, "smoke": 12.0}  # width over height, of features that are not square
_COLOUR_INPUTS = {
    "zenith": "sky_zenith",
    "middle": "sky_middle",
    "horizon": "sky_horizon",
    "ambient": "ambient_colour",
    "sun": "sun_colour",
}
_TWILIGHT = SkyColours(zenith=0x100830, middle=0x58209C, horizon=0xFF50B0, ambient=0x8070D8, sun=0xFFD8B8)
_DOOMED = SkyColours(zenith=0x10030E, middle=0x6E0C28, horizon=0xFF4818, ambient=0x9468B4, sun=0xFFB884)
_NIGHT = SkyColours(zenith=0x010106, middle=0x030312, horizon=0x0A0A26, ambient=0xA898C8, sun=0x485888)
_ALL_SAFE = 4.0  # more than half a turn
_FIRELIT = -22.0, 4.0  # metres behind the front of the collapse, between which the core's light grows

_BOX_WIDTH = 30.0


class SkyGradient:
    """The sky's colours, and the other shader inputs that tell how near the planet is to its end.

    Creating one resets those inputs to the start of a round.
    """

    def __init__(
        self, inputs: WorldInputs, biome: Biome, radius: float, night: bool = False, core: float = 0.0
    ) -> None:
        skies = biome.sky, _TWILIGHT, _DOOMED
        self._colours = np.array([[colour_of(getattr(sky, field))[:3] for field in _COLOUR_INPUTS] for sky in skies])
        if night:  # a trace of the usual sky still tells how late it is
            self._colours = 0.06 * self._colours + [colour_of(getattr(_NIGHT, field))[:3] for field in _COLOUR_INPUTS]
        self._inputs, self._ground = inputs, np.array(colour_of(biome.palette.ground[0])[:3])
        self._radius = radius
        inputs.set_float("planet_radius", radius)
        inputs.set_float("core_radius", core)
        self._dusk: float | None = None
        self.show(0.0, Z_AXIS, None, 0.0)
        self.limit_sight(DAYLIGHT)

    def limit_sight(self, metres: float) -> None:
        self._inputs.set_float("gloom", 1.0 / metres if metres < DAYLIGHT else 0.0)

    def show(self, ruin: float, haven: Vec3, safe_angle: float | None, shattered: float) -> None:
        """`ruin` is the round's elapsed fraction, `haven` the ship's direction; no `safe_angle` before the collapse."""
        self._inputs.set_float("ruin", ruin)
        self._inputs.set_vector("haven", haven)
        self._inputs.set_float("safe_angle", _ALL_SAFE if safe_angle is None else safe_angle)
        ahead, behind = (math.cos(clamp((safe_angle or 0.0) + m / self._radius, 0.0, math.pi)) for m in _FIRELIT)
        self._inputs.set_float("front_cosine", ahead)
        self._inputs.set_float("front_slope", 0.0 if safe_angle is None else 1.0 / max(ahead - behind, 1e-3))
        self._inputs.set_float("shattered", shattered)
        dusk = round(0.92 * ramp(ruin, 0.12, 0.95) ** 1.2, 3)  # finer than a screen's colours
        if dusk == self._dusk:
            return
        self._dusk = dusk
        calm, twilight, doomed = self._colours  # through violet: straight from teal to red is grey
        colours = calm * (1.0 - dusk) ** 2 + twilight * (2.0 * dusk * (1.0 - dusk)) + doomed * dusk**2
        named = dict(zip(_COLOUR_INPUTS.values(), colours, strict=True))
        for name, colour in (named | _lights(named, self._ground)).items():
            self._inputs.set_vector(name, colour)


def _lights(colours: dict[str, Array], ground: Array) -> dict[str, Array]:
    """The light uniforms of lighting.glsl, derived from the sky's colours. Squaring converts to linear light."""
    horizon, ambient = colours["sky_horizon"], colours["ambient_colour"]
    return {
        "fog_colour": colours["sky_middle"] * 0.58 + horizon * 0.42,
        "bounce_light": (ground * 0.4 + horizon * 0.6) ** 2 * 0.36,
        "fill_light": (ambient * 0.55 + horizon * 0.45) ** 2 * 0.3,
        "overhead_light": ambient**2 * 0.6 + 0.045,
        "full_sun_light": colours["sun_colour"] ** 2 * 1.2,
        "horizon_light": horizon**2,
    }


class Sky:
    def __init__(self, world: Node, inputs: WorldInputs) -> None:
        self._inputs = inputs
        self._radius = 0.0
        root = world.attach_new_node("sky")
        root.set_attrib(p3d.DepthTestAttrib.make(p3d.RenderAttrib.M_less_equal))
        root.set_depth_write(False)
        root.hide(SHADOW_CAMERA)
        # Layers, not one shader: a software renderer would pay for the stars and the rings at every pixel.
        attach_shaded(root, "sky", _screen(), load_shader("sky.vert", "sky.frag")).set_bin(bin_after_opaque(), 0)
        stars = attach_shaded(root, "stars", _stars(), load_shader("stars.vert", "stars.frag"))
        stars.set_bin(bin_after_opaque(), 1)
        self._features = root.attach_new_node("features")
        for blended in (stars, self._features):
            blended.set_transparency(p3d.TransparencyAttrib.M_alpha)

    def show(self, biome: Biome, radius: float, night: bool = False) -> None:
        self._radius = radius
        SkyGradient(self._inputs, biome, radius, night)
        self._features.node().remove_all_children()
        for order, feature in enumerate(biome.sky.features, 2):
            _attach_feature(self._features, feature).set_bin(bin_after_opaque(), order)

    def follow(self, position: Vec3) -> None:
        distance = max(length(position), self._radius + 1.5)
        self._inputs.set_vector("zenith", unit(position))
        self._inputs.set_float("limb_height", -math.sqrt(1.0 - (self._radius / distance) ** 2))
        self._inputs.set_float("air", 1.0 - ramp(distance - self._radius, *_ATMOSPHERE))


def _screen() -> p3d.Geom:
    square = np.array([(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)])
    corners = (np.indices(_SKY_CELLS).reshape(2, -1).T[:, np.newaxis] + square).reshape(-1, 2)
    return indexed_geom(vertex=np.pad(corners / _SKY_CELLS * 2.0 - 1.0, ((0, 0), (0, 1))))


def _attach_feature(parent: Node, feature: SkyFeature) -> Node:
    square = np.array([(0, -1, 0), (1, -1, 0), (1, 1, 0), (0, -1, 0), (1, 1, 0), (0, 1, 0)], float)
    strips = np.concatenate([square + (strip, 0, 0) for strip in range(_FEATURE_STRIPS)])
    geom = make_geom(vertex=strips * (2.0 / _FEATURE_STRIPS, 1.0, 1.0) - (1.0, 0.0, 0.0))
    shader = load_shader("sky_feature.vert", f"skies/{feature.kind}.frag")
    node = attach_shaded(parent, feature.kind, geom, shader)
    pose = map(math.radians, (feature.bearing, feature.elevation, feature.tilt))
    size = math.radians(feature.height) / 2, _ASPECTS.get(feature.kind, 1.0)
    node.set_shader_inputs(feature_pose=p3d.LVecBase3f(*pose), feature_size=p3d.LVecBase2f(*size))
    return node


def _spot_corners(count: int) -> Array:
    """For each of so many spots of radius 1, the corners of a triangle round it."""
    return np.tile([(-1.8, -1.0), (1.8, -1.0), (0.0, 2.0)], (count, 1))


def _stars() -> p3d.Geom:
    rng = Rng(0).about("stars")
    directions = rng.directions(_STARS).repeat(3, axis=0)
    return make_geom(vertex=directions, corner=_spot_corners(_STARS), luck=rng.between(0.0, 1.0, _STARS).repeat(3))


def bin_after_opaque() -> str:
    """The cull bin between opaque and translucent geometry. There the sky shades only the pixels that show it."""
    bins = p3d.CullBinManager.get_global_ptr()
    if bins.find_bin("sky") < 0:
        bins.add_bin("sky", p3d.CullBinManager.BT_fixed, bins.get_bin_sort("opaque") + 1)
    return "sky"


class Weather:
    """Fireflies, snow or embers in the air round the viewer."""

    def __init__(self, parent: Node, motes: Motes) -> None:
        rng = Rng(0).about("motes")
        geom = make_geom(
            vertex=rng.between(0.0, 1.0, motes.number * 3).reshape(-1, 3).repeat(3, axis=0),
            corner=_spot_corners(motes.number),
            luck=rng.about("luck").between(0.0, 1.0, motes.number).repeat(3),
        )
        node = attach_shaded(parent, "motes", geom, load_shader("motes.vert", "stars.frag"))
        node.set_two_sided(True)
        colour = p3d.LVecBase3f(*channels(motes.colour)) * (motes.brightness / 255)
        node.set_shader_inputs(box_width=_BOX_WIDTH, mote_size=motes.radius, mote_colour=colour)
        self._drift_input = VectorInput(node, "drift")
        self._rise, self._drift, self._before = motes.rise, ZERO, 0.0

    def follow(self, up: Vec3, now: float) -> None:
        """Up turns as the viewer travels, so the drift is added up frame by frame."""
        x, y, z = self._drift + up * (self._rise * (now - self._before) / _BOX_WIDTH)
        self._drift, self._before = Vec3(x % 1.0, y % 1.0, z % 1.0), now
        self._drift_input.set(self._drift)
