"""The boss's sounds, which follow from its stances, and its music."""

from game.client.expedition.objective import whereabouts
from game.client.frame import Scene
from game.core.vec import length
from game.sim.boss.sample import Stance, is_fighting
from game.sim.boss.seen import way_clear
from game.view.audio.mixer import Mixer

_MUSIC = "eight_ball"

# What begins each stance, and whether it is heard all over the planet.
OPENINGS = {
    Stance.HATCHING: ("boss_hatch", True),
    Stance.AIMING: ("boss_aim", False),
    Stance.CHARGING: ("boss_cue", False),
    Stance.WINDING: ("boss_horn", True),
    Stance.LAPPING: ("boss_cue", False),
    Stance.LEAPING: ("boss_leap", False),
    Stance.STUNNED: ("boss_stunned", False),
    Stance.LOOSE: ("boss_loose", True),
    Stance.FALLING: ("boss_fall", False),
    Stance.POTTED: ("boss_potted", True),
}
_ROLLING = Stance.CHARGING, Stance.LAPPING, Stance.LOOSE


def boss_music(scene: Scene) -> str:
    """The score that takes the biome's place during the fight; otherwise empty."""
    return _MUSIC if scene.boss and is_fighting(scene.boss.stance) else ""


class BossSounds:
    def __init__(self, mixer: Mixer) -> None:
        self._mixer = mixer
        self._stance: Stance | None = None

    def follow(self, scene: Scene) -> None:
        boss, mixer, before = scene.boss, self._mixer, self._stance
        self._stance = boss.stance if boss else None
        if boss is None or scene.expedition is None:
            return
        if before not in (None, boss.stance) and boss.stance in OPENINGS:
            name, is_everywhere = OPENINGS[boss.stance]
            mixer.play(name, None if is_everywhere else boss.centre)
        speed = length(boss.velocity)
        if boss.stance == Stance.ASLEEP:
            mixer.hold("boss_snore", position=boss.centre)
        elif boss.stance in _ROLLING and speed > 0.5:
            mixer.hold("boss_roll", position=boss.centre, gain=min(speed / 15.0, 1.0), semitones=min(speed / 6.0, 8.0))
        elif boss.wings == 1.0:
            mixer.hold("boss_wings", position=boss.centre)
        # A lap comes from behind, and from over the horizon.
        is_personal = scene.spectator is None or scene.spectator.personal
        if is_personal and way_clear(boss, scene.expedition.rules.boss, whereabouts(scene), 0.5):
            mixer.hold("boss_alarm")
