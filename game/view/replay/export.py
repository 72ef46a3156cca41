"""Exports clips of a replay with their sound, at a fixed frame rate, however long each frame takes to draw."""

from collections.abc import Iterator
from dataclasses import replace
from typing import cast

import numpy as np
from direct.showbase.ShowBase import ShowBase
from panda3d.core import BitMask32, Camera, Texture

from game.client.frame import Scene
from game.client.replay.highlights import Clip
from game.client.replay.player import ReplayPlayer
from game.core.errors import Failure
from game.core.kernels import Array
from game.core.scalars import clamp
from game.sim.limits import TICK_RATE
from game.view.audio.soundtrack import Soundtrack
from game.view.hud.drawing.canvas import Canvas
from game.view.hud.drawing.style import CREAM, NIGHT, faded
from game.view.hud.drawing.widgets import LARGE, pill
from game.view.render.display import set_picture_size
from game.view.render.geoms import Node
from game.view.replay.sinks import Sink

NO_HIGHLIGHTS = "There are no highlights in that stretch: nobody was felled, and no zone was taken."

_CAPTURE_MASK = BitMask32.bit(20)
_TITLES_LAYER = 50  # above the HUD, and below the menus
_FADE_SECONDS = 0.6  # at the end of a highlight film
_CAPTION_SECONDS = 0.2  # in which a caption comes in


class CaptureTarget:
    """An offscreen copy of the window at a size of its own. Until `close`, everything is laid out for that size."""

    def __init__(self, base: ShowBase, size: tuple[int, int], menus: Canvas | None = None) -> None:
        """It leaves out `menus`, so that an export can show its progress and not record it."""
        window, self.size = base.win, size
        self._base, self._texture, self._cameras = base, Texture("export"), list[Node]()
        if max(size) > (most := window.get_gsg().get_max_texture_dimension()):
            raise Failure(f"The graphics driver draws at most {most} pixels each way. Choose a smaller size.")
        self._buffer = window.make_texture_buffer("export", *size, self._texture, to_ram=True)
        if self._buffer is None:
            raise Failure(f"The graphics driver has no buffer of {size[0]}x{size[1]}. Choose a smaller size.")
        self._buffer.set_clear_color(window.get_clear_color())
        if menus:
            menus.hide_from(_CAPTURE_MASK)
        for region in window.get_active_display_regions():
            if not region.camera.is_empty():
                copy = self._buffer.make_display_region(region.dimensions)
                copy.sort = region.sort
                copy.set_clear_depth_active(region.get_clear_depth_active())
                copy.camera = self._copy_camera(region.camera)
        self.titles, self._is_open = Canvas(base, _TITLES_LAYER), True
        set_picture_size(base, size)

    def pixels(self) -> Array:
        """The last rendered frame: (height, width, 3) bytes of RGB, the top row first."""
        width, height = self._texture.get_x_size(), self._texture.get_y_size()
        rows = np.frombuffer(self._texture.get_ram_image_as("RGB"), np.uint8)  # type: ignore[call-overload]
        return cast(Array, rows.reshape(height, width, 3)[self.size[1] - 1 :: -1, : self.size[0]])

    def close(self) -> None:
        if not self._is_open:
            return
        self._is_open = False
        set_picture_size(self._base, None)
        self.titles.close()
        self._buffer.get_engine().remove_window(self._buffer)
        for camera in self._cameras:
            camera.remove_node()

    def _copy_camera(self, camera: Node) -> Node:
        twin = cast(Camera, camera.node().make_copy())  # it shares the lens
        twin.camera_mask = _CAPTURE_MASK
        self._cameras.append(camera.get_parent().attach_new_node(twin))
        return self._cameras[-1]


def frames_in(clips: list[Clip], speed: float, rate: int) -> int:
    return sum(int((clip.last - clip.first) * rate / (speed * TICK_RATE) + 1e-9) + 1 for clip in clips)


class Export:
    def __init__(
        self,
        replay_player: ReplayPlayer,
        clips: list[Clip],
        target: CaptureTarget,
        sink: Sink,
        rate: int,
        with_music: bool = True,
    ) -> None:
        """In each later frame, call `step` between the player's `advance` and the rendering."""
        self.frames, self.shown, self.written = frames_in(clips, replay_player.playhead.speed, rate), 0, 0
        self.running, self.problem, self.sink = True, "", sink
        self._replay_player, self._target, self._rate = replay_player, target, rate
        self._soundtrack, self._fades = Soundtrack(rate, with_music), any(clip.marks for clip in clips)
        self._samples: Array | None = None  # of the frame that is being drawn
        self._script = self._clip_of_each_frame(clips)
        self._clip = next(self._script, None)

    def step(self, scene: Scene | None) -> None:
        """Write the previous frame, which the capture target now holds, and make the sound and titles of this one."""
        try:
            if self._samples is not None:
                self.sink.write(self._target.pixels(), self._samples)
                self.written += 1
        except Failure as failure:
            self.problem = str(failure)
        if self.problem or self._clip is None or scene is None:
            self.stop()
            return
        self.shown += 1
        presence = min((self.frames - self.shown) / self._rate / _FADE_SECONDS, 1.0) if self._fades else 1.0
        clock = replace(self._replay_player.clock, audible=self._replay_player.playhead.is_audible)
        self._samples = self._soundtrack.hear(scene, clock) * presence
        self._draw_titles(self._clip, presence)
        self._clip = next(self._script, None)

    def stop(self) -> None:
        """What has been written is kept, and can be played."""
        if self.running:
            self.running = False
            self._replay_player.cut()
            self._target.close()
            try:
                self.sink.close()
            except Failure as failure:
                self.problem = self.problem or str(failure)

    def _clip_of_each_frame(self, clips: list[Clip]) -> Iterator[Clip]:
        """Drawing a clip's first from it has the player cut there."""
        for clip in clips:
            self._replay_player.film(clip, 1 / self._rate)
            for _ in range(frames_in([clip], self._replay_player.playhead.speed, self._rate)):
                yield clip

    def _draw_titles(self, clip: Clip, presence: float) -> None:
        canvas = self._target.titles
        canvas.begin()
        if clip.caption:
            age = (self._replay_player.playhead.position - clip.marks[0].moment) / TICK_RATE
            size = canvas.fitted(clip.caption, LARGE, canvas.width - 120)
            ink = faded(CREAM, clamp(age / _CAPTION_SECONDS, 0.0, 1.0))
            pill(canvas, canvas.width / 2, canvas.height - 100, clip.caption, size, ink)
        if presence < 1.0:
            canvas.box(0, 0, canvas.width, canvas.height, faded(NIGHT, 1.0 - presence))
        canvas.finish()
