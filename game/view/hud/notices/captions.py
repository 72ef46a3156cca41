"""Captions of warning sounds, each with an arrow to its source. They come from the sounds' own data.

They follow the scene by themselves, so they work with the volume at zero, with no audio device, and for a sound that
lost its voice to a louder one.
"""

import math
from dataclasses import dataclass

from game.client.frame import Scene
from game.core.vec import ZERO, Vec3
from game.view.audio.audio import SceneSounds
from game.view.audio.mixer import Mixer, audibility
from game.view.audio.sound_defs import Priority, SoundDef, load_sound_defs
from game.view.hud.drawing.canvas import Canvas
from game.view.hud.drawing.style import CREAM, SHEET, YELLOW, faded
from game.view.hud.drawing.widgets import SMALL
from game.view.hud.layout import GAP, foot_middle, foot_room
from game.view.hud.sight.markers import bearing_of

_HEIGHT, _ARROW_ROOM, _PADDING = 26.0, 28.0, 10.0
_AT_ONCE = 3
_SECONDS, _LOOP_LINGERS = 2.2, 0.7
_LOOP_SECONDS = 6.0  # a distant loop, such as the collapse, is not captioned for longer
_LEAP = 5.0  # seconds between two frames, which only a seek or a return to the game makes
_OWN = 2.0  # the loudness of a sound that has no place, because it is about the player


def caption_of(name: str, sound: SoundDef) -> str:
    """Empty for a sound that is no warning."""
    return sound.caption or (name.replace("_", " ").capitalize() if sound.priority == Priority.WARNING else "")


@dataclass(slots=True)
class Caption:
    text: str
    place: Vec3 | None
    loudness: float
    began: float
    heard: float  # last
    is_loop: bool

    def seconds_left(self, now: float) -> float:
        return self.heard + (_LOOP_LINGERS if self.is_loop else _SECONDS) - now


class _Transcriber(Mixer):
    """Takes the mixer's place, and writes down what it would have played."""

    def __init__(self, sound_defs: dict[str, SoundDef]) -> None:
        self._sound_defs = sound_defs
        self.captions: dict[str, Caption] = {}  # by text, the oldest first
        self.ear, self.now = ZERO, -math.inf

    def play(self, name: str, position: Vec3 | None = None, gain: float = 1.0, semitones: float = 0.0) -> None:
        self._note(name, position, is_loop=False)

    def hold(
        self, name: str, source: int = 0, position: Vec3 | None = None, gain: float = 1.0, semitones: float = 0.0
    ) -> None:
        self._note(name, position, is_loop=True)

    def _note(self, name: str, place: Vec3 | None, is_loop: bool) -> None:
        sound = self._sound_defs[name]
        if not (text := caption_of(name, sound)) or (place is None and not sound.caption_own):
            return
        loudness = _OWN if place is None else audibility(math.dist(place, self.ear), sound.reach)
        earlier = self.captions.get(text)
        if loudness and not (earlier and earlier.heard == self.now and earlier.loudness > loudness):
            began = earlier.began if earlier and is_loop else self.now
            self.captions[text] = Caption(text, place, loudness, began, self.now, is_loop)


class Captions:
    def __init__(self) -> None:
        self._transcriber = _Transcriber(load_sound_defs())
        self._sounds = SceneSounds(self._transcriber)

    def follow(self, scene: Scene, now: float) -> list[Caption]:
        """Call it once a frame. Returns the few that matter most, in the order in which they came."""
        transcriber = self._transcriber
        if now - transcriber.now > _LEAP:  # what changed meanwhile was not heard
            self._sounds = SceneSounds(transcriber)
        transcriber.ear, transcriber.now = scene.viewpoint.position, now
        transcriber.captions = {text: one for text, one in transcriber.captions.items() if one.seconds_left(now) > 0.0}
        self._sounds.follow(scene, now)
        fresh = [one for one in transcriber.captions.values() if one.place is None or now - one.began < _LOOP_SECONDS]
        kept = sorted(fresh, key=lambda one: -one.loudness / (1.0 + now - one.heard))[:_AT_ONCE]
        return [one for one in fresh if one in kept]


def draw_captions(canvas: Canvas, scene: Scene, captions: list[Caption], bottom: float, now: float) -> float:
    """A row of the foot. It keeps its room while empty, so that a notice above it stays still."""
    longest = foot_room(canvas) / max(len(captions), 1) - _ARROW_ROOM - _PADDING - GAP
    texts = [canvas.shortened(caption.text, SMALL, longest) for caption in captions]
    widths = [canvas.width_of(text, SMALL) + _ARROW_ROOM + _PADDING for text in texts]
    whole, view = sum(widths) + GAP * (len(widths) - 1), scene.viewpoint
    x, y = foot_middle(canvas, whole) - whole / 2, bottom - _HEIGHT / 2
    for caption, text, width in zip(captions, texts, widths, strict=True):
        opacity = min(3.0 * caption.seconds_left(now), 1.0)
        canvas.box(x, bottom - _HEIGHT, width, _HEIGHT, faded(SHEET, opacity), corner=7)
        canvas.text(x + _ARROW_ROOM, y, text, SMALL, faded(CREAM, opacity))
        ink, middle = faded(YELLOW, opacity), x + _ARROW_ROOM / 2 + 1
        if caption.place is None:
            canvas.ring(middle, y, 7, 2.5, ink)
        else:
            bearing = bearing_of(view, caption.place - view.position)
            across, down = math.sin(bearing), -math.cos(bearing)
            canvas.line(middle - 7 * across, y - 7 * down, middle, y, 3, ink)
            canvas.arrow(middle + 4 * across, y + 4 * down, 12, bearing, ink)
        x += width + GAP
    return bottom - _HEIGHT - GAP
