"""The sounds of pings and of their answers."""

import math

from game.client.frame import Scene
from game.sim.pings.state import PingKind
from game.view.audio.mixer import Mixer

PINGS = {PingKind.PLACE: "ping_place", PingKind.ENEMY: "ping_enemy", PingKind.LOOT: "ping_loot"}

_GAP_SECONDS = 0.7  # between the sounds of others' pings, however large the team


class PingSounds:
    def __init__(self, mixer: Mixer) -> None:
        self._mixer, self._last = mixer, -math.inf

    def follow(self, scene: Scene, now: float) -> None:
        if scene.pings.refused:
            self._mixer.play("ping_no")
        for news in scene.pings.news:
            is_own = news.ping.pinger == scene.slot
            if news.coming is None and (is_own or now - self._last >= _GAP_SECONDS):
                self._last = now
                self._mixer.play(PINGS[news.ping.kind])
            elif news.coming is not None and is_own:
                self._mixer.play("ping_yes" if news.coming else "ping_no")
