"""A glyph atlas: each letter is rasterised into one texture, at the size at which it is shown.

Text never passes through Panda3D's TextNode, so no character is markup, and each can come from a different font.
"""

import math
import os
import unicodedata
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from panda3d.core import Filename, PNMImage, PNMTextGlyph, PNMTextMaker, SamplerState, Texture

import assets
from game.core.errors import Failure
from game.core.kernels import Array

_SHIPPED = [assets.ROOT / "fonts" / name for name in ("Quicksand-Bold.ttf", "DejaVuSans-Bold.ttf")]
_EAST_ASIAN = [  # too large to ship
    Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts/msyh.ttc"),
    Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts/malgun.ttf"),
    Path("/System/Library/Fonts/Hiragino Sans GB.ttc"),
    Path("/System/Library/Fonts/AppleSDGothicNeo.ttc"),
    Path("/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc"),
    Path("/usr/share/fonts/noto-cjk/NotoSansCJK-Regular.ttc"),
    Path("/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf"),
]
_NO_CHARACTER = 0xFFFF  # every font answers this with its glyph for "missing"
_REPLACEMENT = "\ufffd"
_SPACE = 0.28  # of the size
_MARGIN = 3  # around a letter: its shadow reads so far
_SHADOW_OFFSETS = (0.6, 1.4), (-0.9, 0.3), (0.5, -0.7)  # right and down, in pixels
_ATLAS_WIDTH = 1024
_CROWDED_ATLAS_HEIGHT = 8192


class Glyph(NamedTuple):
    """In pixels: the centre from the pen, which is on the baseline; half the size; the centre in the atlas."""

    x: float
    y: float
    half_width: float
    half_height: float
    atlas_x: float
    atlas_y: float


class TextRun(NamedTuple):
    letters: Array  # a Glyph in each row
    width: int


class FontAtlas:
    def __init__(self) -> None:
        self.atlas = Texture("letters")
        self.atlas.minfilter = self.atlas.magfilter = SamplerState.FT_nearest
        self._files = [path for path in _SHIPPED + _EAST_ASIAN if os.path.exists(path)]
        self._fonts: dict[tuple[Path, int], PNMTextMaker | None] = {}
        self.lay_out = lru_cache(maxsize=2048)(self._lay_out)
        self.forget()

    @property
    def crowded(self) -> bool:
        return len(self._pixels) >= _CROWDED_ATLAS_HEIGHT

    def forget(self) -> None:
        """Start an empty atlas, for other sizes."""
        self._fonts.clear()
        self.lay_out.cache_clear()
        self._letters: dict[tuple[str, int], tuple[Glyph, int]] = {}
        self._pixels = np.zeros((256, _ATLAS_WIDTH, 2), np.uint8)  # ink, and shadow
        self._x = self._y = self._shelf_bottom = 0
        self._changed = True

    def upload(self) -> None:
        """Call once a frame, after its text has been laid out."""
        if self._changed:
            self.atlas.setup_2d_texture(_ATLAS_WIDTH, len(self._pixels), Texture.T_unsigned_byte, Texture.F_rg)
            self.atlas.set_ram_image(self._pixels.tobytes())
            self._changed = False

    def _lay_out(self, text: str, size: int) -> TextRun:
        letters, pen = list[float](), 0
        for character in unicodedata.normalize("NFC", text):
            if character.isspace():
                pen += round(size * _SPACE)
                continue
            printable = character if character.isprintable() else _REPLACEMENT
            if (printable, size) not in self._letters:
                self._letters[printable, size] = self._draw(self._glyph(printable, size))
            letter, advance = self._letters[printable, size]
            letters += letter.x + pen, *letter[1:]
            pen += advance
        return TextRun(np.array(letters, np.float32).reshape(-1, len(Glyph._fields)), pen)

    def _glyph(self, character: str, size: int) -> PNMTextGlyph:
        for code in map(ord, (character, _REPLACEMENT, "?")):
            for path in self._files:
                font = self._font(path, size)
                if font and font.get_glyph(code) != font.get_glyph(_NO_CHARACTER):
                    return font.get_glyph(code)
        raise Failure(f"The fonts in {_SHIPPED[0].parent} cannot be read. Install the game again.")

    def _font(self, path: Path, size: int) -> PNMTextMaker | None:
        """None if it cannot be read."""
        if (path, size) not in self._fonts:
            font = PNMTextMaker(Filename.from_os_specific(str(path)), 0)
            self._fonts[path, size] = font if font.is_valid() and font.set_pixel_size(size) else None
        return self._fonts[path, size]

    def _draw(self, glyph: PNMTextGlyph) -> tuple[Glyph, int]:
        width, height = glyph.get_width() + 2 * _MARGIN, glyph.get_height() + 2 * _MARGIN
        left, top = glyph.get_left() - _MARGIN, -glyph.get_top() - _MARGIN
        image, texture = PNMImage(width, height, 1), Texture()
        glyph.place(image, -left, -top, (1.0, 1.0, 1.0, 1.0))
        texture.load(image)
        x, y = self._reserve(width, height)
        bottom_up = np.frombuffer(texture.get_ram_image(), np.uint8)  # type: ignore[call-overload]
        ink = bottom_up.reshape(height, width)[::-1]
        self._pixels[y : y + height, x : x + width] = np.stack([ink, _shadow_of(ink)], axis=-1)
        self._changed = True
        half_x, half_y = width / 2, height / 2
        return Glyph(left + half_x, top + half_y, half_x - 2, half_y - 2, x + half_x, y + half_y), glyph.get_advance()

    def _reserve(self, width: int, height: int) -> tuple[int, int]:
        if self._x + width > _ATLAS_WIDTH:
            self._x, self._y = 0, self._shelf_bottom
        self._shelf_bottom = max(self._shelf_bottom, self._y + height)
        while self._shelf_bottom > len(self._pixels):
            self._pixels = np.concatenate([self._pixels, np.zeros_like(self._pixels)])
        self._x += width
        return self._x - width, self._y


def _shadow_of(ink: Array) -> Array:
    """Baked into the atlas, because a software renderer would otherwise pay for it at every pixel of the HUD."""
    height, width = ink.shape
    shadow = sum(_shift(height, down).T @ ink @ _shift(width, right) for right, down in _SHADOW_OFFSETS)
    return np.asarray(shadow).clip(max=255.0)


@lru_cache(maxsize=256)
def _shift(length: int, pixels: float) -> Array:
    """The matrix that moves a row of this length to the right, and blends neighbours for a part of a pixel."""
    whole = math.floor(pixels)
    return np.eye(length, k=whole) * (whole + 1.0 - pixels) + np.eye(length, k=whole + 1) * (pixels - whole)
