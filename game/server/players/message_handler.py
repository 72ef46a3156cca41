"""Validates and dispatches all that clients send: greetings, reliable messages and command packets."""

import math
from collections import deque

from game.protocol import messages
from game.protocol.access import PasswordOffer, PasswordProof, PasswordRefused, Refusal
from game.protocol.cast import Dress
from game.protocol.expedition import Done, MenuAction, Pause
from game.protocol.lobby import ChooseSide
from game.protocol.messages import BadMessage, Hello, Inspect, Ready, SetHitregOptions
from game.protocol.party import AdminCommand, AdminReply, AdminState, ChatSend, Spectate, SpectateTarget
from game.protocol.pings import PingRequest
from game.server.admin.commands import AdminCommands
from game.server.log import log
from game.server.players.auth import AccessControl
from game.server.players.clients import RemoteClient
from game.server.players.door import UNREADABLE, Arrival, Door
from game.server.players.seats import Seat
from game.server.session import Session
from netcode.transport.connection import Connection, DisconnectCause
from netcode.transport.listener import Left, Listener

FLOODING = "This client has sent too many messages."

_CHANGES_PER_TICK = 2  # joins and departures, of up to 2 ms each. The listener admits no more in the long run


class MessageHandler:
    def __init__(
        self, session: Session, commands: AdminCommands, listener: Listener, access_control: AccessControl
    ) -> None:
        self._session, self._listener, self._roster = session, listener, session.roster
        self._commands = commands
        self._access_control = access_control
        self._door = Door(listener, access_control)
        self._changes: deque[Arrival | Left] = deque()
        self._admin_state: AdminState | None = None  # the last one sent

    def receive(self, now: float) -> None:
        roster = self._roster
        self._changes += self._door.poll(now)
        if self._changes:
            for _ in range(min(len(self._changes), _CHANGES_PER_TICK)):
                if isinstance(change := self._changes.popleft(), Arrival):
                    self._admit(change.connection, change.hello, now)
                elif client := roster.clients.by_connection.get(change.connection):
                    self._dismiss(client, now)
            roster.seat_bots()
        if not (clients := roster.clients.by_connection):
            return
        for connection in [connection for connection in clients if connection.has_messages]:
            self._read(clients[connection], connection.take_messages(), now)
        if damaged := roster.round.input_queue.read_packets(clients):
            self._listener.dropped["damaged commands"] += damaged

    def update_hosts(self) -> None:
        if self._session.settings.host_key is None:
            return
        bans = [ban.name for ban in self._session.bans.all]
        muted, recorder = self._session.chat.muted_names(), self._commands.recorder
        recording = recorder is not None and not recorder.stopped
        admin_state = AdminState(self._roster.bots, self._roster.seats.capacity, bans, muted, recording)
        if admin_state != self._admin_state:
            self._admin_state = admin_state
            for client in self._roster.clients:
                if client.host:
                    client.send_now(admin_state)

    def _admit(self, connection: Connection, hello: Hello, now: float) -> None:
        session = self._session
        refusal = self._access_control.refusal(connection, hello.spectate)
        if reason := refusal.value if refusal else self._roster.lack_of_room(hello.spectate):
            if refusal is Refusal.BANNED:
                reason = session.bans.notice(connection.peer_key, connection.address[0])
            self._door.refuse(connection, reason, now, hello.name)
            return
        host = connection.peer_key == session.settings.host_key
        if connection.peer_key == session.settings.parent_key:
            connection.timeout = math.inf  # this server ends with that process, so a silent one is only suspended
        session.pause_state.set_by_menu(False)
        if not hello.spectate:
            session.note_arrival(connection.peer_key, hello.unattended, now)
        client = self._roster.admit(connection, hello, host)
        session.scoreboard.introduce(client)
        session.noticeboard.introduce(client)
        session.chat.notice(f"{client.name} joined{' to watch' if hello.spectate else ''}", now)
        if session.pause_state.on:
            client.send(Pause(True))
            session.chat.whisper(client, "The host has paused the game. You will land when it goes on.")
        if host:
            self._admin_state = None

    def _dismiss(self, client: RemoteClient, now: float) -> None:
        if client.seat:  # it may have moved since it joined, and `ban` also takes those who have left
            client.seat.address = client.connection.address[0]
        self._roster.dismiss(client)
        if client.host:  # a returning host could not spawn in a paused game, and so could never end the pause
            self._session.pause_state.set_by_host(False)
        self._session.pause_state.set_by_menu(False)
        closed = client.connection.closed
        lost = closed and closed.cause in (DisconnectCause.TIMED_OUT, DisconnectCause.REPLACED)
        self._session.chat.notice(f"{client.name} left{' (connection lost)' if lost else ''}", now)

    def _read(self, client: RemoteClient, received: list[bytes], now: float) -> None:
        if received and not client.messages.spend(now, len(received)):
            client.connection.close(FLOODING, now)
        for data in received:
            if client.connection.closed and client.connection.closed.cause is DisconnectCause.CLOSED_HERE:
                return
            try:
                self._dispatch(client, messages.decode(data, messages.FromClient), now)
            except BadMessage:
                client.connection.close(UNREADABLE, now)

    def _dispatch(self, client: RemoteClient, message: messages.FromClient, now: float) -> None:
        session, roster = self._session, self._roster
        if not isinstance(message, Ready | SpectateTarget | SetHitregOptions):  # which a client sends by itself
            client.idle_seconds = 0
        match message:
            case Ready(number) if client.feed and number == client.feed.loading:
                client.feed.loading = None
            case Ready(number):
                if number == roster.round.number and not (client.ready or roster.in_lobby):
                    roster.note_ready(client)
            case Dress():
                client.dress(message.outfit)
            case ChatSend():
                session.chat.relay(client, message, now)
            case AdminCommand(line) if client.host:
                log.info("%s commands: %s", client.name, self._commands.loggable(line))
                client.send_now(AdminReply(self._commands.run(line, now)))
            case AdminCommand():
                client.send_now(AdminReply(["Only the host can give commands."]))
            case Spectate(watching):
                if watching == (client.seat is not None):
                    self._switch(client, now)
            case PasswordOffer() | PasswordProof():
                if refusal := self._exchange(client, message, now):
                    client.send_now(PasswordRefused(refusal))
            case Pause(paused):
                if session.settings.pausable and len(roster.clients) == 1:
                    # A late request is for a round that is gone. With no scene, its sender would never take it back.
                    session.pause_state.set_by_menu(paused and client.ready)
            case Done(done) if session.lobby:
                session.lobby.set_ready(client, done)
            case ChooseSide(team):
                if session.lobby and client.seat and not client.seat.is_placed:
                    client.seat.chosen_team = team
                    roster.obey_choice(client)
            case SpectateTarget() if client.feed and client.ready:
                roster.round.direct_spectator(client.feed, message)
            case PingRequest() if not session.chat.may_speak(client, now):
                pass
            case _ if client.seat and roster.round.has(client.seat):
                self._dispatch_player(client.seat, message)

    def _dispatch_player(
        self, seat: Seat, message: SpectateTarget | SetHitregOptions | Inspect | MenuAction | PingRequest
    ) -> None:
        round_ = self._roster.round
        match message:
            case SpectateTarget():
                round_.spectate_policy.look(seat, message)
            case SetHitregOptions():
                round_.set_hitreg_options(seat, message)
            case PingRequest():
                round_.ping_relay.request(seat, message)
            case Inspect(slot):
                seat.inspected = slot if self._session.settings.insight else None
            case _ if round_.expedition_server:
                round_.expedition_server.apply(seat.slot, message)

    def _exchange(self, client: RemoteClient, message: PasswordOffer | PasswordProof, now: float) -> Refusal | None:
        if isinstance(message, PasswordProof):
            return self._access_control.finish_exchange(client.connection, message, now)
        if not client.password_offers.spend(now):
            return Refusal.BUSY
        return self._access_control.begin_exchange(client.connection, message, now)

    def _switch(self, client: RemoteClient, now: float) -> None:
        refusal = self._access_control.refusal(client.connection, spectate=client.seat is not None)
        if client.seat is None and not refusal:
            self._session.note_arrival(client.connection.peer_key, client.unattended, now)
        if problem := refusal.value if refusal else self._roster.switch(client, now):
            self._session.chat.whisper(client, problem)
        else:
            self._session.chat.notice(f"{client.name} is now {'playing' if client.seat else 'watching'}", now)
