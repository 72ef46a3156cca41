"""Plays a recording. Like a client it has no clock: call `advance` once a frame."""

from bisect import bisect_left, bisect_right
from concurrent.futures import Future, wait
from functools import lru_cache
from pathlib import Path

from game.client.background import Background, at_once
from game.client.frame import Frame, FrameStatus, ReplayClock, Scene
from game.client.prediction.controls import Control, Controls
from game.client.replay.featuring import Featuring
from game.client.replay.highlights import Clip, highlights
from game.client.replay.kill_camera import kill_viewpoint
from game.client.replay.playhead import Playhead
from game.client.replay.round_playback import RoundPlayback
from game.client.spectator.camera_manager import CameraChoice
from game.client.spectator.input import SpectatorInput
from game.client.spectator.state import CameraKind
from game.core.vec import vec
from game.planet.planet import Planet
from game.protocol.messages import KillAudit
from game.replay.contents import KILL, TimelineMark
from game.replay.recording import Recording, RoundIndex, blaming
from game.sim.expedition.timeline import RoundPhase
from game.sim.limits import TICK, TICK_RATE
from game.tuning.loading import load_rules, load_tuning, load_watch_settings

OPENING = "Opening the recording"
CUT_SHORT = "This recording was cut short, and plays up to the cut."

_KEPT_PLANETS = 3
_LONGEST_FRAME = 0.25
_LEAP = 20.0  # seconds: longer than any effect lasts
_LEAD_IN = 3 * TICK_RATE  # a jump to a mark lands so long before it
_FEATURED = 2 * TICK_RATE  # and the camera stays on it for so long afterwards
_GRACE = TICK_RATE  # a jump back so soon after one skips that mark
_LOAD_AHEAD = 4 * TICK_RATE
_RECENT = 10 * TICK_RATE


class ReplayPlayer:
    def __init__(self, path: Path, ends: bool = False, background: Background = at_once) -> None:
        """With `ends`, playback ends at the last tick instead of waiting. Raises Unreadable, as `advance` may."""
        with blaming(path):
            self.recording = Recording(path)
        self.playhead = Playhead(self.recording.length)
        self.fixed_step: float | None = None  # the seconds of each frame, whatever the real clock says
        self.audited: TimelineMark | None = None  # the kill whose audit is shown
        self._ends, self._choice, self._defaults = ends, CameraChoice(), (load_tuning(), load_rules())
        self.clock = ReplayClock(0.0, 0, audible=False, bare=False)  # of the last frame
        self._featuring, self._featured_jump = Featuring(self._choice), 0
        self._load = lru_cache(_KEPT_PLANETS)(self._new_playback)
        self._kills = [mark for mark in self.recording.marks if mark.kind == KILL]
        self._playback: RoundPlayback | None = None
        self._background = background
        self._index: RoundIndex | None = None  # of that playback
        self._upcoming: tuple[RoundIndex, Future[RoundPlayback]] | None = None  # the round that it will cut to
        self.upcoming_planet: Planet | None = None  # that round's, once it is loaded, for the view to build
        self._audit: KillAudit | None = None
        self._camera_before_audit: CameraKind | None = None
        self._needs_camera = False
        self._now: float | None = None
        self._last_position, self._jumps = 0.0, 0  # the playhead's values in the last frame
        self._clock, self._has_effects = 0.0, False
        self._phase: tuple[RoundPlayback, RoundPhase | None] | None = None
        self._has_stale_banner = False  # the last frame's seek raised the banner of a phase that began long ago
        self._frames = self._ticks = 0
        self._seen_names: set[str] = set()

    def advance(self, now: float, controls: Controls) -> Frame:
        playhead = self.playhead
        elapsed, self._now = 0.0 if self._now is None else min(now - self._now, _LONGEST_FRAME), now
        elapsed = self.fixed_step or elapsed
        if self._ends and self._frames and playhead.at_end:
            return Frame(FrameStatus.ENDED, CUT_SHORT if self.recording.cut_short else "The recording has ended.")
        if Control.TOGGLE_AUDIT in controls.pressed:
            self.toggle_audit()
        if playhead.jumps == self._jumps and self._index is self.recording.round_at(playhead.position):
            playhead.run(elapsed)
        if self.audited and playhead.position != self.audited.moment:
            self.close_audit()
        with blaming(self.recording.path):
            if playback := self._playback_at(playhead.position, controls.building):
                scene = self._scene(playback, controls.spectator, elapsed)
            elif self._playback:  # the last moment stays, and its camera still moves
                scene = self._playback.advance(self._last_position, controls.spectator, elapsed, paused=True)
            else:
                return Frame(FrameStatus.LOADING, OPENING)
        self._frames += 1
        self._has_effects |= len(scene.events) > 0
        self._seen_names.update(scene.players[slot].name for slot in scene.hud.names_in_sight if slot in scene.players)
        filming = self.fixed_step is not None
        scene.is_light &= not filming  # a film has time for everything
        audible = playhead.is_audible and not filming
        self.clock = ReplayClock(self._clock, playhead.jumps, audible, bare=filming or self.audited is not None)
        return Frame(FrameStatus.PLAYING, "", scene, self.clock)

    def highlights(self, stretch: tuple[int, int]) -> list[Clip]:
        with blaming(self.recording.path):
            return highlights(self.recording, stretch, load_watch_settings().highlights)

    def film(self, clip: Clip, seconds_apart: float) -> None:
        """Begin `clip` in the next frame, and go on at a fixed rate however long frames take, until `cut`."""
        self.close_audit()
        self._feature(clip)
        self.fixed_step, self.playhead.paused, self.playhead.held = seconds_apart, False, False

    def cut(self) -> None:
        self.fixed_step, self.playhead.paused = None, True
        self._featuring.end()

    def go_to_mark(self, forwards: bool) -> None:
        """Seek to just before the next capture or player's death; while an audit is shown, to the next kill."""
        position = self.playhead.position
        if self.audited:
            index = self._kills.index(self.audited) + (1 if forwards else -1)
            if 0 <= index < len(self._kills):
                self.show_audit(self._kills[index])
            return
        subject = self._featuring.followed
        marks = [
            mark for mark in self.recording.marks if not mark.minor or (subject is not None and mark.actor == subject)
        ]
        clips = [self._clip_of(mark) for mark in marks]
        starts = [clip.first for clip in clips]
        index = bisect_right(starts, position) if forwards else bisect_left(starts, position - _GRACE) - 1
        if 0 <= index < len(clips):
            self._feature(clips[index])

    def show_mark(self, mark: TimelineMark) -> None:
        if mark.kind == KILL:
            self.show_audit(mark)
        else:
            self._feature(self._clip_of(mark))

    def toggle_audit(self) -> None:
        """Show or close the latest kill's audit. It prefers a recent kill involving the subject, then a player's."""
        if self.audited:
            self.close_audit()
            self.playhead.paused = False
            return
        position, subject = self.playhead.position, self._playback.watch.cameras.subject if self._playback else None
        past = self._kills[: bisect_right(self._kills, position + 1, key=lambda mark: mark.moment)][::-1]
        recent = [mark for mark in past if position - mark.moment < _RECENT]
        theirs = [mark for mark in recent if subject is not None and subject in (mark.actor, mark.target)]
        if kills := theirs or [mark for mark in recent if not mark.minor] or past or self._kills:
            self.show_audit(kills[0])

    def show_audit(self, kill: TimelineMark) -> None:
        self._featuring.end()
        if self.audited is None:
            self._camera_before_audit = self._choice.camera
        self.audited, self._audit, self._needs_camera, self.playhead.paused = kill, None, True, True
        self.playhead.seek(kill.moment)

    def close_audit(self) -> None:
        if self.audited and self._choice.camera == CameraKind.FREE:
            self._choice.camera = self._camera_before_audit
        self.audited = self._audit = None

    def report(self) -> dict[str, object]:
        return {
            "frames": self._frames,
            "snapshots": self._ticks,
            "players_seen": sorted(self._seen_names),
            "replay_seconds": self.recording.length * TICK,
            "replay_position": self.playhead.position * TICK,
            "replay_cut_short": self.recording.cut_short,
        }

    def close(self) -> None:
        self.recording.close()

    def _clip_of(self, mark: TimelineMark) -> Clip:
        first = max(mark.moment - _LEAD_IN, self.recording.round_at(mark.moment).start)
        return Clip(first, mark.moment + _FEATURED, (mark,))

    def _feature(self, clip: Clip) -> None:
        """Seek to its start, with the camera on its marks until its end or the next seek."""
        self.playhead.seek(clip.first)
        self.playhead.jumps += 1  # even if it was there
        self._featured_jump = self.playhead.jumps
        self._featuring.begin(clip.marks, clip.last + 1)

    def _new_playback(self, index: RoundIndex) -> RoundPlayback:
        return RoundPlayback(self.recording, index, *self._defaults, self._choice)

    def _playback_at(self, position: float, building: bool) -> RoundPlayback | None:
        """None while its round is being loaded or built. A film waits for that in the frame, as a manual clock does."""
        index, following = self.recording.round_at(position), self.recording.round_at(position + _LOAD_AHEAD)
        playback = self._playback
        if index is not self._index:
            is_built = self._upcoming and self._upcoming[0] is index and self.upcoming_planet and not building
            if not (is_built or self.fixed_step or self._background is at_once):
                if failure := self._load_ahead(index):
                    raise failure
                return None
            if self._upcoming:
                wait([self._upcoming[1]])
            playback, self._index = self._load(index), index
        self._load_ahead(following if following is not index and (self.playhead.moving or self._upcoming) else None)
        return playback

    def _load_ahead(self, index: RoundIndex | None) -> BaseException | None:
        """One round at a time. Returns the error, if it cannot be loaded."""
        if not self._upcoming or (self._upcoming[0] is not index and self._upcoming[1].done()):
            self._upcoming = (index, self._background(lambda: self._load(index))) if index else None
        self.upcoming_planet = None
        if not (self._upcoming and self._upcoming[0] is index and (loading := self._upcoming[1]).done()):
            return None
        self.upcoming_planet = None if loading.exception() else loading.result().planet
        return loading.exception()

    def _scene(self, playback: RoundPlayback, inputs: SpectatorInput, elapsed: float) -> Scene:
        playhead, position = self.playhead, self.playhead.position
        has_seeked = playhead.jumps != self._jumps
        if playhead.jumps != self._featured_jump:
            self._featuring.end()
        self._featuring.follow(playback, position)
        is_cut = has_seeked or playback is not self._playback
        if is_cut:
            playback.jump(position, inputs.prefs)
            # Leap only if there are effects to end, so that scrubbing does not exhaust the shaders' float precision.
            self._clock, self._has_effects = self._clock + _LEAP * self._has_effects, False
        else:
            self._clock += (position - self._last_position) * TICK + _LEAP * self._has_stale_banner
            self._ticks += int(position) - int(self._last_position)
        self._playback, self._last_position, self._jumps = playback, position, playhead.jumps
        scene = playback.advance(position, inputs, elapsed, paused=not playhead.moving)
        if self.audited and self._needs_camera:
            self._audit, self._needs_camera = playback.audit_of(self.audited), False
            shot = self._audit.shot if self._audit else None
            for root in scene.characters["root"][scene.characters["slot"] == self.audited.target]:
                playback.watch.cameras.fly_from(kill_viewpoint(playback.planet.collision, vec(root), shot))
            scene = playback.advance(position, SpectatorInput(prefs=inputs.prefs), 0.0, paused=True)
        phase = playback, scene.expedition.phase if scene.expedition else None
        self._has_stale_banner, self._phase = has_seeked and phase != self._phase, phase
        scene.kill_audit = self._audit
        scene.is_light &= not is_cut
        return scene
