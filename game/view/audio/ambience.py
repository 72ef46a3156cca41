"""The sounds of the ground: geysers that gurgle before they erupt, and lava that bubbles."""

from game.client.frame import Scene
from game.client.surroundings import Surroundings
from game.planet.planet import Surface
from game.sim.character.footing import VentPhase
from game.view.audio.mixer import Mixer

VENT_LOOPS = {VentPhase.WARNING: "geyser_gurgle", VentPhase.ERUPTING: "geyser_roar"}

_EARSHOT = 30.0
_VENTS_AT_ONCE = 2


class Ambience:
    def __init__(self, mixer: Mixer) -> None:
        self._mixer, self._surroundings = mixer, Surroundings()

    def follow(self, scene: Scene) -> None:
        for vent in self._surroundings.vents(scene, _EARSHOT)[:_VENTS_AT_ONCE]:
            if vent.phase in VENT_LOOPS:
                self._mixer.hold(VENT_LOOPS[vent.phase], vent.number, vent.position)
        for place in self._surroundings.near(scene, Surface.LAVA, _EARSHOT)[:1]:
            self._mixer.hold("lava", position=place.position)
