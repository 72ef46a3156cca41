"""The sounds of tricks."""

from game.client.frame import Scene
from game.core.vec import vec
from game.sim.net_state import Trick
from game.view.audio.mixer import Mixer
from game.view.tricks.watcher import TrickWatcher

TRICKS: dict[int, str] = {trick: f"trick_{trick.name.lower()}" for trick in Trick if trick != Trick.NONE}


class TrickSounds:
    def __init__(self, mixer: Mixer) -> None:
        self._mixer, self._watcher = mixer, TrickWatcher()

    def follow(self, scene: Scene) -> None:
        for posed in self._watcher.performers(scene):
            if sound := TRICKS.get(posed.net_state.trick):
                self._mixer.play(sound, None if posed.slot == scene.slot else vec(posed.root))
