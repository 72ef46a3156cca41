"""The mix that would reach the speakers, as OpenAL Soft's wave writer records it with its limiter off."""

import os
import re
import subprocess
import sys

import numpy as np
import pytest

from assets import ROOT
from game.view.audio.bank import sound_files, stem_files
from game.view.audio.jukebox import TITLE_MUSIC
from game.view.audio.sound_defs import load_score, load_sound_defs

RATE = 44_100
PIECES = {"places": "wave", "brawl": "wave", "calm": "wave", "tense": "wave", "notices": "none"}
NOTICE = "No audio device was found, so the game is silent."
SETTINGS = f"[general]\nchannels=stereo\nsample-type=float32\nfrequency={RATE}\noutput-limiter=false\n[wave]\nfile=%s\n"


@pytest.fixture(scope="module")
def recitals(tmp_path_factory):
    return play(tmp_path_factory.mktemp("recitals"), PIECES)


def play(folder, pieces):
    """The folder of recordings, and each piece's output and errors. They are played at the same time."""
    players = {}
    sound_files(load_sound_defs())
    stem_files(load_score(TITLE_MUSIC))
    for piece, driver in pieces.items():
        if piece != "late":
            (folder / f"{piece}.folder").mkdir()
        (folder / piece).write_text(SETTINGS % (folder / f"{piece}.folder" / f"{piece}.wav"))
        players[piece] = subprocess.Popen(
            [sys.executable, "-m", "tests.view.audio.recital", piece],
            env=os.environ | {"ALSOFT_DRIVERS": driver, "ALSOFT_CONF": str(folder / piece)},
            cwd=ROOT.parent,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
    said = {piece: player.communicate(timeout=300) for piece, player in players.items()}
    for piece, (_, errors) in said.items():
        assert (players[piece].returncode, re.sub(r".*Error writing to file\n", "", errors)) == (0, ""), errors
    return folder, said


def recording(recitals, piece):
    """(samples, left and right), from the first sound on."""
    path = recitals[0] / f"{piece}.folder" / f"{piece}.wav"
    if not path.exists() and sys.platform != "linux":
        pytest.skip("this OpenAL has no wave writer")
    data = path.read_bytes()
    mix = np.frombuffer(data[data.index(b"data") + 8 :], "<f4").reshape(-1, 2).astype(float)
    return mix[np.flatnonzero(abs(mix).max(axis=1) > 1e-4)[0] :]


def decibels(samples):
    return 10 * np.log10(np.mean(samples**2) + 1e-20)


def test_a_shot_comes_from_its_side_and_fades_with_distance(recitals):
    mix = recording(recitals, "places")
    loud = np.flatnonzero(abs(mix).max(axis=1) > 0.005)
    starts = loud[np.diff(loud, prepend=-RATE) > RATE // 5]
    left, right, near, middle, far = (mix[start : start + RATE // 5] for start in starts)
    assert decibels(left[:, 0]) > decibels(left[:, 1]) + 12
    assert decibels(right[:, 1]) > decibels(right[:, 0]) + 12
    assert decibels(near[:, 0]) == pytest.approx(decibels(near[:, 1]), abs=0.5)
    assert decibels(near) - decibels(middle) == pytest.approx(6, abs=1.5)
    assert decibels(middle) - decibels(far) == pytest.approx(7, abs=1.5)


def test_a_brawl_is_loud_and_does_not_clip(recitals):
    mix = recording(recitals, "brawl")
    assert abs(mix).max() < 1.0
    assert -24 < decibels(mix) < -12


def test_music_lies_under_the_effects_and_swells_with_tension(recitals):
    calm, tense, brawl = (decibels(recording(recitals, piece)[: RATE * 3 // 2]) for piece in ("calm", "tense", "brawl"))
    assert -42 < calm < tense - 2
    assert tense < brawl - 8


def test_without_a_device_there_is_one_notice_and_no_noise(recitals):
    assert recitals[1]["notices"] == (f"{NOTICE}\n" * 3 + "\n", "")


@pytest.mark.parametrize("piece", ["restarted", "late", "unplugged"])
def test_music_and_effects_come_again_on_a_new_device(tmp_path, piece):
    recitals = play(tmp_path, {piece: "wave"})
    assert recitals[1][piece][0] == ("" if piece == "restarted" else f"{NOTICE}\n\n")
    mix = recording(recitals, piece)
    music = mix[: RATE // 2]
    assert decibels(music) > -45
    assert abs(mix[:, 1]).max() > 2 * abs(music).max()


def test_no_master_volume_is_silence_even_at_ten_frames_a_second(tmp_path):
    mix = recording(play(tmp_path, {"minimised": "wave"}), "minimised")
    assert decibels(mix[: RATE // 4]) > -30
    assert abs(mix[-RATE:]).max() == 0.0
