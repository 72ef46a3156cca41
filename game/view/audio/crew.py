"""The sounds of team mates and of the ending: being downed and revived, the quota, and the scene and its music."""

from game.client.expedition.mates import mates_of
from game.client.expedition.objective import whereabouts
from game.client.frame import Scene
from game.client.travel.ending import SHELL_SECONDS, Staging, has_won, moment_of
from game.core.vec import length, vec
from game.sim.events import Event, EventFlag, EventKind
from game.view.audio.mixer import Mixer

_MUSIC_FROM = 0.8  # of the burst, so that it has faded in as the scene opens


def ending_music(scene: Scene) -> str | None:
    expedition = scene.expedition
    if expedition is None or expedition.ending is None or (expedition.burst or 0.0) < _MUSIC_FROM:
        return None
    return "victory" if has_won(scene, expedition.ending) else "defeat"


class CrewSounds:
    def __init__(self, mixer: Mixer) -> None:
        self._mixer = mixer
        self._was_short = False
        self._shell: int | None = None  # the last firework; None outside the ending

    def note(self, scene: Scene, event: Event) -> None:
        is_own = scene.slot in (event.actor, event.target)
        place = None if event.flags & EventFlag.UNPLACED else vec(event.position)
        if event.kind == EventKind.REVIVE and (is_own or place):
            self._mixer.play("revived", None if is_own else place)
        if event.kind != EventKind.DOWN:
            return
        own, victim = scene.players.get(scene.slot), scene.players.get(int(event.target))
        if event.target == scene.slot:
            self._mixer.play("own_down")
        elif own and victim and own.team == victim.team:
            self._mixer.play("mate_down")
        elif event.actor == scene.slot:
            self._mixer.play("kill")
        if place and event.target != scene.slot:
            self._mixer.play("downed", place)

    def follow(self, scene: Scene) -> None:
        expedition = scene.expedition
        if expedition is None or expedition.burst is None:
            self._follow_the_downed(scene)
        is_short = bool(expedition and expedition.fuel and expedition.fuel.shortfall)
        if self._was_short and not is_short and expedition and expedition.fuel:
            self._mixer.play("quota_met")
        self._was_short = is_short
        moment = moment_of(expedition) if expedition else None
        earlier, self._shell = self._shell, int(moment.seconds / SHELL_SECONDS) if moment else None
        if moment and moment.staging is Staging.FEAST and self._shell != earlier:
            self._mixer.play("firework")
        elif moment and moment.staging is Staging.STRANDED and earlier is None:
            self._mixer.play("engine_dies")

    def _follow_the_downed(self, scene: Scene) -> None:
        hud, rules = scene.hud, scene.tuning.match.downed
        revival = hud.revival
        if hud.bleed_seconds is not None:
            self._mixer.hold("heartbeat", semitones=7.0 * max(1.0 - hud.bleed_seconds / max(rules.seconds, 1.0), 0.0))
        for mate in mates_of(scene, downed=True):
            if length(mate.place - whereabouts(scene)) <= rules.revive_reach:
                revival = max(revival, mate.revival)
        if revival:
            self._mixer.hold("reviving", semitones=12.0 * revival)
