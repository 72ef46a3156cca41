"""Bloom and antialiasing. Shaders write display colours, and whatever exceeds white blooms."""

from direct.filter.FilterManager import FilterManager
from direct.showbase.ShowBase import ShowBase
from panda3d.core import AntialiasAttrib, FrameBufferProperties, SamplerState, Texture

from game.view.shaders import load_shader

_BLOOM_SHRINK = 4


def add_bloom(base: ShowBase, samples: int) -> FilterManager:
    """Send the main camera through the filters. Where the driver has no buffers for that, it draws directly."""
    filters = FilterManager(base.win, base.cam)
    picture = _texture()
    screen = filters.renderSceneInto(colortex=picture, fbprops=_float_buffer(samples), clamping=False)
    if screen is None:
        return filters
    if samples:
        base.render.set_antialias(AntialiasAttrib.M_multisample)

    source = picture
    for shader, stride in (("bloom_pick.frag", (1, 1)), ("bloom_blur.frag", (1, 0)), ("bloom_blur.frag", (0, 1))):
        target = _texture()
        quad = filters.renderQuadInto(colortex=target, div=_BLOOM_SHRINK, fbprops=_float_buffer(0))
        assert quad is not None  # a smaller buffer of the kind that was just granted
        quad.set_shader(load_shader("screen.vert", shader))
        quad.set_shader_inputs(source=source, stride=stride)
        source = target
    screen.set_shader(load_shader("screen.vert", "bloom_add.frag"))
    screen.set_shader_inputs(picture=picture, bloom=source)
    return filters


def _float_buffer(samples: int) -> FrameBufferProperties:
    properties = FrameBufferProperties()
    properties.set_float_color(True)
    properties.set_rgba_bits(16, 16, 16, 16)
    properties.set_depth_bits(24)
    properties.set_multisamples(samples)
    return properties


def _texture() -> Texture:
    texture = Texture()
    texture.wrap_u = texture.wrap_v = SamplerState.WM_clamp
    texture.minfilter = texture.magfilter = SamplerState.FT_linear
    return texture
