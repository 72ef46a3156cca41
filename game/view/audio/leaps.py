"""The sounds of creatures' leaps, of a shock wave as it comes near, and of a mauling."""

from game.client.expedition.objective import whereabouts
from game.client.frame import Scene
from game.core.vec import tangent, unit, vec
from game.sim.combat.shock_waves import wave_radius
from game.sim.net_state import MoveMode, Signal, grip_of, wave_age
from game.view.audio.mixer import Mixer

_OF_A_LEAP = range(Signal.COILING, Signal.RECOVERING + 1)


class LeapSounds:
    def __init__(self, mixer: Mixer) -> None:
        self._mixer = mixer
        self._signals: dict[int, int] = {}  # by slot, of those that were leaping in the last frame

    def follow(self, scene: Scene) -> None:
        mixer, states, earlier, self._signals = self._mixer, scene.characters["net_state"], self._signals, {}
        for row in [row for row, signal in enumerate(states["signal"].tolist()) if signal in _OF_A_LEAP]:
            posed = scene.characters[row]
            state, slot, feet = posed.net_state, int(posed.slot), vec(posed.root)
            signal, leap = int(state.signal), scene.tuning.species.of(state.archetype).leap
            if state.mode == MoveMode.DEAD:
                continue
            self._signals[slot] = signal
            if signal != earlier.get(slot):
                sound = {Signal.COILING: leap.warning_sound, Signal.LEAPING: leap.leap_sound, Signal.PINNING: "pinned"}
                mixer.play(mixer.known(sound.get(Signal(signal), leap.landing_sound), "warning"), feet)
            if signal == Signal.PINNING:
                mixer.hold("mauling", slot, feet)
        for row in [row for row, wave in enumerate(states["wave"].tolist()) if wave]:
            state = scene.characters[row].net_state
            wave, origin = scene.tuning.species.of(state.archetype).leap.wave, grip_of(state)
            if 0.0 < (radius := wave_radius(wave, wave_age(state, scene.planet_tick))) < wave.reach:
                nearest = origin + tangent(whereabouts(scene) - origin, unit(origin)) * radius  # of the crest
                mixer.hold("shock_wave", int(scene.characters[row].slot), nearest)
