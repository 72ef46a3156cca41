"""The sounds and the music as they are written in assets/sounds/. docs/sound.md explains each field."""

from enum import IntEnum
from functools import cache
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta

import assets
from game.core.errors import BadSettings
from game.core.reading.structs import load
from game.core.reading.words import matching
from game.planet.biome import MUSIC_FOLDER, music_names
from game.tuning.files import NonNegative, Positive, Section, Share

FOLDER = assets.ROOT / "sounds"

Hertz = Annotated[float, Meta(ge=10, le=16_000)]
Seconds = Annotated[float, Meta(ge=0, le=20)]
Semitones = Annotated[float, Meta(ge=-48, le=48)]
Wave = Literal["sine", "triangle", "square", "saw", "noise"]
MusicLine = Literal["fixed", "root", "chord", "arpeggio", "melody"]  # which notes a stem plays


class Priority(IntEnum):
    """When voices run out, a sound takes the place of a lesser one."""

    DETAIL = 0
    ACTION = 1
    WARNING = 2
    ANNOUNCEMENT = 3  # about the player, or for everyone


class Layer(Section, frozen=True):
    """One oscillator, struck once or several times."""

    wave: Wave
    pitch: Annotated[list[Hertz], Meta(min_length=1)]
    seconds: Annotated[float, Meta(ge=0.002, le=20)]
    gain: Positive = 1.0
    attack: Seconds = 0.001
    fall: Annotated[float, Meta(ge=-60, le=120)] = 40.0
    release: Seconds = 0.01
    at: Annotated[tuple[Seconds, ...], Meta(min_length=1)] = (0.0,)
    notes: Annotated[tuple[Semitones, ...], Meta(min_length=1)] = (0.0,)
    width: Annotated[float, Meta(ge=0.05, le=4)] = 1.0
    partials: tuple[Annotated[float, Meta(gt=0, le=40)], ...] = ()
    formants: tuple[Hertz, ...] = ()
    vibrato: tuple[NonNegative, Semitones] = (0.0, 0.0)
    tremolo: tuple[NonNegative, Share] = (0.0, 0.0)


class SoundDef(Section, frozen=True):
    layers: Annotated[list[Layer], Meta(min_length=1)]
    loudness: Annotated[float, Meta(ge=-60, le=0)]
    drive: NonNegative = 0.0
    room: Share = 0.0
    loop: Seconds = 0.0
    reach: Positive = 40.0
    priority: Priority = Priority.ACTION
    vary: Annotated[float, Meta(ge=0, le=12)] = 1.0
    voices: Annotated[int, Meta(ge=1, le=16)] = 4
    caption: str = ""  # a sound of the priority `warning` that has none is captioned with its name
    caption_own: bool = True  # false for a sound that has no place when the player makes it


class Stem(Section, frozen=True):
    instrument: SoundDef
    line: MusicLine
    rhythm: Annotated[str, Meta(pattern=r"^[x?.]+$")]
    cycles: Annotated[int, Meta(ge=1, le=5)]
    gains: Annotated[list[Share], Meta(min_length=2)]


class MusicScore(Section, frozen=True):
    seed: Annotated[int, Meta(ge=0)]
    bar_seconds: Annotated[float, Meta(ge=0.5, le=5)]
    hurry: Share
    chords: Annotated[list[Annotated[list[int], Meta(min_length=1)]], Meta(min_length=1, max_length=16)]
    stems: dict[str, Stem]


def load_sound_defs(folder: Path = FOLDER) -> dict[str, SoundDef]:
    sounds: dict[str, SoundDef] = {}
    for path in sorted(folder.glob("*.toml")):
        sound_defs = load(path, dict[str, SoundDef])
        if repeated := sorted(sound_defs.keys() & sounds.keys()):
            raise BadSettings(f"{path}: the sound `{repeated[0]}` is already defined in another file.")
        sounds |= sound_defs
    return sounds


@cache
def load_score(name: str) -> MusicScore:
    """`name` is a biome's `music`."""
    return load(MUSIC_FOLDER / f"{matching(name, music_names()) or name}.toml", MusicScore)
