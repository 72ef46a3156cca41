"""Tables that shaders read as buffer textures."""

from panda3d.core import GeomEnums, NodePath, PandaNode, Texture

_TEXEL_BYTES = 16
_LEAST_BYTES = 1024


class Buffer:
    """Panda3D sends a changed texture whole, so this one is never much larger than what it holds."""

    def __init__(self, node: "NodePath[PandaNode]", name: str) -> None:
        self._texture, self._size = Texture(name), 0
        self.write(b"")
        node.set_shader_input(name, self._texture)

    def write(self, data: bytes | memoryview) -> None:
        needed = max(len(data), _LEAST_BYTES)
        if not needed <= self._size <= 4 * needed:
            self._size = 1 << (needed - 1).bit_length()
            self._texture.setup_buffer_texture(
                self._size // _TEXEL_BYTES, Texture.T_float, Texture.F_rgba32, GeomEnums.UH_dynamic
            )
        memoryview(self._texture.modify_ram_image())[: len(data)] = data  # type: ignore[arg-type]

    def read(self) -> bytes:
        return bytes(self._texture.get_ram_image())
