"""The render context owns the window, the camera, the sun, the sky and the planet's static geometry.

    context = RenderContext((1280, 720), "high")
    context.show_planet(planet)
    model.reparent_to(context.scene)
    while playing:
        context.place_camera(position, forward, up, 90.0, seconds)
        context.render()
    context.close()

Under `scene` and `glow`, geometry with vertex colours needs no shader of its own; shaders.py tells how to write one.
"""

import math
from collections.abc import Sequence
from pathlib import Path

from direct.showbase.ShowBase import ShowBase
from panda3d import core as p3d

from game.client.camera.shoulder import NEAR_PLANE
from game.client.remote.frustum import Frustum
from game.core.errors import Failure
from game.core.vec import Y_AXIS, Z_AXIS, Vec3, lerp, unit
from game.planet.baked import biome_of
from game.planet.biome import Biome, load_biome
from game.planet.planet import Planet, PlanetSpec
from game.view.render.display import SceneBaseline, open_window, picture_size
from game.view.render.geoms import stand
from game.view.render.post import Post
from game.view.render.quality import preset
from game.view.render.shaders import WorldInputs, load_shader
from game.view.world.sky import Sky
from game.view.world.static_geometry import StaticGeometry
from game.view.world.sun import SHADOW_CAMERA, Sun

_FAR_PLANE = 2000.0
_SWEEP_FRAMES = 8  # between garbage collections of Panda3D's state caches
_EMPTY_SKY_RADIUS = 90.0


class RenderContext:
    def __init__(
        self, size: tuple[int, int] | None, quality: str, offscreen: bool = False, base: ShowBase | None = None
    ) -> None:
        self.quality = preset(quality)
        self.base = base or open_window(size, offscreen)
        self._baseline = SceneBaseline(self.base)
        world = self.base.render
        self.inputs = WorldInputs(world)
        self._sun = Sun(self.base, self.inputs, self.quality.shadow_size)  # first: every shader depends on it

        self.scene = world.attach_new_node("scene")
        """Opaque geometry, lit and casting shadows, in the planet's coordinates. A colour's alpha is its glow."""
        self.scene.set_shader(load_shader("lit.vert", "lit.frag"))

        self.glow = world.attach_new_node("glow")
        """Unlit things, blended by alpha unless they say otherwise. They cast no shadow and write no depth."""
        self.glow.set_shader(load_shader("glow.vert", "glow.frag"))
        self.glow.set_transparency(p3d.TransparencyAttrib.M_alpha)
        self.glow.set_depth_write(False)
        self.glow.hide(SHADOW_CAMERA)

        self._sky = Sky(world, self.inputs)
        self.planet: Planet | None = None
        """The one that was last shown."""
        self.static_geometry: StaticGeometry | None = None
        self._shows_planet = True
        self._shape, self._frame_count = ((0, 0), 0.0), 0
        self.plain_beyond = math.inf
        """The distance in metres beyond which players are drawn with their low-detail mesh."""
        self.base.cam.node().set_camera_mask(p3d.PandaNode.get_all_camera_mask() & ~SHADOW_CAMERA)
        self.base.camLens.set_near_far(NEAR_PLANE, _FAR_PLANE)
        self.post = Post(self.base, self.quality)

        self._sky.show(load_biome(PlanetSpec(0).biome), _EMPTY_SKY_RADIUS)
        self.place_camera(Z_AXIS * _EMPTY_SKY_RADIUS, Y_AXIS, Z_AXIS, 90.0, 0.0)

    @property
    def size(self) -> tuple[int, int]:
        return picture_size(self.base)

    @property
    def frustum(self) -> Frustum:
        width, height = self.size
        return Frustum(width / height, self._sun.direction if self.quality.shadow_size else None)

    def show_planet(self, planet: Planet, built: StaticGeometry | None = None, keep_sky: bool = False) -> None:
        """Draw this planet, in place of any other. `built` is its geometry, if that was built ahead."""
        if self.static_geometry:
            self.static_geometry.root.remove_node()
        self.planet, self.static_geometry = planet, built or StaticGeometry(self.scene, planet, self.quality)
        self.static_geometry.root.reparent_to(self.scene)
        self._shows_planet = True
        if not keep_sky:
            self.show_sky(biome_of(planet), planet.radius)
            self._sun.reset()

    def show_sky(self, biome: Biome, radius: float, night: bool = False) -> None:
        self._sky.show(biome, radius, night)

    def turn_sun(self, towards: Vec3, fraction: float) -> None:
        self._sun.direction = unit(lerp(self._sun.direction, towards, fraction))

    def fill(self, with_planet: bool) -> None:
        """Undo `empty`."""
        self._shows_planet = True
        (self.scene.show if with_planet else self.scene.hide)()
        self.glow.show()
        if self.static_geometry:
            self.static_geometry.root.show()

    def empty(self, keep_planet: bool) -> None:
        """Hide `scene` and `glow`, which leaves the sky."""
        self._shows_planet = keep_planet
        self.scene.hide()
        self.glow.hide()
        if self.static_geometry and keep_planet:
            self.static_geometry.root.show_through()
        elif self.static_geometry:
            self.static_geometry.root.show()

    def place_camera(self, position: Vec3, forward: Vec3, up: Vec3, fov_degrees: float, seconds: float) -> None:
        """`fov_degrees` is horizontal, at 16:9. A wider window sees more to the sides, a taller one above and below."""
        stand(self.base.camera, position, forward, up)
        if (shape := (self.size, fov_degrees)) != self._shape:
            if self.size != self._shape[0]:
                self.post.resize()
            self._shape, frustum, (_, height) = shape, self.frustum, self.size
            half = frustum.half_height(fov_degrees)
            self.base.camLens.set_fov(*(2 * math.degrees(math.atan(side)) for side in (half * frustum.aspect, half)))
            self.plain_beyond = height / (2.0 * half * self.quality.plain_below)
        self.inputs.set_vector("eye", position)
        self.inputs.set_float("seconds", seconds)
        self._sun.follow(position, forward)
        self._sky.follow(position)
        if self.static_geometry and self._shows_planet:
            self.static_geometry.follow(position)

    def render(self, read_input: bool = True, draw: bool = True) -> None:
        """Handle the window's events, then draw and show one frame. Panda3D's tasks cost more, and do not run."""
        base = self.base
        if read_input:
            base.dgTrav.traverse(base.dataRootNode)
            base.eventMgr.doEvents()
        if draw:
            base.graphics_engine.render_frame()
        else:
            # Only this call reads the system's events, and it would fill the buffers even of a minimised window.
            self._render_without(base.graphics_engine.get_windows())
        self._frame_count += 1
        if self._frame_count % _SWEEP_FRAMES == 0:
            p3d.TransformState.garbage_collect()
            p3d.RenderState.garbage_collect()

    def render_unseen(self) -> bool:
        """Draw the world into the buffers and wait for the GPU. Nothing is swapped, so vsync takes no part.

        False if nothing was drawn, as while the desktop has yet to answer a change of the window's size.
        """
        self._render_without([self.base.win])
        return self.post.wait_for_gpu()

    def capture(self) -> p3d.PNMImage:
        """Draw the current view and read it before the swap, which leaves the back buffer undefined."""
        engine, image = self.base.graphics_engine, p3d.PNMImage()
        engine.auto_flip = False
        engine.render_frame()
        was_read = self.base.win.get_screenshot(image)
        engine.flip_frame()
        engine.auto_flip = True
        if not was_read:
            raise Failure("The window could not be drawn just then, so there is no picture to save.")
        image.remove_alpha()
        return image

    def screenshot(self, path: Path | str) -> None:
        """Draw the current view and save it, as PNG or JPEG by the file's suffix."""
        suffix, encoded = Path(path).suffix.lower(), p3d.StringStream()
        if not (suffix in (".png", ".jpg", ".jpeg") and self.capture().write(encoded, f"screenshot{suffix}")):
            raise Failure(f"The screenshot cannot be saved as {path}. Name a .png or a .jpg.")
        try:
            Path(path).write_bytes(encoded.data)  # Python takes any path that the system does, and says why it failed
        except OSError as error:
            raise Failure(f"The screenshot cannot be saved as {path}: {error.strerror}.") from None

    def rebuilt(self, quality: str) -> "RenderContext":
        """An empty context in the same window. Every shader depends on the quality, so nothing can be kept."""
        self.post.close()
        self._baseline.restore()
        return RenderContext((self.base.win.get_x_size(), self.base.win.get_y_size()), quality, base=self.base)

    def close(self) -> None:
        self.post.close()
        self.base.destroy()

    def _render_without(self, outputs: Sequence[p3d.GraphicsOutput]) -> None:
        for output in outputs:
            output.active = False
        self.base.graphics_engine.render_frame()
        for output in outputs:
            output.active = True
