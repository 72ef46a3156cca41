"""The music. Its stems are loops over one chord progression, with seeded random notes. They all play in step."""

import numpy as np

from game.core.kernels import Array
from game.view.audio.device import Channel
from game.view.audio.sound_defs import MusicLine, MusicScore, Stem
from game.view.audio.synth import RATE, folded, overlaid, render

_MELODY_RANGE = range(20)  # semitones above the instrument's own pitch
_MELODY_STEPS = (-2, -1, -1, 1, 1, 2)  # through the notes of the chord

_EASE_SECONDS = 3.0  # for the tension to go all the way


def compose(score: MusicScore, stem: Stem) -> Array:
    """Every stem lasts a whole number of progressions to the sample, so that they stay in step for ever."""
    random, bar = np.random.default_rng(score.seed), round(score.bar_seconds * RATE)
    chords = score.chords * stem.cycles
    notes: list[tuple[int, int]] = []
    for number, chord in enumerate(chords):
        for step, mark in enumerate(stem.rhythm):
            if mark == "x" or (mark == "?" and random.random() < 0.5):
                start = number * bar + step * bar // len(stem.rhythm)
                last = notes[-1][1] if notes else chord[-1]
                notes += [(start, note) for note in _choose(stem.line, chord, step, last, random)]
    sounds = {note: render(stem.instrument, note) for note in {note for _, note in notes}}
    return folded(overlaid([(start, sounds[note]) for start, note in notes]), len(chords) * bar)


def _choose(line: MusicLine, chord: list[int], step: int, last: int, random: np.random.Generator) -> list[int]:
    if line == "melody":
        ladder = [note for note in _MELODY_RANGE if any((note - tone) % 12 == 0 for tone in chord)]
        rung = int(np.abs(np.array(ladder) - last).argmin() + random.choice(_MELODY_STEPS))
        top = len(ladder) - 1
        return [ladder[max(top - abs(top - abs(rung)), 0)]]  # it turns back at either end
    return {"fixed": [0], "root": chord[:1], "chord": chord, "arpeggio": [chord[step % len(chord)]]}[line]


class Music:
    """Tension decides which stems are heard, and how fast."""

    def __init__(self, score: MusicScore, channels: dict[str, Channel]) -> None:
        self._hurry = score.hurry
        self._stems = [
            (channels[name], np.linspace(0.0, 1.0, len(stem.gains)), np.array(stem.gains))
            for name, stem in score.stems.items()
        ]
        self._tension = 0.0
        self._now: float | None = None
        self._set_for: tuple[float, float] | None = None

    def follow(self, tension: float, volume: float, now: float) -> None:
        most = 1.0 if self._now is None else max(now - self._now, 0.0) / _EASE_SECONDS
        self._tension += min(max(tension - self._tension, -most), most)
        setting = round(self._tension, 3), volume
        if setting != self._set_for:
            self._set_for = setting
            for channel, tensions, gains in self._stems:
                gain = float(np.interp(self._tension, tensions, gains))
                channel.set(gain * volume, 1.0 + self._hurry * self._tension**2)
        if self._now is None:
            for channel, _, _ in self._stems:
                channel.play()
        self._now = now

    def stop(self) -> None:
        for channel, _, _ in self._stems:
            channel.stop()
