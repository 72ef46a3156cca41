"""One round, as a spectator's client follows it: the live feed of a Watch."""

from game.client.frame import Scene
from game.client.net.snapshot_decoder import SnapshotDecoder
from game.client.net.snapshot_stream import SessionState, SnapshotStream
from game.client.prediction.controls import Controls
from game.client.spectator.session import Moment, SpectatorSession
from game.client.spectator.state import UNSEATED
from game.client.spectator.view_sync import ViewSync
from game.core.kernels import Table
from game.planet.planet import Planet
from game.protocol.messages import NewRound, Player, Welcome
from game.sim.events import Event
from game.sim.lag_compensation.client_view import SUBTICKS
from game.tuning.tuning import packed
from netcode.transport.connection import Connection

_DELAY = 6.0  # ticks more than a player's: distant characters come less often, and nobody aims at them


class LiveFeed:
    def __init__(
        self, connection: Connection, welcome: Welcome, round_: NewRound, planet: Planet, journal: SessionState
    ) -> None:
        self._planet, self._journal = planet, journal
        tuned = packed(round_.twist.tuning(welcome.tuning))
        self.receiver = SnapshotDecoder(round_.round, UNSEATED, round_.tick, tuned)
        self.watch = SpectatorSession(welcome, round_, planet, self.receiver.combat, journal.choice)
        self.traveller = self.watch.traveller
        self._downlink, self._looking = SnapshotStream(connection, self.receiver, journal), ViewSync(connection)

    def note(self, events: Table[Event], tick: int) -> None:
        self.watch.note(events, tick)

    def advance(self, now: float, controls: Controls, players: dict[int, Player]) -> Scene | None:
        """None until the first snapshot has come."""
        downlink, receiver, watch = self._downlink, self.receiver, self.watch
        if downlink.advance(now, watch.note) is None:
            return None
        downlink.choose_view(delay=_DELAY)
        moment = Moment(
            view=downlink.view,
            zones=receiver.zones(len(self._planet.zones)),
            players=players,
            states=receiver.states(watch.subject, downlink.view.time // SUBTICKS),
            paused=self._journal.paused,
            net=downlink.figures(now),
        )
        scene = watch.advance(moment, controls.cues, downlink.real_elapsed)
        self._looking.tell(watch.subject, watch.eye, now)
        return scene
