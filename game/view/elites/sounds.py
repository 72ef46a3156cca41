"""The sounds of elites: a fanfare as each first comes near, and each power's warning and work."""

from game.client.frame import Scene
from game.core.vec import length, vec
from game.sim.events import Event
from game.sim.net_state import PowerPhase
from game.tuning.npcs.elites import Suit
from game.view.audio.mixer import Mixer
from game.view.elites.wearers import blunting_dome, wearers_in

BEGINNINGS = {
    (Suit.HEARTS, PowerPhase.WARNING.value): "suit_hearts_warning",
    (Suit.SPADES, PowerPhase.WARNING.value): "suit_spades_warning",
    (Suit.SPADES, PowerPhase.RESTING.value): "dome_fall",
    (Suit.CLUBS, PowerPhase.WARNING.value): "suit_clubs_warning",
    (Suit.CLUBS, PowerPhase.ACTIVE.value): "club_shove",
    (Suit.DIAMONDS, PowerPhase.WARNING.value): "suit_diamonds_warning",
    (Suit.DIAMONDS, PowerPhase.ACTIVE.value): "diamond_burst",
}
LOOPS = {Suit.HEARTS: "healing", Suit.SPADES: "dome"}

_HERALDED_WITHIN = 35.0


class EliteSounds:
    def __init__(self, mixer: Mixer) -> None:
        self._mixer = mixer
        self._phases: dict[tuple[int, int], int] = {}  # by slot and generation, as last heard
        self._heralded: dict[int, int] = {}  # the generation, by slot

    def note(self, scene: Scene, event: Event) -> None:
        if blunting_dome(scene, event):
            self._mixer.play("dome_hit", vec(event.position))

    def follow(self, scene: Scene) -> None:
        earlier, self._phases = self._phases, {}
        for wearer in wearers_in(scene):
            life = wearer.slot, wearer.generation
            self._phases[life] = wearer.phase
            is_near = wearer.alive and length(wearer.feet - scene.viewpoint.position) < _HERALDED_WITHIN
            if is_near and self._heralded.get(wearer.slot) != wearer.generation:
                self._heralded[wearer.slot] = wearer.generation
                self._mixer.play("elite_fanfare", wearer.feet)
            sound = BEGINNINGS.get((wearer.suit, wearer.phase))
            if sound and earlier.get(life, wearer.phase) != wearer.phase:
                self._mixer.play(sound, wearer.feet)
            if wearer.phase == PowerPhase.ACTIVE and wearer.suit in LOOPS:
                self._mixer.hold(LOOPS[wearer.suit], wearer.slot, wearer.feet)
