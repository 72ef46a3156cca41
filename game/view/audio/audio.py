"""The entry point for sound. It owns the device, the mixer and the music.

audio = Audio()
while playing:
    audio.hear(frame.scene, now)
audio.close()
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from game.client.frame import ReplayClock, Scene
from game.planet.baked import biome_of
from game.view.audio.ambience import Ambience
from game.view.audio.bank import sound_files
from game.view.audio.breaking import BreakingSounds
from game.view.audio.crew import CrewSounds, ending_music
from game.view.audio.cues import EventSounds
from game.view.audio.device import Device, SoundCard, open_device
from game.view.audio.foley import Foley
from game.view.audio.jukebox import Jukebox
from game.view.audio.leaps import LeapSounds
from game.view.audio.mixer import Mixer
from game.view.audio.sound_defs import SoundDef, load_sound_defs
from game.view.audio.stingers import Stingers, tension_of
from game.view.boss.sounds import BossSounds, boss_music
from game.view.croquet.sounds import CroquetSounds
from game.view.elites.sounds import EliteSounds
from game.view.pings.sounds import PingSounds
from game.view.prizes.sounds import PrizeSounds
from game.view.render.throttle import Throttle
from game.view.tricks.sounds import TrickSounds

_NO_DEVICE = "No audio device was found, so the game is silent."
_NOTICE_SECONDS = 6.0
_CHECK_SECONDS = 1.0  # between two checks of the device, or two attempts to replace a lost one


@dataclass(slots=True)
class Volumes:
    """Each from 0 to 1. They may be changed at any time."""

    master: float = 1.0
    effects: float = 1.0
    music: float = 0.7


class SceneSounds:
    """Plays a scene's sounds through the mixer."""

    def __init__(self, mixer: Mixer) -> None:
        self._events, self._foley, self._stingers = EventSounds(mixer), Foley(mixer), Stingers(mixer)
        self._ambience, self._breaking = Ambience(mixer), BreakingSounds(mixer)
        self._crew = CrewSounds(mixer)
        self._leaps, self._tricks = LeapSounds(mixer), TrickSounds(mixer)
        self._elites, self._pings = EliteSounds(mixer), PingSounds(mixer)
        self._boss = BossSounds(mixer)
        self._croquet = CroquetSounds(mixer)
        self._prizes = PrizeSounds(mixer)
        self._throttle = Throttle(30)  # as often as snapshots come

    def follow(self, scene: Scene, now: float) -> None:
        for event in scene.events:
            self._events.note(scene, event, now)
            self._elites.note(scene, event)
            self._crew.note(scene, event)
            self._prizes.note(scene, event)
        self._pings.follow(scene, now)
        if not self._throttle.is_due(now) or (scene.expedition and scene.expedition.paused):
            return
        self._foley.follow(scene)
        self._leaps.follow(scene)
        self._tricks.follow(scene)
        self._elites.follow(scene)
        self._stingers.follow(scene)
        self._crew.follow(scene)
        self._ambience.follow(scene)
        self._breaking.follow(scene, now)
        self._boss.follow(scene)
        self._croquet.follow(scene)
        self._prizes.follow(scene)


def music_of(scene: Scene) -> str:
    return ending_music(scene) or boss_music(scene) or biome_of(scene.planet).music


class Playback:
    """The mixer and the music, on one device."""

    def __init__(self, device: Device, definitions: dict[str, SoundDef], jukebox: Jukebox) -> None:
        self.files, self.jukebox = sound_files(definitions), jukebox
        self.mixer = Mixer(device, definitions, self.files)
        self._scene_sounds, self._throttle = SceneSounds(self.mixer), Throttle(10)
        self._jumps = 0

    def hear(
        self, scene: Scene | None, now: float, replay: ReplayClock | None, volumes: Volumes, queued: Sequence[str] = ()
    ) -> None:
        self.mixer.begin(scene.viewpoint if scene else None, now)
        for name in queued:
            self.mixer.play(name)
        if replay and replay.jumps != self._jumps:  # a replay's seek must not sound like a change of state
            self._jumps, self._scene_sounds = replay.jumps, SceneSounds(self.mixer)
        if scene and (replay is None or replay.audible):
            self._scene_sounds.follow(scene, now)
        master = _gain_of(volumes.master)
        self.mixer.finish(master * _gain_of(volumes.effects))
        if self._throttle.is_due(now):
            if scene:
                self.jukebox.choose(music_of(scene))
            self.jukebox.follow(tension_of(scene) if scene else 0.0, master * _gain_of(volumes.music), now)


class _CardPlayback(Playback):
    """The state that exists only while a sound card is open."""

    def __init__(self, device: SoundCard, definitions: dict[str, SoundDef]) -> None:
        super().__init__(device, definitions, Jukebox(device))
        self.device, self.updates = device, Throttle(10)
        self.probe = device.load(self.files[max(definitions, key=lambda name: definitions[name].loop)], loops=False)


class Audio:
    def __init__(self) -> None:
        self.volumes = Volumes()
        self.notice = ""
        """Why the game is silent, until the player has had time to read it."""
        self._noticed_at: float | None = None
        self._queued: list[str] = []
        self._playback: _CardPlayback | None = None
        self._definitions = load_sound_defs()
        self._reconnecting = False  # the device was lost, and none has opened since
        self._checked_at = -math.inf
        self.restart()

    def restart(self) -> None:
        """Open the system's default device afresh, whether or not there was one. `notice` tells of a failure."""
        self._noticed_at = None
        self.notice = self._reopen()

    def play(self, name: str) -> None:
        """A sound that belongs to no scene, such as a menu's. It starts with this frame's `hear`."""
        self._queued.append(name)

    def hear(self, scene: Scene | None, now: float, replay: ReplayClock | None = None) -> None:
        """Call it once a frame, with or without a scene."""
        if abs(now - self._checked_at) >= _CHECK_SECONDS:
            self._checked_at = now
            self._reconnect_if_lost()
        queued, self._queued, playback = self._queued, [], self._playback
        if playback is None:
            if scene:
                self._age_notice(now)
            return
        playback.hear(scene, now, replay, self.volumes, queued)
        if playback.updates.is_due(now):
            playback.device.update()

    def close(self) -> None:
        self._reconnecting = False
        self._close_device()

    def _close_device(self) -> None:
        if self._playback:
            self._playback.device.close()
            self._playback = None

    def _reopen(self) -> str:
        """Returns why the game is silent, or an empty string."""
        self._close_device()
        device = open_device()
        if device is None:
            return _NO_DEVICE
        self._reconnecting = False
        self._playback = _CardPlayback(device, self._definitions)
        return ""

    def _reconnect_if_lost(self) -> None:
        """OpenAL Soft never reconnects by itself, so without this an unplugged headset would end all sound."""
        if self._playback and self._playback.device.is_lost(self._playback.probe):
            self._reconnecting = True
            self.restart()
        elif self._reconnecting and not self._reopen():
            self.notice = ""

    def _age_notice(self, now: float) -> None:
        if self._noticed_at is None:
            self._noticed_at = now
        elif now - self._noticed_at > _NOTICE_SECONDS:
            self.notice = ""


def _gain_of(volume: float) -> float:
    """Squared, so that half way on a slider is about half as loud."""
    return min(max(volume, 0.0), 1.0) ** 2
