"""Writes the music's stems: loops over one chord progression, with seeded random notes."""

import numpy as np

from game.core.kernels import Array
from game.view.audio.sound_defs import MusicLine, MusicScore, Stem
from game.view.audio.synth import RATE, folded, overlaid, render

_MELODY_RANGE = range(20)  # semitones above the instrument's own pitch
_MELODY_STEPS = (-2, -1, -1, 1, 1, 2)  # through the notes of the chord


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
    if line == MusicLine.MELODY:
        ladder = [note for note in _MELODY_RANGE if any((note - tone) % 12 == 0 for tone in chord)]
        rung = int(np.abs(np.array(ladder) - last).argmin() + random.choice(_MELODY_STEPS))
        top = len(ladder) - 1
        return [ladder[max(top - abs(top - abs(rung)), 0)]]  # it turns back at either end
    return {
        MusicLine.FIXED: [0],
        MusicLine.ROOT: chord[:1],
        MusicLine.CHORD: chord,
        MusicLine.ARPEGGIO: [chord[step % len(chord)]],
    }[line]
