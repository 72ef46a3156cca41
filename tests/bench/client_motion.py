"""Checks that a frame has moved on from the one before. It reads what the GPU is given, and nothing of the client's."""

import numpy as np

from game.core.kernels import dtype_of
from game.sim.limits import TICK_RATE
from game.sim.net_state import Bone
from game.tuning.skeleton import PARTS
from game.view.effects.instance_buffer import ROW_FLOATS
from game.view.hud.drawing.style import CREAM, brightened

_ROW_BYTES = PARTS * dtype_of(Bone).itemsize
_TRACER = np.float32([*brightened(CREAM, 1.6), 0.0])  # the colour of a tracer's core, and the opacity of its tail
_STROKES_IN_INSTANCE = 32


class MotionCheck:
    def __init__(self, base):
        self._base = base
        self._camera, self._poses, self.bullets = None, [], []

    def still_parts(self):
        """Which of the camera, the player, most of the others and most bullets are exactly as at the last call."""
        camera = [tuple(row) for row in self._base.cam.get_mat(self._base.render)]
        poses, bullets = self._drawn_poses(), self._drawn_bullets()
        parts = {
            "camera": camera == self._camera,
            "player": _most_repeat(poses[:1], self._poses),
            "others": _most_repeat(poses[1:], self._poses),
            "bullets": _most_repeat(bullets, self.bullets),
        }
        self._camera, self._poses, self.bullets = camera, poses, bullets
        return {part for part, is_still in parts.items() if is_still}

    def _drawn_poses(self):
        """The bones of each character that is drawn, the player's first. Each has an instance, as has its weapon."""
        characters = self._base.render.find("scene/characters")
        count = sum(mesh.get_instance_count() for mesh in characters.get_children()) // 2
        bones = _buffer(characters, "bones")
        return [bones[row * _ROW_BYTES : (row + 1) * _ROW_BYTES] for row in range(count)]

    def _drawn_bullets(self):
        """Where the head of each tracer is."""
        heads = []
        for batch in self._base.render.find_all_matches("glow/sketch/batch"):
            floats = np.frombuffer(_buffer(batch, "rows"), np.float32)
            rows = floats.reshape(-1, ROW_FLOATS)[: batch.get_instance_count() * _STROKES_IN_INSTANCE]
            heads += rows[(rows[:, 8:13] == _TRACER).all(axis=1), :3].tolist()
        return heads


def _buffer(node, name):
    return bytes(node.get_shader_input(name).get_texture().get_ram_image())


def _most_repeat(things, before):
    return 2 * sum(thing in before for thing in things) > len(things)


def once_a_tick(advance):
    """The control: an `advance` that gives the same frame again until the next tick."""
    frames = {}

    def repeating(now, controls):
        tick = int(now * TICK_RATE)
        if tick not in frames:
            frames.clear()
            frames[tick] = advance(now, controls)
        return frames[tick]

    return repeating
