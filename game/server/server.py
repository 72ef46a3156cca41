"""The authoritative server. It has no clock and no socket of its own: call `tick` sixty times a second."""

from collections import Counter
from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import asdict, dataclass, field

from msgspec.structs import replace

from game.planet.planet import Planet, PlanetSpec
from game.protocol.messages import AiDebug, Welcome, encode
from game.protocol.party import ChatMessage
from game.protocol.version import PROTOCOL
from game.server.admin.commands import AdminCommands
from game.server.admin.status import advert_of, planet_title
from game.server.ai_interface import AiController
from game.server.expedition.results import Results, results_of
from game.server.expedition.saves import Saves
from game.server.level_loader import LevelLoader
from game.server.log import log
from game.server.players.bans import Bans
from game.server.players.chat import ChatRelay
from game.server.players.clients import RemoteClient
from game.server.players.message_handler import MessageHandler
from game.server.players.pause import PauseState
from game.server.players.roster import Roster
from game.server.players.scoreboard import Scoreboard
from game.server.profiler import Profiler
from game.server.recording.recorder import Recorder
from game.server.reports.kill_report import KillReporter
from game.server.round import Round
from game.server.settings import ServerSettings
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


@dataclass(frozen=True)
class ServerServices:
    """The injected I/O. With the defaults, a server touches no disk and starts no thread."""

    bans: Bans = field(default_factory=Bans)
    store_results: Callable[[Results], None] = lambda _: None
    worker: Executor | None = None  # for making planets
    recorder: Recorder | None = None
    first_planet: Planet | None = None  # if the warm-up has made it already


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
        self.settings, self.bans, self.profiler = settings, services.bans, Profiler()
        self.rounds_finished, self.quitting = 0, False
        self._tuning, self._rules, self._ai = tuning, rules, ai
        self._store_results = services.store_results
        self._shuffle = False
        self._loop_ticks = tick  # unlike the world's tick, it also counts while paused or loading

        self.level_loader = LevelLoader(settings, tuning, rules, saves, ai, services.worker)
        first_round = self.level_loader.first_round(tick, services.first_planet)
        self.roster = roster = Roster(first_round, settings, self._welcome, ai.bot_name)
        self.seats, self.chat, self.pause_state = roster.seats, ChatRelay(roster.clients), PauseState(roster.clients)
        self.scoreboard, self.commands = Scoreboard(roster.seats, roster.clients), AdminCommands(self)
        self._recorder = services.recorder
        self._kill_reporter = KillReporter(roster.seats, thorough=services.recorder is not None)
        advert = (lambda: advert_of(roster, settings).pack()) if settings.findable else None
        self._listener = Listener(port, identity, PROTOCOL, advert)
        self._message_handler = MessageHandler(self, self._listener)

    @property
    def round(self) -> Round:
        return self.roster.round

    @property
    def world(self) -> World:
        return self.roster.round.world

    @property
    def paused(self) -> bool:
        return self.pause_state.on

    @property
    def idle(self) -> bool:
        """Nobody plays or watches, so the world stands still, and a tick is needed only when a datagram comes."""
        return not (self.roster.clients.by_connection or self.seats.bots or self.level_loader.under_way)

    @property
    def dropped(self) -> Counter[str]:
        """Datagrams that were ignored, by cause."""
        return self._listener.dropped

    def tick(self, now: float) -> None:
        self._loop_ticks += 1
        if self.world.is_over and not self.level_loader.under_way and not self.paused:
            self._follow_the_vote()
        if self.level_loader.under_way and (round_ := self.level_loader.poll(self.world.tick)):
            self._begin_round(round_)
        if self.pause_state.on or self.level_loader.activating or self._waits_for_parent(now):
            self._keep_connections_alive(now)
            return
        round_, lap = self.roster.round, self.profiler.start()
        world = round_.world
        self._ai.think(world, round_.bots)
        world.events.count = 0
        lap("think")
        self._message_handler.receive(now)
        if self.roster.waiting:
            self.roster.let_in()
        round_.input_queue.collect()
        lap("receive")
        step(world)
        if world.tick == world.end_tick:
            self.rounds_finished += 1
            self._store_results(results_of(round_, self.seats, self.settings))
        lap("step")
        self._publish(round_, now)
        lap("publish")

    def listen(self, now: float) -> None:
        """In place of a tick, while the server is idle."""
        self._message_handler.receive(now)

    def travel_on(self) -> None:
        assert self.round.expedition_server is not None
        self.level_loader.request(self.round.number + 1, self._sized(self.round.expedition_server.destination()))

    def restart(self, shuffle: bool = False) -> None:
        """A new expedition, whose first planet is this one."""
        round_, self._shuffle = self.round, shuffle
        number = round_.number + round_.planets - round_.planet_number + 1
        self.level_loader.request(number, self._sized(self.world.planet.spec))

    def close(self, reason: str, now: float) -> None:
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
        settings, seat = self.settings, client.seat
        return Welcome(
            settings.name, seat.slot if seat else 0, self._tuning, self._rules, settings.mode,
            spectator=seat is None, host=client.host, watching=settings.watching_rule, camera=settings.camera,
        )  # fmt: skip

    def _sized(self, spec: PlanetSpec) -> PlanetSpec:
        return replace(spec, seats=max(len(self.seats), self.roster.bots))

    def _follow_the_vote(self) -> None:
        expedition_server = self.round.expedition_server
        intermission = expedition_server and expedition_server.intermission
        if intermission and intermission.is_over(self.world.tick, self.seats.human_slots(), bool(self.roster.clients)):
            self.travel_on()
        elif expedition_server:
            self.level_loader.prefetch(self._sized(expedition_server.destination()))

    def _begin_round(self, round_: Round) -> None:
        if self.round.expedition_server and not self.world.is_over:
            self._store_results(results_of(self.round, self.seats, self.settings))
        self.roster.travel(round_, self._shuffle)
        self._shuffle = False
        self.pause_state.set_by_host(False)  # a round that never stepped would have nothing to show
        log.info("A new round begins: %s", planet_title(round_))

    def _waits_for_parent(self, now: float) -> bool:
        """The client that started this server is alone on it and is not running, so bots must not play on."""
        clients = self.roster.clients.by_connection
        if self.settings.parent_key is None or len(clients) != 1:
            return False
        (connection,) = clients
        return connection.peer_key == self.settings.parent_key and connection.silence(now) >= STALL_SECONDS

    def _keep_connections_alive(self, now: float) -> None:
        self._message_handler.receive(now)
        if self._loop_ticks % _STANDINGS_TICKS == 0:
            self.scoreboard.send_changes(self.round)
            self._message_handler.update_hosts()
        for connection in self.roster.clients.by_connection:
            connection.flush(now)

    def _publish(self, round_: Round, now: float) -> None:
        world, clients = round_.world, self.roster.clients.by_connection
        if self._loop_ticks % _STANDINGS_TICKS == 0 and clients:
            self._update_links(show_ping=self._loop_ticks % _PING_TICKS == 0)
            self.scoreboard.send_changes(round_)
            self._message_handler.update_hosts()
        if world.events.count:
            self.scoreboard.log_events(world)
        audits = self._kill_reporter.follow(world)
        for audit in audits:
            round_.spectate_policy.note_death(audit)
        if self._recorder and (problem := self._recorder.follow(round_, self.seats, audits)):
            self.roster.clients.broadcast(ChatMessage("", None, problem))
        round_.publish(self.seats, now)
        tick = world.tick
        for connection, client in clients.items():
            # Flush only on the client's snapshot tick, so that messages share that packet.
            if (tick + (client.seat.slot if client.seat else 0)) % SNAPSHOT_TICKS == 0:
                connection.flush(now)

    def _update_links(self, show_ping: bool) -> None:
        for connection, seat in self.seats.humans.items():
            self.round.input_queue.measure(seat.slot, connection.stats)
            if show_ping or not seat.ping_ms:
                seat.ping_ms = round(connection.stats.rtt * 1000)
            if seat.inspected is not None:
                connection.send_message(encode(AiDebug(self._ai.inspect(self.world, seat.inspected))))
