"""The pings of the player's team. Their own shows on the frame of the press, before the server has answered."""

from msgspec.structs import replace

from game.client.expedition.objective import whereabouts
from game.client.frame import Scene
from game.client.pings.picking import pick
from game.client.pings.shown import PingNews, PingsFrame, ShownPing
from game.core.vec import Vec3, length, vec
from game.protocol.pings import PingRequest, PingState, TeamPings
from game.sim.limits import TICK, ticks
from game.sim.pings.rules import new_ration, seconds_of
from game.sim.pings.state import PING_NUMBERS, PingKind
from game.tuning.npcs.elites import known_suit
from netcode.transport.rate_limit import TokenBucket

MOST_SHOWN = 5

_UNCONFIRMED_SECONDS = 2.0  # for which the player's own lasts, if the server never confirms it
_NAMES = {PingKind.PLACE: "Here", PingKind.ENEMY: "Enemy", PingKind.LOOT: "Loot"}
_SAME_ENEMY = 10.0  # a character so near to its ping has not gone through a pocket


def can_ping(scene: Scene) -> bool:
    """Only from one's own eyes, and alive: a dead player may be watching their killer."""
    expedition = scene.expedition
    has_left = expedition is not None and (expedition.aboard or expedition.burst is not None)
    return scene.spectator is None and scene.hud.respawn_seconds is None and not has_left


class PingBoard:
    """It lasts for one round."""

    def __init__(self) -> None:
        self._pings: dict[int, PingState] = {}  # by pinger
        self._born: dict[int, float] = {}
        self._arrived: list[PingState] = []
        self._ration: TokenBucket | None = None
        self._own: PingState | None = None  # the last that the player asked for

    def read(self, message: TeamPings) -> None:
        self._arrived += message.changed

    def request(self, scene: Scene) -> PingRequest | None:
        """Ping what is under the crosshair. Returns None if the player has pinged too often."""
        rules = scene.tuning.match.pings
        self._ration = self._ration or new_ration(rules)
        if not self._ration.spend(scene.planet_tick * TICK):
            return None
        kind, (x, y, z), target = pick(scene)
        number = (self._own.number + 1) % PING_NUMBERS if self._own else 0
        ends = round(scene.planet_tick) + ticks(
            min(_UNCONFIRMED_SECONDS + scene.net.ping_ms / 1000, seconds_of(kind, rules))
        )
        state = PingState(scene.slot, number, kind, (x, y, z), ends, target, in_sight=target is not None)
        for net_state in scene.characters["net_state"][scene.characters["slot"] == target]:
            state = replace(state, archetype=int(net_state["archetype"]), suit=known_suit(net_state["suit"]))
        self._arrived.append(state)
        self._own = state
        return PingRequest(number, kind, (x, y, z), target)

    def frame(self, scene: Scene, own_slot: int, refused: bool) -> PingsFrame:
        """Call it once a frame. Of a crowd's pings it shows the player's own and the nearest."""
        if not (self._pings or self._arrived):
            return PingsFrame(refused=refused)
        tick, here, arrived = scene.planet_tick, whereabouts(scene), self._take_arrived(scene.planet_tick)
        self._pings = {pinger: ping for pinger, ping in self._pings.items() if ping.ends > tick}
        ranked = sorted(
            self._pings.values(), key=lambda ping: (ping.pinger != own_slot, length(Vec3(*ping.place) - here))
        )
        firsts = {ping.target: ping for ping in reversed(ranked)}  # an enemy gets one marker, however many ping it
        ranked = [ping for ping in ranked if ping.target is None or firsts[ping.target] is ping]
        shown = {ping.pinger: self._shown(scene, ping) for ping in ranked[:MOST_SHOWN]}
        news = [PingNews(shown[pinger], speaker, coming) for pinger, speaker, coming in arrived if pinger in shown]
        return PingsFrame(list(shown.values()), news, refused)

    def _take_arrived(self, tick: float) -> list[tuple[int, int, bool | None]]:
        """Returns what is new: whose ping, who speaks, and the answer if it is one."""
        news = list[tuple[int, int, bool | None]]()
        for ping in self._arrived:
            if self._own and ping.pinger == self._own.pinger and ping.number != self._own.number:
                continue  # late news of a ping that the player has replaced
            old = self._pings.get(ping.pinger)
            if old is None or old.number != ping.number:
                old, self._born[ping.pinger] = None, tick
                news.append((ping.pinger, ping.pinger, None))
            news += [(ping.pinger, *answer) for answer in ping.answers if not old or answer not in old.answers]
            self._pings[ping.pinger] = ping
        self._arrived.clear()
        return news

    def _shown(self, scene: Scene, ping: PingState) -> ShownPing:
        """An enemy that the pinger sees is marked where it is drawn, if this client has it."""
        place, name, scale, tuning = Vec3(*ping.place), _NAMES[ping.kind], 0.0, scene.tuning
        if ping.target is not None:
            player, scale = scene.players.get(ping.target), tuning.bodies[ping.archetype].scale
            name = player.name if player else tuning.elites.title(tuning.species.of(ping.archetype), ping.suit)
            for root in map(vec, scene.characters["root"][scene.characters["slot"] == ping.target]):
                place = root if ping.in_sight and length(root - place) < _SAME_ENEMY else place
        age, left = (scene.planet_tick - self._born[ping.pinger]) * TICK, (ping.ends - scene.planet_tick) * TICK
        coming = sum(coming for _, coming in ping.answers)
        return ShownPing(ping.pinger, ping.kind, place, name, ping.suit, scale, ping.in_sight, age, left, coming)
