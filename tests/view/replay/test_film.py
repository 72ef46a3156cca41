"""The encoder of an exported video."""

import errno
import subprocess
import sys
import wave
from contextlib import closing
from pathlib import Path
from unittest.mock import Mock

import numpy as np
import pytest

from game.core.errors import Failure
from game.view.audio.synth import RATE
from game.view.replay.sinks import Film

pytestmark = pytest.mark.usefixtures("ffmpeg")

WIDTH, HEIGHT, FRAMES = 320, 180, 30


def film_noise(folder):
    """Returns the codec, and the mean error of the last frame, by when a low bit rate has taken its toll."""
    greys = np.random.default_rng(1).integers(0, 256, (FRAMES, HEIGHT // 2, WIDTH // 2, 1), np.uint8)
    frames = greys.repeat(2, 1).repeat(2, 2).repeat(3, 3)
    with closing(Film(folder / "noise.mp4", "ffmpeg", (WIDTH, HEIGHT), 30)) as film:
        for frame in frames:
            film.write(frame, np.zeros((RATE // 30, 2)))
    codec = [
        "ffprobe",
        "-v",
        "error",
        "-select_streams",
        "v",
        "-show_entries",
        "stream=codec_name",
        "-of",
        "csv=p=0",
        film.path,
    ]
    decode = ["ffmpeg", "-v", "error", "-nostdin", "-i", film.path, "-f", "rawvideo", "-pix_fmt", "rgb24", "-"]
    decoded = np.frombuffer(subprocess.check_output(decode), np.uint8).reshape(frames.shape)
    return subprocess.check_output(codec, text=True).strip(), np.abs(decoded[-1] - frames[-1].astype(float)).mean()


def test_a_video_is_h264_where_ffmpeg_has_it(tmp_path):
    if "libx264" not in subprocess.check_output(["ffmpeg", "-v", "error", "-encoders"], text=True):
        pytest.skip("this ffmpeg has no libx264")
    assert film_noise(tmp_path)[0] == "h264"


def test_an_ffmpeg_without_h264_still_makes_a_good_video(tmp_path, monkeypatch):
    popen = subprocess.Popen

    def without_h264(command, **options):
        words = [
            "missing" if before == "-c:v" and "264" in word else word
            for before, word in zip(["", *command], command, strict=False)
        ]
        return popen(words, **options)

    monkeypatch.setattr(subprocess, "Popen", without_h264)
    codec, error = film_noise(tmp_path)
    assert (codec, error < 4) == ("mpeg4", True)


def test_a_name_that_the_disk_refuses_is_reported_before_the_first_frame(tmp_path):
    with pytest.raises(Failure, match="The export to"):
        Film(tmp_path / f"{'x' * 300}.mp4", "ffmpeg", (WIDTH, HEIGHT), 30)


def test_an_ffmpeg_that_is_no_program_gets_the_blame(tmp_path):
    broken = tmp_path / "ffmpeg.exe"
    broken.write_bytes(b"half a download")
    broken.chmod(0o755)
    with pytest.raises(Failure, match=r"ffmpeg\.exe cannot be run"):
        Film(tmp_path / "a.mp4", str(broken), (WIDTH, HEIGHT), 30)
    assert list(tmp_path.iterdir()) == [broken]


def fail_ffmpeg(monkeypatch, name):
    """The run that writes a file of this name leaves it empty, as on a full disk."""
    popen, failing = subprocess.Popen, "import sys; open(sys.argv[1][5:], 'w'); sys.exit('No space left on device')"

    def with_a_full_disk(command, **options):
        fails = str(command[-1]).endswith(name)
        return popen([sys.executable, "-c", failing, command[-1]] if fails else command, **options)

    monkeypatch.setattr(subprocess, "Popen", with_a_full_disk)


@pytest.mark.parametrize("step", ["adding the sound", "naming the film"])
def test_a_failure_at_the_end_says_why_keeps_the_parts_and_leaves_no_half_of_a_film(tmp_path, monkeypatch, step):
    if step == "adding the sound":
        fail_ffmpeg(monkeypatch, "film.mp4")
    else:
        monkeypatch.setattr(Path, "rename", Mock(side_effect=OSError(errno.ENOSPC, "No space left on device")))
    with pytest.raises(Failure, match="failed: No space left") as failure:
        film_noise(tmp_path)
    (kept,) = tmp_path.iterdir()
    assert sorted(part.name for part in kept.iterdir()) == ["picture.mp4", "sound.wav"]
    assert str(kept) in str(failure.value)
    count = ["ffprobe", "-v", "error", "-show_entries", "stream=nb_frames", "-of", "csv=p=0", kept / "picture.mp4"]
    with wave.open(str(kept / "sound.wav")) as sound:
        assert (int(subprocess.check_output(count)), sound.getnframes()) == (FRAMES, FRAMES * (RATE // 30))


def test_a_picture_that_could_not_be_made_leaves_nothing_behind(tmp_path, monkeypatch):
    fail_ffmpeg(monkeypatch, "picture.mp4")
    with pytest.raises(Failure, match="ffmpeg failed: No space left"):
        film_noise(tmp_path)
    assert list(tmp_path.iterdir()) == []
