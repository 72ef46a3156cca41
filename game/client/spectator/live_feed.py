"""Feeds one round's live snapshots to a SpectatorSession."""

from game.client.frame import Scene
from game.client.net.snapshot_decoder import SnapshotDecoder
from game.client.net.snapshot_stream import SessionState, SnapshotStream
from game.client.prediction.controls import Controls
from game.client.spectator.session import FeedState, SpectatorSession
from game.client.spectator.state import UNSEATED
from game.client.spectator.view_sync import ViewSync
from game.planet.planet import Planet
from game.protocol.messages import NewRound, Player, Welcome
from game.sim.lag_compensation.client_view import SUBTICKS
from game.tuning.tuning import packed
from netcode.transport.connection import Connection

_DELAY = 6.0  # ticks more than a player's: distant characters come less often, and nobody aims at them
_RESEND_DELAY = 24.0  # and more again for delayed snapshots, which wait behind a lost one until it is resent


class LiveFeed:
    def __init__(
        self, connection: Connection, welcome: Welcome, round_: NewRound, planet: Planet, session: SessionState
    ) -> None:
        self._planet, self._session = planet, session
        packed_tuning = packed(round_.modifiers.tuning(welcome.tuning))
        self.decoder = SnapshotDecoder(round_.round, UNSEATED, round_.tick, packed_tuning)
        self.watch = SpectatorSession(welcome, round_, planet, self.decoder.combat, session.choice, session.score)
        self.replica, self.note = self.watch.replica, self.watch.note
        self.stream, self._view_sync = SnapshotStream(connection, self.decoder, session), ViewSync(connection)

    def advance(self, now: float, controls: Controls, players: dict[int, Player]) -> Scene | None:
        """None until the first snapshot has come."""
        stream, decoder, watch = self.stream, self.decoder, self.watch
        if stream.advance(now, watch.note) is None:
            return None
        stream.choose_view(delay=_DELAY + (_RESEND_DELAY if self._session.delay_seconds else 0.0))
        zones = decoder.zones(len(self._planet.zones))
        states = decoder.states(watch.cameras.subject, stream.view.time // SUBTICKS)
        moment = FeedState(stream.view, zones, players, states, self._session.paused, stream.net_stats(now))
        scene = watch.advance(moment, controls.spectator, stream.real_elapsed)
        self._view_sync.tell(watch.cameras.subject, watch.cameras.last.position, now)
        return scene
