"""The sounds of the round that no event announces: a capture or banking under way, the collapse, the ship, the end."""

import math

from game.client.expedition.frame import ExpeditionFrame, Wave
from game.client.expedition.objective import zone_states
from game.client.frame import Scene
from game.client.travel.ending import Staging, moment_of
from game.core.scalars import ramp
from game.core.vec import Vec3, dot, length, tangent, unit, vec
from game.sim.expedition.timeline import RoundPhase
from game.sim.rules.zone_state import FULL_PROGRESS
from game.view.audio.mixer import Mixer

_CAPTURE_TICKS = 12  # one for each semitone of an octave
_COUNTDOWN = 10
_HUNTED_TENSION = 0.45
_HORN_DISTANCE = 8.0  # near enough to be at full strength

_OPENINGS = {RoundPhase.ESCAPE: ("ship_arrival",), RoundPhase.OVER: ("ship_departure", "planet_burst")}
_DISTANT_RUMBLE = 70.0  # metres: the collapse never sounds further away, wherever it is


def tension_of(scene: Scene) -> float:
    """From 0 at the start of a round to 1 at its end, more in a wave, and again through an ending."""
    expedition = scene.expedition
    if expedition and (moment := moment_of(expedition)):
        return moment.progress
    if expedition is None or expedition.burst is not None:
        return 0.0
    elapsed = ramp(expedition.tick, expedition.timeline.start, expedition.timeline.end)
    return min(elapsed + _HUNTED_TENSION * (scene.slot in expedition.waves), 1.0)


class Stingers:
    def __init__(self, mixer: Mixer) -> None:
        self._mixer = mixer
        self._capture_tick: int | None = None
        self._second: int | None = None
        self._phase: RoundPhase | None = None
        self._wave: Wave | None = None
        self._had_course = False
        self._had_ended = True  # whoever joins between rounds has missed the bell

    def follow(self, scene: Scene) -> None:
        hud = scene.hud
        has_ended = bool(scene.expedition and scene.expedition.intermission and scene.expedition.burst == 1.0)
        if has_ended and not self._had_ended and not (scene.expedition and scene.expedition.ending):
            self._mixer.play("round_end")
        self._had_ended = has_ended

        second = None if hud.round_seconds is None else math.ceil(hud.round_seconds)
        if second and self._second and second < self._second and second <= _COUNTDOWN:
            self._mixer.play("countdown")
        self._second = min(second, self._second) if second and self._second and second <= _COUNTDOWN else second
        self._follow_capture(scene)
        if scene.expedition:
            self._follow_expedition(scene, scene.expedition)
            self._follow_wave(scene, scene.expedition)

    def _follow_wave(self, scene: Scene, expedition: ExpeditionFrame) -> None:
        """The horn comes from the wave's side, and is a note higher for each troop."""
        wave, before = expedition.waves.get(scene.slot), self._wave
        self._wave, ear = wave, scene.viewpoint.position
        if wave and wave is not before and wave.is_arriving(expedition.tick):
            place = ear + unit(wave.origin - ear) * _HORN_DISTANCE
            self._mixer.play(
                "wave_horn" if wave.troops == 1 else "wave_bugle", place, semitones=min(wave.troops - 1, 5)
            )
        elif before and not wave and scene.hud.respawn_seconds is None and not expedition.aboard:
            self._mixer.play("wave_over")

    def _follow_capture(self, scene: Scene) -> None:
        earlier, self._capture_tick = self._capture_tick, None
        if scene.hud.zone is None:
            return
        zone = zone_states(scene)[scene.hud.zone]
        if zone.contested:
            self._mixer.hold("contested")
        elif zone.claimant == scene.characters[0].net_state.team:
            self._capture_tick = int(zone.progress) * _CAPTURE_TICKS // FULL_PROGRESS
            if earlier is None or self._capture_tick > earlier:
                self._mixer.play("capture_tick", semitones=self._capture_tick)

    def _follow_expedition(self, scene: Scene, expedition: ExpeditionFrame) -> None:
        phase, mixer = expedition.phase, self._mixer
        if self._phase is not None and phase == self._phase + 1:
            for name in _OPENINGS.get(phase, ()):
                mixer.play(name)
        if self._phase is None or phase != self._phase - 1:  # the clock is an estimate, and can waver
            self._phase = phase

        has_course = bool(expedition.intermission and expedition.intermission.course)
        if has_course and not self._had_course:
            mixer.play("rabbit_hole")
        self._had_course = has_course
        if expedition.extraction is not None:
            mixer.hold("banking", semitones=12.0 * expedition.extraction)
        moment = moment_of(expedition)
        if phase >= RoundPhase.ESCAPE and not (moment and moment.staging is not Staging.FEAST):
            ship, is_on_deck = expedition.extraction_points.ship, expedition.aboard or phase == RoundPhase.OVER
            mixer.hold("ship_engine", position=None if is_on_deck else vec(ship.position))
        if RoundPhase.COLLAPSE <= phase < RoundPhase.OVER and not expedition.aboard:
            mixer.hold("collapse", position=_rumble_place(scene.viewpoint.position, expedition))


def _rumble_place(ear: Vec3, expedition: ExpeditionFrame) -> Vec3 | None:
    """On the listener's level, directly away from the ship. Within the collapse it is all around."""
    up, ship = unit(ear), unit(vec(expedition.extraction_points.ship.position))
    margin = expedition.timeline.safe_angle(expedition.tick) - math.acos(min(max(dot(up, ship), -1.0), 1.0))
    return ear - tangent(ship, up) * min(margin * length(ear), _DISTANT_RUMBLE) if margin > 0.0 else None
