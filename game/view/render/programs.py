"""Every shader program. They are compiled ahead, or a driver would do it in the frame that first draws one."""

from collections import deque
from typing import get_args

from panda3d.core import GraphicsOutput

from game.planet.biome import SkyFeatureKind
from game.view.render.shaders import load_shader

_NAMESAKES = (
    "canvas", "sky", "stars", "lit", "glow", "stroke", "disc", "character", "rabbit_hole", "scenery", "moving", "cliff",
    "crack", "ember", "landing", "core", "sea", "trinket", "bird", "boss", "globe", "outline", "capsule",
)  # fmt: skip

PROGRAMS = (
    *((f"{name}.vert", f"{name}.frag") for name in _NAMESAKES),
    ("player.vert", "character.frag"),
    ("player.vert", "ghost.frag"),
    ("character.vert", "ghost.frag"),
    ("litter.vert", "scenery.frag"),
    ("burning.vert", "scenery.frag"),
    ("motes.vert", "stars.frag"),
    ("spray.vert", "stroke.frag"),
    ("wave.vert", "disc.frag"),
    ("thrown.vert", "lit.frag"),
    ("vignette.vert", "glow.frag"),
    *(("sky_feature.vert", f"skies/{kind}.frag") for kind in get_args(SkyFeatureKind)),
    *(("screen.vert", f"{name}.frag") for name in ("stretch", "bloom_pick", "bloom_blur", "bloom_add")),
)
"""Each is the names of its vertex shader and its fragment shader."""


class ShaderQueue:
    """The programs that have yet to be compiled. A change of quality needs a new one."""

    def __init__(self, window: GraphicsOutput) -> None:
        self._window, self._waiting = window, deque(PROGRAMS)

    def compile_next(self) -> None:
        """Call it once a frame. The driver gets the program as that frame is drawn."""
        if self._waiting:
            load_shader(*self._waiting.popleft()).prepare(self._window.get_gsg().get_prepared_objects())
