"""Where an export goes: a film, or a folder of frames. Neither overwrites anything, and their methods raise Failure."""

import os
import shutil
import subprocess
import sys
import tempfile
import wave
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import numpy as np
from panda3d.core import PNMImage, StringStream, Texture

from game.core.errors import Failure
from game.core.kernels import Array
from game.replay.library import numbered
from game.view.audio.synth import RATE

_CLOSING_SECONDS = 600.0
_TRIAL_SECONDS = 10.0
_BITS_PER_PIXEL = 0.25  # for the encoders that have no constant quality: 31 Mbit/s at 1080p and 60 frames a second
_CREATION_FLAGS = getattr(subprocess, "CREATE_NO_WINDOW", 0)  # Windows would give a windowed game's child a console
_INSTALLERS = {"win32": "winget install ffmpeg", "darwin": "brew install ffmpeg"}


def find_ffmpeg(data_folder: Path) -> str | None:
    """The data folder is for those who cannot install programs."""
    return shutil.which("ffmpeg") or shutil.which("ffmpeg", path=data_folder)


def how_to_get_ffmpeg(data_folder: Path) -> str:
    installer = _INSTALLERS.get(sys.platform, "sudo apt install ffmpeg")
    return f"A film needs ffmpeg. Install it ({installer}), or put that program in {data_folder}."


class _SoundFile:
    def __init__(self, path: Path) -> None:
        self._file = wave.open(str(path), "wb")  # noqa: SIM115
        self._file.setparams((2, 2, RATE, 0, "NONE", ""))

    def write(self, samples: Array) -> None:
        self._file.writeframesraw(np.rint(samples * np.iinfo(np.int16).max).astype(np.int16).tobytes())

    def close(self) -> None:
        self._file.close()


class Stills:
    """A new folder of numbered PNG files, and `sound.wav`."""

    def __init__(self, wanted: Path) -> None:
        self.path, self._count = _free(wanted), 0
        try:
            self.path.mkdir(parents=True)
            self._sound = _SoundFile(self.path / "sound.wav")
        except OSError as error:
            raise _failure(self.path, error) from None

    def write(self, pixels: Array, samples: Array) -> None:
        texture, image, stream = Texture(), PNMImage(), StringStream()
        texture.setup_2d_texture(pixels.shape[1], pixels.shape[0], Texture.T_unsigned_byte, Texture.F_rgb8)
        texture.set_ram_image_as(pixels[::-1].tobytes(), "RGB")
        texture.store(image)
        image.write(stream, "frame.png")  # and then by Python, which can say why a disk refuses it
        try:
            (self.path / f"{self._count:06}.png").write_bytes(stream.data)
            self._sound.write(samples)
        except OSError as error:
            raise _failure(self.path, error) from None
        self._count += 1

    def close(self) -> None:
        try:
            self._sound.close()
        except OSError as error:
            raise _failure(self.path, error) from None


class Film:
    """A video file, made by ffmpeg. Windows can pipe only one stream to it, so the sound is added at the end."""

    def __init__(self, wanted: Path, ffmpeg: str, size: tuple[int, int], rate: int) -> None:
        self.path, self._ffmpeg, self._is_empty = _free(wanted), [ffmpeg, "-n", "-loglevel", "error"], True
        source = ["-f", "rawvideo", "-pixel_format", "rgb24", "-video_size", f"{size[0]}x{size[1]}"]
        source += ["-framerate", str(rate), "-i", "-"]
        # Players want even sizes and 4:2:0, and guess the colours wrongly unless they are told.
        look = ["-vf", "crop=trunc(iw/2)*2:trunc(ih/2)*2,scale=out_color_matrix=bt709", "-colorspace", "bt709"]
        command = [*self._ffmpeg, *source, *look, "-pix_fmt", "yuv420p"]
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self.path.touch(exist_ok=False)  # better to hear now of a name that the disk refuses
            self.path.unlink()
            command += _best_encoder(command, size[0] * size[1], rate)
            with ExitStack() as undo:
                # Beside the film, since the system's temporary folder may be small.
                self._parts = Path(tempfile.mkdtemp(".parts", "film-", self.path.parent))
                undo.callback(self._remove_parts)
                self._picture, self._wave = self._parts / "picture.mp4", self._parts / "sound.wav"
                self._sound = undo.enter_context(closing(_SoundFile(self._wave)))
                self._log = undo.enter_context(tempfile.TemporaryFile())
                self._process = self._start([*command, f"file:{self._picture}"])
                undo.pop_all()
        except OSError as error:
            raise _failure(self.path, error) from None

    def write(self, pixels: Array, samples: Array) -> None:
        assert self._process.stdin is not None
        try:
            self._sound.write(samples)
            self._process.stdin.write(pixels.tobytes())
            self._is_empty = False
        except OSError as error:
            self.close()
            raise _failure(self.path, error) from None

    def close(self) -> None:
        if self._log.closed:
            return
        with self._log:
            try:
                self._wait_for(self._process)
                if not self._is_empty:
                    self._add_sound()
            finally:
                with suppress(OSError):  # `_add_sound` has reported it, if it matters
                    self._sound.close()
                if self._is_empty or self._process.returncode:  # a picture that ffmpeg did not finish cannot be played
                    self._remove_parts()

    def _add_sound(self) -> None:
        """A failure leaves no half of a film, and keeps the parts."""
        whole = self._parts / f"film{self.path.suffix}"
        parts = ["-i", f"file:{self._picture}", "-i", f"file:{self._wave}"]
        codecs = ["-c:v", "copy", "-c:a", "aac", "-b:a", "192k", "-movflags", "+faststart"]
        try:
            self._sound.close()
            self._wait_for(self._start([*self._ffmpeg, *parts, *codecs, f"file:{whole}"]))
            self.path = whole.rename(_free(self.path))
        except (Failure, OSError) as error:
            with suppress(OSError):
                whole.unlink()
            cause = _failure(self.path, error) if isinstance(error, OSError) else error
            raise Failure(f"{cause} The picture and the sound are kept as two files in {self._parts}.") from None
        self._remove_parts()

    def _remove_parts(self) -> None:
        shutil.rmtree(self._parts, ignore_errors=True)

    def _start(self, command: list[str]) -> "subprocess.Popen[bytes]":
        """In a group of its own, so that Ctrl+C stops only the game, which then finishes the film."""
        return subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=self._log,
            stderr=self._log,
            creationflags=_CREATION_FLAGS,
            start_new_session=os.name == "posix",
        )

    def _wait_for(self, process: "subprocess.Popen[bytes]") -> None:
        with suppress(OSError, subprocess.TimeoutExpired):
            process.communicate(timeout=_CLOSING_SECONDS)
        process.kill()
        if process.wait():
            self._log.seek(0)
            reason = self._log.read().decode(errors="replace").strip().rpartition("\n")[2].rstrip(".")
            raise Failure(f"ffmpeg failed: {reason or 'it did not say why'}. PNG frames do not need it.")


Sink = Stills | Film


def _best_encoder(command: list[str], pixels: int, rate: int) -> list[str]:
    """Each is tried on a black frame, because ffmpeg also lists encoders whose library or hardware is missing."""
    bit_rate = ["-b:v", str(round(pixels * rate * _BITS_PER_PIXEL))]
    for encoder in (
        ["-c:v", "libx264", "-crf", "18"],
        ["-c:v", "h264_videotoolbox", *bit_rate],  # macOS's own
        ["-c:v", "libopenh264", *bit_rate],
        ["-c:v", "h264_mf", *bit_rate],  # Windows' own
    ):
        try:
            subprocess.run(
                [*command, *encoder, "-f", "null", "-"],
                input=bytes(3 * pixels),
                capture_output=True,
                check=True,
                timeout=_TRIAL_SECONDS,
                creationflags=_CREATION_FLAGS,
            )
        except subprocess.SubprocessError:
            continue
        except OSError as error:
            advice = "Put a working ffmpeg in its place. PNG frames do not need it."
            raise Failure(f"{command[0]} cannot be run: {error.strerror}. {advice}") from None
        return encoder
    return ["-c:v", "mpeg4", "-q:v", "2"]  # it is built into ffmpeg, and would default to 200 kbit/s


def _free(wanted: Path) -> Path:
    return next(path for path in numbered(wanted) if not os.path.lexists(path))


def _failure(path: Path, error: OSError) -> Failure:
    return Failure(f"The export to {path} failed: {error.strerror}.")
