"""Plays the sounds of events. A new event usually needs only a row in `CUES`."""

import math
from enum import Enum, auto
from typing import NamedTuple

from game.client.frame import Scene
from game.core.scalars import clamp
from game.core.vec import vec
from game.planet.planet import Surface
from game.sim.combat.damage import did_damage
from game.sim.events import Event, EventFlag, EventKind, size_of
from game.tuning.weapons import WeaponModel
from game.view.audio.mixer import Mixer
from game.view.effects.prediction_dedup import PredictionDedup


class Audibility(Enum):
    AT_ITS_PLACE = auto()  # positional, but not for its actor
    BY_ITS_ACTOR = auto()
    EVERYWHERE = auto()
    FROM_AFAR = auto()  # positional, even for its actor


class SoundCue(NamedTuple):
    sound: str
    heard: Audibility
    climbs: bool = False  # a quick repeat plays one note higher
    sized: bool = False  # a smaller blast is quieter, higher and shorter


CUES: dict[int, tuple[SoundCue, ...]] = {
    EventKind.SWING: (SoundCue("blade_cut", Audibility.AT_ITS_PLACE),),
    EventKind.BLAST: (SoundCue("blast", Audibility.FROM_AFAR, sized=True),),
    EventKind.SPAWN: (SoundCue("spawn", Audibility.FROM_AFAR),),
    EventKind.CAPTURE: (SoundCue("capture", Audibility.BY_ITS_ACTOR),),
    EventKind.LOOT: (SoundCue("loot", Audibility.BY_ITS_ACTOR, climbs=True),),
    EventKind.SPILL: (SoundCue("spill", Audibility.FROM_AFAR),),
    EventKind.BANK: (SoundCue("banked", Audibility.AT_ITS_PLACE),),
    EventKind.BOARD: (SoundCue("banked", Audibility.AT_ITS_PLACE),),
    EventKind.UPGRADE: (SoundCue("upgrade", Audibility.BY_ITS_ACTOR),),
    EventKind.QUAKE: (SoundCue("quake", Audibility.EVERYWHERE),),
    EventKind.METEOR: (SoundCue("meteor_warning", Audibility.FROM_AFAR),),
    EventKind.STRIKE: (SoundCue("meteor_impact", Audibility.FROM_AFAR, sized=True),),
    EventKind.BOSS_HIT: (SoundCue("boss_clack", Audibility.FROM_AFAR),),
    EventKind.BOSS_KILL: (SoundCue("boss_ball_broken", Audibility.AT_ITS_PLACE),),
    EventKind.BIRD_HIT: (SoundCue("bird_click", Audibility.FROM_AFAR),),
    EventKind.BIRD_KILL: (SoundCue("bird_potted", Audibility.BY_ITS_ACTOR, climbs=True),),
    EventKind.BIRD_SCATTER: (SoundCue("bird_break", Audibility.FROM_AFAR),),
    EventKind.BIRD_WARNING: (SoundCue("bird_warning", Audibility.FROM_AFAR),),
    EventKind.BIRD_CLICK: (SoundCue("bird_click", Audibility.FROM_AFAR),),
    EventKind.BIRD_BURST: (SoundCue("bird_death", Audibility.FROM_AFAR),),
}

SHOTS: dict[int, str] = {model: f"shot_{model.name.lower()}" for model in WeaponModel if model != WeaponModel.BLADE}
_OWN_IMPACTS: dict[int, str] = {WeaponModel.TEAPOT: "teapot_bounce", WeaponModel.CROQUET: "croquet_clack"}
_SOUNDS_LIKE = {
    Surface.SPRING: Surface.FUNGUS,
    Surface.VENT: Surface.STONE,
    Surface.CUSHION: Surface.GROUND,
    Surface.FELT: Surface.GROUND,
    Surface.TEA: Surface.LAVA,
    Surface.SHALLOWS: Surface.GROUND,
    Surface.POCKET: Surface.CARD,
}
IMPACTS = {surface: f"impact_{_SOUNDS_LIKE.get(surface, surface).name.lower()}" for surface in Surface}

_LADDER = (0, 2, 4, 7, 9, 12, 14, 16, 19)  # a pentatonic scale, in semitones
_CLIMB_SECONDS = 1.5
_SIZES = 0.25, 1.4  # of a blast; its sound is no use if it is stretched any further


class EventSounds:
    def __init__(self, mixer: Mixer) -> None:
        self._mixer = mixer
        self._dedup = PredictionDedup()
        self._climbs: dict[str, tuple[int, float]] = {}  # by sound: the last rung, and when

    def note(self, scene: Scene, event: Event, now: float) -> None:
        is_echo, kind, play = self._dedup.is_echo(event), event.kind, self._mixer.play
        if did_damage(event):
            self._hit(scene, event)
        if is_echo or event.flags & EventFlag.UNPLACED:
            return
        if kind == EventKind.KILL:
            self._kill(scene, event)
        elif kind == EventKind.SHOT and (shot := SHOTS.get(event.model)):
            play(shot, None if event.actor == scene.slot else vec(event.position))
        elif kind == EventKind.IMPACT and event.surface in IMPACTS:
            play(_OWN_IMPACTS.get(event.model) or IMPACTS[Surface(event.surface)], vec(event.position))
        elif kind == EventKind.HIT and event.model == WeaponModel.CROQUET and not event.flags & EventFlag.SPLASH:
            play("croquet_clack", vec(event.position))
        for cue in CUES.get(kind, ()):
            self._play_cue(cue, scene, event, now)

    def _play_cue(self, cue: SoundCue, scene: Scene, event: Event, now: float) -> None:
        if cue.heard == Audibility.BY_ITS_ACTOR and event.actor != scene.slot:
            return
        rung = 0
        if cue.climbs:
            last, moment = self._climbs.get(cue.sound, (0, -math.inf))
            rung = min(last + 1, len(_LADDER) - 1) if now - moment < _CLIMB_SECONDS else 0
            self._climbs[cue.sound] = rung, now
        is_remote = cue.heard == Audibility.AT_ITS_PLACE and event.actor != scene.slot
        is_positional = is_remote or cue.heard == Audibility.FROM_AFAR
        size = clamp(size_of(event), *_SIZES) if cue.sized else 1.0
        semitones = _LADDER[rung] - 12.0 * math.log2(size)
        self._mixer.play(cue.sound, vec(event.position) if is_positional else None, size**1.5, semitones)

    def _hit(self, scene: Scene, event: Event) -> None:
        """These sounds mean damage, as the hit marker does."""
        play, breaks_shield = self._mixer.play, event.flags & EventFlag.SHIELD_BROKEN
        if event.target == scene.slot:
            play("hurt_shield" if scene.hud.shield > 0.0 else "hurt")
            if breaks_shield:
                play("shield_lost")
        elif event.actor == scene.slot:
            play("headshot" if event.flags & EventFlag.HEADSHOT else "hit")
            if breaks_shield:
                play("shield_break")
        elif event.kind == EventKind.HIT:
            play("thud", vec(event.position))

    def _kill(self, scene: Scene, event: Event) -> None:
        if event.target == scene.slot:
            self._mixer.play("own_death")
            return
        if event.actor == scene.slot:
            self._mixer.play("kill")
        for archetype in scene.characters["net_state"]["archetype"][scene.characters["slot"] == event.target].tolist():
            sound = self._mixer.known(scene.tuning.species.of(archetype).death_sound, "death")
            self._mixer.play(sound, vec(event.position))
