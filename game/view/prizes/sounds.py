"""The sounds of the crown and of bounties. The crown's news is heard all over the planet."""

from game.client.expedition.prizes import crown_place, flight_of, wears_crown
from game.client.frame import Scene
from game.sim.events import Event, EventKind
from game.sim.prizes.state import CrownPhase, PrizeNews, Reason
from game.view.audio.mixer import Mixer

NEWS: dict[int, str] = {
    PrizeNews.CROWN_FALLING: "crown_herald",
    PrizeNews.CROWN_LANDED: "crown_landing",
    PrizeNews.CROWN_TAKEN: "crown_taken",
    PrizeNews.CROWN_DROPPED: "crown_dropped",
    PrizeNews.CROWN_WON: "crown_won",
}
PAYMENTS: dict[int, str] = {Reason.HOLDING: "zone_pay", Reason.KILL: "bounty", Reason.LEADER: "leader_bounty"}


class PrizeSounds:
    def __init__(self, mixer: Mixer) -> None:
        self._mixer = mixer

    def note(self, scene: Scene, event: Event) -> None:
        if event.kind == EventKind.PAY and event.actor == scene.slot and event.part in PAYMENTS:
            self._mixer.play(PAYMENTS[event.part])
        elif event.kind != EventKind.PRIZE:
            return
        elif event.part == PrizeNews.CROWN_TAKEN and event.actor == scene.slot:
            self._mixer.play("crowned")
        elif event.part == PrizeNews.WANTED and event.target == scene.slot:
            self._mixer.play("wanted")
        elif event.part in NEWS:
            self._mixer.play(NEWS[event.part])

    def follow(self, scene: Scene) -> None:
        expedition = scene.expedition
        if expedition is None or expedition.burst is not None or wears_crown(scene):
            return
        crown = expedition.crown
        if crown.phase == CrownPhase.FALLING:
            self._mixer.hold("crown_fall", position=flight_of(crown, expedition.tick))
        elif crown.phase != CrownPhase.GUARDED and (place := crown_place(scene)):
            self._mixer.hold("crown_shimmer", position=place)
