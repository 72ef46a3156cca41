"""Bloom, antialiasing and the render scale. Shaders write display colours, and whatever exceeds white blooms."""

from direct.filter.FilterManager import FilterManager
from direct.showbase.ShowBase import ShowBase
from panda3d.core import AntialiasAttrib, FrameBufferProperties, GraphicsOutput, SamplerState, Texture

from game.view.render.display import picture_size
from game.view.render.quality import Quality
from game.view.render.shaders import load_shader

_BLOOM_SHRINK = 4


class Post:
    """Sends the main camera through the filters. Where the driver has no buffers for that, it draws directly."""

    def __init__(self, base: ShowBase, quality: Quality) -> None:
        self._base, self._quality = base, quality
        self._filters: _ScaledFilters | None = None
        self._last_bloom: GraphicsOutput | None = None
        self.set_scale(1.0)

    def set_scale(self, scale: float) -> None:
        """Draw the world at this fraction of the window's width and height. The HUD and the menus stay sharp."""
        if not self._quality.bloom and scale == 1.0:
            self.close()
        elif self._filters:
            self._filters.scale = scale
            self._filters.resizeBuffers()
        else:
            self._filters = _ScaledFilters(self._base, scale)
            self._build(self._filters)

    def resize(self) -> None:
        """Follow a change of the picture's size."""
        if self._filters:
            self._filters.resizeBuffers()

    @property
    def blooms(self) -> bool:
        """The preset asks for bloom, and the driver has granted its buffers."""
        return self._last_bloom is not None

    def wait_for_gpu(self) -> bool:
        """Read a pixel that depends on all that was drawn, for want of a portable glFinish. False if it cannot."""
        buffer = self._last_bloom
        if buffer is None:
            return False
        pixel = buffer.make_display_region(0.0, 1.0 / buffer.get_x_size(), 0.0, 1.0 / buffer.get_y_size())
        read = pixel.get_screenshot() is not None
        buffer.remove_display_region(pixel)
        return read

    def close(self) -> None:
        if self._filters:
            self._filters.cleanup()
            self._filters.ignore_all()
        self._filters = self._last_bloom = None
        self._base.render.clear_antialias()

    def _build(self, filters: FilterManager) -> None:
        picture, quality = _texture(), self._quality
        for samples in sorted({quality.samples, 0}, reverse=True):  # a driver may refuse only the multisampling
            properties = _float_buffer(samples, depth_bits=24) if quality.bloom else None
            screen = filters.renderSceneInto(colortex=picture, fbprops=properties, clamping=False)
            if screen is not None:
                break
        else:
            return
        if samples:
            self._base.render.set_antialias(AntialiasAttrib.M_multisample)
        bloom = _bloom(filters, picture) if quality.bloom else None
        screen.set_shader(load_shader("screen.vert", "stretch.frag" if bloom is None else "bloom_add.frag"))
        screen.set_shader_inputs(picture=picture, bloom=picture if bloom is None else bloom)
        self._last_bloom = None if bloom is None else filters.buffers[-1]


class _ScaledFilters(FilterManager):
    def __init__(self, base: ShowBase, scale: float) -> None:
        super().__init__(base.win, base.cam)
        self.scale, self._base = scale, base

    def getScaledSize(self, mul: float, div: float, align: float) -> tuple[int, int]:  # noqa: N802
        width, height = (max(int(side * mul * self.scale // div), 1) for side in picture_size(self._base))
        return width, height


def _bloom(filters: FilterManager, source: Texture) -> Texture | None:
    """None if the driver refuses a buffer."""
    for shader, stride in (("bloom_pick.frag", (1, 1)), ("bloom_blur.frag", (1, 0)), ("bloom_blur.frag", (0, 1))):
        target = _texture()
        quad = filters.renderQuadInto(colortex=target, div=_BLOOM_SHRINK, fbprops=_float_buffer(0, depth_bits=0))
        if quad is None:
            return None
        quad.set_shader(load_shader("screen.vert", shader))
        quad.set_shader_inputs(source=source, stride=stride)
        source = target
    return source


def _float_buffer(samples: int, depth_bits: int) -> FrameBufferProperties:
    properties = FrameBufferProperties()
    properties.set_float_color(True)
    properties.set_rgba_bits(16, 16, 16, 16)
    properties.set_depth_bits(depth_bits)
    properties.set_multisamples(samples)
    return properties


def _texture() -> Texture:
    texture = Texture()
    texture.wrap_u = texture.wrap_v = SamplerState.WM_clamp
    texture.minfilter = texture.magfilter = SamplerState.FT_linear
    return texture
