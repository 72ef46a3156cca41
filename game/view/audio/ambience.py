"""The sounds of the ground: geysers that gurgle before they erupt, lava, the kettle before a tide, and pockets."""

from game.client.frame import Scene
from game.client.surroundings import Surroundings
from game.planet.planet import Surface
from game.sim.character.footing import VentPhase
from game.sim.character.tide import flood_warning, tide_level
from game.view.audio.mixer import Mixer

VENT_LOOPS = {VentPhase.WARNING: "geyser_gurgle", VentPhase.ERUPTING: "geyser_roar"}

_EARSHOT = 30.0
_VENTS_AT_ONCE = 2


class Ambience:
    def __init__(self, mixer: Mixer) -> None:
        self._mixer, self._surroundings = mixer, Surroundings()
        self._potted: set[int] = set()

    def follow(self, scene: Scene) -> None:
        for vent in self._surroundings.vents(scene, _EARSHOT)[:_VENTS_AT_ONCE]:
            if vent.phase in VENT_LOOPS:
                self._mixer.hold(VENT_LOOPS[vent.phase], vent.number, vent.position)
        for place in self._surroundings.near(scene, Surface.LAVA, _EARSHOT)[:1]:
            self._mixer.hold("lava", position=place.position)
        if self._surroundings.near(scene, Surface.TEA, _EARSHOT):
            self._follow_tide(scene)
        potted = self._surroundings.potted(scene, _EARSHOT)
        for slot in potted.keys() - self._potted:
            self._mixer.play("potted", None if slot == scene.slot else potted[slot])
        self._potted = set(potted)

    def _follow_tide(self, scene: Scene) -> None:
        warning = flood_warning(scene.tuning.surfaces.tide, scene.planet_tick)
        if 0.0 < tide_level(scene.tuning.surfaces.tide, scene.planet_tick) < 1.0:
            self._mixer.hold("surge")
        elif warning > 0.0:
            self._mixer.hold("kettle", gain=0.4 + 0.6 * warning, semitones=7.0 * warning)
