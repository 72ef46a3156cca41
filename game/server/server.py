"""The authoritative server. It has no clock and no socket of its own: call `tick` sixty times a second."""

from collections import Counter
from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import asdict, dataclass, field

from game.planet.planet import Planet
from game.protocol.messages import AiDebug, Welcome, encode
from game.protocol.party import ChatMessage
from game.protocol.version import PROTOCOL
from game.server.admin.commands import AdminCommands
from game.server.admin.status import advert_of
from game.server.ai_interface import AiController
from game.server.expedition.results import StoredResults
from game.server.expedition.saves import Saves
from game.server.level_loader import LevelLoader
from game.server.lobby.rulebook import Rulebook, Supplies
from game.server.players.auth import AccessControl
from game.server.players.bans import Bans
from game.server.players.clients import RemoteClient
from game.server.players.idling import IdleWatch
from game.server.players.message_handler import MessageHandler
from game.server.players.roster import Roster
from game.server.profiler import Profiler
from game.server.recording.recorder import Recorder
from game.server.reports.kill_report import KillReporter
from game.server.round import Round
from game.server.session import Session
from game.server.settings import ServerSettings
from game.sim.events import discard_oldest
from game.sim.limits import SNAPSHOT_TICKS, TICK_RATE
from game.sim.step import step
from game.sim.world import Score, World
from game.tuning.expedition import Rules
from game.tuning.tuning import Tuning
from netcode.security.identity import Identity
from netcode.transport.listener import Listener
from netcode.transport.stalls import STALL_SECONDS
from netcode.transport.udp import Port

_STANDINGS_TICKS = TICK_RATE // 4
_PING_TICKS = 4 * TICK_RATE  # a ping that changed all the time would cost more than the scores
_SILENT_SECONDS = 1.0  # ten keep-alives: a player's body then stops counting in the rules, though it can be shot


@dataclass(frozen=True)
class ServerServices:
    """The injected I/O. With the defaults, a server touches no disk and starts no thread."""

    bans: Bans = field(default_factory=Bans)
    store_results: Callable[[StoredResults], None] = lambda _: None
    worker: Executor | None = None  # for making planets
    recorder: Recorder | None = None
    first_planet: Planet | None = None  # if the warm-up has made it already
    password_worker: Executor | None = None  # not the planets' worker, which can be busy for seconds
    supplies: Supplies = field(default_factory=Supplies)


class Server:
    def __init__(
        self,
        port: Port,
        identity: Identity,
        settings: ServerSettings,
        tuning: Tuning,
        rules: Rules,
        saves: Saves,
        ai: AiController,
        tick: int = 0,
        services: ServerServices | None = None,
    ) -> None:
        services = services or ServerServices()
        self.profiler = Profiler()
        self.dropped_events = Counter[str]()  # expendable ones that found no room, by cause
        self._ai = ai
        self._loop_ticks = tick  # unlike the world's tick, it also counts while paused or loading

        loader = LevelLoader(ai, services.worker)
        rulebook = Rulebook(settings, tuning, rules, saves, services.supplies)
        first_round = loader.first_round(rulebook.first_terms(saves), tick, services.first_planet)
        self.roster = roster = Roster(first_round, settings, self._welcome, ai.bot_name)
        self.session = Session(rulebook, roster, loader, services.bans, services.store_results)
        self.seats, self.commands = roster.seats, AdminCommands(self.session, services.recorder)
        self._recorder = services.recorder
        self._kill_reporter = KillReporter(roster.seats, thorough=False)
        advert = (lambda: advert_of(roster, rulebook.settings).pack()) if settings.findable else None
        self._listener = Listener(port, identity, PROTOCOL, advert)
        self._access_control = AccessControl(lambda: rulebook.settings, services.bans, services.password_worker)
        self._message_handler = MessageHandler(self.session, self.commands, self._listener, self._access_control)
        self._idle_watch = IdleWatch(roster, self.session.chat, self._access_control)
        roster.clients.delay_clock.seconds = settings.spectator_delay

    @property
    def settings(self) -> ServerSettings:
        return self.session.settings

    @property
    def round(self) -> Round:
        return self.roster.round

    @property
    def world(self) -> World:
        return self.roster.round.world

    @property
    def quitting(self) -> bool:
        return self.session.quitting

    @property
    def rounds_finished(self) -> int:
        return self.session.rounds_finished

    @property
    def idle(self) -> bool:
        """Nobody plays or watches, so the world stands still, and a tick is needed only when a datagram comes."""
        session = self.session
        if self.roster.clients.by_connection or session.loading or session.is_departing:
            return False
        if session.lobby and not session.lobby.is_started:
            return not self.seats.bots or session.settings.waits_for_host or session.lobby.is_called
        return not (self.seats.bots or session.lobby)

    @property
    def dropped(self) -> Counter[str]:
        """Datagrams that were ignored, by cause."""
        return self._listener.dropped

    def tick(self, now: float) -> None:
        self._loop_ticks += 1
        session = self.session
        session.advance(now)
        stands_still = not session.is_running or self._waits_for_parent(now)
        self._feed_spectators(now, is_secret=not stands_still)
        if stands_still:
            self._keep_connections_alive(now)
            return
        round_, lap = self.roster.round, self.profiler.start()
        world, published = round_.world, int(round_.world.events.count)
        self._ai.think(world, round_.bots)  # which reads the last tick's events, and adds its own
        discard_oldest(world.events, published)
        lap("think")
        self._message_handler.receive(now)
        if self.roster.in_lobby:  # a first player or a command has just opened it
            return
        if self._loop_ticks % TICK_RATE == 0:
            self._idle_watch.review(session.settings.idle_seconds, now)
        if self.roster.waiting:
            self.roster.let_in()
        round_.input_queue.collect()
        lap("receive")
        step(world)
        session.after_step()
        lap("step")
        self._publish(round_, now)
        lap("publish")

    def listen(self, now: float) -> None:
        """In place of a tick, while the server is idle."""
        self._message_handler.receive(now)

    def close(self, reason: str, now: float) -> None:
        self.session.cut_short()
        self.round.finish()
        for client in self.roster.clients:
            client.connection.close(reason, now)

    def players(self) -> list[dict[str, object]]:
        """Everyone who has played, with their totals over all rounds."""
        rows = []
        for seat in self.seats.ever():
            total = Score(**asdict(seat.earlier))
            total.add(seat.tally)
            rows.append({"name": seat.name, "bot": seat.bot, **asdict(total)})
        return rows

    def _welcome(self, client: RemoteClient) -> Welcome:
        (settings, tuning, rules, _), seat = self.round.terms, client.seat
        return Welcome(
            seat.slot if seat else 0, tuning, rules, settings.mode,
            spectator=seat is None, host=client.host, watching=settings.watching_rule, camera=settings.camera,
            switching=self._access_control.access(client.connection, spectate=seat is not None),
        )  # fmt: skip

    def _waits_for_parent(self, now: float) -> bool:
        """The client that started this server is alone on it and is not running, so bots must not play on."""
        clients = self.roster.clients.by_connection
        if self.settings.parent_key is None or len(clients) != 1:
            return False
        (connection,) = clients
        return connection.peer_key == self.settings.parent_key and connection.silence(now) >= STALL_SECONDS

    def _feed_spectators(self, now: float, is_secret: bool) -> None:
        clients = self.roster.clients
        clients.delay_clock.advance(self.session.settings.spectator_delay, self.session.is_round_paused, is_secret)
        if len(clients) > len(self.seats.humans):
            for client in clients:
                if client.feed:
                    client.feed.release(now)

    def _keep_connections_alive(self, now: float) -> None:
        self._message_handler.receive(now)
        if self._loop_ticks % _STANDINGS_TICKS == 0:
            self._update_pings()
            self.session.publish()
            self._message_handler.update_hosts()
        for connection in self.roster.clients.by_connection:
            connection.flush(now)

    def _publish(self, round_: Round, now: float) -> None:
        world, clients = round_.world, self.roster.clients.by_connection
        if self._loop_ticks % _STANDINGS_TICKS == 0 and clients:
            self._update_links(now)
            self._update_pings()
            self.session.publish()
            self._message_handler.update_hosts()
        if world.events.count:
            self.session.scoreboard.log_events(world)
        self._kill_reporter.thorough = self._recorder is not None and not self._recorder.stopped
        audits = self._kill_reporter.follow(world)
        for audit in audits:
            round_.spectate_policy.note_death(audit)
        if self._recorder and (problem := self._recorder.follow(round_, self.seats, audits)):
            self.roster.clients.broadcast(ChatMessage("", None, problem))
        round_.publish(self.seats, now)
        if dropped := round_.snapshot_sender.dropped_events:
            self.dropped_events += dropped
            dropped.clear()
        tick = world.tick
        for connection, client in clients.items():
            # Flush only on the client's snapshot tick, so that messages share that packet.
            if (tick + (client.seat.slot if client.seat else 0)) % SNAPSHOT_TICKS == 0:
                connection.flush(now)

    def _update_pings(self) -> None:
        for connection, seat in self.seats.humans.items():
            if self._loop_ticks % _PING_TICKS == 0 or not seat.ping_ms:
                seat.ping_ms = round(connection.stats.rtt * 1000)

    def _update_links(self, now: float) -> None:
        for connection, seat in self.seats.humans.items():
            self.world.silent[seat.slot] = connection.silence(now) >= _SILENT_SECONDS
            self.round.input_queue.measure(seat.slot, connection.stats)
            self.round.snapshot_sender.measure(seat.slot, connection.stats)
            if seat.inspected is not None:
                connection.send_message(encode(AiDebug(self._ai.inspect(self.world, seat.inspected))))
