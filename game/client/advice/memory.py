"""What the advice remembers of earlier frames on one planet."""

import numpy as np

from game.client.advice.outlook import Outlook
from game.core.arrays import dots
from game.core.kernels import Array
from game.core.vec import Vec3
from game.planet.planet import Planet

_LOOKOUTS = 60  # spawn sites that a search may lead to
_IN_SIGHT = 30.0  # metres: crystals so near have been seen
_SHUN_SECONDS = 30.0


class Memory:
    """Times are those of `Outlook.now`."""

    def __init__(self, planet: Planet) -> None:
        sites = planet.spawns["position"]
        self.lookouts: Array = sites[:: max(len(sites) // _LOOKOUTS, 1)].astype(float)
        self.looked: Array = np.full(len(self.lookouts), -np.inf)  # when each was last in sight
        self._shunned: dict[Vec3, float] = {}  # until
        self._unpaid: dict[int, float] = {}  # by slot, until when felling them again pays no bounty
        self._kills = 0
        self._deaths: dict[int, int] = {}

    def note(self, outlook: Outlook) -> None:
        scene, offsets = outlook.scene, self.lookouts - outlook.here
        self.looked[dots(offsets, offsets) < min(_IN_SIGHT, outlook.rules.sight) ** 2] = outlook.now
        self._shunned = {place: until for place, until in self._shunned.items() if until > outlook.now}
        # The advice is not given every frame, so it reads kills from the scores and not from the events.
        me, deaths = scene.players.get(scene.slot), {slot: player.deaths for slot, player in scene.players.items()}
        if me and me.kills > self._kills:
            felled = [slot for slot, count in deaths.items() if count > self._deaths.get(slot, count)]
            self._unpaid |= dict.fromkeys(felled, outlook.now + outlook.rules.bounty.again_seconds)
        self._kills, self._deaths = me.kills if me else 0, deaths

    def shun(self, place: Vec3, now: float) -> None:
        self._shunned[place] = now + _SHUN_SECONDS

    def shuns(self, place: Vec3) -> bool:
        return place in self._shunned

    def pays_bounty(self, slot: int, when: float) -> bool:
        return when >= self._unpaid.get(slot, 0.0)
