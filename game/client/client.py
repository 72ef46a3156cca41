"""One connection to a server, from the handshake to the last frame. It has no clock: call `advance` once a frame."""

import math
from concurrent.futures import Future

import numpy as np

from game.client.background import Background, at_once
from game.client.chat import PAUSED, ChatState
from game.client.death_recap import DeathRecap
from game.client.expedition.replica import Replicated
from game.client.frame import CrewMember, Frame, FrameStatus, Scene
from game.client.net.login import Login
from game.client.net.role_lock import RoleLock
from game.client.net.snapshot_stream import SessionState
from game.client.pings.board import PingBoard, can_ping
from game.client.player_session import PlayerSession
from game.client.prediction.controls import Control, Controls
from game.client.prediction.shots import HitTally
from game.client.spectator.live_feed import LiveFeed
from game.client.travel.deck import crew_of
from game.client.travel.lobby import LobbyFrame, waiting_notice
from game.client.travel.voyage import Voyage
from game.core.errors import Failure
from game.core.text import MAX_NAME, clean
from game.planet.breaking.breaks import mend
from game.planet.planet import Planet
from game.protocol import messages
from game.protocol.access import PasswordAnswer
from game.protocol.breaks import apply_breaks
from game.protocol.cast import DEFAULT_OUTFIT, Deeds, Dress, Outfit
from game.protocol.events import EventReader
from game.protocol.expedition import Pause
from game.protocol.lobby import Awaited, Evening, Lobby, LobbyPhase, RuleList
from game.protocol.messages import (
    AiDebug,
    Audit,
    BadMessage,
    Breaks,
    Hello,
    KillAudit,
    Leavers,
    NewRound,
    Player,
    Ready,
    ReliableEvents,
    Standings,
    Welcome,
    encode,
)
from game.protocol.party import (
    AdminReply,
    AdminState,
    ChatMessage,
    DelayedSnapshot,
    IdleWarning,
    SpectatorDelay,
    Spectators,
)
from game.protocol.pings import TeamPings
from game.sim.rules.teams import Sides
from netcode.security.identity import Identity
from netcode.transport.conditioner import PROFILES, SimulatedLink
from netcode.transport.connection import TIMEOUT, Connection, DisconnectCause
from netcode.transport.stalls import STALL_SECONDS
from netcode.transport.udp import Address

SILENCE_WARNING = 2.0
_MAX_NOTICE = 300
_CLEAN_ENDS = DisconnectCause.CLOSED_HERE, DisconnectCause.CLOSED_BY_PEER


class Client:
    def __init__(
        self,
        link: SimulatedLink,
        address: Address,
        identity: Identity,
        name: str,
        now: float,
        link_name: str = "lan",
        password: str = "",
        spectate: bool = False,
        own_server: bool = False,
        background: Background = at_once,
        unattended: bool = False,
        outfit: Outfit = DEFAULT_OUTFIT,
    ) -> None:
        """The caller monitors the process of its `own_server`, so that connection never times out.

        `background` runs the slow parts of loading. The default keeps a manual clock's matches repeatable.
        Nobody waits for an `unattended` client to say that it is ready.
        """
        # The client's state: in the lobby, then told of a round, and then playing or watching it.
        self._round: Lobby | NewRound | PlayerSession | LiveFeed | None = None
        self._awaited = Awaited([], 0)
        self._planet: Planet | None = None  # of that round; in flight, the voyage already has the next
        self._opening: Future[PlayerSession | LiveFeed] | None = None  # of the round that is announced
        self._background, self._voyage = background, Voyage(background)
        self.chat, self.role_lock = ChatState(), RoleLock()
        self.failed = False  # it ended with an error, not by the player's or the host's choice
        self._link, self._session = link, SessionState(link_name)
        hello = Hello(clean(name, MAX_NAME), spectate, outfit, unattended=unattended)
        self.outfit = self._outfit_sent = outfit  # set `outfit` to change it
        self.deeds: list[Deeds] = []  # for the caller to take
        self._own_server = own_server
        timeout = math.inf if own_server else TIMEOUT
        self._login = Login(link, address, identity, hello, password, now, timeout)
        self._welcome: Welcome | None = None
        self._players: dict[int, Player] = {}
        self._leavers = Leavers()
        self._seen_names: set[str] = set()
        self._event_reader, self._death_recap = EventReader(), DeathRecap()
        self._pings = PingBoard()
        self._error = ""
        self._idle_seconds_left: int | None = None  # until the server gives the seat away
        self._frames = 0
        self._now = now
        self._field_of_view: float | None = None

    @property
    def play(self) -> PlayerSession | None:
        return self._round if isinstance(self._round, PlayerSession) else None

    @property
    def spectating(self) -> LiveFeed | None:
        return self._round if isinstance(self._round, LiveFeed) else None

    @property
    def upcoming_planet(self) -> Planet | None:
        """The round's, unless a flight leads there and so has the view build it."""
        return None if isinstance(self._round, Lobby) or self._voyage.is_flying else self._planet

    def configure(self, field_of_view: float, ghost: bool) -> None:
        if self.play and field_of_view != self._field_of_view:
            self.play.camera_rig.set_field_of_view(field_of_view)
        self._field_of_view, self._session.ghost = field_of_view, ghost

    def advance(self, now: float, controls: Controls) -> Frame:
        self._session.paused_seconds += self._seconds_stopped(now)
        elapsed, self._now = now - self._now, now
        if Control.NEXT_LINK in controls.pressed:
            self._switch_link()
        self._login.poll(now)
        if closed := self._login.closed:
            self.failed = bool(self._error) or closed.cause not in _CLEAN_ENDS or self._welcome is None
            return Frame(FrameStatus.ENDED, self._error or clean(closed.text, _MAX_NOTICE))
        connection = self._login.connection
        if connection is None:
            return Frame(FrameStatus.CONNECTING, "Connecting")

        try:
            self._load(connection, controls.building)  # a frame after NewRound, so that the window can say so
            for data in connection.take_messages():
                self._read(messages.decode(data, messages.FromServer), connection)
        except (BadMessage, Failure) as error:
            self._error = clean(f"This server cannot be played on: {error}", _MAX_NOTICE)
            connection.close(self._error, now)
        for message in (*controls.orders, *self.chat.take_outgoing(), *self.role_lock.take_outgoing()):
            connection.send_message(encode(message))
        if self.outfit != self._outfit_sent and self._welcome:
            self._outfit_sent = self.outfit
            connection.send_message(encode(Dress(self.outfit)))
        round_ = self.play or self.spectating
        scene = round_.advance(now, controls, self._players) if round_ else None
        if round_ is None:
            connection.take_payloads()
        if scene and self.chat.slot is not None:
            self._show_pings(scene, self.chat.slot, Control.PING in controls.pressed, connection)
        connection.flush(now)
        warning = "The server is not answering" if connection.silence(now) >= SILENCE_WARNING else ""
        scene, flight = self._voyage.advance(scene, controls.building, elapsed)
        if scene is None and (frame := self._aboard(warning, elapsed)):
            return frame
        if scene is None and flight:
            return Frame(FrameStatus.FLYING, warning or self._waiting_notice(), flight=flight)
        if scene is None:
            return Frame(FrameStatus.LOADING, warning or self._waiting_notice() or self._reason_to_wait())
        self._frames += 1
        scene.leavers = self._leavers
        scene.kill_audit = self._death_recap.update(scene, Control.TOGGLE_AUDIT in controls.pressed, now)
        if not scene.is_light:
            seen = self._players.keys() & scene.hud.names_in_sight
            self._seen_names.update(self._players[slot].name for slot in seen)
        if self._idle_seconds_left is not None and not warning:
            warning = f"Still there? Move, or you join the spectators in {self._idle_seconds_left} s"
        return Frame(FrameStatus.PLAYING, warning, scene, flight=flight)

    def leave(self, now: float) -> None:
        self._login.leave("The player has left.", now)

    def report(self) -> dict[str, object]:
        session, connection = self._session, self._login.connection
        return {
            "frames": self._frames,
            "snapshots": session.snapshots,
            "ping_ms": connection.stats.rtt * 1000 if connection else 0.0,
            "distance_m": session.distance,
            "shots": session.score.shots,
            "hits_seen": session.score.hits_seen,
            "hits_confirmed": session.score.hits_confirmed,
            "dropped_events": session.score.dropped_events,
            "players_seen": sorted(self._seen_names),
        }

    def _aboard(self, warning: str, elapsed: float) -> Frame | None:
        """The lobby's frame. A pause that has left this client with no scene is spent in the same place."""
        welcome, lobby = self._welcome, self._round if isinstance(self._round, Lobby) else None
        if welcome and lobby and lobby.phase is not LobbyPhase.LAUNCHED:
            destination = lobby.destination
        elif welcome and self._planet and (self.play or self.spectating) and self.chat.paused:
            destination = self._planet.spec
        else:
            return None
        shown = self._lobby_frame(lobby)
        flight = self._voyage.cruise(destination, welcome, self._crew(shown.people() or shown.crew()), elapsed)
        return Frame(FrameStatus.LOBBY, warning, flight=flight, lobby=shown)

    def _lobby_frame(self, lobby: Lobby | None) -> LobbyFrame:
        has_teams = self._welcome is not None and self._welcome.mode is Sides.TEAMS
        teams = max((player.team for player in self._players.values()), default=0) * has_teams
        return LobbyFrame(self._players, self.chat.teams if lobby else teams, lobby)

    def _crew(self, slots: list[int]) -> list[CrewMember]:
        return crew_of(self._players, slots, (), -1 if self.chat.slot is None else self.chat.slot)

    def _waiting_notice(self) -> str:
        has_loaded = self.play or self.spectating
        notice = waiting_notice(self._awaited, self._players, self.chat.slot) if has_loaded else ""
        if self.spectating and self._session.delay_seconds and not notice:
            return f"Spectators see the game {self._session.delay_seconds:g} s late"
        return notice

    def _enter_lobby(self, lobby: Lobby) -> None:
        if self._welcome is None:
            raise BadMessage("it opened its lobby without a welcome.")
        before, self._round, self._opening, self._idle_seconds_left = self._round, lobby, None, None
        was_launched = isinstance(before, Lobby) and before.phase is LobbyPhase.LAUNCHED
        if was_launched or not isinstance(before, Lobby):
            self._voyage.open_lobby()
        if lobby.phase is LobbyPhase.LAUNCHED:
            self._voyage.launch(lobby.destination, self._welcome, self._crew(self._lobby_frame(lobby).crew()))

    def _reason_to_wait(self) -> str:
        return PAUSED if self.chat.paused else "Approaching the planet"

    def _show_pings(self, scene: Scene, slot: int, pressed: bool, connection: Connection) -> None:
        wants = pressed and not self._session.paused and can_ping(scene)
        request = self._pings.request(scene) if wants else None
        if request:
            connection.send_message(encode(request))
        scene.pings = self._pings.frame(scene, slot, refused=wants and request is None)

    def _seconds_stopped(self, now: float) -> float:
        """For how long since the last frame the simulation has been stopped. Call it before polling."""
        elapsed, connection = now - self._now, self._login.connection
        if self._session.paused:
            return elapsed
        if not (self._own_server and connection):
            return 0.0
        # Either the server is suspended or it waits for this client. If it ran on for other clients, its next
        # snapshot resets the clocks.
        return min(max(connection.silence(now) - STALL_SECONDS, 0.0), elapsed)

    def _switch_link(self) -> None:
        session, names = self._session, list(PROFILES)
        session.link = names[(names.index(session.link) + 1) % len(names)]
        session.score_at_switch = HitTally(0, session.score.hits_seen, session.score.hits_confirmed)
        self._link.set_profile(PROFILES[session.link])

    def _read(self, message: messages.FromServer, connection: Connection) -> None:
        round_ = self.play or self.spectating
        if isinstance(message, Welcome):
            self._welcome, self.chat.is_host = message, message.host
            self.chat.slot = None if message.spectator else message.slot
            self.role_lock.note_welcome(message)
            self._session.delay_seconds *= message.spectator  # it also comes when the host changes the rules
            self._idle_seconds_left = None
        elif isinstance(message, Lobby):
            self._enter_lobby(message)
        elif isinstance(message, Awaited):
            self._awaited = message
        elif isinstance(message, NewRound):
            self._round, self._opening, self._death_recap = message, None, DeathRecap()
            self._pings, self._awaited = PingBoard(), Awaited([], 0)
            self._voyage.announce(message)
        elif isinstance(message, Standings):
            players = {slot: player for slot, player in self._players.items() if slot not in message.left}
            players |= {player.slot: player.renamed(clean(player.name, MAX_NAME)) for player in message.changed}
            self._players = dict(sorted(players.items(), key=lambda item: (-item[1].score, item[0])))
            self._leavers = message.leavers.cleaned() if message.leavers else self._leavers
        elif isinstance(message, ReliableEvents) and round_:
            events = self._event_reader.read(np.frombuffer(message.events, np.uint8), 0)
            if events is None:
                raise BadMessage("its events are damaged.")
            round_.note(events, message.tick)
        elif isinstance(message, Breaks) and round_ and self._planet:
            apply_breaks(self._planet, message)
        elif isinstance(message, DelayedSnapshot) and self.spectating:
            self.spectating.stream.delayed.append(message.payload)
        elif isinstance(message, SpectatorDelay):
            self._session.delay_seconds = message.seconds
        elif isinstance(message, IdleWarning):
            self._idle_seconds_left = message.seconds_left
        elif isinstance(message, Pause):
            self._session.paused = self.chat.paused = message.paused
        elif isinstance(message, ChatMessage | AdminReply | Spectators | AdminState | RuleList | Evening):
            self.chat.read(message, self._now)
        elif isinstance(message, PasswordAnswer):
            self.role_lock.read(message, connection)
        elif isinstance(message, AiDebug) and self.play:
            self.play.inspector.show(message.mind)
        elif isinstance(message, Replicated) and round_ and round_.replica:
            round_.replica.read(message)
        elif isinstance(message, TeamPings) and self.play:
            self._pings.read(message)
        elif isinstance(message, Deeds) and self.chat.slot is not None:
            self.deeds.append(message)
        elif isinstance(message, KillAudit):
            self._death_recap.read(message, self._now)
        elif isinstance(message, Audit) and self.play and self.play.lab:
            self.play.lab.audit = message

    def _load(self, connection: Connection, building: bool) -> None:
        round_, planet, welcome = self._round, self._voyage.planet(), self._welcome
        if not isinstance(round_, NewRound) or planet is None:
            return
        if welcome is None:
            raise BadMessage("it began a round without a welcome.")
        if planet.checksum != round_.checksum:
            raise Failure("its planet differs from the one made here. Use the same version of the game on both.")
        if self._opening is None:
            self._planet = planet
            mend(planet)
            apply_breaks(planet, round_.breaks)
            session_type = LiveFeed if welcome.spectator else PlayerSession
            self._opening = self._background(lambda: session_type(connection, welcome, round_, planet, self._session))
            if self._background is not at_once:
                return  # the view has yet to see the planet, and to say that it is building it
        if building or not (self._opening.done() and self._voyage.has_arrived):
            return
        self._round, self._opening = self._opening.result(), None
        if self.play and self._field_of_view:
            self.play.camera_rig.set_field_of_view(self._field_of_view)
        connection.send_message(encode(Ready(round_.round)))
