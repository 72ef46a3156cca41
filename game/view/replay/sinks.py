"""Where exported frames go. Neither kind ever overwrites anything."""

import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from panda3d.core import PNMImage, StringStream, Texture

from game.core.errors import Failure
from game.core.kernels import Array
from game.replay.library import numbered

_CLOSING_SECONDS = 60.0
_TRIAL_SECONDS = 10.0
_BITS_PER_PIXEL = 0.25  # for the encoders that have no constant quality: 31 Mbit/s at 1080p and 60 frames a second
if sys.platform == "win32":  # which would give a windowed game's child a console
    _CREATION_FLAGS = subprocess.CREATE_NO_WINDOW
else:
    _CREATION_FLAGS = 0


class Sink(Protocol):
    """Each method raises Failure."""

    path: Path

    def write(self, pixels: Array) -> None:
        """(height, width, 3) bytes of RGB, the top row first."""

    def close(self) -> None: ...


def find_ffmpeg() -> str | None:
    return shutil.which("ffmpeg")


class Stills:
    """A new folder of numbered PNG files."""

    def __init__(self, wanted: Path) -> None:
        self.path, self._count = _free(wanted), 0
        try:
            self.path.mkdir(parents=True)
        except OSError as error:
            raise _failure(self.path, error) from None

    def write(self, pixels: Array) -> None:
        texture, image, stream = Texture(), PNMImage(), StringStream()
        texture.setup_2d_texture(pixels.shape[1], pixels.shape[0], Texture.T_unsigned_byte, Texture.F_rgb8)
        texture.set_ram_image_as(pixels[::-1].tobytes(), "RGB")
        texture.store(image)
        image.write(stream, "frame.png")  # and then by Python, which can say why a disk refuses it
        try:
            (self.path / f"{self._count:06}.png").write_bytes(stream.data)
        except OSError as error:
            raise _failure(self.path, error) from None
        self._count += 1

    def close(self) -> None:
        pass


class Film:
    """An MP4 file, made by ffmpeg."""

    def __init__(self, wanted: Path, ffmpeg: str, size: tuple[int, int], rate: int) -> None:
        self.path = _free(wanted.with_name(f"{wanted.name}.mp4"))
        source = ["-f", "rawvideo", "-pixel_format", "rgb24", "-video_size", f"{size[0]}x{size[1]}"]
        source += ["-framerate", str(rate), "-i", "-"]
        # Players want even sizes and 4:2:0, and guess the colours wrongly unless they are told.
        look = ["-vf", "crop=trunc(iw/2)*2:trunc(ih/2)*2,scale=out_color_matrix=bt709", "-colorspace", "bt709"]
        command = [ffmpeg, "-n", "-loglevel", "error", *source, *look, "-pix_fmt", "yuv420p"]
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            command += [*_best_encoder(command, size[0] * size[1], rate), f"file:{self.path}"]
            self._log = tempfile.TemporaryFile()  # noqa: SIM115
            self._process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=self._log, stderr=self._log, creationflags=_CREATION_FLAGS
            )
        except OSError as error:
            raise _failure(self.path, error) from None

    def write(self, pixels: Array) -> None:
        assert self._process.stdin is not None
        try:
            self._process.stdin.write(pixels.tobytes())
        except OSError:
            self.close()
            raise Failure("ffmpeg stopped before the last frame.") from None

    def close(self) -> None:
        if self._log.closed:
            return
        with suppress(OSError, subprocess.TimeoutExpired):
            self._process.communicate(timeout=_CLOSING_SECONDS)
        self._process.kill()
        with self._log:
            self._log.seek(0)
            reason = self._log.read().decode(errors="replace").strip().rpartition("\n")[2].rstrip(".")
        if self._process.wait():
            raise Failure(f"ffmpeg failed: {reason or 'it did not say why'}. PNG frames do not need it.")


def _best_encoder(command: list[str], pixels: int, rate: int) -> list[str]:
    """Each is tried on a black frame, because ffmpeg also lists encoders whose library or hardware is missing."""
    bit_rate = ["-b:v", str(round(pixels * rate * _BITS_PER_PIXEL))]
    for encoder in (
        ["-c:v", "libx264", "-crf", "18"],
        ["-c:v", "h264_videotoolbox", *bit_rate],  # macOS's own
        ["-c:v", "libopenh264", *bit_rate],
        ["-c:v", "h264_mf", *bit_rate],  # Windows' own
    ):
        with suppress(subprocess.SubprocessError):
            subprocess.run(
                [*command, *encoder, "-f", "null", "-"],
                input=bytes(3 * pixels),
                capture_output=True,
                check=True,
                timeout=_TRIAL_SECONDS,
                creationflags=_CREATION_FLAGS,
            )
            return encoder
    return ["-c:v", "mpeg4", "-q:v", "2"]  # it is built into ffmpeg, and would default to 200 kbit/s


def _free(wanted: Path) -> Path:
    return next(path for path in numbered(wanted) if not path.exists())


def _failure(path: Path, error: OSError) -> Failure:
    return Failure(f"The export to {path} failed: {error.strerror}.")
