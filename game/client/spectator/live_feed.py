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
        self, connection: Connection, welcome: Welcome, round_: NewRound, planet: Planet, session: SessionState
    ) -> None:
        self._planet, self._session = planet, session
        packed_tuning = packed(round_.twist.tuning(welcome.tuning))
        self.decoder = SnapshotDecoder(round_.round, UNSEATED, round_.tick, packed_tuning)
        self.watch = SpectatorSession(welcome, round_, planet, self.decoder.combat, session.choice)
        self.replica = self.watch.replica
        self._stream, self._looking = SnapshotStream(connection, self.decoder, session), ViewSync(connection)

    def note(self, events: Table[Event], tick: int) -> None:
        self.watch.note(events, tick)

    def advance(self, now: float, controls: Controls, players: dict[int, Player]) -> Scene | None:
        """None until the first snapshot has come."""
        stream, decoder, watch = self._stream, self.decoder, self.watch
        if stream.advance(now, watch.note) is None:
            return None
        stream.choose_view(delay=_DELAY)
        moment = Moment(
            view=stream.view,
            zones=decoder.zones(len(self._planet.zones)),
            players=players,
            states=decoder.states(watch.subject, stream.view.time // SUBTICKS),
            paused=self._session.paused,
            net=stream.net_states(now),
        )
        scene = watch.advance(moment, controls.cues, stream.real_elapsed)
        self._looking.tell(watch.subject, watch.eye, now)
        return scene
