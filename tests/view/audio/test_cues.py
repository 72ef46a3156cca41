"""What is heard when, and who gets a voice."""

from collections import Counter
from pathlib import Path
from types import SimpleNamespace

import pytest

from game.client.expedition.frame import Wave
from game.core.vec import Vec3
from game.protocol.events import SHOT_CYCLE
from game.sim.events import EventFlag, EventKind
from game.sim.expedition.timeline import RoundPhase
from game.sim.limits import FIRST_BIRD, MAX_SEATS
from game.sim.net_state import Action, MoveMode, Signal
from game.sim.rules.zone_state import FULL_PROGRESS
from game.tuning.weapons import WeaponModel
from game.view.audio import ambience, cues, foley
from game.view.audio.audio import SceneSounds
from game.view.audio.mixer import MAX_VOICES, Mixer
from game.view.audio.sound_defs import Priority, load_sound_defs
from game.view.audio.stingers import tension_of
from tests.support.characters import net_state_on
from tests.support.scenes import ARCHETYPES, SPECIES
from tests.view.audio.recital import expedition_at
from tests.view.frames import Set

SOUNDS = load_sound_defs()


class Tape:
    """Stands in for the device, and notes the channels that start."""

    def __init__(self):
        self.started = []

    def load(self, path, loops):
        return Track(self, path.name)


class Track:
    seconds = 1.0

    def __init__(self, tape, name):
        self.tape, self.name, self.playing = tape, name, False

    def set(self, gain, pitch):
        self.gain, self.pitch = gain, pitch

    def place(self, *offset):
        self.offset = Vec3(*offset)

    def play(self):
        self.playing = True
        self.tape.started.append(self)

    def stop(self):
        self.playing = False


class Listener(Set):
    def __init__(self):
        super().__init__()
        self.tape, self.now = Tape(), 0.0
        self.mixer = Mixer(self.tape, SOUNDS, {name: Path(name) for name in SOUNDS})
        self.ear = SceneSounds(self.mixer)
        self.hears()

    def hears(self, *events, sounds=()):
        """The names of what starts in one more frame. `sounds` are (name, metres ahead)."""
        self.now += 0.05
        self.tape.started = []
        self.happen(*({"position": self.at(3, 7, 1), "target": -1, **event} for event in events))
        self.mixer.begin(self.scene.viewpoint, self.now)
        for name, ahead in sounds:
            self.mixer.play(name, self.scene.viewpoint.position + self.forward * float(ahead))
        self.ear.follow(self.scene, self.now)
        self.mixer.finish(1.0)
        return [track.name for track in self.tape.started]

    def hears_net_state(self, **fields):
        self.scene.characters[1].net_state = net_state_on(self, **fields)
        return self.hears()


@pytest.fixture
def ear():
    return Listener()


def test_every_sound_in_a_table_has_a_definition():
    tables = cues.SHOTS, cues.IMPACTS, foley.ACTIONS, foley.SIGNALS, foley.STEPS, foley.LAUNCHES, ambience.VENT_LOOPS
    names = {name for table in tables for name in table.values()}
    names |= {name for species in SPECIES.values() for name in (species.step_sound, species.death_sound)}
    assert names | {cue.sound for row in cues.CUES.values() for cue in row} <= set(SOUNDS)


def test_a_hit_sounds_only_once_the_server_has_dealt_damage(ear):
    hit = {"kind": EventKind.HIT, "actor": 0, "target": 1, "damage": 9.0}
    assert ear.hears(hit | {"shot": 1, "flags": EventFlag.PREDICTED}) == []
    assert ear.hears(hit | {"shot": 1}) == ["hit"]
    assert ear.hears(hit | {"damage": 0.0}, hit | {"damage": 0.0, "actor": 1, "target": 0}) == []
    breaking = hit | {"shot": 2, "flags": EventFlag.SHIELD_BROKEN | EventFlag.HEADSHOT}
    assert ear.hears(breaking) == ["headshot", "shield_break"]
    assert ear.hears(hit | {"shot": 3}, hit | {"kind": EventKind.KILL}) == ["hit", "kill", "death"]
    bird = hit | {"kind": EventKind.BIRD_HIT, "target": FIRST_BIRD}
    assert ear.hears(bird | {"shot": SHOT_CYCLE + 9, "flags": EventFlag.PREDICTED}) == ["bird_click"]
    assert ear.hears(bird | {"shot": 9}) == ["hit"], "on the wire the count wraps, and a ball clicks once"


def test_what_befalls_the_player_and_what_befalls_others_sound_different(ear):
    ear.cast((ARCHETYPES["droid"], Signal.NONE, 3, 7))
    hit = {"kind": EventKind.HIT, "actor": 1, "target": 0, "damage": 9.0}
    assert ear.hears(hit) == ["hurt_shield"]
    ear.scene.hud.shield = 0.0
    broken = hit | {"flags": EventFlag.SHIELD_BROKEN}
    assert ear.hears(broken) == ["hurt", "shield_lost"]
    assert ear.hears({"kind": EventKind.KILL, "actor": 1, "target": 0}) == ["own_death"]
    assert ear.hears(hit | {"target": 2}) == ["thud"]
    assert ear.hears({"kind": EventKind.KILL, "actor": 1, "target": MAX_SEATS + 1}) == ["droid_death"]
    assert ear.hears(*({"kind": EventKind.CAPTURE, "actor": actor} for actor in range(3))) == ["capture"]


def test_weapons_and_surfaces_have_their_own_sounds_and_the_pitch_varies(ear):
    shots = ear.hears(*({"kind": EventKind.SHOT, "model": model} for model in (0, 0, 2, 3, 1)))
    assert shots == ["shot_rifle", "shot_rifle", "shot_cone", "shot_teapot", "shot_repeater"]
    assert len({track.pitch for track in ear.tape.started}) == 5
    assert {track.offset for track in ear.tape.started} == {Vec3(0.0, 0.0, 0.0)}
    impacts = {"kind": EventKind.IMPACT, "surface": 4}, {"kind": EventKind.IMPACT, "model": WeaponModel.TEAPOT}
    assert ear.hears(*impacts) == ["impact_china", "teapot_bounce"]


def test_a_chain_climbs_and_starts_again_after_a_pause(ear):
    pitches = []
    for pause in (0.0, 0.2, 0.2, 5.0):
        ear.now += pause
        ear.hears({"kind": EventKind.BIRD_KILL, "actor": 0})
        pitches.append(ear.tape.started[0].pitch)
    assert pitches == pytest.approx([1.0, 1.122, 1.26, 1.0], abs=0.01)


def test_two_steps_fall_in_each_cycle_and_none_when_it_is_corrected_back(ear):
    heard = [
        name for gait in range(0, 3 * 255, 17) for name in ear.hears_net_state(gait=gait % 255, velocity=(0, 7, 0))
    ]
    assert heard == ["step"] * 6
    assert ear.hears_net_state(gait=220, velocity=(0, 7, 0)) == []


def test_moves_and_actions_are_heard_as_they_begin(ear):
    film = [
        ({"mode": MoveMode.AIR, "velocity": (0, 0, 8)}, ["jump"]),
        ({"mode": MoveMode.SWING, "cabled": 1, "grip": (3, 7, 20)}, ["cable_fire"]),
        ({"mode": MoveMode.SWING, "cabled": 1, "grip": (3, 7, 20), "velocity": (0, 0, 9)}, ["cable_reel"]),
        ({"mode": MoveMode.AIR, "velocity": (0, 0, -9)}, ["cable_release"]),
        ({"mode": MoveMode.SLIDE, "velocity": (0, 9, 0)}, ["land", "slide"]),
        ({"mode": MoveMode.AIR}, []),  # off a ledge
        ({"mode": MoveMode.TRAVERSE}, ["traverse"]),
        ({"action": Action.RELOAD}, ["reload"]),
        ({"action": Action.RELOAD}, []),
        ({}, ["reloaded"]),
        ({"action": Action.DRAW, "weapon": 3}, ["draw"]),
        ({"action": Action.WIND_UP, "weapon": 3}, ["blade_wind_up"]),
        ({"mode": MoveMode.AIR, "velocity": (0, 0, 8), "generation": 1}, []),
    ]
    assert [ear.hears_net_state(**fields) for fields, _ in film] == [heard for _, heard in film]


def test_each_signal_has_a_sound_of_its_own_and_thrust_lasts_as_long_as_the_boost(ear):
    heard = [ear.hears_net_state(signal=signal) for signal in Signal if Signal.NONE < signal < Signal.COILING]
    assert len({name for (name,) in heard}) == Signal.COILING - 1
    assert "droid_thrust" not in ear.mixer.sounding
    assert [name for _ in range(40) for name in ear.hears_net_state(signal=Signal.BOOSTING)] == ["droid_thrust"]
    assert "droid_thrust" in ear.mixer.sounding


def test_each_part_of_each_leap_has_a_sound_of_its_own(ear):
    leap = Signal.COILING, Signal.LEAPING, Signal.RECOVERING
    for species, landing in (("rook", "rook_slam"), ("grinner", "grinner_dazed")):
        heard = [ear.hears_net_state(archetype=ARCHETYPES[species], signal=signal) for signal in leap]
        assert heard == [[f"{species}_coil"], [f"{species}_leap"], [landing]]
    assert ear.hears_net_state(signal=Signal.PINNING) == ["pinned", "mauling"]


def test_a_capture_ticks_upwards_and_a_round_counts_down(ear):
    hud, zone, pitches = ear.scene.hud, ear.scene.zones[0], []
    hud.zone, zone.claimant = 0, 1
    for progress in range(0, FULL_PROGRESS, FULL_PROGRESS // 50):
        zone.progress = progress
        pitches += [ear.tape.started[0].pitch] if ear.hears() else []
    assert pitches == pytest.approx([2 ** (step / 12) for step in range(12)])
    hud.zone, heard = None, []
    for seconds in (100.0, 11.5, 10.0, 9.02, 8.99, 9.01, 8.9, 0.0):  # the clock is an estimate, and can waver
        hud.round_seconds = seconds
        heard += ear.hears()
    assert heard == ["countdown", "countdown"]


def test_a_planet_rumbles_from_the_side_of_the_collapse_and_bursts_once(ear):
    def hears_at(fraction, **fields):
        ear.scene.expedition = expedition_at(fraction, ear.at(30, 0), **fields)
        return ear.hears()

    assert hears_at(0.25, extraction=0.5) == ["banking"]
    assert tension_of(ear.scene) == 0.25
    assert hears_at(0.7) == ["collapse"]
    assert ear.scene.expedition.phase == RoundPhase.COLLAPSE
    (rumble,) = ear.tape.started
    ear.hears(), ear.hears()  # it fades in
    faint = rumble.gain
    assert rumble.offset.x < -50
    assert hears_at(0.9) == ["ship_arrival", "ship_engine"]
    assert hears_at(0.999) == []
    assert rumble.gain > 2 * faint > 0
    ends = [hears_at(fraction, burst=0.0) for fraction in (1.0, 0.999, 1.0)]
    assert ends == [["ship_departure", "planet_burst"], [], []]
    assert tension_of(ear.scene) == 0.0
    for course, sound in ((None, "round_end"), ("set", "rabbit_hole")):
        intermission = SimpleNamespace(course=course)
        assert [hears_at(1.1, burst=1.0, intermission=intermission) for _ in range(2)] == [[sound], []]


def test_a_wave_sounds_its_horn_from_its_side_then_a_bugle_for_each_troop_and_a_chime_at_its_end(ear):
    def hears(*waves):
        ear.scene.expedition = expedition_at(
            0.25, ear.at(30, 0), waves=dict.fromkeys([ear.scene.slot], *waves) if waves else {}
        )
        return ear.hears()

    assert hears() == []
    tick = ear.scene.expedition.tick
    first, second = (Wave(ear.at(40, 0), tick, troops, tick + 600) for troops in (1, 2))
    assert hears(first) == ["wave_horn"]
    assert (ear.tape.started[0].offset.x > 5.0, tension_of(ear.scene) > 0.5) == (True, True)
    assert [hears(first), hears(second), hears(), hears()] == [[], ["wave_bugle"], ["wave_over"], []]


def test_a_paused_game_falls_silent(ear):
    assert ear.hears_net_state(signal=Signal.BOOSTING) == ["droid_thrust"]
    ear.scene.expedition = expedition_at(0.7, ear.at(30, 0), paused=True)
    assert [name for _ in range(4) for name in ear.hears()] == ear.mixer.sounding == []


def test_a_bark_is_not_repeated_after_a_warning_has_cut_into_it(ear):
    signals = Signal.FLANKING, Signal.WARNING, Signal.FLANKING, Signal.WARNING, Signal.SEARCHING
    heard = [name for signal in signals for name in ear.hears_net_state(signal=signal)]
    assert heard == ["call_flanking", "warning", "warning", "call_searching"]


def test_what_is_too_far_takes_no_voice_and_the_nearest_of_a_kind_win(ear):
    assert ear.hears(sounds=[("step", 23), ("shot_rifle", 81), ("shot_cone", 60)]) == ["shot_cone"]
    ear.hears(sounds=[("step", ahead) for ahead in (9, 3, 15, 12, 4, 18, 6)])
    assert sorted(round(track.offset.y) for track in ear.tape.started) == [3, 4, 6, 9]


def test_voices_are_capped_and_a_warning_displaces_lesser_sounds(ear):
    lesser = [
        name for name, sound_def in SOUNDS.items() if sound_def.priority < Priority.WARNING and not sound_def.loop
    ]
    assert len(ear.hears(sounds=[(name, 2) for name in lesser * 2])) == MAX_VOICES
    assert Counter(SOUNDS[name].priority for name in ear.mixer.sounding) == {Priority.ACTION: MAX_VOICES}
    earlier = ear.tape.started
    assert ear.hears(sounds=[("warning", 40), ("step", 1)]) == ["warning"]
    assert sum(track.playing for track in earlier) == MAX_VOICES - 1


def test_a_smaller_blast_is_quieter_and_higher():
    def track(radius):
        ear = Listener()
        assert ear.hears({"kind": EventKind.BLAST, "radius": radius}) == ["blast"]
        return ear.tape.started[0]

    cracker, teapot = track(1.5), track(4.5)
    assert cracker.gain < teapot.gain / 3
    assert cracker.pitch / teapot.pitch == pytest.approx(3.0)
    assert teapot.pitch == pytest.approx(1.0, abs=0.1)
