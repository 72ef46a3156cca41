"""The samples themselves, measured by their spectra."""

import io
import os
import wave

import numpy as np
import pytest
from panda3d.core import VirtualFileSystem

from game.core.errors import BadSettings
from game.planet.biome import music_names
from game.view.audio import synth
from game.view.audio.bank import sound_files, stem_files
from game.view.audio.music import compose
from game.view.audio.sound_defs import FOLDER, Layer, SoundDef, load_score, load_sound_defs
from game.view.audio.synth import RATE, render
from netcode.cache import FOLDER_VARIABLE
from tests.support.folders import copy_folder
from tests.support.scenes import SPECIES

BOOK = load_sound_defs()


def samples_of(name):
    with wave.open(io.BytesIO(VirtualFileSystem.get_global_ptr().read_file(name, False))) as file:
        return np.frombuffer(file.readframes(file.getnframes()), "<i2") / 32768


def power_of(samples):
    return np.fft.rfftfreq(len(samples), 1 / RATE), abs(np.fft.rfft(samples * np.hanning(len(samples)))) ** 2


def pitch_of(samples):
    hertz, power = power_of(samples)
    return hertz[power.argmax()]


def steady(wave, *pitch, **options):
    return render(SoundDef([Layer(wave, list(pitch), 1.0, fall=0.0, **options)], loudness=-20))


@pytest.fixture(scope="module")
def sounds():
    return {name: samples_of(path) for name, path in sound_files(BOOK).items()}


def test_a_tone_has_its_pitch_its_glide_and_its_loudness():
    assert pitch_of(steady("sine", 2000)) == pytest.approx(2000, abs=1)
    assert steady("sine", 2000).std() == pytest.approx(0.1, rel=0.03)
    assert pitch_of(steady("sine", 500, 2000)[RATE // 2 - 1000 : RATE // 2 + 1000]) == pytest.approx(1000, rel=0.03)
    assert pitch_of(steady("square", 440, notes=(7,))) == pytest.approx(659.3, abs=1)


def test_a_high_saw_does_not_fold_back_and_noise_keeps_to_its_band():
    hertz, power = power_of(steady("saw", 3100))
    assert power[abs((hertz + 1550) % 3100 - 1550) > 50].sum() < 1e-4 * power.sum()
    hertz, power = power_of(steady("noise", 3000, width=1.0))
    assert power[(hertz > 1500) & (hertz < 6000)].sum() > 0.98 * power.sum()
    assert power[(hertz > 2800) & (hertz < 3200)].sum() < 0.3 * power.sum()


def test_no_sound_is_silent_clips_or_clicks_at_its_ends(sounds):
    for name, samples in sounds.items():
        assert 0.05 < abs(samples).max() < 0.91, name
        assert abs(samples.mean()) < 0.01, name
        if BOOK[name].loop:
            assert abs(samples[0] - samples[-1]) <= np.percentile(abs(np.diff(samples)), 99.5), name
        else:
            assert max(abs(samples[0]), abs(samples[-1])) < 0.005, name


@pytest.mark.parametrize(
    "family",
    ["hit headshot shield_break kill hurt", "call_", "shot_", "impact_", "ground_crack plate_fall prop_ cover_"],
)
def test_sounds_that_must_be_told_apart_have_unlike_spectrograms(sounds, family):
    def spectrogram(samples):
        frames = np.pad(samples, (0, RATE))[: 16 * 2048].reshape(16, 2048)
        bands = np.add.reduceat(abs(np.fft.rfft(frames)) ** 2, np.geomspace(4, 600, 24).astype(int), axis=1)
        return np.sqrt(bands / bands.sum()).ravel()

    rows = np.array([spectrogram(sounds[name]) for name in sounds if name.startswith(tuple(family.split()))])
    assert len(rows) >= 4
    assert np.triu(rows @ rows.T, 1).max() < 0.85


def test_the_whine_rises_for_as_long_as_a_droid_winds_up(sounds):
    whine = sounds["droid_wind_up"]
    assert len(whine) / RATE == pytest.approx(SPECIES["droid"].booster.windup_seconds, abs=0.02)
    assert pitch_of(whine[-4000:]) > 3 * pitch_of(whine[1000:4500])


@pytest.mark.parametrize("music", music_names())
def test_stems_last_whole_rounds_and_together_do_not_clip(music):
    score = load_score(music)
    progression, mix = round(score.bar_seconds * RATE) * len(score.chords), 0.0
    for name, path in stem_files(score).items():
        samples = samples_of(path)
        assert len(samples) == progression * score.stems[name].cycles
        mix = mix + samples[:progression] * max(score.stems[name].gains)
    assert 0.1 < abs(mix).max() < 1.0


def test_the_melody_keeps_to_the_chords():
    score = load_score("meadow")
    bar = round(score.bar_seconds * RATE)
    melody = compose(score, score.stems["music_box"])
    notes = [12 * np.log2(pitch_of(melody[start : start + 8000]) / 440) for start in range(0, len(melody), bar)]
    for note, chord in zip(notes, score.chords * score.stems["music_box"].cycles, strict=True):
        assert round(note) % 12 in {tone % 12 for tone in chord}
    assert np.round(notes[:8]).tolist() != np.round(notes[8:16]).tolist()


def beep(pitch=440):
    return samples_of(sound_files({"beep": SoundDef([Layer("sine", [pitch], 0.2)], -20)})["beep"])


def test_the_cache_is_reused_follows_the_recipe_and_mends_itself(tmp_path, monkeypatch):
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path / "Zoë's cache"))
    clean, (path,) = beep(), tmp_path.rglob("*.wav")
    whole = path.read_bytes()
    assert pitch_of(beep(880)) == pytest.approx(880, abs=6)
    for damaged in (b"", whole[:30], whole[:-100], whole[:900] + bytes(512) + whole[1412:]):
        path.write_bytes(damaged)
        assert (beep() == clean).all()
    monkeypatch.setattr(synth, "render", lambda _: pytest.fail("rendered again"))
    assert (beep() == clean).all()


def test_sounds_need_no_cache(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path / "file"))
    assert pitch_of(beep()) == pytest.approx(440, abs=6)
    assert os.listdir(tmp_path) == ["file"]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('[beep]\nloudness = -20\nlayers = [{ wave = "sine", pich = [440], seconds = 1 }]', "Did you mean `pitch`"),
        ('[hit]\nloudness = -20\nlayers = [{ wave = "sine", pitch = [440], seconds = 1 }]', "`hit` is already defined"),
    ],
)
def test_a_bad_recipe_is_named(tmp_path, text, complaint):
    copy_folder(FOLDER, tmp_path)
    (tmp_path / "zoo.toml").write_text(text)
    with pytest.raises(BadSettings, match=f"zoo.toml.*{complaint}"):
        load_sound_defs(tmp_path)
